package pipeline

import (
	"math"
	"math/bits"

	"github.com/niyet-nlu/niyet/internal/text"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// seams is a logistic regression on the hashed words around a gap. It learns how
// requests begin and end, and which "and" lies inside one. Its length is a power of two.
type seams []float32

func (s seams) places(doc *text.Doc, g gap) (places [18]uint32) {
	at := func(i int) uint64 {
		if i < 0 || i >= len(doc.Tokens) {
			return 0
		}
		return doc.Tokens[i].Hash
	}
	// An ending gives away a Turkish verb that no example had.
	ending := func(i, letters int) uint64 {
		word := doc.Folded(i)
		return text.Hash(word[max(0, len(word)-letters):])
	}
	last, first := at(g.from-1), at(g.to)
	lastTwo, firstTwo := text.Chain(last, at(g.from-2)), text.Chain(first, at(g.to+1))
	between := doc.SpanKey(g.from, g.to)
	for kind, key := range [len(places)]uint64{
		uint64(min(g.to-g.from, 2)), between, uint64(min(g.from, 4)), uint64(min(len(doc.Tokens)-g.to, 4)),
		last, lastTwo, text.Chain(lastTwo, at(g.from-3)), at(g.from - 2), ending(g.from-1, 2), ending(g.to, 2),
		first, firstTwo, text.Chain(firstTwo, at(g.to+2)), at(g.to + 1), at(g.to + 2),
		text.Chain(last, at(g.from)), text.Chain(first, at(g.to-1)), text.Chain(last, first),
	} {
		places[kind] = uint32(text.Chain(uint64(kind+1), key)>>32) & uint32(len(s)-1)
	}
	return places
}

func (s seams) odds(places *[18]uint32) (sum float32) {
	for _, place := range places {
		sum += s[place]
	}
	return sum
}

// Small data is joined many times over, and large data is sampled.
const fewestSeamTokens, mostSeamTokens = 40_000, 1_000_000

// fitSeams takes one AdaGrad step for each gap of freshly joined examples.
func fitSeams(j *joiner) seams {
	const rate = 0.25
	tokens := min(max(j.bytes, fewestSeamTokens), mostSeamTokens)
	s := make(seams, 1<<min(bits.Len(uint(2*j.bytes+4096)), 18))
	squares := make([]float32, len(s))
	var doc text.Doc
	var gaps []gap
	for tokens > 0 {
		joined := j.next()
		doc.Reset(joined.text)
		tokens -= max(len(doc.Tokens), len(joined.text)/32) // or one endless word would be read as often as it has bytes
		gaps = j.finder.appendGaps(gaps[:0], doc.Tokens)
		for _, g := range gaps {
			places := s.places(&doc, g)
			miss := 1 / (1 + vec.Exp(-s.odds(&places)))
			if joined.seamAt(&doc, g) >= 0 {
				miss--
			} else if miss < 1e-3 {
				continue
			}
			for _, place := range places {
				squares[place] += miss * miss
				s[place] -= rate * miss / float32(math.Sqrt(float64(0.5+squares[place])))
			}
		}
	}
	return s
}
