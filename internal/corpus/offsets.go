package corpus

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// offsetOf is -1 for a number that is absent or not whole, so that its entity is reported as not fitting its text.
func offsetOf(number json.Number) int {
	if offset, ok := wholeNumber(number); ok {
		return offset
	}
	return -1
}

// counting is a way in which a tool counts offsets. The zero value counts code points.
type counting struct {
	utf16 bool
	// crlf and mark count the carriage returns and the byte order mark that decoding took away.
	crlf, mark bool
}

// recount returns the entities with offsets in code points. Those outside the text stay outside.
func (c counting) recount(runes []rune, entities []nlu.Entity) []nlu.Entity {
	starts := make([]int, 1, len(runes)+1)
	if c.mark {
		starts[0] = 1
	}
	for i, r := range runes {
		width := 1
		if c.utf16 && utf16.RuneLen(r) == 2 || c.crlf && r == '\n' {
			width = 2
		}
		starts = append(starts, starts[i]+width)
	}
	convert := func(offset int) int {
		if offset < 0 {
			return offset
		}
		i, _ := slices.BinarySearch(starts, offset)
		return i
	}
	entities = slices.Clone(entities)
	for i, e := range entities {
		entities[i].Start, entities[i].End = convert(e.Start), convert(e.End)
	}
	return entities
}

func fromUTF16(text string, entities []nlu.Entity) []nlu.Entity {
	return counting{utf16: true}.recount([]rune(text), entities)
}

// placeQuoted is for tools whose counting depends on their version, and which quote each entity's text.
// It takes the counting that bears out most quotes, and leaves out the rest. An empty quote fits anything.
func (r *reader) placeQuoted(text string, entities []nlu.Entity, quotes []string, at nlu.Source) (best []nlu.Entity) {
	runes := []rune(text)
	for way := 0; way < 8 && len(best) < len(entities); way++ {
		var placed []nlu.Entity
		for i, e := range (counting{way&1 != 0, way&2 != 0, way&4 != 0}).recount(runes, entities) {
			if fits(e, len(runes)) && (quotes[i] == "" || sameWords(string(runes[e.Start:e.End]), quotes[i])) {
				placed = append(placed, e)
			}
		}
		if len(placed) > len(best) {
			best = placed
		}
	}
	for range len(entities) - len(best) {
		r.leave(at, "left out an entity whose offsets do not lead to its text; the text may have changed since it was labelled")
	}
	return best
}

// sameWords also takes a line break that the quote spells as \n.
func sameWords(span, quote string) bool {
	return span == quote || slices.Equal(strings.Fields(span), strings.Fields(strings.ReplaceAll(quote, `\n`, "\n")))
}
