package project

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// written is text as the user wrote it, with its place.
type written struct {
	text string
	at   nlu.Source
}

func singleSpaced(s string) string { return strings.Join(strings.Fields(s), " ") }

// templateLines yields each template of a cell or a block, with the number of lines before it.
func templateLines(block string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i, line := range strings.Split(block, "\n") {
			if line = strings.TrimPrefix(singleSpaced(line), "- "); line != "" && !yield(i, line) {
				return
			}
		}
	}
}

const nameRemedy = "a name has letters, digits and underscores, and does not start with a digit"

func inName(r rune) bool { return r == '_' || unicode.In(r, unicode.L, unicode.M, unicode.Nd) }

// isName reports whether a slot called s can be the Cypher parameter $s.
func isName(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return !inName(r) }) && !unicode.IsDigit([]rune(s)[0])
}

// slotOf reads "city" or "from:city". The former has no type yet.
func slotOf(spelling string, at nlu.Source) (Slot, error) {
	name, kind, typed := strings.Cut(strings.ReplaceAll(spelling, "：", ":"), ":")
	slot := Slot{strings.TrimSpace(name), strings.TrimSpace(kind)}
	if !isName(slot.Name) || typed && !isName(slot.Type) {
		return slot, at.Problemf("%q is not a slot such as city or from:city; %s", spelling, nameRemedy)
	}
	return slot, nil
}

// listedSlots reads the slots that stand beside a question, whatever punctuation parts them.
// A type that is listed twice without a role gets the names of its places: ENT0, ENT1.
func listedSlots(list written) (slots []Slot, err error) {
	spelled := singleSpaced(strings.ReplaceAll(list.text, "：", ":"))
	spelled = strings.NewReplacer(" : ", ":", " :", ":", ": ", ":").Replace(spelled)
	items := strings.FieldsFunc(spelled, func(r rune) bool { return r != ':' && !inName(r) })
	for i, item := range items {
		slot, err := slotOf(item, list.at)
		if err != nil {
			return nil, err
		}
		if slot.Type == "" {
			slot.Type = slot.Name
			if slices.Index(items, item) < i || slices.Contains(items[i+1:], item) {
				slot.Name = "ENT" + strconv.Itoa(i)
			}
		}
		if indexOf(slots, slot.Name) >= 0 {
			return nil, list.at.Problemf("two slots are called %s; give each a role, as in from:city, to:city", slot.Name)
		}
		slots = append(slots, slot)
	}
	return slots, nil
}

func indexOf(slots []Slot, name string) int {
	return slices.IndexFunc(slots, func(s Slot) bool { return s.Name == name })
}

// numberedPattern matches [ENT], [ENT0] and so on, which stand for listed slots.
const numberedPattern = `[\[［【]\s*(?i:ENT)\d*\s*[\]］】]`

var numberedMark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(numberedPattern) })

var templateMarks = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{\{|\}\}|｛｛|｝｝|[{｛][^{}｛｝]*[}｝]|[{}｛｝]|` + numberedPattern)
})

// numbered returns the listed slot that a mark such as [ENT1] or $ENT1 stands for.
func numbered(mark string, listed []Slot, at nlu.Source) (Slot, error) {
	digits := strings.TrimFunc(mark, func(r rune) bool { return r < '0' || r > '9' })
	place, _ := strconv.Atoi(digits)
	switch {
	case len(listed) == 0:
		return Slot{}, at.Problemf(`%s needs a type; list the question's slot types under "slots", or write a slot such as {city}`, mark)
	case digits == "" && len(listed) > 1:
		return Slot{}, at.Problemf("%s could be any of %d slots; number it, from [ENT0]", mark, len(listed))
	case place >= len(listed):
		return Slot{}, at.Problemf("%s is past the listed slots, which end at [ENT%d]; count from 0, or list another type", mark, len(listed)-1)
	}
	return listed[place], nil
}

// cut splits a template or an answer into literal text and what its braces hold.
func cut(wording written, listed []Slot) (parts []Part, err error) {
	literal := func(s string) {
		if last := len(parts) - 1; last >= 0 && parts[last].Name == "" {
			parts[last].Text += s
		} else if s != "" {
			parts = append(parts, Part{Text: s})
		}
	}
	done := 0
	for _, span := range templateMarks().FindAllStringIndex(wording.text, -1) {
		literal(wording.text[done:span[0]])
		done = span[1]
		mark := wording.text[span[0]:span[1]]
		switch inside := strings.TrimSpace(strings.Trim(mark, "{}｛｝")); {
		case slices.Contains([]string{"{{", "}}", "｛｛", "｝｝"}, mark):
			literal(mark[:len(mark)/2])
		case inside == "":
			return nil, wording.at.Problemf("%s in %q encloses no name; write a slot as {city}, and a brace itself as {{ or }}", mark, wording.text)
		case strings.ContainsAny(mark, "{｛"):
			parts = append(parts, Part{Name: inside})
		default:
			slot, err := numbered(mark, listed, wording.at)
			if err != nil {
				return nil, err
			}
			parts = append(parts, Part{Name: slot.Name})
		}
	}
	literal(wording.text[done:])
	return parts, nil
}

// spell writes parts in the {slot} form, with label's text in the braces.
func spell(parts []Part, slots []Slot, label func(Slot) string) string {
	var out strings.Builder
	for _, part := range parts {
		if part.Name != "" {
			out.WriteString("{" + label(slots[indexOf(slots, part.Name)]) + "}")
		}
		for _, r := range part.Text {
			if out.WriteRune(r); strings.ContainsRune("{}｛｝", r) {
				out.WriteRune(r)
			}
		}
	}
	return out.String()
}

// String writes the slot as a template would, without the braces.
func (s Slot) String() string {
	if s.Name == s.Type {
		return s.Name
	}
	return s.Name + ":" + s.Type
}

// queryMarks captures a numbered slot, or else a string. Comments and quoted names match so as to be passed over.
var queryMarks = sync.OnceValue(func() *regexp.Regexp {
	const n = numberedPattern
	return regexp.MustCompile(`('` + n + `'|"` + n + `"|[‘“]` + n + `[’”]|` + n + `|\$ENT[\pL\pN_]*)` +
		`|(?s:('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"))|//.*|(?s:/\*.*?\*/)|` + "`[^`]*`")
})

// bindNumbered makes parameters of a query's numbered slots, so that no value is ever spliced into it.
func bindNumbered(query Cypher, listed, slots []Slot) (Cypher, error) {
	var out strings.Builder
	done := 0
	for _, span := range queryMarks().FindAllStringSubmatchIndex(query.Text, -1) {
		mark := query.Text[span[0]:span[1]]
		if span[4] >= 0 && numberedMark().MatchString(mark) {
			return query, query.Source.Problemf("the query has a slot inside the string %s; let it stand alone, as in CONTAINS [ENT0], or join it on with +", mark)
		}
		name, isParameter := strings.CutPrefix(mark, "$")
		if span[2] < 0 || isParameter && (indexOf(slots, name) >= 0 || strings.TrimRight(name, "0123456789") != "ENT") {
			continue
		}
		slot, err := numbered(mark, listed, query.Source)
		if err != nil {
			return query, err
		}
		out.WriteString(query.Text[done:span[0]] + "$" + slot.Name)
		if done = span[1]; strings.IndexFunc(query.Text[done:], inName) == 0 {
			out.WriteByte(' ')
		}
	}
	if done > 0 {
		query.Text, query.Indent = out.String()+query.Text[done:], -1
	}
	return query, nil
}
