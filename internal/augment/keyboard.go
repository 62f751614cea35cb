package augment

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/text"
)

// shortestMistyped keeps a slip from making one short word into another.
const shortestMistyped = 3

// keyboard holds the letters that touch each letter.
type keyboard map[rune][]rune

// newKeyboard takes rows that each start half a key to the right of the one above.
func newKeyboard(rows ...string) keyboard {
	k := keyboard{}
	touch := func(a rune, row []rune, at int) {
		if at < len(row) {
			k[a], k[row[at]] = append(k[a], row[at]), append(k[row[at]], a)
		}
	}
	var above []rune
	for _, letters := range rows {
		row := []rune(letters)
		for i, letter := range row {
			touch(letter, row, i+1)
			touch(letter, above, i)
			touch(letter, above, i+1)
		}
		above = row
	}
	return k
}

func (l *language) canMistype(word string) bool {
	letters := []rune(word)
	return len(letters) >= shortestMistyped && !slices.ContainsFunc(letters, func(r rune) bool { return l.keyboard[l.casing.ToLower(r)] == nil })
}

// mistype misses, doubles or transposes a letter, or hits the key beside it. Half
// of the time, a Turkish word with accents is typed as on a keyboard without them.
func (l *language) mistype(word string, random *rand.Rand) string {
	if bare := strings.ReplaceAll(strings.Map(text.Bare, word), "ı", "i"); bare != word && random.IntN(2) == 0 {
		return bare
	}
	letters := []rune(word)
	i := random.IntN(len(letters))
	doubled := word[:len(string(letters[:i+1]))] + string(letters[i:])
	switch random.IntN(4) {
	case 0:
		letters = slices.Delete(letters, i, i+1)
	case 1:
		i = max(i, 1)
		letters[i-1], letters[i] = letters[i], letters[i-1]
	case 2:
		beside := pick(l.keyboard[l.casing.ToLower(letters[i])], random)
		if unicode.IsUpper(letters[i]) {
			beside = l.casing.ToUpper(beside)
		}
		letters[i] = beside
	}
	// "note" must not become "not".
	if slip := string(letters); slip != word && !l.guards(slip) {
		return slip
	}
	return doubled
}
