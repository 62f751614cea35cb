package corpus

import (
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func isMassive(o object) bool { return o.has("annot_utt") && o.has("utt") }

func (j *jsonReader) readMassive(at nlu.Source, o object) error {
	example, err := j.exampleOf(at, o, j.columns)
	if err != nil {
		return err
	}
	annotated, _ := scalarText(o.get("annot_utt").raw)
	var ok bool
	if example.Entities, ok = massiveSlots(example.Text, annotated); !ok {
		j.leave(at, "left out the slots of a row whose annot_utt does not spell its utt")
	}
	return j.add(example)
}

// massiveSlots finds in text what annotated marks as "[type : words]". The two
// are matched without their spaces, which differ in languages that use none.
func massiveSlots(text, annotated string) (slots []nlu.Entity, ok bool) {
	runes, next := []rune(text), 0
	skipSpaces := func() {
		for next < len(runes) && unicode.IsSpace(runes[next]) {
			next++
		}
	}
	pass := func(words string) bool {
		for _, r := range words {
			if !unicode.IsSpace(r) {
				if skipSpaces(); next == len(runes) || runes[next] != r {
					return false
				}
				next++
			}
		}
		return true
	}
	for annotated != "" {
		plain, rest, hasSlot := strings.Cut(annotated, "[")
		if !pass(plain) {
			return nil, false
		}
		if !hasSlot {
			break
		}
		var slot string
		slot, annotated, _ = strings.Cut(rest, "]")
		name, words, _ := strings.Cut(slot, ":")
		skipSpaces()
		start := next
		if !pass(words) || next == start {
			return nil, false
		}
		slots = append(slots, nlu.Entity{Type: name, Start: start, End: next})
	}
	if skipSpaces(); next < len(runes) {
		return nil, false
	}
	return slots, true
}
