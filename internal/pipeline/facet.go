package pipeline

import (
	"context"
	"fmt"
	"slices"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/linear"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// facet learns roles or groups.
type facet struct {
	// Names starts with "", for an entity that has none. It is empty if no example has any.
	Names []string `json:"names"`
	// OfType holds the names that each entity type was seen with.
	OfType  [][]int `json:"of_type"`
	labeler *linear.SpanLabeler
}

func fitFacet(ctx context.Context, c *course, seed uint64, plural string, types int, nameOf func(*nlu.Entity) string) (f facet, err error) {
	f = facet{Names: []string{""}, OfType: make([][]int, types)}
	numbers := map[string]int{"": 0}
	for i, annotations := range c.annotations {
		for j, annotation := range annotations {
			name := nameOf(annotation)
			if _, ok := numbers[name]; !ok {
				numbers[name], f.Names = len(f.Names), append(f.Names, name)
			}
			if seen := &f.OfType[c.items[i].Spans[j].Label]; name != "" && !slices.Contains(*seen, numbers[name]) {
				*seen = append(*seen, numbers[name])
			}
		}
	}
	if len(f.Names) == 1 {
		return facet{}, nil
	}
	if len(f.Names) > linear.MaxLabels {
		return f, fmt.Errorf("the data has %d %s, and the limit is %d", len(f.Names)-1, plural, linear.MaxLabels-1)
	}
	trainer := linear.NewSpanTrainer(len(f.Names))
	var doc text.Doc
	for i, annotations := range c.annotations {
		if !f.appliesTo(c.items[i].Spans) {
			continue
		}
		gold := make([]int32, len(annotations))
		for j, annotation := range annotations {
			gold[j] = int32(numbers[nameOf(annotation)])
		}
		doc.Reset(c.examples[i].Text)
		trainer.Add(&doc, c.items[i].Class, c.items[i].Spans, gold)
	}
	f.labeler, err = trainer.Fit(ctx, seed)
	return f, err
}

func (f *facet) appliesTo(spans []nlu.Span) bool {
	return len(f.Names) > 0 && slices.ContainsFunc(spans, func(span nlu.Span) bool { return len(f.OfType[span.Label]) > 0 })
}

// label calls set for each span that has a name.
func (f *facet) label(doc *text.Doc, class int, spans []nlu.Span, set func(span int, name string, confidence float64)) {
	if !f.appliesTo(spans) {
		return
	}
	f.labeler.Label(doc, class, spans, func(span, name int) bool {
		return name == 0 || slices.Contains(f.OfType[spans[span].Label], name)
	}, func(span, name int, confidence float32) {
		if name != 0 {
			set(span, f.Names[name], rounded(confidence))
		}
	})
}

func (f *facet) save(w *bundle.Writer, member string) {
	if len(f.Names) > 0 {
		f.labeler.Save(w, member)
	}
}

func (f *facet) load(r *bundle.Reader, member string, types int) {
	if len(f.Names) > 0 && r.Require(len(f.OfType) == types, member) {
		f.labeler = linear.LoadSpanLabeler(r, member, len(f.Names))
	}
}
