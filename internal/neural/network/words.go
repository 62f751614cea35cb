package network

import (
	"github.com/gomlx/gomlx/core/graph"

	"github.com/niyet-nlu/niyet/internal/checkpoint"
)

// Vectors is the shape of word vectors that were given.
type Vectors struct {
	Width int `json:"width"`
	// Tuned counts the first pieces, to whose vectors training adds a change. The
	// others take the change of piece 0, the unknown word.
	Tuned int `json:"tuned"`
}

const givenName, learnedName = "vectors", "words"

// Weights returns what New takes, from a vector for each piece.
func (v *Vectors) Weights(values []float32) map[string]checkpoint.Tensor {
	weights := map[string]checkpoint.Tensor{givenName: {Shape: []int{len(values) / v.Width, v.Width}, Values: values}}
	if v.Tuned > 0 {
		weights[learnedName] = checkpoint.Tensor{Shape: []int{v.Tuned, v.Width}, Values: make([]float32, v.Tuned*v.Width)}
	}
	return weights
}

// wordVectors keeps given vectors apart from their changes: a step then costs
// nothing for the words that no example has, and weight decay pulls the others back to what was given.
func (b *builder) wordVectors() *node {
	if b.Vectors == nil {
		return b.learnedRows(b.Vocabulary, b.Parts.Width)
	}
	width := b.Vectors.Width
	given := b.stored(givenName, zeros, b.Vocabulary, width)
	states := input(b, []axis{rows, length, fixed(width)}, func(s *Sequence, row []float32) {
		for i, piece := range s.Pieces {
			given.addRow(row[i*width:], piece.ID)
		}
	})
	if b.Vectors.Tuned == 0 {
		return states
	}
	return graph.Add(states, b.learnedRows(b.Vectors.Tuned, width))
}

func (b *builder) learnedRows(count, width int) *node {
	return graph.Gather(b.weight(learnedName, gaussian, count, width), input(b, []axis{rows, length, fixed(1)}, func(s *Sequence, row []int32) {
		for i, piece := range s.Pieces {
			if int(piece.ID) < count {
				row[i] = piece.ID
			}
		}
	}))
}
