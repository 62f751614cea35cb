package network

import (
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"

	"github.com/niyet-nlu/niyet/internal/checkpoint"
	"github.com/niyet-nlu/niyet/internal/keyword"
)

// GCN is the context in which words hear from their neighbours in the whole corpus, and not in the text.
const GCN = "gcn"

// Degree is the most neighbours that a word has.
const Degree = 8

const edgesName = "edges"

// AddEdges adds each word's edges to the weights that New takes: a row of neighbours, and then of their weights.
func AddEdges(weights map[string]checkpoint.Tensor, edges [][]keyword.Edge) {
	values := make([]float32, len(edges)*2*Degree)
	for word := range edges {
		for i, edge := range edges[word] {
			values[2*Degree*word+i], values[2*Degree*word+Degree+i] = float32(edge.Word), edge.Weight
		}
	}
	weights[edgesName] = checkpoint.Tensor{Shape: []int{len(edges), 2 * Degree}, Values: values}
}

// overGraph is the first of the GCN's two layers, and pooling over the edges of a text is the second. The paper gives each
// training text a node with weights of its own, which a new text lacks. Here a text's node only listens to its words, so all texts are scored alike.
func (b *builder) overGraph(states *node) *node {
	edges := b.stored(edgesName, zeros, b.Linked, 2*Degree).values
	heard := b.mixed(Degree, func(s *Sequence, at int, add func(int32, float32)) {
		if word := int(s.Pieces[at].ID); word < b.Linked {
			row := edges[2*Degree*word:]
			for i := 0; i < Degree && row[Degree+i] > 0; i++ {
				add(int32(row[i]), row[Degree+i])
			}
		}
	})
	return graph.Concatenate([]*node{activation.Apply(activation.TypeRelu, graph.Add(states, heard)), states}, -1)
}

// atTextNode takes overGraph's states once they are pooled. Their second half becomes the first layer of the text's own node.
func atTextNode(pooled *node) *node {
	halves := steps(splitLast(pooled, 2))
	return graph.Add(halves[0], activation.Apply(activation.TypeRelu, halves[1]))
}
