package network

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/layers/activation"
	"github.com/gomlx/gomlx/ml/nn"
)

type node = graph.Node

// builder makes one graph of a network, and then feeds it.
type builder struct {
	*Network
	g         *graph.Graph
	constants *constants
	size      size
	// feeds gives the value of each of the graph's parameters, in order.
	feeds []func(*batch) any
	// shared holds the nodes that several parts use.
	shared map[string]*node

	// variables holds the weights that are trained. It is nil in a graph that serves.
	variables map[string]*node
	// random, if set, draws the weights that the network lacks.
	random *rand.Rand
	// half multiplies trained matrices in bfloat16.
	half        bool
	dropoutRate float64
	// sideLoss, if a part has one, is learned from and not reported.
	sideLoss *node
}

func newBuilder(backend compute.Backend, n *Network, constants *constants, size size) *builder {
	return &builder{Network: n, g: graph.NewGraph(backend, "network"), constants: constants, size: size, shared: map[string]*node{}}
}

func (b *builder) once(name string, build func() *node) *node {
	if b.shared[name] == nil {
		b.shared[name] = build()
	}
	return b.shared[name]
}

// constants keeps one tensor of each weight, so that the graphs of a network share its packed form.
type constants struct{ tensors map[string]*tensors.Tensor }

func constant[T float32 | int8](b *builder, name string, values []T, shape ...int) *node {
	if b.constants.tensors == nil {
		b.constants.tensors = map[string]*tensors.Tensor{}
	}
	t := b.constants.tensors[name]
	if t == nil {
		t = tensors.FromFlatDataAndDimensions(values, shape...)
		must(t.MaterializeOnDevice(b.g.Backend(), true, 0))
		b.constants.tensors[name] = t
	}
	return graph.ConstTensor(b.g, t)
}

// stored returns a weight, which must have this shape.
func (b *builder) stored(name string, draw start, shape ...int) *weight {
	if b.weights[name] == nil && b.random != nil {
		b.weights[name] = drawn(draw, b.random, shape)
	}
	w := b.weights[name]
	if w == nil || !slices.Equal(w.Shape, shape) {
		panic(fmt.Errorf("the weight %s of shape %v is missing", name, shape))
	}
	return w
}

// weight returns a float32 weight: a variable if it is being trained, and else a constant.
func (b *builder) weight(name string, draw start, shape ...int) *node {
	w := b.stored(name, draw, shape...)
	if !b.trains(name) {
		return constant(b, name, w.values, shape...)
	}
	if b.variables[name] == nil {
		b.variables[name] = b.parameter(shapes.Make(dtypes.Float32, shape...), func(x *batch) any { return x.variables[name] })
	}
	return b.variables[name]
}

func (b *builder) trains(name string) bool { return b.variables != nil && !b.isFrozen(name) }

func (b *builder) parameter(shape shapes.Shape, feed func(*batch) any) *node {
	b.feeds = append(b.feeds, feed)
	return graph.Parameter(b.g, fmt.Sprint("p", len(b.feeds)), shape)
}

// product multiplies x by the transpose of a matrix.
func product(x, matrix *node) *node { return nn.Dense(x, matrix, nil, compute.DenseLayoutOutputsInput) }

// dense is a layer with a bias, and at most one activation.
func (b *builder) dense(name string, x *node, width int, then ...activation.Type) *node {
	return b.affine(name+".weight", x, width, b.weight(name+".bias", zeros, width), then...)
}

// affine takes a nil bias as none.
func (b *builder) affine(name string, x *node, width int, bias *node, then ...activation.Type) *node {
	shape := []int{width, x.Shape().Dim(-1)}
	if w := b.stored(name, uniform, shape...); w.Int8 {
		return nn.QuantizedDense(x, constant(b, name, w.codes, shape...), bias, graph.QuantizedDenseConfig{
			WeightQuantization: &graph.Quantization{Scheme: compute.QuantLinear, Scale: constant(b, name+".scales", w.scales, width)},
			WeightLayout:       compute.DenseLayoutOutputsInput, QuantizedMatmul: true,
		}, then...)
	}
	matrix := b.weight(name, uniform, shape...)
	if !b.half {
		return nn.Dense(x, matrix, bias, compute.DenseLayoutOutputsInput, then...)
	}
	// The bias and the activation stay in float32, where their gradients are also faster.
	y := graph.ConvertDType(product(graph.ConvertDType(x, dtypes.BFloat16), graph.ConvertDType(matrix, dtypes.BFloat16)), dtypes.Float32)
	if bias != nil {
		y = graph.Add(y, graph.ExpandLeftToRank(bias, y.Rank()))
	}
	for _, kind := range then {
		y = activation.Apply(kind, y)
	}
	return y
}

func (b *builder) norm(name string, x *node) *node {
	width := x.Shape().Dim(-1)
	gain, bias := b.weight(name+".gain", ones, width), b.weight(name+".bias", zeros, width)
	if !b.trains(name) {
		return nn.LayerNorm(x, []int{x.Rank() - 1}, b.Encoder.Epsilon, gain, bias, nil)
	}
	// The fused form sums these two gradients in whatever order its threads finish, so no run would repeat.
	x = nn.LayerNorm(x, []int{x.Rank() - 1}, b.Encoder.Epsilon, nil, nil, nil)
	return graph.Add(graph.Mul(x, graph.ExpandLeftToRank(gain, x.Rank())), graph.ExpandLeftToRank(bias, x.Rank()))
}

// dropoutMasks is the number of masks that each position picks from.
const dropoutMasks = 1021

// dropout hides features of states, [rows, length, width] or [rows, width]. GoMLX draws random
// numbers only in fixed shapes, so the masks are drawn once and each position is dealt one.
func (b *builder) dropout(states *node) *node {
	if b.dropoutRate == 0 {
		return states
	}
	width := states.Shape().Dim(-1)
	name := fmt.Sprint("dropout.", width)
	masks := b.once(name, func() *node {
		kept := func(random *rand.Rand, _ int) float64 {
			if random.Float64() < b.dropoutRate {
				return 0
			}
			return 1 / (1 - b.dropoutRate)
		}
		shape := []int{dropoutMasks, width}
		return constant(b, name, drawn(kept, rand.New(rand.NewPCG(0, 0)), shape).values, shape...)
	})
	axes := append([]axis{rows, length}[:states.Rank()-1], fixed(1))
	return graph.Mul(states, graph.Gather(masks, feed(b, axes, func(x *batch, dealt []int32) {
		for i := range dealt {
			dealt[i] = x.random.Int32N(dropoutMasks)
		}
	})))
}

// splitLast cuts the last axis into two, the first of which has the given size.
func splitLast(x *node, parts int) *node {
	leading := graph.DimensionSpecsFor(x)[:x.Rank()-1]
	return graph.DynamicReshape(x, append(leading, graph.StaticDim(parts), graph.StaticDim(x.Shape().Dim(-1)/parts))...)
}

// mergeLast undoes splitLast.
func mergeLast(x *node) *node {
	leading := graph.DimensionSpecsFor(x)[:x.Rank()-2]
	return graph.DynamicReshape(x, append(leading, graph.StaticDim(x.Shape().Dim(-2)*x.Shape().Dim(-1)))...)
}
