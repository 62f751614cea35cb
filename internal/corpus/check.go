package corpus

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Finding is one fault that Check found.
type Finding struct {
	nlu.Problem
	Kind     string `json:"kind"`
	Severity string `json:"severity"`
}

// The severities of a finding. An error is a row that cannot be read, or a label that cannot be right.
const (
	SeverityError   = "error"
	SeverityWarning = "warning"
)

// thinIntent is the number of examples below which an intent is reported.
const thinIntent = 5

type checker struct {
	findings []Finding
	doc      text.Doc
}

func (c *checker) report(severity, kind string, at nlu.Source, format string, args ...any) {
	c.findings = append(c.findings, Finding{at.Problemf(format, args...), kind, severity})
}

// Check reads as Read does and lists the faults, in the order of their files
// and lines. It goes on past each row or file that would have stopped Read.
// Generated examples are not checked, but count towards their intents.
func Check(paths []string, opts Options, generated ...nlu.Example) (examples int, findings []Finding, err error) {
	r := &reader{opts: opts, checking: true}
	data, err := r.readAll(paths)
	if err != nil {
		return 0, nil, err
	}
	var c checker
	for _, fault := range r.faults {
		c.findings = append(c.findings, Finding{fault, "unreadable", SeverityError})
	}
	for _, warning := range data.Warnings {
		c.findings = append(c.findings, Finding{warning, "reading", SeverityWarning})
	}
	for i := range data.Examples {
		c.checkSpans(&data.Examples[i])
		c.checkKeywords(&data.Examples[i])
	}
	c.checkRepeats(data.Examples)
	c.checkNames(data.Examples, generated)
	c.checkSynonyms(data)
	slices.SortStableFunc(c.findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return len(data.Examples), c.findings, nil
}

func (c *checker) checkSpans(example *nlu.Example) {
	if len(example.Entities) == 0 {
		return
	}
	at, runes := example.Source, []rune(example.Text)
	c.doc.Reset(example.Text)
	// inWord marks the places that lie inside a token.
	inWord := make([]bool, len(runes)+1)
	for _, token := range c.doc.Tokens {
		for i := token.Start + 1; i < token.End; i++ {
			inWord[i] = true
		}
	}
	const longestShown = 100
	shown := func(start, end int) string { return string(runes[start:min(end, start+longestShown)]) }
	var furthest nlu.Entity
	for _, e := range byPlace(example.Entities) {
		if e.Start == e.End {
			c.report(SeverityError, "empty_span", at, "the %s at %d covers nothing; an end is the place after the last character", e.Type, e.Start)
			continue
		}
		if !fits(e, len(runes)) {
			c.report(SeverityError, "span_out_of_range", at, "the %s from %d to %d does not fit a text of %d characters; count code points from 0, the end excluded", e.Type, e.Start, e.End, len(runes))
			continue
		}
		span := shown(e.Start, e.End)
		if e.Start < furthest.End {
			c.report(SeverityWarning, "overlapping_spans", at, "the %s %q overlaps the %s %q; only the longer, or else the first, is learned", e.Type, span, furthest.Type, shown(furthest.Start, furthest.End))
		}
		if unicode.IsSpace(runes[e.Start]) || unicode.IsSpace(runes[e.End-1]) {
			c.report(SeverityWarning, "span_whitespace", at, "the %s %q starts or ends with a space; move its edge", e.Type, span)
		} else if inWord[e.Start] || inWord[e.End] {
			start, end := e.Start, e.End
			for inWord[start] && start > e.Start-longestShown/2 {
				start--
			}
			for inWord[end] && end < e.End+longestShown/2 {
				end++
			}
			c.report(SeverityWarning, "span_cuts_word", at, "the %s %q is only part of %q; mark whole words", e.Type, span, shown(start, end))
		}
		if e.End > furthest.End {
			furthest = e
		}
	}
}

// checkRepeats compares each text with its first appearance, and with the first that has the same intent.
func (c *checker) checkRepeats(examples []nlu.Example) {
	type labelled struct {
		text  uint64
		label string
	}
	withIntent, withLabel := map[uint64]*nlu.Example{}, map[labelled]*nlu.Example{}
	for i := range examples {
		example := &examples[i]
		key := labelled{text.Key(example.Text), example.Label()}
		first, twin := withIntent[key.text], withLabel[key]
		switch {
		case twin != nil && !slices.Equal(markedSpans(example), markedSpans(twin)):
			c.report(SeverityWarning, "conflicting_entities", example.Source, "%.60q has other entities at %s; mark both alike", example.Text, twin.Source)
		case twin != nil:
			c.report(SeverityWarning, "duplicate", example.Source, "%.60q is also at %s", example.Text, twin.Source)
		case first != nil && key.label != "":
			c.report(SeverityError, "conflicting_intents", example.Source, "%.60q is %s here and %s at %s; keep one", example.Text, key.label, first.Label(), first.Source)
		}
		if twin == nil {
			withLabel[key] = example
		}
		if first == nil && key.label != "" {
			withIntent[key.text] = example
		}
	}
}

// markedSpan is an entity without its offsets, which differ between texts that are spaced differently.
type markedSpan struct {
	text              uint64
	name, role, group string
}

func markedSpans(example *nlu.Example) []markedSpan {
	var marked []markedSpan
	for entity, span := range spanTexts(example) {
		marked = append(marked, markedSpan{text.Key(span), entity.Type, entity.Role, entity.Group})
	}
	return marked
}

// spanTexts yields, in order, the entities that fit the text, with what they cover.
func spanTexts(example *nlu.Example) iter.Seq2[nlu.Entity, string] {
	return func(yield func(nlu.Entity, string) bool) {
		if len(example.Entities) == 0 {
			return
		}
		runes := []rune(example.Text)
		for _, entity := range byPlace(example.Entities) {
			if fits(entity, len(runes)) && !yield(entity, string(runes[entity.Start:entity.End])) {
				return
			}
		}
	}
}

// census counts the uses of names, and keeps the first place of each.
type census map[string]use

type use struct {
	count int
	first nlu.Source
}

func (c census) add(name string, at nlu.Source) {
	c[name] = use{c[name].count + 1, cmp.Or(c[name].first, at)}
}

// names lists the commonest first.
func (c census) names() []string {
	return slices.SortedFunc(maps.Keys(c), func(a, b string) int { return cmp.Or(c[b].count-c[a].count, cmp.Compare(a, b)) })
}

func (c *checker) checkNames(examples, generated []nlu.Example) {
	labels, types := census{}, census{}
	for _, example := range examples {
		if example.Intent != "" {
			labels.add(example.Label(), example.Source)
		}
		for _, entity := range example.Entities {
			types.add(entity.Type, example.Source)
		}
	}
	c.checkSpellings(labels, "intents")
	c.checkSpellings(types, "entities")
	for _, example := range generated {
		if _, known := labels[example.Label()]; known {
			labels.add(example.Label(), example.Source)
		}
	}
	for _, label := range labels.names() {
		if u := labels[label]; u.count < thinIntent && label != nlu.FallbackIntent {
			c.report(SeverityWarning, "thin_intent", u.first, "the intent %s has few examples (%d); give it at least %d", label, u.count, thinIntent)
		}
	}
}

// checkSpellings reports the rarer of two names that differ only in case, width, spacing or a final stop.
func (c *checker) checkSpellings(uses census, what string) {
	spellings := map[string]string{}
	for _, name := range uses.names() {
		plain := strings.TrimRight(plainName(text.Fold(name)), ".,;。")
		if other, ok := spellings[plain]; ok {
			c.report(SeverityWarning, "similar_names", uses[name].first, "%q and %q are two %s; spell them alike if they are one", name, other, what)
		} else {
			spellings[plain] = name
		}
	}
}

// checkSynonyms reports a form that is given two values for the same entity type.
func (c *checker) checkSynonyms(data *nlu.Dataset) {
	type form struct{ entity, text string }
	type meaning struct {
		value string
		at    nlu.Source
	}
	meanings := map[form]meaning{}
	declare := func(entity, written, value string, at nlu.Source) {
		key := form{entity, text.Fold(written)}
		known, ok := meanings[key]
		if !ok {
			meanings[key] = meaning{value, at}
			known, ok = meanings[form{"", key.text}]
		}
		if ok && known.value != value {
			c.report(SeverityWarning, "synonym_clash", at, "%q means %q here and %q at %s; keep one", written, value, known.value, known.at)
		}
	}
	for _, synonym := range data.Synonyms {
		for _, written := range synonym.Forms {
			declare(synonym.Type, written, synonym.Value, synonym.Source)
		}
	}
	for i := range data.Examples {
		for entity, span := range spanTexts(&data.Examples[i]) {
			if entity.Value != nil {
				declare(entity.Type, span, fmt.Sprint(entity.Value), data.Examples[i].Source)
			}
		}
	}
}
