package network

import (
	"maps"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/gomlx/gomlx/core/autodiff"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	xcpu "golang.org/x/sys/cpu"

	"github.com/niyet-nlu/niyet/internal/bundle"
)

// Training is what stays the same from step to step.
type Training struct {
	Objective
	Dropout     float64
	WeightDecay float64
	// Clip bounds the norm of a step's gradient.
	Clip float64
	// Exact keeps every product in float32, also where the device is faster in bfloat16.
	Exact bool
}

// Trainer changes a network's weights by AdamW. Its state lies on the device.
type Trainer struct {
	*graphs
	network  *Network
	training Training
	half     bool
	// loss gives each row's loss on its labels, and its pooled vector.
	loss func(*builder) (loss, pooled *node)

	names     []string // of the trained weights; the slices of tensors follow their order
	weights   []*tensors.Tensor
	moments   []*tensors.Tensor // the first of each weight, then the second of each
	gradients []*tensors.Tensor // summed since the last step
	steps     int

	sum, update *graph.Exec
	// plans holds the shapes of batch that the graphs have met. It is nil where they cost little to keep.
	plans map[plan]bool
}

type plan struct {
	rows int
	size size
}

// mostPlans bounds what GoMLX keeps for the shapes of an encoder's batches: 1 to 2 MB
// each, until the graph is freed. Texts of many lengths make thousands.
const mostPlans = 160

func (t *Trainer) notePlan(p plan) {
	if t.plans == nil || t.plans[p] {
		return
	}
	if len(t.plans) == mostPlans {
		t.forget()
		clear(t.plans)
	}
	t.plans[p] = true
}

// NewTrainer starts from a network's weights.
func NewTrainer(n *Network, device Device, training Training) (t *Trainer, err error) {
	defer caught(&err)
	t = &Trainer{graphs: newGraphs(device), network: n, training: training, half: !training.Exact && n.Encoder != nil && (device.CUDA || xcpu.X86.HasAVX512BF16)}
	if n.Encoder != nil && !device.CUDA {
		t.plans = map[plan]bool{}
	}
	t.loss = func(b *builder) (loss, pooled *node) {
		h := b.forward()
		return b.loss(h, training.Objective), h.pooled
	}
	t.names = slices.DeleteFunc(slices.Sorted(maps.Keys(n.weights)), n.isFrozen)
	for _, name := range t.names {
		t.weights = append(t.weights, tensors.FromFlatDataAndDimensions(n.weights[name].values, n.weights[name].Shape...))
	}
	for _, w := range slices.Concat(t.weights, t.weights) {
		t.moments = append(t.moments, tensors.FromShape(w.Shape()))
	}
	t.sum = graph.MustNewExec(t.backend, func(both []*node) (sums []*node) {
		for i := range t.names {
			sums = append(sums, graph.Add(both[i], both[len(t.names)+i]))
		}
		return sums
	})
	t.update = graph.MustNewExec(t.backend, t.adamW)
	return t, nil
}

// Close frees the trainer's memory.
func (t *Trainer) Close() {
	t.sum.Finalize()
	t.update.Finalize()
	free(slices.Concat(t.weights, t.moments, t.gradients))
	t.weights, t.moments, t.gradients = nil, nil, nil
	t.graphs.Close()
}

// Learn adds the samples' gradient to that of the next Step, and returns the loss of each on its labels.
func (t *Trainer) Learn(samples []*Sample, random *rand.Rand) (losses []float32, err error) {
	defer caught(&err)
	given := len(samples)
	// GoMLX multiplies small matrices four rows at a time, and takes ten times as long for each that is left over.
	for t.network.isRecurrent() && len(samples)%4 != 0 {
		idle := *samples[0]
		idle.Weight, samples = 0, append(slices.Clip(samples), &idle)
	}
	sequences := make([]*Sequence, len(samples))
	for i := range samples {
		sequences[i] = &samples[i].Sequence
	}
	x, size := t.network.newBatch(sequences, true)
	x.samples, x.random, x.variables = samples, random, t.variables()
	t.notePlan(plan{len(samples), x.size})
	results := t.of(t.network, size, t.differentiate).run(x)
	gradients, rest := results[:len(t.names)], results[len(t.names):]
	defer free(rest)
	if t.gradients != nil {
		gradients = t.sum.MustCall(t.donated(t.gradients, gradients)...)
	}
	t.gradients = gradients
	if memory := t.training.Memory; memory != nil {
		for i, pooled := range rowsOf(rest[1])[:given] {
			memory.Note(samples[i], pooled)
		}
	}
	return tensors.MustCopyFlatData[float32](rest[0])[:given], nil
}

func (t *Trainer) variables() map[string]*tensors.Tensor {
	byName := make(map[string]*tensors.Tensor, len(t.names))
	for i, name := range t.names {
		byName[name] = t.weights[i]
	}
	return byName
}

func (t *Trainer) differentiate(b *builder) []*node {
	b.variables, b.half, b.dropoutRate = map[string]*node{}, t.half, t.training.Dropout
	loss, pooled := t.loss(b)
	outputs := []*node{loss}
	if o := t.training.Objective; o.Memory != nil {
		loss, outputs = graph.Add(loss, graph.MulScalar(b.contrastiveLoss(pooled, o), o.Contrast)), append(outputs, pooled)
	}
	if b.sideLoss != nil {
		loss = graph.Add(loss, b.sideLoss)
	}
	shares := byRow(b, []axis{rows}, func(x *batch, i int, row []float32) { row[0] = x.samples[i].Weight })
	variables := make([]*node, len(t.names))
	for i, name := range t.names {
		variables[i] = b.weight(name, zeros, b.weights[name].Shape...)
	}
	return append(autodiff.Gradient(graph.ReduceAllSum(graph.Mul(loss, shares)), variables...), outputs...)
}

// donated lets a graph write its results over these tensors.
func (t *Trainer) donated(groups ...[]*tensors.Tensor) (arguments []any) {
	for _, tensor := range slices.Concat(groups...) {
		argument, err := graph.DonateTensorBuffer(tensor, t.backend, 0)
		must(err)
		arguments = append(arguments, argument)
	}
	return arguments
}

const beta1, beta2, adamEpsilon = 0.9, 0.999, 1e-8

// rareWordDamping makes a rare word's vector move in proportion to its gradient. Plain
// Adam would move it as far as a common one, and so learn single examples by heart.
const rareWordDamping = 10

// Step moves the pretrained weights and the fresh ones, each at their rate. It returns the norm of the gradient.
func (t *Trainer) Step(pretrainedRate, freshRate float64) (norm float32, err error) {
	defer caught(&err)
	// Left alone, garbage would grow as large as all that is in use. An encoder's tensors hold no pointers, so this is quick.
	if t.steps++; t.steps%16 == 1 && t.network.Encoder != nil {
		runtime.GC()
	}
	// The moments are kept without their factors 1 - beta, which saves two passes over them. These put the factors back.
	first := (1 - beta1) / (1 - math.Pow(beta1, float64(t.steps)))
	second := math.Sqrt((1 - beta2) / (1 - math.Pow(beta2, float64(t.steps))))
	arguments := append(t.donated(t.weights, t.moments, t.gradients), float32(pretrainedRate), float32(freshRate), float32(first/second), float32(adamEpsilon/second))
	t.weights, t.moments, t.gradients = nil, nil, nil
	results, n := t.update.MustCall(arguments...), len(t.names)
	t.weights, t.moments = results[:n], results[n:3*n]
	defer free(results[3*n:])
	return tensors.ToScalar[float32](results[3*n]), nil
}

func (t *Trainer) adamW(in []*node) []*node {
	n := len(t.names)
	weights, firsts, seconds, gradients := in[:n], in[n:2*n], in[2*n:3*n], in[3*n:4*n]
	pretrainedRate, freshRate, correction, epsilon := in[4*n], in[4*n+1], in[4*n+2], in[4*n+3]
	squares := make([]*node, n)
	for i, gradient := range gradients {
		flat := graph.Reshape(gradient, -1)
		squares[i] = graph.DotProduct(flat, flat)
	}
	norm := graph.Sqrt(graph.ReduceAllSum(graph.Stack(squares, 0)))
	clipping := graph.MinScalar(graph.MulScalar(graph.Reciprocal(graph.AddScalar(norm, 1e-6)), t.training.Clip), 1)
	out := make([]*node, 3*n, 3*n+1)
	for i, name := range t.names {
		rate, weight, gradient := pretrainedRate, weights[i], graph.Mul(gradients[i], clipping)
		if t.network.weights[name].Fresh {
			rate = freshRate
		}
		first := graph.Add(graph.MulScalar(firsts[i], beta1), gradient)
		second := graph.Add(graph.MulScalar(seconds[i], beta2), graph.Square(gradient))
		if weight.Rank() > 1 && t.training.WeightDecay > 0 {
			weight = graph.Mul(weight, graph.OneMinus(graph.MulScalar(rate, t.training.WeightDecay)))
		}
		spread := second
		if name == learnedName && t.network.Vectors != nil {
			spread = graph.Add(second, graph.MulScalar(graph.ReduceAllMean(second), rareWordDamping))
		}
		move := graph.Mul(graph.Div(first, graph.Add(graph.Sqrt(spread), epsilon)), graph.Mul(rate, correction))
		out[i], out[n+i], out[2*n+i] = graph.Sub(weight, move), first, second
	}
	return append(out, norm)
}

// Network returns the network as it now is.
func (t *Trainer) Network() (n *Network, err error) {
	defer caught(&err)
	n = t.network.clone()
	for i, name := range t.names {
		n.weights[name] = n.weights[name].holding(tensors.MustCopyFlatData[float32](t.weights[i]))
	}
	return n, nil
}

// Save adds what Restore needs to go on from between two steps.
func (t *Trainer) Save(w *bundle.Writer, name string) {
	w.JSON(name+"/steps", t.steps)
	for i, tensor := range slices.Concat(t.weights, t.moments) {
		w.Fail(tensors.ConstFlatData(tensor, func(values []float32) { bundle.PutArray(w, t.member(name, i), values) }))
	}
}

// Restore reads what a trainer of the same network saved.
func (t *Trainer) Restore(r *bundle.Reader, name string) {
	r.JSON(name+"/steps", &t.steps)
	for i, tensor := range slices.Concat(t.weights, t.moments) {
		if values := bundle.Array[float32](r, t.member(name, i)); r.Require(len(values) == tensor.Size(), name) {
			r.Fail(tensors.AssignFlatData(tensor, values))
		}
	}
}

func (t *Trainer) member(name string, i int) string {
	return name + "/" + []string{"weight", "first", "second"}[i/len(t.names)] + "/" + t.names[i%len(t.names)]
}
