package entity

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/niyet-nlu/niyet/internal/text"
)

// unit is a part of a name as the linker compares it: a word without its
// accents, a character, or a whole numeral by its value, so that "Level II" is
// "level 2" and 七号线 is 7号线. The marks that only part words make no unit.
type unit struct {
	key      uint64
	from, to int32 // its tokens
	numeral  bool
	suffixed bool // its key is without the case ending of its token
}

func numeralKey(value float64) uint64 { return text.Chain(0x4E554D, math.Float64bits(value)) }

func (l *Linker) appendUnits(units []unit, doc *text.Doc, from, to int) []unit {
	for i := from; i < to; {
		token, word := &doc.Tokens[i], doc.Folded(i)
		u := unit{key: token.Hash, from: int32(i), to: int32(i + 1)}
		value, end := l.numbers.At(doc, i)
		if other, ok := otherNumerals()[token.Hash]; ok {
			value, end = other, i+1
		}
		switch {
		case end > i && end <= to:
			u.key, u.to, u.numeral = numeralKey(value), int32(end), true
		case token.Kind == text.Number:
			u.numeral = true
		case token.Kind == text.Symbol && partsWords(doc, i, to):
			i++
			continue
		case token.Kind == text.Word && int(token.ByteEnd-token.ByteStart) > len(word):
			u.key = text.Hash(bare(word))
		}
		units, i = append(units, u), int(u.to)
	}
	return units
}

// partsWords reports whether a mark may be left out of a name. The hyphen of "A-" may not.
func partsWords(doc *text.Doc, i, to int) bool {
	mark := doc.Folded(i)[0]
	if mark == '-' {
		return i+1 < to && doc.Tokens[i+1].Kind != text.Symbol && (doc.Tokens[i+1].Start == doc.Tokens[i].End || i == 0 || doc.Tokens[i-1].End < doc.Tokens[i].Start)
	}
	return strings.ContainsRune(".,:'\"·•・()《》“”", mark)
}

func bare(word []rune) []rune {
	word = slices.Clone(word)
	for i, r := range word {
		word[i] = text.Bare(r)
	}
	return word
}

// otherNumerals holds the numerals that are parts of names and never quantities: II, third, üçüncü.
var otherNumerals = sync.OnceValue(func() map[uint64]float64 {
	numerals := map[uint64]float64{}
	for _, words := range []string{
		"first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
		"birinci ikinci üçüncü dördüncü beşinci altıncı yedinci sekizinci dokuzuncu onuncu",
	} {
		for i, word := range strings.Fields(text.Fold(words)) {
			numerals[text.Hash([]rune(word))] = float64(i + 1)
		}
	}
	ones := []string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}
	for tens, prefix := range []string{"", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx"} {
		for one, suffix := range ones {
			// L and Li are far more often an initial and a surname.
			if roman := prefix + suffix; roman != "" && roman != "l" && roman != "li" {
				numerals[text.Hash([]rune(roman))] = float64(10*tens + one)
			}
		}
	}
	return numerals
})
