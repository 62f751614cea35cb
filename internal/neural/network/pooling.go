package network

import (
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"
)

func (b *builder) pool(states *node) *node {
	pooled := poolings[b.Parts.Pooling](b, states)
	if b.Parts.Context == GCN {
		return atTextNode(pooled)
	}
	return pooled
}

// poolings turn states, [rows, length, width], into one vector a row.
var poolings = map[string]func(b *builder, states *node) *node{
	"mean": func(b *builder, states *node) *node {
		return graph.Div(graph.ReduceSum(graph.Mul(states, b.present()), 1), graph.ReduceSum(b.present(), 1))
	},
	"max": func(b *builder, states *node) *node { return graph.ReduceMax(graph.Add(states, b.absent()), 1) },
	"first": func(b *builder, states *node) *node {
		return graph.Gather(states, positions(b, []axis{rows, fixed(2)}, func(s *Sequence, row []int32) {
			// XLNet puts the token that sums up a text last.
			if b.Encoder != nil && b.Encoder.Family == "xlnet" {
				row[1] = int32(len(s.Pieces) - 1)
			}
		}))
	},
	"attention": func(b *builder, states *node) *node {
		scores := b.affine("attention.query", b.dense("attention", states, b.Parts.Width, activation.TypeTanh), 1, nil)
		return graph.ReduceSum(graph.Mul(states, graph.Softmax(graph.Add(scores, b.absent()), 1)), 1)
	},
}
