package network

import (
	"math"

	"github.com/gomlx/gomlx/core/graph"
)

// relativeAttention is XLNet's content stream, which is all that fine-tuning uses.
// Beside a key's content, a query weighs its distance and whether it is in the same segment.
func (b *builder) relativeAttention(name string, states *node) *node {
	c := b.Encoder
	heads := func(role string, x *node) *node {
		return splitLast(b.affine(name+role+".weight", x, c.Width, nil), c.Heads)
	}
	query := heads("query", states)
	biased := func(role string) *node {
		return graph.Add(query, graph.ExpandLeftToRank(splitLast(b.weight(name+role, zeros, c.Width), c.Heads), 4))
	}

	rowOfDistance := b.once("distances", func() *node {
		return b.byDistance(func(distance, length int) int { return distance + length - 1 })
	})
	distances := graph.Gather(heads("relative", b.once("sinusoids", b.sinusoids)), rowOfDistance)
	// Einsum wants the axes that are not summed over first, and in the same order.
	byDistance := graph.Einsum("qhbd,qhkd->qhbk", graph.TransposeAllAxes(biased("position_bias"), 1, 2, 0, 3), graph.TransposeAllAxes(distances, 0, 2, 1, 3))

	// The same score for every key changes nothing, so only the difference between the two segment vectors counts.
	segments := b.weight(name+"segments", zeros, 2, c.Width)
	difference := splitLast(graph.Sub(graph.Slice(segments, graph.AxisElem(1)), graph.Slice(segments, graph.AxisElem(0))), c.Heads)
	ifOther := graph.ReduceAndKeep(graph.Mul(biased("segment_bias"), graph.ExpandAxes(difference, 0)), graph.ReduceSum, -1)
	bySegment := graph.Mul(graph.TransposeAllAxes(ifOther, 0, 2, 1, 3), b.once("other segment", b.otherSegment))

	bias := graph.MulScalar(graph.Add(graph.TransposeAllAxes(byDistance, 2, 1, 0, 3), bySegment), attentionScale(query))
	attended := b.attend(biased("content_bias"), heads("key", states), heads("value", states), bias, b.trains(name))
	return b.affine(name+"output.weight", attended, c.Width, nil)
}

// sinusoids has a row for each distance, from 1 - length to length - 1.
func (b *builder) sinusoids() *node {
	width, limit := b.Encoder.Width, b.Encoder.ClampLength
	distances := axis{"distances", func(_ int, s size) int { return 2*s.length - 1 }}
	frequencies := make([]float64, width/2)
	for i := range frequencies {
		frequencies[i] = math.Pow(10000, -2*float64(i)/float64(width))
	}
	return feed(b, []axis{distances, fixed(width)}, func(x *batch, table []float32) {
		for row := range len(table) / width {
			distance := row - x.size.length + 1
			if limit > 0 {
				distance = max(-limit, min(distance, limit))
			}
			for i, frequency := range frequencies {
				sin, cos := math.Sincos(float64(distance) * frequency)
				table[row*width+i], table[row*width+width/2+i] = float32(sin), float32(cos)
			}
		}
	})
}

// otherSegment is 1 where a query and a key have different token types.
func (b *builder) otherSegment() *node {
	return byRow(b, []axis{rows, fixed(1), length, length}, func(x *batch, i int, row []float32) {
		pieces := x.sequences[i].Pieces
		for q := range pieces {
			for k := range pieces {
				if pieces[q].Type != pieces[k].Type {
					row[q*x.size.length+k] = 1
				}
			}
		}
	})
}
