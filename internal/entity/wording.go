package entity

import (
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Wording is the words, and pairs of words, that examples use outside their
// entities, as sorted hashes. It tells the film "Her" from the pronoun.
type Wording []uint64

// WordingOf collects the wording of examples, off-topic ones aside.
func WordingOf(examples []nlu.Example) Wording {
	seen := map[uint64]bool{}
	var doc text.Doc
	var named []bool
	for i := range examples {
		if examples[i].Intent == nlu.FallbackIntent {
			continue
		}
		doc.Reset(examples[i].Text)
		named = append(named[:0], make([]bool, len(doc.Tokens))...)
		for _, e := range examples[i].Entities {
			for from, to := doc.Cover(e.Start, e.End); from < to; from++ {
				named[from] = true
			}
		}
		for j := range doc.Tokens {
			if !named[j] {
				seen[doc.SpanKey(j, j+1)] = true
				if j > 0 && !named[j-1] {
					seen[doc.SpanKey(j-1, j+1)] = true
				}
				for _, inward := range []int{-1, 1} {
					if next := j + inward; next >= 0 && next < len(named) && named[next] {
						seen[edgeKey(&doc.Tokens[j], inward)] = true
					}
				}
			}
		}
	}
	wording := make(Wording, 0, len(seen))
	for key := range seen {
		wording = append(wording, key)
	}
	slices.Sort(wording)
	return wording
}

func (w Wording) has(doc *text.Doc, from, to int) bool {
	if from < 0 || to > len(doc.Tokens) {
		return false
	}
	_, found := slices.BinarySearch(w, doc.SpanKey(from, to))
	return found
}

// Holds reports whether a span is ordinary wording: one of its words, a run of its pairs, or function words.
func (w Wording) Holds(doc *text.Doc, from, to int) bool {
	if !slices.ContainsFunc(doc.Tokens[from:to], func(t text.Token) bool { return !text.IsFunctionWord(t.Hash) }) {
		return true
	}
	for i := from; i == from || i+1 < to; i++ {
		if !w.has(doc, i, min(i+2, to)) {
			return false
		}
	}
	return true
}

// Ordinary reports whether token i is wording where it stands. A Chinese character is, only beside a neighbour that it had there.
func (w Wording) Ordinary(doc *text.Doc, i int) bool {
	if doc.Tokens[i].Kind == text.Ideograph {
		return w.has(doc, i-1, i+1) || w.has(doc, i, i+2) || text.IsFunctionWord(doc.Tokens[i].Hash)
	}
	return doc.Tokens[i].Kind == text.Symbol || w.Holds(doc, i, i+1)
}

func edgeKey(token *text.Token, inward int) uint64 { return text.Chain(uint64(inward+2), token.Hash) }

// FitsName reports whether a span stands where entities did: after a word that came before one, and before the end or a word that came after one.
func (w Wording) FitsName(doc *text.Doc, from, to int) bool {
	return (from == 0 || w.besideName(&doc.Tokens[from-1], 1)) &&
		(to == len(doc.Tokens) || doc.Tokens[to].Kind == text.Symbol || doc.Tokens[to].Kind == text.Suffix || w.besideName(&doc.Tokens[to], -1))
}

// besideName reports whether a token was seen just before an entity (inward is 1), or just after one (-1).
func (w Wording) besideName(token *text.Token, inward int) bool {
	_, found := slices.BinarySearch(w, edgeKey(token, inward))
	return found
}
