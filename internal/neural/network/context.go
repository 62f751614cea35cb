package network

import (
	"slices"

	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"
)

// contexts turn states, [rows, length, width], into states that know their neighbours.
var contexts = map[string]func(b *builder, states *node) *node{
	"none": func(_ *builder, states *node) *node { return states },
	"lstm": func(b *builder, states *node) *node { return b.lstm(0, states) },
	"bilstm": func(b *builder, states *node) *node {
		return graph.Concatenate([]*node{b.lstm(0, states), b.lstm(1, states)}, -1)
	},
	CNN: (*builder).convolution,
	GCN: (*builder).overGraph,
}

func (s *Spec) isRecurrent() bool { return s.Parts.Context == "lstm" || s.Parts.Context == "bilstm" }

func (b *builder) inContext(states *node) *node {
	if b.Parts.Context == "none" {
		return states
	}
	states = b.dropout(states)
	context := contexts[b.Parts.Context](b, states)
	if !b.Parts.Join {
		return context
	}
	// The rail paper's equations show a plain RNN and its title a CNN. This is the RCNN of its prose.
	return b.dense("join", graph.Concatenate([]*node{context, states}, -1), 2*b.Parts.Width, activation.TypeTanh)
}

// steps cuts x along its second axis, which is unrolled. It cuts in halves because
// each cut's gradient has the size of what was cut.
func steps(x *node) []*node {
	n := x.Shape().Dim(1)
	if n == 1 {
		return []*node{graph.Squeeze(x, 1)}
	}
	return slices.Concat(steps(graph.Slice(x, graph.AxisRange(), graph.AxisRange(0, n/2))), steps(graph.Slice(x, graph.AxisRange(), graph.AxisRange(n/2, n))))
}

// kernel is the number of pieces that a convolution reads at once.
const kernel = 5

func (b *builder) convolution(states *node) *node {
	each := func(s *Sequence, visit func(at, neighbour int)) {
		for at := range kernel * len(s.Pieces) {
			if neighbour := at/kernel + at%kernel - kernel/2; neighbour >= 0 && neighbour < len(s.Pieces) {
				visit(at, neighbour)
			}
		}
	}
	neighbours := positions(b, []axis{rows, length, fixed(kernel), fixed(2)}, func(s *Sequence, row []int32) {
		each(s, func(at, neighbour int) { row[2*at+1] = int32(neighbour) })
	})
	exists := input(b, []axis{rows, length, fixed(kernel), fixed(1)}, func(s *Sequence, row []float32) {
		each(s, func(at, _ int) { row[at] = 1 })
	})
	return b.dense("convolution", mergeLast(graph.Mul(graph.Gather(states, neighbours), exists)), b.Parts.Width, activation.TypeRelu)
}
