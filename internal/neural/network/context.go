package network

import (
	"slices"

	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"
)

// contexts turn states, [rows, length, width], into states that know their neighbours.
var contexts = map[string]func(b *builder, states *node) *node{
	"none": func(_ *builder, states *node) *node { return states },
	"lstm": func(b *builder, states *node) *node { return b.lstm("forward.", states, false) },
	"bilstm": func(b *builder, states *node) *node {
		return graph.Concatenate([]*node{b.lstm("forward.", states, false), b.lstm("backward.", states, true)}, -1)
	},
	"cnn": (*builder).convolution,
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

func (b *builder) lstm(name string, states *node, backward bool) *node {
	width := b.Parts.Width
	// A product for each gate is faster than one product that has to be cut in four.
	gate := func(role string, kind activation.Type) func(t int, last *node) *node {
		inputs := steps(b.dense(name+role, states, width))
		recurrent := b.weight(name+role+".recurrent", uniform, width, width)
		return func(t int, last *node) *node {
			if last == nil {
				return activation.Apply(kind, inputs[t])
			}
			return activation.Apply(kind, graph.Add(inputs[t], product(last, recurrent)))
		}
	}
	b.stored(name+"forget.bias", ones, width)
	admit, forget := gate("input", activation.TypeSigmoid), gate("forget", activation.TypeSigmoid)
	propose, reveal := gate("cell", activation.TypeTanh), gate("output", activation.TypeSigmoid)

	present := steps(b.present())
	outputs := make([]*node, len(present))
	var cell, last *node
	for t := range outputs {
		if backward {
			t = len(outputs) - 1 - t
		}
		// Padding adds nothing to the cell, so going backward it is still empty at the last piece.
		added := graph.Mul(graph.Mul(admit(t, last), propose(t, last)), present[t])
		if cell != nil {
			added = graph.Add(added, graph.Mul(forget(t, last), cell))
		}
		cell = added
		last = graph.Mul(reveal(t, last), activation.Apply(activation.TypeTanh, cell))
		outputs[t] = graph.ExpandAxes(last, 1)
	}
	return graph.Concatenate(outputs, 1)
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
