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

// directions names an LSTM's weights, going forward and going backward.
var directions = []string{"forward.", "backward."}

// gateWeights joins one weight of each gate. All gates then share one product and one sigmoid: tanh(x) is 2·sigmoid(2x) - 1.
func (b *builder) gateWeights(direction int, suffix string, draw start, shape ...int) *node {
	var all []*node
	for _, gate := range gateNames {
		w := b.weight(directions[direction]+gate+suffix, draw, shape...)
		if gate == "cell" {
			w = graph.MulScalar(w, 2)
		}
		all = append(all, w)
	}
	return graph.Concatenate(all, 0)
}

// gateInputs is what each position brings to the gates, whatever came before it.
func (b *builder) gateInputs(direction int, states *node) *node {
	width := b.Parts.Width
	b.stored(directions[direction]+"forget.bias", ones, width)
	return nn.Dense(states, b.gateWeights(direction, ".weight", uniform, width, states.Shape().Dim(-1)),
		b.gateWeights(direction, ".bias", zeros, width), compute.DenseLayoutOutputsInput)
}

// lstm is unrolled for training, where a step's time goes to starting its operations more than to arithmetic.
func (b *builder) lstm(direction int, states *node) *node {
	if b.variables == nil {
		return b.servedLSTM(direction)
	}
	input, recurrent := b.gateInputs(direction, states), b.gateWeights(direction, ".recurrent", uniform, b.Parts.Width, b.Parts.Width)
	if direction > 0 {
		input = graph.Add(input, b.absent()) // which shuts every gate until the last piece
	}
	r := unroll(graph.StopGradient(input), graph.StopGradient(recurrent), direction > 0)
	outputs := graph.Concatenate(r.outputs, 1)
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
