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

// Spelling is the pieces of a word's first and last characters, or tokens, if it has several.
type Spelling struct {
	IDs   [4]int32
	Count int
}

// mixture calls add for each piece whose vector has a share in the state at a position.
type mixture func(s *Sequence, at int, add func(id int32, share float32))

// wordVectors adds to a word's vector the mean of its characters', and one for the list that has it. Those are all that a new term has.
func (b *builder) wordVectors() *node {
	slots := 1
	if b.Spelled {
		slots += len(Spelling{}.IDs)
	}
	states := b.mixed(slots, func(s *Sequence, at int, add func(int32, float32)) {
		if add(s.Pieces[at].ID, 1); s.Spellings != nil {
			for _, id := range s.Spellings[at].IDs[:s.Spellings[at].Count] {
				add(id, 1/float32(s.Spellings[at].Count))
			}
		}
	})
	if b.Lists == 0 {
		return states
	}
	lists := input(b, []axis{rows, length, fixed(b.Lists)}, func(s *Sequence, row []float32) {
		for at, piece := range s.Pieces {
			if piece.Type > 0 {
				row[at*b.Lists+int(piece.Type)-1] = 1
			}
		}
	})
	return graph.Add(states, product(lists, b.weight("lists", gaussian, states.Shape().Dim(-1), b.Lists)))
}

// mixed sums up to slots vectors at each position. It keeps given vectors apart from their changes: a step
// then costs nothing for the words that no example has, and weight decay pulls the others back to what was given.
func (b *builder) mixed(slots int, mix mixture) *node {
	if b.Vectors == nil {
		return b.learnedRows(b.Vocabulary, b.Parts.Width, slots, mix)
	}
	width := b.Vectors.Width
	given := b.stored(givenName, zeros, b.Vocabulary, width)
	states := input(b, []axis{rows, length, fixed(width)}, func(s *Sequence, row []float32) {
		for at := range s.Pieces {
			mix(s, at, func(id int32, share float32) { given.addRow(row[at*width:], id, share) })
		}
	})
	if b.Vectors.Tuned == 0 {
		return states
	}
	return graph.Add(states, b.learnedRows(b.Vectors.Tuned, width, slots, mix))
}

func (b *builder) learnedRows(count, width, slots int, mix mixture) *node {
	axes := []axis{rows, length, fixed(slots), fixed(1)}
	each := func(s *Sequence, set func(slot int, id int32, share float32)) {
		for at := range s.Pieces {
			slot := at * slots
			mix(s, at, func(id int32, share float32) {
				set(slot, id, share)
				slot++
			})
		}
	}
	vectors := graph.Gather(b.weight(learnedName, gaussian, count, width), input(b, axes, func(s *Sequence, row []int32) {
		each(s, func(slot int, id int32, _ float32) {
			if int(id) < count {
				row[slot] = id
			}
		})
	}))
	if slots == 1 {
		return mergeLast(vectors)
	}
	return graph.ReduceSum(graph.Mul(vectors, input(b, axes, func(s *Sequence, row []float32) {
		each(s, func(slot int, _ int32, share float32) { row[slot] = share })
	})), 2)
}
