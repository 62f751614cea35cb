package corpus

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// annotation is what Rasa's markup says of a span in JSON.
type annotation struct {
	Entity string `json:"entity"`
	Role   string `json:"role,omitempty"`
	Group  string `json:"group,omitempty"`
	Value  any    `json:"value,omitempty"`
}

// parseMarkup takes Rasa's inline entities out of a text: [text](type),
// [text](type:value), [text]{...} and [text][{...}, {...}]. Other brackets are text.
func parseMarkup(marked string) (string, []nlu.Entity, error) {
	var text strings.Builder
	var entities []nlu.Entity
	copied, length := 0, 0
	// No annotation reaches past the last closing mark, which keeps the search linear.
	searched := marked[:strings.LastIndexAny(marked, ")}]")+1]
	lastBrace := strings.LastIndexByte(searched, '}')
	for at := 0; ; {
		open := strings.IndexByte(searched[at:], '[')
		if open < 0 {
			break
		}
		open += at
		span, rest, found := strings.Cut(searched[open+1:], "]")
		if !found {
			break
		}
		at = len(searched) - len(rest)
		if span == "" || at > lastBrace && strings.HasPrefix(rest, "{") {
			continue
		}
		annotated, size, err := parseAnnotation(rest)
		if err != nil {
			return "", nil, fmt.Errorf("after [%.80s], %w", span, err)
		}
		if size == 0 {
			continue
		}
		start := length + utf8.RuneCountInString(marked[copied:open])
		length = start + utf8.RuneCountInString(span)
		text.WriteString(marked[copied:open])
		text.WriteString(span)
		for _, entity := range annotated {
			entity.Start, entity.End = start, length
			entities = append(entities, entity)
		}
		at += size
		copied = at
	}
	if entities == nil {
		return marked, nil, nil
	}
	return text.String() + marked[copied:], entities, nil
}

// parseAnnotation reads the part that follows a bracketed span. Its size is 0 if there is none.
func parseAnnotation(rest string) (entities []nlu.Entity, size int, err error) {
	if rest == "" {
		return nil, 0, nil
	}
	form := strings.IndexByte("({[", rest[0])
	if form < 0 {
		return nil, 0, nil
	}
	if rest[0] == '(' {
		// A parenthesis beyond the start of the next annotation closes that one.
		rest, _, _ = strings.Cut(rest, "](")
	}
	size = strings.IndexByte(rest, ")}]"[form]) + 1
	if size <= 2 {
		return nil, 0, nil
	}
	list := rest[:size]
	switch inner := rest[1 : size-1]; rest[0] {
	case '(':
		name, value, hasValue := strings.Cut(inner, ":")
		// A value that starts with two slashes makes it a Markdown link, and a
		// bracket in the name shows that the parenthesis closes the next entity.
		if strings.TrimSpace(name) == "" || strings.Contains(name, "[") || hasValue && (value == "" || strings.HasPrefix(value, "//")) {
			return nil, 0, nil
		}
		entity := nlu.Entity{Type: name}
		if hasValue {
			entity.Value = value
		}
		return []nlu.Entity{entity}, size, nil
	case '{':
		list = "[" + list + "]"
	case '[':
		if !strings.HasPrefix(strings.TrimSpace(inner), "{") {
			return nil, 0, nil
		}
	}
	var annotations []annotation
	decoder := json.NewDecoder(strings.NewReader(list))
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&annotations)
	if err != nil || slices.ContainsFunc(annotations, func(a annotation) bool { return a.Entity == "" || !isValue(a.Value) }) {
		return nil, 0, fmt.Errorf(`%.80s is not an annotation; write JSON such as {"entity": "city"}, with "role", "group" and "value" if needed`, rest[:size])
	}
	for _, a := range annotations {
		entities = append(entities, nlu.Entity{Type: a.Entity, Role: a.Role, Group: a.Group, Value: a.Value})
	}
	return entities, size, nil
}

// isValue reports whether decoded JSON can be an entity's value.
func isValue(value any) bool {
	switch value.(type) {
	case nil, string, json.Number:
		return true
	}
	return false
}

// writeMarkup marks an example's entities inline. It is exact if parseMarkup
// gives the example back; the markup has no escapes, so not every one can be.
func writeMarkup(example *nlu.Example) (marked string, exact bool) {
	marked = example.Text
	var written []nlu.Entity
	if len(example.Entities) > 0 {
		runes := []rune(example.Text)
		entities := byPlace(example.Entities)
		var text strings.Builder
		copied := 0
		for len(entities) > 0 {
			first, n := entities[0], 1
			for n < len(entities) && entities[n].Start == first.Start && entities[n].End == first.End {
				n++
			}
			if fits(first, len(runes)) && first.Start >= copied {
				fmt.Fprintf(&text, "%s[%s]%s", string(runes[copied:first.Start]), string(runes[first.Start:first.End]), writeAnnotation(entities[:n]))
				copied, written = first.End, append(written, entities[:n]...)
			}
			entities = entities[n:]
		}
		marked = text.String() + string(runes[copied:])
	}
	text, entities, err := parseMarkup(marked)
	return marked, err == nil && text == example.Text && len(written) == len(example.Entities) && slices.EqualFunc(entities, written, sameEntity)
}

func sameEntity(a, b nlu.Entity) bool {
	return a.Type == b.Type && a.Start == b.Start && a.End == b.End && a.Role == b.Role && a.Group == b.Group && a.Value == b.Value
}

func writeAnnotation(entities []nlu.Entity) string {
	if e := entities[0]; len(entities) == 1 && e.Value == nil && e.Role == "" && e.Group == "" && !strings.ContainsAny(e.Type, ":)[") {
		return "(" + e.Type + ")"
	}
	var objects []string
	for _, e := range entities {
		// Strings and numbers always encode.
		object, _ := encodeValue(annotation{Entity: e.Type, Role: e.Role, Group: e.Group, Value: e.Value})
		objects = append(objects, string(object))
	}
	if len(objects) == 1 {
		return objects[0]
	}
	return "[" + strings.Join(objects, ", ") + "]"
}
