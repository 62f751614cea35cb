package text

import (
	"iter"
	"strings"
)

// caseEndings are Turkish endings after a consonant, and after a vowel. A is a or e, I is i, u or ü, and D is d or t.
var caseEndings = [2][]string{
	{"DAki", "DAn", "DA", "In", "lA", "A", "I"},
	{"DAki", "DAn", "DA", "nIn", "ylA", "yA", "yI", "nDAki", "nDAn", "nDA"},
}

// NameStems yields what a folded word may be once a Turkish case ending is off: ankara for ankaradan.
func NameStems(word []rune) iter.Seq[[]rune] {
	return func(yield func([]rune) bool) {
		for afterVowel, endings := range &caseEndings {
			for _, ending := range endings {
				cut := len(word) - len(ending)
				// One letter makes another name of a short one: Kars, Karsu.
				if cut < 3 || len(ending) == 1 && cut < 4 || !spells(word[cut:], ending) || isVowel(word[cut-1]) != (afterVowel == 1) {
					continue
				}
				if !yield(word[:cut]) {
					return
				}
			}
		}
	}
}

func isVowel(r rune) bool { return strings.ContainsRune("aeiouöüâîû", r) }

// spells reads from the end, where most words already differ.
func spells(letters []rune, ending string) bool {
	for i := len(letters) - 1; i >= 0; i-- {
		r, want := letters[i], rune(ending[i])
		if r != want && !(want == 'A' && (r == 'a' || r == 'e') || want == 'I' && (r == 'i' || r == 'u' || r == 'ü') || want == 'D' && (r == 'd' || r == 't')) {
			return false
		}
	}
	return true
}

// Unharmonised merges the letters that Turkish sound harmony swaps, so that -dan, -den, -tan and -ten are one ending.
func Unharmonised(r rune) rune {
	switch r {
	case 'e':
		return 'a'
	case 'u', 'ü':
		return 'i'
	case 't':
		return 'd'
	}
	return r
}
