package pipeline

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/entity/values"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/recipe"
	"github.com/niyet-nlu/niyet/internal/text"
)

// valued is what the examples show of an entity type and the built-in values.
type valued struct {
	// Kinds is none for a type such as a film's title, which may be "Tomorrow" and is no date.
	Kinds nlu.Kind `json:"kinds"`
	// Mends means that annotators cut these entities where the rules do.
	Mends bool `json:"mends,omitempty"`
	// Yields means that no annotation of the type touches a time.
	Yields bool `json:"yields,omitempty"`
}

const (
	// A type is of the kinds that each have leastKindShare of its entities, if those have most of them.
	leastKindShare = 0.15
	// Its entities' edges are mended if the rules give those of mendingShare of its examples.
	mendingShare = 0.5
)

// fitValued compares the annotations with the built-in values.
func (m *Model) fitValued(c *course, catalogs []nlu.Catalog) {
	types := map[string]valued{}
	if m.Recipe.ValueKinds != 0 {
		for i, counts := range m.countValues(c) {
			types[c.types[i]] = counts.verdict()
		}
	}
	for _, catalog := range catalogs {
		if m.Recipe.ValueKinds != 0 || catalog.Kind != 0 { // a graph's name stays as the graph has it
			types[catalog.Name] = valued{Kinds: catalog.Kind}
		}
	}
	if m.Valued = types; len(types) == 0 {
		m.Valued = nil
	}
}

// valueCounts is of one type's entities. overlapping and exact are by kind.
type valueCounts struct {
	all, timed         int
	overlapping, exact map[nlu.Kind]int
}

func (m *Model) countValues(c *course) []valueCounts {
	counts := make([]valueCounts, len(c.types))
	for i := range counts {
		counts[i].overlapping, counts[i].exact = map[nlu.Kind]int{}, map[nlu.Kind]int{}
	}
	var doc text.Doc
	var found []values.Found
	for i := 0; i < len(c.keys) && len(c.types) > 0; i += 1 + len(c.keys)/mostSpanExamples {
		doc.Reset(c.examples[i].Text)
		found = values.For(m.Language).Find(found[:0], &doc, m.Recipe.ValueKinds, values.AnyTime())
		for _, span := range c.items[i].Spans {
			tally := &counts[span.Label]
			if tally.all++; fitting(found, span.From, span.To, nlu.Time) != nil {
				tally.timed++
			}
			// The number in an address does not make it one.
			if f := fitting(found, span.From, span.To, nlu.AllKinds); f != nil && 2*(min(f.To, span.To)-max(f.From, span.From)) > span.To-span.From {
				if tally.overlapping[f.Kind]++; f.From == span.From && f.To == span.To {
					tally.exact[f.Kind]++
				}
			}
		}
	}
	return counts
}

func (c valueCounts) verdict() (v valued) {
	var overlapping, exact int
	for kind, n := range c.overlapping {
		if float64(n) >= leastKindShare*float64(c.all) {
			v.Kinds, overlapping, exact = v.Kinds|kind, overlapping+n, exact+c.exact[kind]
		}
	}
	if 2*overlapping <= c.all {
		return valued{Yields: c.all > 0 && c.timed == 0}
	}
	v.Mends = float64(exact) >= mendingShare*float64(overlapping)
	return v
}

// fitting returns the value of some kinds that shares most tokens with a span, or the one end of a range that holds the span.
func fitting(found []values.Found, from, to int, kinds nlu.Kind) (best *values.Found) {
	shared := func(f *values.Found) int { return min(f.To, to) - max(f.From, from) }
	first, _ := slices.BinarySearchFunc(found, from+1, func(f values.Found, from int) int { return f.To - from })
	for i := first; i < len(found) && found[i].From < to; i++ {
		if f := &found[i]; f.Kind&kinds != 0 && (best == nil || shared(f) > shared(best)) {
			best = f
		}
	}
	for i := 0; best != nil && i < len(best.Ends); i++ {
		if end := &best.Ends[i]; shared(end) == shared(best) {
			return end
		}
	}
	return best
}

// Reference returns what the times of a text with so many tokens are counted from.
func (m *Model) Reference(request Request, tokens int) values.Reference {
	now := request.Now
	if now.IsZero() {
		now = time.Now()
	}
	// Documents and graphs tell of what has happened, and requests of what is to happen.
	past := m.Recipe.Dates == recipe.Past || m.Recipe.Dates != recipe.Future && (m.Recipe.Sentences || m.Templated || tokens >= documentTokens)
	return values.Reference{Now: now.In(cmp.Or(request.Zone, now.Location())), Past: past}
}

// addValues normalises the entities that are values, and adds the values that no entity overlaps.
// It reads the whole text, so that a date carries over from one sentence to the next.
func (m *Model) addValues(s *scratch, p *nlu.Prediction, request Request) {
	kinds := m.Recipe.ValueKinds
	for _, e := range p.Entities {
		kinds |= m.Valued[e.Type].Kinds
	}
	if kinds == 0 {
		return
	}
	doc, finder, reference := &s.in.Doc, values.For(m.Language), m.Reference(request, len(s.in.Tokens))
	s.found = finder.Find(s.found[:0], doc, kinds, reference)
	s.taken = resized(s.taken, len(doc.Tokens))
	clear(s.taken)
	kept := p.Entities[:0]
	for i, e := range p.Entities {
		from, to := doc.Cover(e.Start, e.End)
		habit, annotated := m.Valued[e.Type]
		f := fitting(s.found, from, to, habit.Kinds)
		switch {
		case !annotated: // a regex's or a lookup's, whose digits may be a code
			if f = fitting(s.found, from, to, m.Recipe.ValueKinds&^nlu.Number); f != nil && (f.From != from || f.To != to) || e.Extractor != "regex" {
				f = nil
			}
		case f == nil && habit.Kinds == nlu.Number && e.Extractor == "learned" && partOfTime(s.found, from, to):
			continue
		case habit.Yields && e.Extractor == "learned" && e.Confidence < sureSpan && takesDate(doc, s.found, from, to):
			continue
		case f == nil && habit.Kinds != 0:
			if own, ok := finder.Read(doc, from, to, habit.Kinds, reference); ok {
				f = &own
			}
		case f != nil && habit.Mends && e.Extractor == "learned":
			if n := len(kept); n > 0 && kept[n-1].Type == e.Type && kept[n-1].End >= e.End {
				continue // a second piece of the value
			}
			// Where the tagger's span is a value too, as "May 3" is in "May 3 at noon", it is as often right.
			if (f.From != from || f.To != to) && !finder.IsValue(doc, from, to, habit.Kinds) &&
				!slices.Contains(s.taken[f.From:f.To], true) && !overlapsOther(p.Entities[i+1:], e.Type, int(doc.Tokens[f.To-1].End)) {
				from, to = f.From, f.To
				e.Start, e.End, e.Value = int(doc.Tokens[from].Start), int(doc.Tokens[to-1].End), doc.Slice(from, to)
			}
		}
		if f != nil && f.Value != nil {
			if e.Normal, e.Text = f.Value, doc.Slice(from, to); e.Processors == nil { // a synonym is the user's own word on it
				e.Value = f.Value.Plain()
			}
		}
		mark(s.taken[from:to])
		kept = append(kept, e)
	}
	for _, f := range s.found {
		start, end := int(doc.Tokens[f.From].Start), int(doc.Tokens[f.To-1].End)
		if f.Value == nil {
			p.ImpossibleDates = append(p.ImpossibleDates, [2]int{start, end})
		} else if f.Kind&m.Recipe.ValueKinds != 0 && !slices.Contains(s.taken[f.From:f.To], true) {
			kept = append(kept, nlu.Entity{
				Type: f.Kind.String(), Start: start, End: end, Value: f.Value.Plain(), Extractor: nlu.ValueExtractor,
				Normal: f.Value, Text: doc.Slice(f.From, f.To), Certainty: 1,
			})
		}
	}
	slices.SortStableFunc(kept, func(a, b nlu.Entity) int { return a.Start - b.Start })
	p.Entities = kept
}

// partOfTime holds for the 13 of "July 13", which counts nothing.
func partOfTime(found []values.Found, from, to int) bool {
	f := fitting(found, from, to, nlu.Time)
	return f != nil && f.From <= from && to <= f.To && f.To-f.From > to-from
}

// takesDate reports whether a span touches a time of several tokens, with digits. "Tomorrow" or "1984" may well be a title.
func takesDate(doc *text.Doc, found []values.Found, from, to int) bool {
	f := fitting(found, from, to, nlu.Time)
	return f != nil && f.To-f.From > 1 && strings.ContainsFunc(doc.Slice(f.From, f.To), unicode.IsDigit)
}

// overlapsOther reports whether one of the later entities starts before end, and is not just another learned piece of a type.
func overlapsOther(later []nlu.Entity, entityType string, end int) bool {
	for _, e := range later {
		if e.Start >= end {
			break
		}
		if e.Type != entityType || e.Extractor != "learned" || e.End > end {
			return true
		}
	}
	return false
}
