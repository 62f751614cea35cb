package entity

import (
	"slices"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/pinyin"
	"github.com/niyet-nlu/niyet/internal/text"
)

// A typo is one letter added, dropped, changed, or swapped with the next. In a
// shorter word, one letter makes another word: Team A, Team B.
const (
	shortestTypo     = 4
	shortestLoneTypo = 5
	longestTypo      = 40
)

// spellings finds the parts of names that a word or character may stand for.
type spellings struct {
	// byEnd holds each word under its length with its first letters, and with its
	// last. One typo leaves at least one end whole.
	byEnd   map[uint64][]string
	bySound map[uint16][]uint64
}

func endKeys(word []rune, length int) [2]uint64 {
	n := min((length-1)/2, 5)
	return [2]uint64{text.Chain(uint64(length), text.Hash(word[:n])), text.Chain(uint64(-length), text.Hash(word[len(word)-n:]))}
}

// mayHoldTypo leaves out codes, where a changed character is another code.
func mayHoldTypo(word []rune) bool {
	return len(word) >= shortestTypo && len(word) <= longestTypo && !slices.ContainsFunc(word, unicode.IsDigit)
}

func (l *Linker) newSpellings() *spellings {
	s := &spellings{byEnd: map[uint64][]string{}, bySound: map[uint16][]uint64{}}
	seen := make(map[uint64]bool, len(l.parts))
	l.eachName(func(_ entry, doc *text.Doc, units []unit) {
		for _, u := range units {
			if u.numeral || seen[u.key] {
				continue
			}
			seen[u.key] = true
			word := doc.Folded(int(u.from))
			if sound, ok := soundOf(word[0]); ok {
				s.bySound[sound] = append(s.bySound[sound], u.key)
			}
			if mayHoldTypo(word) {
				word = bare(word)
				spelling := string(word)
				for _, key := range endKeys(word, len(word)) {
					s.byEnd[key] = append(s.byEnd[key], spelling)
				}
			}
		}
	})
	return s
}

// soundOf is a character's usual reading alone: by a rare one, 炎 (inflammation) would be 癌 (cancer).
func soundOf(r rune) (sound uint16, ok bool) {
	if readings := pinyin.Readings(r); len(readings) > 0 {
		return readings[0], true
	}
	return 0, false
}

// meantAs returns the parts of names that sound like a character, or are one typo from a word.
func (l *Linker) meantAs(doc *text.Doc, u unit) (others []uint64) {
	word := doc.Folded(int(u.from))
	if doc.Tokens[u.from].Kind == text.Ideograph {
		// A character that names have beside this neighbour is written as it was meant.
		if sound, ok := soundOf(word[0]); ok && !l.hasPair(doc, int(u.from)-1) && !l.hasPair(doc, int(u.from)) {
			others = slices.Clone(l.spellings().bySound[sound])
		}
	} else if _, inNames := l.parts[u.key]; !inNames && mayHoldTypo(word) {
		// A word that some name has is spelled as it was meant.
		word = bare(word)
		var letters [longestTypo]rune
		for length := max(len(word)-1, shortestTypo); length <= len(word)+1; length++ {
			for _, key := range endKeys(word, length) {
				for _, spelling := range l.spellings().byEnd[key] {
					other := letters[:0]
					for _, r := range spelling {
						other = append(other, r)
					}
					if oneTypoApart(word, other) {
						others = append(others, text.Hash(other))
					}
				}
			}
		}
	}
	slices.Sort(others)
	return slices.DeleteFunc(slices.Compact(others), func(key uint64) bool { return key == u.key })
}

func oneTypoApart(a, b []rune) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	for len(a) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) != len(b) {
		return slices.Equal(a, b[1:])
	}
	return len(a) > 0 && (slices.Equal(a[1:], b[1:]) || len(a) > 1 && a[0] == b[1] && a[1] == b[0] && slices.Equal(a[2:], b[2:]))
}
