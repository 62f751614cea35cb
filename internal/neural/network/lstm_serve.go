package network

import (
	"slices"

	"github.com/niyet-nlu/niyet/internal/vec"
)

// A recurrent network is served by two graphs, with a loop in Go between them. Starting a step's fifteen
// operations takes several times as long as its arithmetic, and unrolled steps would need a graph for each length.

// lead is the outputs of the first graph: the states before the context, and the gates' inputs in each direction.
func (b *builder) lead() []*node {
	states := b.embed()
	outputs := []*node{states, b.gateInputs(0, states)}
	if b.Parts.Context == "bilstm" {
		outputs = append(outputs, b.gateInputs(1, states))
	}
	return outputs
}

// ledStates hands the second graph the states of the first.
func (b *builder) ledStates() *node {
	width := b.weights[directions[0]+"input.weight"].Shape[1]
	return byRow(b, []axis{rows, length, fixed(width)}, func(x *batch, i int, row []float32) { copy(row, x.lead[0][i]) })
}

func (b *builder) servedLSTM(direction int) *node {
	width := b.Parts.Width
	all := len(gateNames) * width
	// onward has a row for each feature of the last output, of what it adds to every gate.
	stride := vec.Padded(all)
	onward := make([]float32, width*stride)
	for g, gate := range gateNames {
		for at, value := range b.stored(directions[direction]+gate+".recurrent", uniform, width, width).values {
			if gate == "cell" {
				value *= 2
			}
			onward[at%width*stride+g*width+at/width] = value
		}
	}
	return byRow(b, []axis{rows, length, fixed(width)}, func(x *batch, i int, row []float32) {
		gates, last := make([]float32, stride), make([]vec.Entry, width)
		doubled, squashed := make([]float32, vec.Padded(width)), make([]float32, vec.Padded(width)) // twice the cell, and its sigmoid
		steps := slices.All(x.sequences[i].Pieces)
		if direction > 0 {
			steps = slices.Backward(x.sequences[i].Pieces)
		}
		for t := range steps {
			vec.Combine(gates, onward, last)
			vec.AddScaled(gates, x.lead[1+direction][i][t*all:][:all], 1)
			vec.Sigmoid(gates, gates)
			for j := range width {
				doubled[j] = gates[width+j]*doubled[j] + gates[j]*(4*gates[2*width+j]-2)
			}
			vec.Sigmoid(squashed, doubled)
			for j := range width {
				row[t*width+j] = gates[3*width+j] * (2*squashed[j] - 1)
				last[j] = vec.Entry{Index: uint32(j * stride), Value: row[t*width+j]}
			}
		}
	})
}
