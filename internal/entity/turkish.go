package entity

import (
	"strings"

	"github.com/niyet-nlu/niyet/internal/text"
)

// caseEndings are Turkish endings after a consonant, and after a vowel. A is a or e, I is i, u or ü, and D is d or t.
var caseEndings = [2][]string{
	{"DAki", "DAn", "DA", "In", "lA", "A", "I"},
	{"DAki", "DAn", "DA", "nIn", "ylA", "yA", "yI", "nDAki", "nDAn", "nDA"},
}

// stemOf returns the part of a name that a word is, once its case ending is off: ankaradan. It is 0 if there is none.
func (l *Linker) stemOf(word []rune) uint64 {
	for afterVowel, endings := range caseEndings {
		for _, ending := range endings {
			cut := len(word) - len(ending)
			// One letter makes another name of a short one: Kars, Karsu.
			if cut < 3 || len(ending) == 1 && cut < 4 || isVowel(word[cut-1]) != (afterVowel == 1) || !spells(word[cut:], ending) {
				continue
			}
			if key := text.Hash(bare(word[:cut])); l.parts[key].uses > 0 {
				return key
			}
		}
	}
	return 0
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
