package values

import (
	"strings"

	"github.com/niyet-nlu/niyet/internal/text"
)

// longestEnding is in letters, as in -sindeki.
const longestEnding = 9

// turkishEndings returns what each ending says, by the hash of its unharmonised letters.
func turkishEndings() map[uint64]classSet {
	type ending struct {
		letters string
		class   class
	}
	afterAny := []ending{{"", inflected}, {"da", locative}, {"daki", locative}, {"dan", ablative}, {"a", dative}, {"ya", dative}, {"i", accusative}, {"yi", accusative},
		{"in", genitive}, {"nin", genitive}, {"ki", inflected}, {"la", and}, {"yla", and}, {"dir", inflected}}
	afterPossessive := []ending{{"", inflected}, {"nda", locative}, {"ndaki", locative}, {"ndan", ablative}, {"na", dative}, {"ni", inflected}, {"nin", genitive}, {"yla", inflected}}
	endings := map[uint64]classSet{}
	add := func(cases []ending, firsts ...ending) {
		for _, first := range firsts {
			for _, last := range cases {
				key := text.Hash([]rune(first.letters + last.letters))
				says := endings[key]
				says.add(inflected)
				says.add(first.class)
				says.add(last.class)
				endings[key] = says
			}
		}
	}
	add(afterAny, ending{"", inflected}, ending{"lar", plural}, ending{"inci", ord}, ending{"nci", ord}, ending{"lik", inflected})
	add(afterPossessive, ending{"i", possessive}, ending{"si", possessive}, ending{"lari", plural}, ending{"liği", inflected}, ending{"incisi", ord}, ending{"ncisi", ord})
	return endings
}

// formsOf returns a table's word, with the case endings that a + asks for, and all as a keyboard without Turkish letters has them.
func formsOf(spelling string) []string {
	spelling, possessed := strings.CutSuffix(spelling, "+")
	forms := []string{spelling}
	if possessed {
		for ending := range strings.FieldsSeq("nda nde ndaki ndeki ndan nden na ne ni nu nü nin nun nün") {
			forms = append(forms, spelling+ending)
		}
	}
	for _, form := range forms {
		// These two would become other words: "night" and "turn down".
		if bare := strings.Map(text.Bare, form); bare != form && form != "geçe" && !strings.HasPrefix(form, "kış") {
			forms = append(forms, bare)
		}
	}
	return forms
}

func isVowel(letter rune) bool { return strings.ContainsRune("aeiouöü", letter) }

// ending returns what the letters say as an ending.
func (f *Finder) ending(letters []rune) (says classSet, ok bool) {
	var buffer [longestEnding]rune
	if len(letters) > longestEnding {
		return says, false
	}
	for i, letter := range letters {
		buffer[i] = text.Unharmonised(letter)
	}
	says, ok = f.endings[text.Hash(buffer[:len(letters)])]
	return says, ok
}

// stem returns the hash of the shortest known word that a word is with its ending off, or 0.
func (f *Finder) stem(word []rune) (stem uint64, says classSet) {
	known := func(hash uint64) bool { return f.tokens[hash] || f.numbers.Knows(hash) }
	var buffer [16]rune
	for cut := max(2, len(word)-longestEnding); cut < min(len(word), len(buffer)); cut++ {
		last, first := word[cut-1], word[cut]
		// Vowels never meet, and a buffer letter follows only a vowel: dünya is not dün.
		if isVowel(first) && isVowel(last) || (first == 'y' || first == 's' || first == 'n') && !isVowel(last) {
			continue
		}
		says, ok := f.ending(word[cut:])
		if !ok {
			continue
		}
		if stem = text.Hash(word[:cut]); known(stem) {
			return stem, says
		}
		if soft := strings.IndexRune("dgğ", last); soft >= 0 && isVowel(first) { // dörde, buçuğa
			copy(buffer[:], word[:cut])
			buffer[cut-1] = rune("tkk"[soft])
			if stem = text.Hash(buffer[:cut]); known(stem) {
				return stem, says
			}
		}
	}
	return 0, classSet{}
}
