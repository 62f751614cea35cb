package network

import (
	"slices"

	"github.com/gomlx/gomlx/core/graph"

	"github.com/niyet-nlu/niyet/internal/crf"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// stagedScores is what the tagger of a text's class adds to the shared scores: the right class in training, and the likeliest
// afterwards. It rules out the types that the class lacks. The paper trains a whole model for each; these share the encoder and the moves.
func (b *builder) stagedScores(states, cosines *node) *node {
	tags := b.Scheme().Tags()
	chosen := positive(graph.AddScalar(graph.Sub(cosines, graph.ReduceAndKeep(cosines, graph.ReduceMax, -1)), 1e-7))
	if b.variables != nil {
		chosen = b.goldClasses(b.Classes)
	}
	closed := slices.Repeat([]float32{-100}, b.Classes*2*tags)
	for class, types := range b.TypesOf {
		open := crf.Encode(nil, 1)
		for _, label := range types {
			// A span of three and a span of one have every tag of their type.
			open = append(open, crf.Encode([]nlu.Span{{To: 3, Label: label}, {From: 3, To: 4, Label: label}}, 4)...)
		}
		for _, tag := range open {
			closed[2*class*tags+int(tag)], closed[(2*class+1)*tags+int(tag)] = 0, 0
		}
	}
	b.weight("staged.weight", zeros, len(closed), states.Shape().Dim(-1))
	each := splitLast(b.affine("staged.weight", states, len(closed), constant(b, "closed tags", closed, len(closed))), b.Classes)
	return graph.ReduceSum(graph.Mul(each, graph.ExpandAxes(chosen, 1, 3)), 2)
}
