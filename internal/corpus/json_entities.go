package corpus

import (
	"cmp"
	"encoding/json"
	"encoding/json/jsontext"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// listedEntity is an entity as JSON files spell it. Its numbers may be quoted.
type listedEntity struct {
	Entity      string      `json:"entity"`
	Type        string      `json:"type"`
	Label       string      `json:"label"`
	Start       json.Number `json:"start"`
	End         json.Number `json:"end"`
	StartOffset json.Number `json:"start_offset"`
	EndOffset   json.Number `json:"end_offset"`
	Role        string      `json:"role"`
	// A group is often a number.
	Group  jsontext.Value `json:"group"`
	Value  jsontext.Value `json:"value"`
	Normal jsontext.Value `json:"additional_info"`
}

const entityLayouts = `JSON such as [{"start": 7, "end": 11, "entity": "city"}] or {"city": "Oslo"}`

// decodeEntities reads a list of objects or of [start, end, type], or an object
// that gives each type its text.
func (r *reader) decodeEntities(raw jsontext.Value, example *nlu.Example) ([]nlu.Entity, error) {
	var entities []nlu.Entity
	var ok bool
	if raw.Kind() == '{' {
		entities, ok = r.locateSlots(raw, example)
	} else {
		entities, ok = decodeEntityList(raw)
	}
	if !ok && r.verbatim {
		r.mended.note(example.Source, "passed over entities that cannot be read")
	} else if !ok {
		return nil, example.Source.Problemf(`cannot read the entities %.80s; write %s`, strings.Join(strings.Fields(string(raw)), " "), entityLayouts)
	}
	return entities, nil
}

func decodeEntityList(raw jsontext.Value) (entities []nlu.Entity, ok bool) {
	var listed []listedEntity
	if json.Unmarshal(raw, &listed) != nil {
		var triples [][]jsontext.Value
		if json.Unmarshal(raw, &triples) != nil {
			return nil, false
		}
		listed = nil
		for _, triple := range triples {
			if len(triple) != 3 {
				return nil, false
			}
			name, _ := scalarText(triple[2])
			listed = append(listed, listedEntity{Start: json.Number(triple[0]), End: json.Number(triple[1]), Entity: name})
		}
	}
	entities = slices.Grow(entities, len(listed))
	for _, l := range listed {
		start, hasStart := wholeNumber(cmp.Or(l.Start, l.StartOffset))
		end, hasEnd := wholeNumber(cmp.Or(l.End, l.EndOffset))
		entity := nlu.Entity{Type: cmp.Or(l.Entity, l.Type, l.Label), Start: start, End: end, Role: l.Role}
		entity.Group, _ = scalarText(l.Group)
		if l.Value != nil && l.Normal == nil { // a normalised value is no synonym
			entity.Value = decodeValue(l.Value)
		}
		if !hasStart || !hasEnd || !isValue(entity.Value) {
			return nil, false
		}
		entities = append(entities, entity)
	}
	return entities, true
}

// wholeNumber accepts the 7.0 that data frames write for 7.
func wholeNumber(number json.Number) (int, bool) {
	value, err := number.Float64()
	return int(value), err == nil && value == math.Trunc(value) && math.Abs(value) <= math.MaxInt32
}

// maxLocatedSlots bounds the searches of one text.
const maxLocatedSlots = 1000

// locateSlots puts each value at its first free place in the text, the longest value first.
func (r *reader) locateSlots(raw jsontext.Value, example *nlu.Example) (entities []nlu.Entity, ok bool) {
	slots, ok := decodeValue(raw).(map[string]any)
	if !ok {
		return nil, false
	}
	type slot struct{ name, text string }
	var wanted []slot
	for _, name := range slices.Sorted(maps.Keys(slots)) {
		values, isList := slots[name].([]any)
		if !isList {
			values = []any{slots[name]}
		}
		for _, value := range values {
			if !isValue(value) {
				return nil, false
			}
			if value != nil && value != "" {
				wanted = append(wanted, slot{name, fmt.Sprint(value)})
			}
		}
	}
	if len(wanted) > maxLocatedSlots {
		r.warn(example.Source.Problemf("skipped the slots, as more than %d are given by their text alone; give each a start and an end", maxLocatedSlots))
		return nil, true
	}
	slices.SortStableFunc(wanted, func(a, b slot) int { return len(b.text) - len(a.text) })
	free := example.Text
	for _, s := range wanted {
		i := findWord(free, s.text)
		if i < 0 {
			r.warn(example.Source.Problemf("skipped the slot %s, as the text has no %q for it", s.name, s.text))
			continue
		}
		start := utf8.RuneCountInString(example.Text[:i])
		entities = append(entities, nlu.Entity{Type: s.name, Start: start, End: start + utf8.RuneCountInString(s.text)})
		free = free[:i] + strings.Repeat("\x00", len(s.text)) + free[i+len(s.text):]
	}
	return byPlace(entities), true
}

// findWord is strings.Index, but prefers a place that is not inside a longer word.
func findWord(text, word string) int {
	for from := 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return strings.Index(text, word)
		}
		from += i
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		after, _ := utf8.DecodeRuneInString(text[from+len(word):])
		if !extendsWord(before) && !extendsWord(after) {
			return from
		}
		from += len(word)
	}
}

func extendsWord(r rune) bool { return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !unspaced(r) }
