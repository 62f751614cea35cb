package linear

import (
	"cmp"
	"math"
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// addFacts gives each fact the tokens of its mention, which an explanation then credits.
func (t *terms) addFacts(in *nlu.Input) {
	for i := range in.Links {
		link := &in.Links[i]
		from, to := in.Cover(link.Start, link.End)
		for place := range min(len(link.Facts), math.MaxUint16) {
			known := len(t.list)
			if t.add(factKey(&link.Facts[place]), factTerm, from, to-1); len(t.list) > known {
				t.list[known].fact = uint16(place)
			}
		}
	}
}

// factKey is the same for the same words: an id stands for its value's label and description.
func factKey(fact *nlu.Fact) uint64 {
	key, name := uint64(factTerm), cmp.Or(fact.ID, fact.Value)
	for i := range len(name) {
		key = text.Chain(key, uint64(name[i]))
	}
	return key
}

func factOf(in *nlu.Input, t *term) *nlu.Fact {
	// The first link that ends in or after the term's first token.
	i, _ := slices.BinarySearchFunc(in.Links, int(in.Tokens[t.first].Start)+1, func(link nlu.Linked, start int) int { return link.End - start })
	return &in.Links[i].Facts[t.fact]
}

func appendFactWords(keys []uint64, tokens []text.Token) []uint64 {
	for i := range tokens {
		if token := &tokens[i]; token.Kind != text.Symbol && !text.IsFunctionWord(token.Hash) {
			keys = append(keys, text.Chain(uint64(factWordTerm), token.Hash))
		}
	}
	return keys
}
