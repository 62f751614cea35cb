package network

import (
	"math/bits"
	"math/rand/v2"

	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	"github.com/gomlx/gomlx/core/tensors"
)

// size is the number of pieces and of words in each row of a batch. In a graph's size, 0 stands for any number.
type size struct{ length, words int }

// batch is what one run of a graph is fed from.
type batch struct {
	sequences []*Sequence
	size      size
	inputs    []*tensors.Tensor
	// lead holds the rows of each output of a recurrent network's first graph.
	lead [][][]float32

	// The rest is for training.
	samples   []*Sample
	variables map[string]*tensors.Tensor
	random    *rand.Rand
}

// newBatch also returns the size of the graph that takes it. One graph takes any
// size, except along an axis that training steps through: GoMLX cannot
// differentiate a loop, so such an axis is unrolled, for a few rounded sizes.
func (n *Network) newBatch(sequences []*Sequence, training bool) (x *batch, graphSize size) {
	x = &batch{sequences: sequences, size: size{words: 1}}
	for _, s := range sequences {
		x.size = size{max(x.size.length, len(s.Pieces)), max(x.size.words, len(s.Words))}
	}
	if n.isRecurrent() && training {
		x.size.length = rounded(x.size.length, 4, 4)
		graphSize.length = x.size.length
	} else if spare := x.size.length % kernelRows; len(sequences) == 1 && spare > 1 && !training {
		x.size.length += kernelRows - spare
	}
	switch {
	case training && n.Types > 0:
		x.size.words = rounded(x.size.words, 8, 2)
		graphSize.words = x.size.words
	case x.size.words <= x.size.length:
		// GoMLX keeps a plan for every combination of sizes that it meets, so words follow the length.
		x.size.words = x.size.length
	default:
		x.size.words = 1 << bits.Len(uint(x.size.words))
	}
	return x, graphSize
}

// kernelRows is how many pieces GoMLX's widest int8 kernel takes at once. It
// takes those left over one by one, and two of them cost as much as padding does.
const kernelRows = 6

// rounded returns the next of a few sizes: multiples of 4 from least on, at most so many for each doubling.
func rounded(n, least, perDoubling int) int {
	n = max(n, least)
	step := max(4, 1<<bits.Len(uint(n-1))/(2*perDoubling))
	return (n + step - 1) / step * step
}

// axis is a dimension of an input: one with a name, which follows the batch, or a fixed one.
type axis struct {
	name string
	// of gives 0 or less where a graph leaves the size open.
	of func(rows int, s size) int
}

var (
	rows   = axis{"rows", func(rows int, _ size) int { return rows }}
	length = axis{"length", func(_ int, s size) int { return s.length }}
	words  = axis{"words", func(_ int, s size) int { return s.words }}
)

func fixed(n int) axis { return axis{"", func(int, size) int { return n }} }

type element interface{ float32 | int32 }

// feed declares an input of the graph. fill is given zeros.
func feed[T element](b *builder, axes []axis, fill func(x *batch, values []T)) *node {
	sizes, names := make([]int, len(axes)), make([]string, len(axes))
	for i, a := range axes {
		if sizes[i] = a.of(0, b.size); sizes[i] <= 0 {
			sizes[i], names[i] = shapes.DynamicDim, a.name
		}
	}
	dtype := dtypes.FromGenericsType[T]()
	return b.parameter(shapes.MakeDynamic(dtype, sizes, names), func(x *batch) any {
		sizes := make([]int, len(axes))
		for i, a := range axes {
			sizes[i] = a.of(len(x.sequences), x.size)
		}
		t := tensors.FromShape(shapes.Make(dtype, sizes...))
		tensors.MustMutableFlatData(t, func(values []T) { fill(x, values) })
		x.inputs = append(x.inputs, t)
		return t
	})
}

// byRow is feed for an input whose first axis is rows.
func byRow[T element](b *builder, axes []axis, fill func(x *batch, i int, row []T)) *node {
	return feed(b, axes, func(x *batch, values []T) {
		width := len(values) / len(x.sequences)
		for i := range x.sequences {
			fill(x, i, values[i*width:][:width])
		}
	})
}

// input is byRow where the sequence alone says what its row holds.
func input[T element](b *builder, axes []axis, fill func(s *Sequence, row []T)) *node {
	return byRow(b, axes, func(x *batch, i int, row []T) { fill(x.sequences[i], row) })
}

// positions declares indices for Gather, along the last axis. The first of each is set to its row.
func positions(b *builder, axes []axis, fill func(s *Sequence, row []int32)) *node {
	step := axes[len(axes)-1].of(0, size{})
	return byRow(b, axes, func(x *batch, i int, row []int32) {
		for at := 0; at < len(row); at += step {
			row[at] = int32(i)
		}
		fill(x.sequences[i], row)
	})
}

// present is [rows, length, 1]: 1 at a piece, and 0 at padding.
func (b *builder) present() *node {
	return b.once("present", func() *node {
		return input(b, []axis{rows, length, fixed(1)}, func(s *Sequence, row []float32) { setAll(row[:len(s.Pieces)], 1) })
	})
}

// absent is [rows, length, 1]: 0 at a piece, and at padding a score that no softmax or maximum picks.
func (b *builder) absent() *node {
	return b.once("absent", func() *node {
		return input(b, []axis{rows, length, fixed(1)}, func(s *Sequence, row []float32) { setAll(row[len(s.Pieces):], -1e4) })
	})
}

func setAll(values []float32, value float32) {
	for i := range values {
		values[i] = value
	}
}

// run returns the graph's outputs, which the caller frees.
func (b *builder) run(x *batch) []*tensors.Tensor {
	arguments := make([]any, len(b.feeds))
	for i, feed := range b.feeds {
		arguments[i] = feed(x)
	}
	defer func() {
		free(x.inputs)
		x.inputs = nil
	}()
	return b.g.Run(arguments...)
}

// free gives memory back at once. The garbage collector does not see its size, and would come too late.
func free(all []*tensors.Tensor) {
	for _, t := range all {
		t.MustFinalizeAll()
	}
}
