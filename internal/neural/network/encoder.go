package network

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gomlx/compute"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"
	"github.com/gomlx/gomlx/ml/nn"
)

var activations = map[string]activation.Type{
	"gelu": activation.TypeGelu, "gelu_tanh": activation.TypeGeluApprox, "relu": activation.TypeRelu, "silu": activation.TypeSilu,
}

// isFrozen reports whether training leaves a weight as it is.
func (n *Network) isFrozen(name string) bool {
	part, rest, _ := strings.Cut(name, ".")
	switch part {
	case "words", "positions", "types":
		return n.Encoder != nil
	case givenName, edgesName:
		return true
	case "embedding_norm", "projection", "relative_bias":
		return n.Frozen > 0
	case "layer":
		number, _, _ := strings.Cut(rest, ".")
		layer, _ := strconv.Atoi(number)
		return layer < n.Frozen
	}
	return false
}

// encode is every family's encoder. They differ in which weights they have, and in how attention sees positions.
func (b *builder) encode() *node {
	c := b.Encoder
	states := b.embedded()
	if c.Family != "xlnet" {
		states = b.norm("embedding_norm", states)
	}
	if b.weights["projection.weight"] != nil {
		states = b.dense("projection", states, c.Width)
	}
	var mixed *node
	for layer := range c.Layers {
		dropout := b.dropout
		if layer < b.Frozen {
			dropout = func(x *node) *node { return x }
		} else if layer == b.Frozen {
			states = b.dropout(b.marked(states))
		}
		name := fmt.Sprintf("layer.%d.", layer)
		if c.SharedLayers {
			name = "layer.0."
		}
		attention := b.attention
		if c.Family == "xlnet" {
			attention = b.relativeAttention
		}
		states = b.norm(name+"attention_norm", graph.Add(states, dropout(attention(name, states))))
		states = b.norm(name+"output_norm", graph.Add(states, dropout(b.dense(name+"shrink", b.expand(name, states), c.Width))))
		// The last four layers count 0.1, 0.2, 0.3 and 0.4.
		if rank := layer - c.Layers + 5; b.Parts.Mix && rank > 0 {
			share := graph.MulScalar(states, float64(rank)/10)
			if mixed != nil {
				share = graph.Add(mixed, share)
			}
			mixed = share
		}
	}
	states = cmp.Or(mixed, states)
	if b.Frozen >= c.Layers {
		states = b.marked(states)
	}
	return states
}

// expand spells out two activations whose fused forms are faulty in GoMLX's compute v0.1.45.
func (b *builder) expand(name string, states *node) *node {
	layer := func(then ...activation.Type) *node { return b.dense(name+"expand", states, b.Encoder.Inner, then...) }
	isFloat32 := !b.half && !b.stored(name+"expand.weight", uniform, b.Encoder.Inner, b.Encoder.Width).Int8
	switch kind := activations[b.Encoder.Activation]; {
	case kind == activation.TypeGeluApprox && b.trains(name):
		// Its SIMD gradient is wrong.
		return tanhGELU(layer())
	case kind == activation.TypeGelu && isFloat32:
		// Its AVX-512 form is off by 4e-6, which twelve layers make 5e-4. Lower precisions do not notice.
		return exactGELU(layer())
	default:
		return layer(kind)
	}
}

func tanhGELU(x *node) *node {
	twice := graph.MulScalar(graph.Mul(x, graph.AddScalar(graph.MulScalar(graph.Square(x), 0.044715), 1)), 2*math.Sqrt(2/math.Pi))
	return graph.Mul(x, activation.Apply(activation.TypeSigmoid, twice))
}

func exactGELU(x *node) *node {
	return graph.Mul(graph.MulScalar(x, 0.5), graph.AddScalar(graph.Erf(graph.MulScalar(x, 1/math.Sqrt2)), 1))
}

// embedded looks pieces up outside the graph. The tables are half of a small encoder, and are never trained.
func (b *builder) embedded() *node {
	width := b.Encoder.EmbeddingWidth
	table := func(name string, least int) *weight {
		w := b.weights[name]
		if w == nil && name != "words" {
			return nil
		}
		return b.stored(name, zeros, max(least, w.Shape[0]), width)
	}
	words, positions, types := table("words", b.Vocabulary), table("positions", b.Encoder.Window), table("types", 1)
	return input(b, []axis{rows, length, fixed(width)}, func(s *Sequence, row []float32) {
		for i, piece := range s.Pieces {
			sum := row[i*width:][:width]
			words.addRow(sum, piece.ID, 1)
			if positions != nil {
				positions.addRow(sum, int32(i), 1)
			}
			if types != nil {
				types.addRow(sum, piece.Type, 1)
			}
		}
	})
}

func (b *builder) attention(name string, states *node) *node {
	c := b.Encoder
	heads := func(role string) *node { return splitLast(b.dense(name+role, states, c.Width), c.Heads) }
	var bias *node
	if c.RelativeBuckets > 0 {
		bias = b.once("relative_bias", func() *node { return b.bucketBias(states) })
	}
	return b.dense(name+"output", b.attend(heads("query"), heads("key"), heads("value"), bias, b.trains(name)), c.Width)
}

// attend takes [rows, length, heads, width], and a bias of [rows, heads, length, length] or nil.
func (b *builder) attend(query, key, value, bias *node, trained bool) *node {
	if !trained {
		lengths := b.once("lengths", func() *node {
			return input(b, []axis{rows}, func(s *Sequence, row []int32) { row[0] = int32(len(s.Pieces)) })
		})
		config := &nn.FusedSDPAConfig{Bias: bias, QuerySeqLen: lengths, KVSeqLen: lengths}
		return mergeLast(nn.FusedScaledDotProductAttention(query, key, value, compute.AttentionAxesLayoutBSHD, config))
	}
	// The fused form has no gradient on a CPU, and would be computed twice.
	swap := func(x *node) *node { return graph.TransposeAllAxes(x, 0, 2, 1, 3) }
	scores := graph.MulScalar(graph.Einsum("bhqd,bhkd->bhqk", swap(query), swap(key)), attentionScale(query))
	scores = graph.Add(scores, graph.ExpandAxes(graph.TransposeAllAxes(b.absent(), 0, 2, 1), 1))
	if bias != nil {
		scores = graph.Add(scores, bias)
	}
	return mergeLast(swap(graph.Einsum("bhqk,bhkd->bhqd", graph.Softmax(scores, -1), swap(value))))
}

func attentionScale(query *node) float64 { return 1 / math.Sqrt(float64(query.Shape().Dim(-1))) }

// byDistance declares indices for Gather, [length, length, 1], from how far each query is after each key.
func (b *builder) byDistance(index func(distance, length int) int) *node {
	return feed(b, []axis{length, length, fixed(1)}, func(x *batch, indices []int32) {
		n := x.size.length
		for i := range indices {
			indices[i] = int32(index(i/n-i%n, n))
		}
	})
}

// bucketBias is MPNet's: a learned score for each distance, in buckets that widen up to a distance of 128.
func (b *builder) bucketBias(states *node) *node {
	half := b.Encoder.RelativeBuckets / 2
	exact := half / 2
	buckets := b.byDistance(func(distance, _ int) (bucket int) {
		if distance < 0 {
			bucket, distance = half, -distance
		}
		if distance < exact {
			return bucket + distance
		}
		wide := math.Log2(float64(distance)/float64(exact)) / math.Log2(128/float64(exact)) * float64(half-exact)
		return bucket + min(exact+int(wide+1e-9), half-1)
	})
	bias := graph.TransposeAllAxes(graph.Gather(b.weight("relative_bias", zeros, b.Encoder.RelativeBuckets, b.Encoder.Heads), buckets), 2, 0, 1)
	return graph.DynamicBroadcastInDim(bias, []int{1, 2, 3}, append(graph.DimensionSpecsFor(states)[:1], graph.DimensionSpecsFor(bias)...)...)
}
