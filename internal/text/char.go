package text

import (
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// class is the part that a character plays in cutting tokens.
type class uint8

const (
	space class = iota + 1
	invisible
	lower // also the letters that have no case
	upper
	digit
	ideograph
	symbol
)

// char packs what the tokenizer needs of a code point: its folded form, its
// class, and whether it can only be read as part of a grapheme cluster.
type char uint32

const (
	classShift      = 24
	clustered  char = 1 << 31
)

func (c char) folded() rune { return rune(c & (1<<classShift - 1)) }
func (c char) class() class { return class(c >> classShift & 0x7F) }

// chars caches describe for the Basic Multilingual Plane. It fills on demand,
// because filling it whole would take longer than the rest of a start.
var chars [0x10000]atomic.Uint32

func lookUp(r rune) char {
	if r < rune(len(chars)) {
		if c := chars[r].Load(); c != 0 {
			return char(c)
		}
	}
	return describe(r)
}

func describe(r rune) char {
	c := char(classOf(r)) << classShift
	if folded := appendFolded(nil, string(r)); len(folded) == 1 && !attaches(r) {
		c |= char(folded[0])
	} else {
		c |= clustered
	}
	if r < rune(len(chars)) {
		chars[r].Store(uint32(c))
	}
	return c
}

// attaches reports whether r may form one visible character with its neighbour.
func attaches(r rune) bool {
	jamo := 0x1100 <= r && r <= 0x11FF
	skinTone := 0x1F3FB <= r && r <= 0x1F3FF
	return jamo || skinTone || unicode.In(r, unicode.M, unicode.Regional_Indicator, unicode.Other_Grapheme_Extend)
}

func classOf(r rune) class {
	switch {
	case unicode.IsSpace(r) || unicode.IsControl(r) || r == '\u200B' || r == '_':
		return space
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return invisible
	case unicode.IsDigit(r):
		return digit
	case r == 'ʼ':
		return symbol
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return ideograph
	case unicode.IsUpper(r):
		return upper
	case unicode.IsLetter(r):
		return lower
	}
	return symbol
}

// firstCluster returns the first visible character of s: a letter with its
// combining marks, a flag, or emoji joined into one.
func firstCluster(s string) (cluster string, runes int) {
	clusters := graphemes.FromString(s)
	clusters.Next()
	return clusters.Value(), utf8.RuneCountInString(clusters.Value())
}
