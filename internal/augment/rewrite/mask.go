package rewrite

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[^{}]*\}`) })

// masked is an example whose entities are placeholders: "from {from_city} to {to_city}".
// The examples that one template made have the same text, and so share their rewrites.
type masked struct {
	example *nlu.Example
	text    string
	hidden  map[string]*hidden
}

// hidden is the text behind a placeholder. It holds several entities where they overlap.
type hidden struct {
	start, end int
	entities   []nlu.Entity
	text       string
}

func mask(example *nlu.Example) masked {
	var runs []*hidden
	for _, e := range slices.SortedStableFunc(slices.Values(example.Entities), func(a, b nlu.Entity) int { return cmp.Compare(a.Start, b.Start) }) {
		if len(runs) == 0 || e.Start >= runs[len(runs)-1].end {
			runs = append(runs, &hidden{start: e.Start})
		}
		last := runs[len(runs)-1]
		last.end, last.entities = max(last.end, e.End), append(last.entities, e)
	}
	m := masked{example: example, hidden: map[string]*hidden{}}
	taken := placeholdersOf(example.Text)
	runes, at, uses := []rune(example.Text), 0, map[string]int{}
	var text strings.Builder
	for _, run := range runs {
		base := nameOf(run.entities[0])
		name := "{" + base + "}"
		for m.hidden[name] != nil || slices.Contains(taken, name) {
			uses[base]++
			name = fmt.Sprintf("{%s_%d}", base, uses[base]+1)
		}
		run.text, m.hidden[name] = string(runes[run.start:run.end]), run
		text.WriteString(string(runes[at:run.start]) + name)
		at = run.end
	}
	m.text = text.String() + string(runes[at:])
	return m
}

// nameOf tells the model what stands in a place, so that it can word what is around it.
func nameOf(e nlu.Entity) string {
	return strings.Join(strings.FieldsFunc(e.Role+" "+e.Type, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "_")
}

func placeholdersOf(text string) []string {
	found := placeholder().FindAllString(text, -1)
	slices.Sort(found)
	return found
}

// keeps reports whether a rewrite has the placeholders and the digits of a text, each as often, and no others.
func keeps(text, rewrite string) bool {
	braces := func(s string) int { return strings.Count(s, "{") + strings.Count(s, "}") }
	numbers := func(s string) []string {
		return slices.Sorted(strings.FieldsFuncSeq(s, func(r rune) bool { return !unicode.IsDigit(r) }))
	}
	return braces(text) == braces(rewrite) && slices.Equal(placeholdersOf(text), placeholdersOf(rewrite)) && slices.Equal(numbers(text), numbers(rewrite))
}

// fill puts the entities back into a rewrite that keeps the placeholders.
func (m masked) fill(rewrite string) nlu.Example {
	filled := *m.example
	filled.Entities, filled.Keywords = nil, nil
	var text strings.Builder
	length, at := 0, 0
	write := func(s string) {
		text.WriteString(s)
		length += utf8.RuneCountInString(s)
	}
	for _, match := range placeholder().FindAllStringIndex(rewrite, -1) {
		run := m.hidden[rewrite[match[0]:match[1]]]
		if run == nil {
			continue // braces of the user's own
		}
		write(rewrite[at:match[0]])
		for _, e := range run.entities {
			e.Start, e.End = e.Start-run.start+length, e.End-run.start+length
			filled.Entities = append(filled.Entities, e)
		}
		write(run.text)
		at = match[1]
	}
	filled.Text = text.String() + rewrite[at:]
	return filled
}
