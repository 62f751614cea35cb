package linear

import (
	"math"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// The classifier sees a text as a weighted sum of terms, divided by the root of
// the sum of their squared norms. A word stands for itself and for its
// character n-grams. Because the sum is linear in each term, a known word's
// n-grams fold into its one row after training.

type termKind uint8

const (
	wordTerm termKind = iota
	pairTerm
	gapTerm    // two tokens with others between, in either order
	tripleTerm // three ideographs
	matchTerm  // a lookup or regex
	gramTerm   // characters of a word
	markTerm
	ideographTerm
	termKinds
)

// termScale weighs each kind of term against the others.
var termScale = [termKinds]float32{wordTerm: 1, pairTerm: K("PAIR", 0.7), gapTerm: K("GAP", 0.4), tripleTerm: K("TRIPLE", 0.4), matchTerm: 1, gramTerm: K("GRAM", 0.4), markTerm: K("MARK", 0.5), ideographTerm: K("IDEO", 1.3)}

var gapReach = int(K("REACH", 3))
var zhReach = int(K("ZREACH", 2))
var minGram, maxGram = int(K("MING", 2)), int(K("MAXG", 5))
var functionScale = K("FUNC", 1)
var edgePairs = K("EDGE", 1) > 0

// documentTokens is the length from which only words and pairs are used: rarer terms add nothing there but time.
var documentTokens = int(K("DOCT", 100))

type term struct {
	key         uint64
	count       uint32
	first, last int32 // the tokens of its first occurrence
	kind        termKind
}

// weight grows slowly with repetition.
func (t *term) weight() float32 {
	if t.count == 1 {
		return 1
	}
	return 1 + float32(math.Log(float64(t.count)))
}

// terms is the distinct terms of one text.
type terms struct {
	list  []term
	index index
}

const edgeOfText = 1

func (t *terms) read(in *nlu.Input) {
	tokens := in.Tokens
	short := len(tokens) < documentTokens
	t.list = t.list[:0]
	t.index.reset(4 * len(tokens))
	previous := uint64(edgeOfText)
	for i := range tokens {
		token := &tokens[i]
		kind, reach := wordTerm, gapReach
		switch token.Kind {
		case text.Symbol:
			t.add(token.Hash, markTerm, i, i)
			continue
		case text.Ideograph:
			kind, reach = ideographTerm, zhReach
		}
		t.add(token.Hash, kind, i, i)
		pair := text.Chain(previous, token.Hash)
		if i > 0 || edgePairs {
			t.add(pair, pairTerm, max(i-1, 0), i)
		}
		previous = token.Hash
		if !short {
			continue
		}
		if kind == ideographTerm && i >= 2 && termScale[tripleTerm] > 0 {
			t.add(text.Chain(tokens[i-2].Hash, pair), tripleTerm, i-2, i)
		}
		for j := max(0, i-reach); j < i-1; j++ {
			if tokens[j].Kind != text.Symbol {
				t.add(text.Chain(uint64(gapTerm), tokens[j].Hash+token.Hash), gapTerm, j, i)
			}
		}
	}
	if n := len(tokens); n > 0 && edgePairs {
		t.add(text.Chain(previous, edgeOfText), pairTerm, n-1, n-1)
	}
	for _, match := range in.Matches {
		t.add(text.Chain(uint64(matchTerm), uint64(match.Label)), matchTerm, match.From, match.To-1)
	}
}

func (t *terms) add(key uint64, kind termKind, first, last int) {
	if id, fresh := t.index.number(key); fresh {
		t.list = append(t.list, term{key: key, count: 1, kind: kind, first: int32(first), last: int32(last)})
	} else {
		t.list[id].count++
	}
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

var idfPlus = K("IDFP", 1)

// rarity is the inverse document frequency of a term found in count of all texts.
func rarity(count float32, texts int) float32 {
	return idfPlus + float32(math.Log(float64(1+texts)/float64(1+count)))
}

var gramPower = K("GPOW", 0)

// gramScale is the factor on each of a word's n-grams, given the sum of their squared values.
func gramScale(grams int) float32 {
	return float32(math.Pow(20/float64(grams), float64(gramPower)))
}
