package corpus

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// isDoccano finds the exports of sequence labelling, of relations, and of intents with slots.
// That of text classification is plain JSON Lines, but for the versions that call the text "data".
func isDoccano(o object) bool {
	if !o.has("id") || o.get("text", "data").raw.Kind() != '"' {
		return false
	}
	label := o.get("label", "labels").firstItem()
	return label == '[' || label != 0 && !o.has("text") && !o.has("intent") ||
		o.get("cats").firstItem() != 0 && o.has("entities") ||
		o.has("relations") && bytes.Contains(o.get("entities").raw, []byte(`"start_offset"`))
}

func (j *jsonReader) readDoccano(at nlu.Source, o object) error {
	columns := j.columns
	if columns[textColumn] < 0 {
		columns[textColumn] = slices.Index(j.names, "data")
	}
	if i := columns[intentColumn]; i >= 0 && o[i].firstItem() == '[' {
		columns[intentColumn], columns[entitiesColumn] = -1, i
	}
	if columns[intentColumn] < 0 {
		columns[intentColumn] = slices.Index(j.names, "cats")
	}
	example, err := j.exampleOf(at, o, columns)
	if err != nil {
		return err
	}
	// doccano counts UTF-16 units, but labels that a script imported come back in code points.
	runes := []rune(example.Text)
	if recounted := fromUTF16(example.Text, example.Entities); roughEdges(runes, recounted) <= roughEdges(runes, example.Entities) {
		example.Entities = recounted
	}
	if err := j.leaveEach(o.get("relations"), noRelations); err != nil {
		return err
	}
	return j.add(example)
}

const noRelations = "a relation is not learned"

// roughEdges counts the signs of wrong offsets: edges that are outside the text, in a word or on a space.
func roughEdges(runes []rune, entities []nlu.Entity) (count int) {
	for _, e := range entities {
		if !fits(e, len(runes)) {
			count += 2
			continue
		}
		inWord := func(i int) bool { return 0 < i && i < len(runes) && extendsWord(runes[i-1]) && extendsWord(runes[i]) }
		if inWord(e.Start) || unicode.IsSpace(runes[e.Start]) {
			count++
		}
		if inWord(e.End) || unicode.IsSpace(runes[e.End-1]) {
			count++
		}
	}
	return count
}
