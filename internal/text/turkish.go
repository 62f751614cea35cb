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

func spells(letters []rune, ending string) bool {
	for i, r := range letters {
		choices := ending[i : i+1]
		switch choices {
		case "A":
			choices = "ae"
		case "I":
			choices = "iuü"
		case "D":
			choices = "dt"
		}
		if !strings.ContainsRune(choices, r) {
			return false
		}
	}
	return true
}
