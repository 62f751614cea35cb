package linear

import (
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Each sort of attribute has its own salt, so that its keys meet no other's.
const (
	saltEdge = iota + 100
	saltClass
	saltWord
	saltPair
	saltShape
	saltShapePair
	saltPrefix
	saltSuffix
	saltMatch
	saltPhrase
	saltNeighbour
	saltSpan
	saltTextWord
)

// How often, in 256, training hides an attribute. A match is hidden most, so
// that the tagger still finds the values that nobody listed.
const (
	usualDropout = 50
	matchDropout = 100
)

// affixLetters is the longest prefix and suffix.
const affixLetters = 4

// attributeList builds the attributes of a sequence.
type attributeList []attribute

// add gives the attribute the positions from first to last.
func (l *attributeList) add(salt, key uint64, first, last int, dropout uint8) {
	*l = append(*l, attribute{})
	a := &(*l)[len(*l)-1]
	a.key, a.first, a.reach, a.dropout = text.Chain(salt, key), int32(first), uint8(last-first+1), dropout
}

// addSpan gives each token of a span its label and its place in it.
func (l *attributeList) addSpan(salt uint64, span nlu.Span, dropout uint8) {
	for i := span.From; i < span.To; i++ {
		l.add(salt, uint64(span.Label)<<2|bit(i == span.From)<<1|bit(i == span.To-1), i-1, i+1, dropout)
	}
}

// appendTokenAttributes describes each token to the tagger. class is the text's, or -1.
func appendTokenAttributes(l attributeList, in *nlu.Input, class int) attributeList {
	tokens := in.Tokens
	l.add(saltEdge, 0, 0, 1, 0)
	l.add(saltEdge, 1, len(tokens)-2, len(tokens)-1, 0)
	var previousShape uint64
	for i := range tokens {
		token := &tokens[i]
		l.add(saltClass, uint64(class), i, i, 0)
		l.add(saltWord, token.Hash, i-2, i+2, usualDropout)
		if i > 0 {
			l.add(saltPair, text.Chain(tokens[i-1].Hash, token.Hash), i-1, i, usualDropout)
		}
		if token.Kind == text.Ideograph {
			previousShape = uint64(text.Ideograph)
			continue
		}
		word := in.Folded(i)
		shape := shapeOf(token, word, i > 0 && tokens[i-1].End == token.Start)
		l.add(saltShape, shape, i-1, i+1, usualDropout)
		l.add(saltShapePair, previousShape<<16|shape, i-1, i, usualDropout)
		previousShape = shape
		var prefix, suffix uint64
		for n := 1; n <= affixLetters && n < len(word); n++ {
			prefix, suffix = text.Chain(prefix, uint64(word[n-1])), text.Chain(suffix, uint64(word[len(word)-n]))
			if n > 1 {
				l.add(saltPrefix, prefix, i, i, usualDropout)
			}
			l.add(saltSuffix, suffix, i, i, usualDropout)
		}
	}
	for _, match := range in.Matches {
		l.addSpan(saltMatch, match, matchDropout)
	}
	return l
}

// shapeOf is what a token looks like: its kind and case, a number's length, and whether a word holds digits.
func shapeOf(token *text.Token, word []rune, touchesLast bool) uint64 {
	var detail uint64
	switch token.Kind {
	case text.Number:
		detail = uint64(min(len(word), 12))
	case text.Word:
		for _, r := range word {
			detail |= bit('0' <= r && r <= '9')
		}
	}
	return uint64(token.Kind) | uint64(token.Case)<<3 | bit(touchesLast)<<5 | detail<<6
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
