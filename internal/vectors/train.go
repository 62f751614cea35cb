package vectors

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/niyet-nlu/niyet/internal/vec"
)

// The methods of training.
const (
	Word2Vec = "word2vec" // skip-gram with negative sampling
	CBOW     = "cbow"
	GloVe    = "glove"
)

// Methods lists the methods of training.
func Methods() []string { return []string{Word2Vec, CBOW, GloVe} }

// The limits of TrainOptions, besides MaxWidth.
const (
	MaxWindow = 100
	MaxEpochs = 10_000
)

// maxNumbers holds the vectors in training to 16 GiB.
const maxNumbers = 1 << 31

// smallCorpus is the number of tokens under which every word counts, and threads would only fight over the same rows.
const smallCorpus = 200_000

// TrainOptions say how to train. A zero takes a default that suits the size of the corpus.
type TrainOptions struct {
	Method                          string
	Width, Window, Epochs, MinCount int
	// Threads update the vectors without locks, so only one thread repeats a result. A small corpus always takes one.
	Threads int
	Seed    uint64
	// Known words keep their vectors and come first in the result, whether the corpus has them
	// or not. The corpus's other words are trained into their space, and take their width.
	Known    *Table
	Progress func(stage string, done, total int)
}

func (o *TrainOptions) complete(tokens int) error {
	if o.Known != nil {
		o.Width = o.Known.Width
	}
	o.Method = cmp.Or(o.Method, Word2Vec)
	window, epochs, minCount := 5, min(max(10_000_000/tokens, 5), 50), 5
	if o.Method == GloVe {
		window, epochs = 10, 3*epochs // an epoch takes each pair only once
	}
	if tokens < smallCorpus {
		minCount, o.Threads = 1, 1
	} else if tokens < 5*smallCorpus {
		minCount = 2
	}
	o.Width, o.Window, o.Epochs, o.MinCount = cmp.Or(o.Width, 100), cmp.Or(o.Window, window), cmp.Or(o.Epochs, epochs), cmp.Or(o.MinCount, minCount)
	switch {
	case !slices.Contains(Methods(), o.Method):
		return fmt.Errorf("the method %q is not one of %s", o.Method, strings.Join(Methods(), ", "))
	case min(o.Width, o.Window, o.Epochs, o.MinCount) < 0 || o.Width > MaxWidth || o.Window > MaxWindow || o.Epochs > MaxEpochs:
		return fmt.Errorf("the width may be 1 to %d, the window 1 to %d, the epochs 1 to %d, and the least count 1 or more", MaxWidth, MaxWindow, MaxEpochs)
	}
	return nil
}

// model holds each word's vector, and after all those its vector as a context.
// Zeros pad each to whole cache lines.
type model struct {
	TrainOptions
	*vocabulary
	stride int
	pool   []vec.Row
	// fixed marks the words whose vectors are known.
	fixed []bool
}

func (m *model) word(row int32) []vec.Row { return m.pool[int(row)*m.stride:][:m.stride] }
func (m *model) context(row int32) []vec.Row {
	return m.pool[(len(m.words)+int(row))*m.stride:][:m.stride]
}

// Train learns a vector for each word of the corpus, and lists the most frequent first.
func Train(ctx context.Context, c *Corpus, opts TrainOptions) (*Table, error) {
	if c.tokens == 0 {
		return nil, errors.New("there are no words to train vectors on")
	}
	if err := opts.complete(c.tokens); err != nil {
		return nil, err
	}
	m := &model{TrainOptions: opts, vocabulary: c.vocabulary(opts.MinCount), stride: (opts.Width + vec.Lanes - 1) / vec.Lanes}
	if opts.Known != nil {
		m.stride = opts.Width/vec.Lanes + 1 // with room for the dimension that plant adds
	}
	if len(m.words) == 0 {
		return nil, fmt.Errorf("no word occurs %d times; lower the least count, or add text", opts.MinCount)
	}
	if int64(len(m.words))*int64(opts.Width) > maxNumbers {
		return nil, fmt.Errorf("%d words of %d numbers are too many; raise the least count, or lower the width", len(m.words), opts.Width)
	}
	m.pool, m.fixed = make([]vec.Row, 2*len(m.words)*m.stride), make([]bool, len(m.words))
	random := rand.New(rand.NewPCG(opts.Seed, 0))
	for row := range 2 * len(m.words) {
		for i := range opts.Width {
			vec.Flat(m.pool[row*m.stride:])[i] = (2*random.Float32() - 1) / float32(opts.Width)
		}
	}
	known := m.plant()
	if slices.Contains(m.fixed, false) {
		fit := m.fitWord2Vec
		if opts.Method == GloVe {
			fit = m.fitGloVe
		}
		if err := fit(ctx, random); err != nil {
			return nil, err
		}
	}
	table := &Table{Width: opts.Width}
	if opts.Known != nil {
		table.Words, table.Values = slices.Clone(opts.Known.Words), slices.Clone(opts.Known.Values)
	}
	table.Values = slices.Grow(table.Values, len(m.words)*opts.Width)
	for row, word := range m.words {
		if !m.fixed[row] {
			vector := vec.Flat(m.word(int32(row)))[:opts.Width]
			known.admit(vector)
			table.Words, table.Values = append(table.Words, word), append(table.Values, vector...)
		}
	}
	if slices.ContainsFunc(table.Values, func(v float32) bool { return !usable(float64(v)) }) {
		return nil, errors.New("training the vectors diverged; try a smaller window")
	}
	return table, nil
}

// share hands the jobs from 0 up to total, in order, to threads, each of which gets its own worker. 0 threads are one a core.
func share(ctx context.Context, threads, total int, progress func(done int), newWorker func() func(job int)) error {
	var next atomic.Int64
	var group sync.WaitGroup
	for thread := range min(max(cmp.Or(threads, runtime.GOMAXPROCS(0)), 1), total) {
		work := newWorker()
		group.Go(func() {
			for job := int(next.Add(1)) - 1; job < total && ctx.Err() == nil; job = int(next.Add(1)) - 1 {
				if work(job); thread == 0 {
					progress(job + 1)
				}
			}
		})
	}
	group.Wait()
	return ctx.Err()
}

// stage binds a Progress, which may be nil, to one stage of work.
func stage(progress func(string, int, int), name string, total int) func(done int) {
	return func(done int) {
		if progress != nil {
			progress(name, done, total)
		}
	}
}
