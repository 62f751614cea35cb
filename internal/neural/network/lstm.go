package network

import (
	"slices"

	"github.com/gomlx/compute"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"
	"github.com/gomlx/gomlx/ml/nn"
)

// gateNames are in the order in which the gates lie along the last axis.
var gateNames = []string{"input", "forget", "cell", "output"}

// lstm is unrolled, and a step's time goes to starting its operations, not to arithmetic. So
// all gates share one product and one sigmoid: tanh(x) is 2·sigmoid(2x) - 1.
func (b *builder) lstm(name string, states *node, backward bool) *node {
	width := b.Parts.Width
	b.stored(name+"forget.bias", ones, width)
	var inputs, recurrents []*node
	for _, gate := range gateNames {
		input, recurrent := b.dense(name+gate, states, width), b.weight(name+gate+".recurrent", uniform, width, width)
		switch gate {
		case "input":
			// Padding adds nothing to the cell, so going backward it is still empty at the last piece.
			input = graph.Add(input, b.absent())
		case "cell":
			input, recurrent = graph.MulScalar(input, 2), graph.MulScalar(recurrent, 2)
		}
		inputs, recurrents = append(inputs, input), append(recurrents, recurrent)
	}
	input, recurrent := graph.Concatenate(inputs, -1), graph.Concatenate(recurrents, 0)
	r := unroll(graph.StopGradient(input), graph.StopGradient(recurrent), backward)
	outputs := graph.Concatenate(r.outputs, 1)
	if b.variables == nil {
		return outputs
	}
	// This adds zero, and is the way by which the gradient of the outputs becomes that of the gates.
	gates := graph.IdentityWithCustomGradient(graph.Add(input, product(r.earlier(r.outputs), recurrent)), func(_, v *node) *node {
		return r.gradient(gateOf(v, 0))
	})
	first := gateOf(gates, 0)
	return graph.Add(outputs, graph.Sub(first, graph.StopGradient(first)))
}

// recurrence is an LSTM's pass over a batch. Its slices hold a [rows, 1, width] for each position.
type recurrence struct {
	recurrent             *node
	order                 []int
	gates, cells, outputs []*node
}

func gateOf(gates *node, gate int) *node {
	width := gates.Shape().Dim(-1) / len(gateNames)
	return graph.Slice(gates, graph.AxisRange(), graph.AxisRange(), graph.AxisRange(gate*width, (gate+1)*width))
}

func stepOf(x *node, t int) *node { return graph.Slice(x, graph.AxisRange(), graph.AxisElem(t)) }

func asTanh(sigmoid *node) *node { return graph.AddScalar(graph.Add(sigmoid, sigmoid), -1) }

func unroll(input, recurrent *node, backward bool) *recurrence {
	n := input.Shape().Dim(1)
	r := &recurrence{recurrent: recurrent, gates: make([]*node, n), cells: make([]*node, n), outputs: make([]*node, n)}
	var cell, output *node
	onward := graph.Transpose(recurrent, 0, 1)
	for t := range n {
		if backward {
			t = n - 1 - t
		}
		gates := stepOf(input, t)
		if output != nil {
			gates = graph.Add(gates, nn.Dense(output, onward, nil, compute.DenseLayoutInputOutputs))
		}
		gates = activation.Apply(activation.TypeSigmoid, gates)
		added := graph.Mul(gateOf(gates, 0), asTanh(gateOf(gates, 2)))
		if cell != nil {
			added = graph.Add(added, graph.Mul(gateOf(gates, 1), cell))
		}
		cell = added
		output = graph.Mul(gateOf(gates, 3), activation.Apply(activation.TypeTanh, cell))
		r.order, r.gates[t], r.cells[t], r.outputs[t] = append(r.order, t), gates, cell, output
	}
	return r
}

// earlier joins, for each position, the value of the step before it.
func (r *recurrence) earlier(values []*node) *node {
	shifted, last := make([]*node, len(values)), graph.MulScalar(values[0], 0)
	for _, t := range r.order {
		shifted[t], last = last, values[t]
	}
	return graph.Concatenate(shifted, 1)
}

// gradient takes that of the outputs back to the gates, before their sigmoid. All that does not depend on a later step
// is computed for the whole text at once, which takes a seventh of the operations that differentiating the steps would.
func (r *recurrence) gradient(ofOutputs *node) *node {
	gates, squashed := graph.Concatenate(r.gates, 1), activation.Apply(activation.TypeTanh, graph.Concatenate(r.cells, 1))
	admit, forget, reveal := gateOf(gates, 0), gateOf(gates, 1), gateOf(gates, 3)
	toCell := graph.Mul(reveal, graph.OneMinus(graph.Square(squashed)))
	toGates := graph.Mul(graph.Sub(gates, graph.Square(gates)),
		graph.Concatenate([]*node{asTanh(gateOf(gates, 2)), r.earlier(r.cells), graph.Add(admit, admit), squashed}, -1))
	ofGates := make([]*node, len(r.order))
	var later, carried *node
	for _, t := range slices.Backward(r.order) {
		ofOutput := stepOf(ofOutputs, t)
		if later != nil {
			ofOutput = graph.Add(ofOutput, nn.Dense(later, r.recurrent, nil, compute.DenseLayoutInputOutputs))
		}
		ofCell := graph.Mul(ofOutput, stepOf(toCell, t))
		if carried != nil {
			ofCell = graph.Add(ofCell, carried)
		}
		ofGates[t] = graph.Mul(graph.Concatenate([]*node{ofCell, ofCell, ofCell, ofOutput}, -1), stepOf(toGates, t))
		later, carried = ofGates[t], graph.Mul(ofCell, stepOf(forget, t))
	}
	return graph.Concatenate(ofGates, 1)
}
