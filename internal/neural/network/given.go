package network

import (
	"math"

	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"
)

// CNN is the context that convolves.
const CNN = "cnn"

// givenVector is [rows, width].
func (b *builder) givenVector() *node {
	if b.Parts.Context == CNN {
		return b.alongVector()
	}
	return input(b, []axis{rows, fixed(b.Given)}, func(s *Sequence, row []float32) { copy(row, s.Vector) })
}

// alongVector is the relational paper's CNN, which gives no sizes: Parts.Width filters slide
// along the vector's features. It pools by pairs, because a feature means something only by its place.
func (b *builder) alongVector() *node {
	cells := (b.Given + 1) / 2
	scale := float32(math.Sqrt(float64(b.Given))) // to features of about 1, which the biases are in proportion to
	var pair [2]*node
	for offset := range pair {
		patches := input(b, []axis{rows, fixed(cells), fixed(kernel)}, func(s *Sequence, row []float32) {
			for at := range row {
				if feature := at/kernel*2 + offset + at%kernel - kernel/2; feature >= 0 && feature < len(s.Vector) {
					row[at] = scale * s.Vector[feature]
				}
			}
		})
		pair[offset] = mergeLast(b.dense("convolution", patches, b.Parts.Width, activation.TypeRelu))
	}
	return graph.Max(pair[0], pair[1])
}
