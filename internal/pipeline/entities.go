package pipeline

import (
	"context"
	"slices"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/entity"
	"github.com/niyet-nlu/niyet/internal/linear"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// entityModel is what merging needs beside the tagger and the rules.
type entityModel struct {
	// Readings holds, for each lookup or regex name, the other types that the examples give to its matches.
	Readings [][]int `json:"readings"`
	Roles    facet   `json:"roles"`
	Groups   facet   `json:"groups"`

	rules      *entity.Rules
	types      []string
	typeOfName []int               // -1 for a name that is only a feature
	typer      *linear.SpanLabeler // nil unless several types are extracted by rules
}

func newEntityModel(rules *entity.Rules, types []string) (e *entityModel, needsTyper bool) {
	e = &entityModel{rules: rules, types: types, Readings: make([][]int, len(rules.Names))}
	extracted := map[int]bool{}
	for _, name := range rules.Names {
		entityType := -1
		if !name.FeatureOnly {
			entityType = slices.Index(types, name.Name)
			extracted[entityType] = true
		}
		e.typeOfName = append(e.typeOfName, entityType)
	}
	return e, len(extracted) > 1
}

// mostSpanExamples is plenty for labels that depend on a few neighbouring words.
const mostSpanExamples = 20_000

// fitFacets needs the examples' annotations.
func (e *entityModel) fitFacets(ctx context.Context, c *course, seed uint64) (err error) {
	if e.Roles, err = fitFacet(ctx, c, seed, "roles", len(e.types), func(e *nlu.Entity) string { return e.Role }); err != nil {
		return err
	}
	e.Groups, err = fitFacet(ctx, c, seed, "groups", len(e.types), func(e *nlu.Entity) string { return e.Group })
	return err
}

// fitMatches learns the readings, and the context of each type. Values that
// only one type lists teach that context even where nobody annotated them.
func (e *entityModel) fitMatches(ctx context.Context, lesson *nlu.Lesson, items int, needsTyper bool) (err error) {
	if len(e.rules.Names) == 0 {
		return nil
	}
	trainer := linear.NewSpanTrainer(len(e.types))
	var s scratch
	for i := 0; i < items; i += 1 + items/mostSpanExamples {
		item := &lesson.Items[i]
		lesson.Read(i, &s.in)
		s.spans = append(s.spans[:0], item.Spans...)
		e.addReadings(s.in.Matches, s.spans)
		chosen := slices.DeleteFunc(e.choose(&s), func(c candidate) bool { return c.ambiguous })
		if needsTyper {
			gold := make([]int32, len(chosen))
			for j, c := range chosen {
				gold[j] = int32(c.Label)
			}
			trainer.Add(&s.in.Doc, item.Class, appendSpans(nil, chosen, false), gold)
		}
	}
	if needsTyper {
		e.typer, err = trainer.Fit(ctx, lesson.Seed)
	}
	return err
}

func (e *entityModel) addReadings(matches, annotated []nlu.Span) {
	for _, match := range matches {
		i, ok := slices.BinarySearchFunc(annotated, match.From, func(span nlu.Span, from int) int { return span.From - from })
		if readings := &e.Readings[match.Label]; ok && annotated[i].To == match.To && e.typeOfName[match.Label] >= 0 && !slices.Contains(*readings, annotated[i].Label) {
			*readings = append(*readings, annotated[i].Label)
		}
	}
}

func (e *entityModel) save(w *bundle.Writer) {
	w.JSON("entities.json", e)
	if e.typer != nil {
		e.typer.Save(w, "entities/types")
	}
	e.Roles.save(w, "entities/roles")
	e.Groups.save(w, "entities/groups")
}

func loadEntityModel(r *bundle.Reader, rules *entity.Rules, types []string) *entityModel {
	e, needsTyper := newEntityModel(rules, types)
	r.JSON("entities.json", e)
	r.Require(len(e.Readings) == len(rules.Names), "entities.json")
	if needsTyper {
		e.typer = linear.LoadSpanLabeler(r, "entities/types", len(types))
	}
	e.Roles.load(r, "entities/roles", len(types))
	e.Groups.load(r, "entities/groups", len(types))
	return e
}
