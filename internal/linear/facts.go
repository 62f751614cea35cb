package linear

import (
	"cmp"
	"math"

	"github.com/cespare/xxhash/v2"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// addFacts gives each entity and fact the tokens of its first mention, which an explanation then credits.
func (t *terms) addFacts(in *nlu.Input) {
	first := len(t.list)
	t.facts = t.facts[:0]
	for i := range in.Links {
		link, known := &in.Links[i], len(t.list)
		if t.add(keyOf(entityTerm, link.ID), entityTerm, 0, 0); len(t.list) == known {
			continue
		}
		from, to := in.Cover(link.Start, link.End)
		t.list[known].first, t.list[known].last = int32(from), int32(to-1)
		for j := 0; j < len(link.Facts) && len(t.facts) <= math.MaxUint16; j++ {
			// An id stands for its value's label and description.
			fact, known := &link.Facts[j], len(t.list)
			if t.add(keyOf(factTerm, cmp.Or(fact.ID, fact.Value)), factTerm, from, to-1); len(t.list) > known {
				t.list[known].fact, t.facts = uint16(len(t.facts)), append(t.facts, fact)
			}
		}
	}
	// Repeats would let an article's names outweigh its words.
	for i := first; i < len(t.list); i++ {
		t.list[i].count = 1
	}
}

func keyOf(kind termKind, name string) uint64 {
	return text.Chain(uint64(kind), xxhash.Sum64String(name))
}

func appendFactWords(keys []uint64, tokens []text.Token) []uint64 {
	for i := range tokens {
		if token := &tokens[i]; token.Kind != text.Symbol && !text.IsFunctionWord(token.Hash) {
			keys = append(keys, text.Chain(uint64(factWordTerm), token.Hash))
		}
	}
	return keys
}
