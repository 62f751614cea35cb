package linear

import (
	"cmp"
	"math"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// addFacts gives each fact the tokens of its mention, which an explanation then credits.
func (t *terms) addFacts(in *nlu.Input) {
	t.facts = t.facts[:0]
	for i := range in.Links {
		link := &in.Links[i]
		from, to := in.Cover(link.Start, link.End)
		for j := 0; j < len(link.Facts) && len(t.facts) <= math.MaxUint16; j++ {
			known := len(t.list)
			if t.add(factKey(&link.Facts[j]), factTerm, from, to-1); len(t.list) > known {
				t.list[known].fact, t.facts = uint16(len(t.facts)), append(t.facts, &link.Facts[j])
			}
		}
	}
	// Repeats would let an article's names outweigh its words.
	for i := len(t.list) - len(t.facts); i < len(t.list); i++ {
		t.list[i].count = 1
	}
}

// factKey is the same for the same words: an id stands for its value's label and description.
func factKey(fact *nlu.Fact) uint64 { return keyOf(factTerm, cmp.Or(fact.ID, fact.Value)) }

func keyOf(kind termKind, name string) uint64 {
	key := uint64(kind)
	for i := range len(name) {
		key = text.Chain(key, uint64(name[i]))
	}
	return key
}

func appendFactWords(keys []uint64, tokens []text.Token) []uint64 {
	for i := range tokens {
		if token := &tokens[i]; token.Kind != text.Symbol && !text.IsFunctionWord(token.Hash) {
			keys = append(keys, text.Chain(uint64(factWordTerm), token.Hash))
		}
	}
	return keys
}
