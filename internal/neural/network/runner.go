package network

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"github.com/gomlx/compute"
	"github.com/gomlx/gomlx/core/tensors"
)

// Output is what a network makes of a sequence.
type Output struct {
	// Pooled has length 1, and Cosines compares it with each class.
	Pooled, Cosines []float32
	// Emissions is laid out [word][tag].
	Emissions []float32
	// Keywords is 1 at each piece that is one.
	Keywords []float32
}

// Runner runs a network whose weights are settled. It is safe for concurrent use.
type Runner struct {
	*Network
	*graphs
	queue *queue
}

// graphs holds a compiled graph for each size that was met. Most networks need one.
type graphs struct {
	backend   compute.Backend
	done      func()
	mutex     sync.Mutex
	constants constants
	bySize    map[size]*builder
}

func newGraphs(device Device) *graphs {
	backend, done := device.open()
	return &graphs{backend: backend, done: done, bySize: map[size]*builder{}}
}

func (g *graphs) of(n *Network, s size, outputs func(*builder) []*node) *builder {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.bySize[s] == nil {
		b := newBuilder(g.backend, n, &g.constants, s)
		must(b.g.Compile(outputs(b)...))
		g.bySize[s] = b
	}
	return g.bySize[s]
}

// forget frees the graphs, none of which may be running. They are compiled again when needed.
func (g *graphs) forget() {
	for _, b := range g.bySize {
		b.g.Finalize()
	}
	clear(g.bySize)
}

// Close frees the packed weights, which the backend would otherwise keep.
func (g *graphs) Close() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.forget()
	for _, t := range g.constants.tensors {
		t.MustFinalizeAll()
	}
	clear(g.constants.tensors)
	g.done()
}

// NewRunner compiles the network and packs its weights, so that no later run has to wait for that.
func NewRunner(n *Network, device Device) (r *Runner, err error) {
	defer caught(&err)
	r = &Runner{n, newGraphs(device), newQueue(runtime.GOMAXPROCS(0))}
	runtime.AddCleanup(r, (*graphs).Close, r.graphs)
	_, err = r.Run([]*Sequence{{Pieces: make([]Piece, 8)}})
	return r, err
}

// mostPieces bounds a batch, so that its states stay in the processor's cache.
const mostPieces = 256

// Run returns an output for each sequence. Single ones from concurrent callers are batched too.
func (r *Runner) Run(sequences []*Sequence) ([]Output, error) {
	if len(sequences) == 1 {
		return r.queue.run(sequences[0], r.runAll)
	}
	return r.runAll(sequences)
}

// runAll batches only sequences of one length: that wastes nothing on padding, and no result depends on its neighbours.
func (r *Runner) runAll(sequences []*Sequence) (outputs []Output, err error) {
	defer caught(&err)
	defer runtime.KeepAlive(r)
	order := make([]int, len(sequences))
	for i := range order {
		order[i] = i
	}
	lengthOf := func(i int) int { return len(sequences[i].Pieces) }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(lengthOf(a), lengthOf(b)) })
	outputs = make([]Output, len(sequences))
	for len(order) > 0 {
		n, length := 1, lengthOf(order[0])
		for n < len(order) && lengthOf(order[n]) == length && (n+1)*length <= mostPieces {
			n++
		}
		r.runBatch(sequences, order[:n], outputs)
		order = order[n:]
	}
	return outputs, nil
}

// leading is the size under which the first of two graphs is kept. It leaves both axes open, as that of the second does.
var leading = size{-1, -1}

func (r *Runner) runBatch(sequences []*Sequence, chosen []int, outputs []Output) {
	rows := make([]*Sequence, len(chosen))
	for row, i := range chosen {
		rows[row] = sequences[i]
	}
	x, size := r.newBatch(rows, false)
	if r.isRecurrent() {
		lead := r.of(r.Network, leading, (*builder).lead).run(x)
		for _, output := range lead {
			x.lead = append(x.lead, rowsOf(output))
		}
		free(lead)
	}
	results := r.of(r.Network, size, func(b *builder) []*node {
		h := b.forward()
		return slices.DeleteFunc([]*node{h.pooled, h.cosines, h.keywords, h.emissions}, func(n *node) bool { return n == nil })
	}).run(x)
	defer free(results)
	if r.Classes > 0 {
		pooled, cosines := rowsOf(results[0]), rowsOf(results[1])
		for row, i := range chosen {
			outputs[i].Pooled, outputs[i].Cosines = pooled[row], cosines[row]
		}
	}
	if r.Keywords != nil {
		for row, keywords := range rowsOf(results[2]) {
			outputs[chosen[row]].Keywords = keywords[:len(rows[row].Pieces)]
		}
	}
	if r.Types > 0 {
		for row, emissions := range rowsOf(results[len(results)-1]) {
			outputs[chosen[row]].Emissions = emissions[:len(rows[row].Words)*r.Scheme().Tags()]
		}
	}
}

func rowsOf(t *tensors.Tensor) [][]float32 {
	return slices.Collect(slices.Chunk(tensors.MustCopyFlatData[float32](t), t.Size()/t.Shape().Dim(0)))
}
