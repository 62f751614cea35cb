package network

import (
	"fmt"
	"math"

	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"
)

var hiddenActivations = map[string]activation.Type{"relu": activation.TypeRelu, "tanh": activation.TypeTanh, "sigmoid": activation.TypeSigmoid}

func hiddenName(layer int) string { return fmt.Sprint("hidden.", layer) }

// hidden is the mayfly paper's DLMNN, which is a plain MLP. Its input is scaled
// to features of about 1, because a mean of words shrinks as the text grows.
func (b *builder) hidden(x *node) *node {
	if b.Parts.Layers == 0 {
		return x
	}
	x = graph.MulScalar(unit(x), math.Sqrt(float64(x.Shape().Dim(-1))))
	for layer := range b.Parts.Layers {
		x = b.dense(hiddenName(layer), b.dropout(x), b.Parts.Hidden, hiddenActivations[b.Parts.Activation])
		if b.Parts.Activation == "sigmoid" {
			x = graph.AddScalar(x, -0.5) // or all texts would point the same way
		}
	}
	return x
}

// hiddenReach is how many times further from zero a searched weight may lie than a drawn one.
const hiddenReach = 2

// HiddenPoint returns the dense layers' matrices as a point of the unit cube.
func (n *Network) HiddenPoint() (point []float64) {
	for layer := range n.Parts.Layers {
		w := n.weights[hiddenName(layer)+".weight"]
		for _, value := range w.values {
			point = append(point, 0.5+float64(value)*math.Sqrt(float64(w.Shape[1]))/(2*hiddenReach))
		}
	}
	return point
}

// AtHiddenPoint returns the network whose HiddenPoint this is.
func (n *Network) AtHiddenPoint(point []float64) *Network {
	moved := n.clone()
	for layer := range n.Parts.Layers {
		name := hiddenName(layer) + ".weight"
		w := n.weights[name]
		values := make([]float32, len(w.values))
		for i := range values {
			values[i] = float32((point[i] - 0.5) * 2 * hiddenReach / math.Sqrt(float64(w.Shape[1])))
		}
		moved.weights[name], point = w.holding(values), point[len(values):]
	}
	return moved
}

// WithoutHidden returns the network whose pooled vectors are what the dense layers take.
func (n *Network) WithoutHidden() *Network {
	bare := n.clone()
	bare.Parts.Layers = 0
	bare.weights[classesName] = drawn(zeros, nil, []int{n.Classes, n.weights[hiddenName(0)+".weight"].Shape[1]})
	return bare
}

// ThroughHidden runs the dense layers alone, on the outputs of WithoutHidden.
func (n *Network) ThroughHidden(inputs []Output) (outputs []Output, err error) {
	defer caught(&err)
	g := newGraphs(Device{})
	defer g.Close()
	width := len(inputs[0].Pooled)
	results := g.of(n, size{}, func(b *builder) []*node {
		return []*node{unit(b.hidden(feed(b, []axis{fixed(len(inputs)), fixed(width)}, func(_ *batch, values []float32) {
			for i, input := range inputs {
				copy(values[i*width:], input.Pooled)
			}
		})))}
	}).run(&batch{})
	defer free(results)
	for _, pooled := range rowsOf(results[0]) {
		outputs = append(outputs, Output{Pooled: pooled})
	}
	return outputs, nil
}
