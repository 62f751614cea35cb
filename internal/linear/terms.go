package linear

import (
	"math"
	"math/bits"
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// The classifier sees a text as a weighted sum of terms, divided by the root of
// the sum of their squared norms. A word stands for itself and for its
// character n-grams. Because the sum is linear in each term, a known word's
// n-grams fold into its one row after training. So do a known fact's words.

type termKind uint8

const (
	wordTerm      termKind = iota
	characterTerm          // an ideograph or a mark, which has no n-grams
	pairTerm               // two neighbouring tokens, or one and the edge of the text
	matchTerm              // a lookup or regex
	masksTerm              // the set of the masks' labels
	orderTerm              // a word at its distance from the first mask
	gramTerm               // characters of a word
	factTerm               // a fact of a linked entity
	factWordTerm           // a word of a fact
	entityTerm             // a linked entity
	termKinds
)

// scales weighs each kind of term against the others.
type scales [termKinds]float32

var (
	usualScales = scales{wordTerm: 1, characterTerm: 1, pairTerm: 0.8, matchTerm: 3, gramTerm: 0.5, factTerm: 2, factWordTerm: 0.3, entityTerm: 1}
	// A new phrasing shares few pairs with a handful of templates.
	templateScales = scales{wordTerm: 1, characterTerm: 1, pairTerm: 0.3, matchTerm: 3, gramTerm: 0.5, masksTerm: 5, orderTerm: 0.5, factTerm: 2, factWordTerm: 0.3, entityTerm: 1}
)

// functionWordScale tells the classifier what few examples cannot: that "my" and "is" say little.
const functionWordScale = 0.7

const minGram, maxGram = 2, 4

type term struct {
	key         uint64
	count       uint32
	first, last int32  // the tokens of its first occurrence
	fact        uint16 // its place in terms.facts
	kind        termKind
}

// weight grows slowly with repetition.
func (t *term) weight() float32 {
	if int(t.count) < len(repeatWeights) {
		return repeatWeights[t.count]
	}
	return repeatWeight(t.count)
}

func repeatWeight(count uint32) float32 { return 1 + float32(math.Log(float64(count))) }

var repeatWeights = [...]float32{0, 1, repeatWeight(2), repeatWeight(3), repeatWeight(4), repeatWeight(5)}

// terms is the distinct terms of one text.
type terms struct {
	list  []term
	slots []uint32 // a table of places in list, plus one
	facts []*nlu.Fact
	// parts and factWords are the memory of partsOf.
	parts     []uint64
	factWords text.Doc
}

const edgeOfText = 1

func (t *terms) read(in *nlu.Input) {
	tokens := in.Tokens
	most := 2*len(tokens) + len(in.Matches) + 1
	if len(in.Masks) > 0 {
		most += 3*mostOrdered + 2
	}
	for i := range in.Links {
		most += 1 + len(in.Links[i].Facts)
	}
	// A table this empty seldom has a collision to mispredict.
	size := 4 << bits.Len(uint(most))
	t.list, t.slots = slices.Grow(t.list[:0], most), slices.Grow(t.slots[:0], size)[:size]
	clear(t.slots)
	previous, masks, links := uint64(edgeOfText), in.Masks, in.Links
	for i := 0; i < len(tokens); i++ {
		token, first := &tokens[i], i
		key := token.Hash
		for len(links) > 0 && links[0].End <= int(token.Start) {
			links = links[1:]
		}
		switch {
		case len(masks) > 0 && masks[0].From == i:
			key, i, masks = matchKey(masks[0]), masks[0].To-1, masks[1:]
		case len(links) > 0 && links[0].Start <= int(token.Start) && (len(masks) == 0 || int(tokens[masks[0].From].Start) >= links[0].End):
			// A linked name is left to addFacts. Its spelling says nothing, and a new one would make the text look strange.
			for i+1 < len(tokens) && int(tokens[i+1].End) <= links[0].End {
				i++
			}
			key = uint64(entityTerm)
		case token.Kind <= text.Suffix:
			t.add(key, wordTerm, i, i)
		default:
			if t.add(key, characterTerm, i, i); token.Kind == text.Symbol {
				continue
			}
		}
		t.add(text.Chain(previous, key), pairTerm, max(first-1, 0), i)
		previous = key
	}
	if n := len(tokens); previous != edgeOfText {
		t.add(text.Chain(previous, edgeOfText), pairTerm, n-1, n-1)
	}
	if len(in.Masks) > 0 {
		t.addAroundMasks(in)
	}
	for _, match := range in.Matches {
		t.add(matchKey(match), matchTerm, match.From, match.To-1)
	}
	t.addFacts(in)
}

const mostOrdered = 10

// addAroundMasks tells "the wife of X's father" from "the father of X's wife". It
// ranks the content words outward from the first name: those after it, then those before.
func (t *terms) addAroundMasks(in *nlu.Input) {
	first, labels := in.Masks[0], uint64(0)
	var buffer [mostOrdered]int
	ranked := buffer[:0]
	rank := func(from, to, step int) {
		for i := from; i != to && len(ranked) < mostOrdered; i += step {
			if token := &in.Tokens[i]; token.Kind != text.Symbol && !text.IsFunctionWord(token.Hash) {
				ranked = append(ranked, i)
			}
		}
	}
	for i, mask := range in.Masks {
		next := len(in.Tokens)
		if i+1 < len(in.Masks) {
			next = in.Masks[i+1].From
		}
		rank(mask.To, next, 1)
		if !slices.ContainsFunc(in.Masks[max(0, i-8):i], func(m nlu.Span) bool { return m.Label == mask.Label }) {
			labels += matchKey(mask)
		}
	}
	after := len(ranked)
	rank(first.From-1, -1, -1)
	t.add(text.Chain(uint64(masksTerm), labels), masksTerm, first.From, first.To-1)
	t.add(text.Chain(uint64(orderTerm), uint64(len(ranked))), orderTerm, first.From, first.To-1)
	for place, i := range ranked {
		onSide := place
		if place >= after {
			onSide = after - place - 1
		}
		for way, distance := range [...]int{place, len(ranked) - place, onSide} {
			t.add(text.Chain(uint64(way+1)<<32+uint64(distance), in.Tokens[i].Hash), orderTerm, i, i)
		}
	}
}

func matchKey(match nlu.Span) uint64 { return text.Chain(uint64(matchTerm), uint64(match.Label)) }

func (t *terms) add(key uint64, kind termKind, first, last int) {
	mask := uint64(len(t.slots) - 1)
	slot := key & mask
	for ; t.slots[slot] != 0; slot = (slot + 1) & mask {
		if known := &t.list[t.slots[slot]-1]; known.key == key {
			known.count++
			return
		}
	}
	t.list = t.list[:len(t.list)+1]
	t.slots[slot] = uint32(len(t.list))
	fresh := &t.list[len(t.list)-1]
	fresh.key, fresh.count, fresh.kind, fresh.first, fresh.last = key, 1, kind, int32(first), int32(last)
}

// isSpelled tells the kinds that stand for their parts too.
func (k termKind) isSpelled() bool { return k == wordTerm || k == factTerm }

// partsOf returns a word's n-grams or a fact's words, which are valid until the next call.
func (t *terms) partsOf(in *nlu.Input, whole *term) ([]uint64, termKind) {
	if whole.kind == factTerm {
		t.factWords.Reset(t.facts[whole.fact].Words())
		t.parts = appendFactWords(t.parts[:0], t.factWords.Tokens)
		return t.parts, factWordTerm
	}
	t.parts = appendGrams(t.parts[:0], in.Folded(int(whole.first)))
	return t.parts, gramTerm
}

// maxGramLetters bounds the work on a word that is really an address or a hash.
const maxGramLetters = 24

// appendGrams appends the keys of a word's character n-grams, its edges
// included. They ignore accents, so "sifre" still shares them with "şifre".
func appendGrams(keys []uint64, word []rune) []uint64 {
	var letters [maxGramLetters + 2]rune
	n := min(len(word), maxGramLetters) + 2
	for i := range n - 2 {
		letters[i+1] = text.Bare(word[i])
	}
	for start := range n - 1 {
		key := uint64(gramTerm)
		for length := 1; length <= maxGram && start+length <= n; length++ {
			key = text.Chain(key, uint64(letters[start+length-1]))
			if length >= minGram {
				keys = append(keys, key)
			}
		}
	}
	return keys
}
