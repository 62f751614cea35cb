package answer

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/niyet-nlu/niyet/internal/entity"
	"github.com/niyet-nlu/niyet/internal/entity/values"
	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// habits is what a question's examples show about the way it is asked.
type habits struct {
	Wording entity.Wording `json:"wording"`
	Cues    cues           `json:"cues"`
	// Directions holds, by slot, whether it comes after "from" or "to".
	Directions []cues `json:"directions"`
	// Bounds holds, by slot, whether a time comes after "since", "before" and so on.
	Bounds []values.Bound `json:"bounds,omitempty"`
	// Terse means that some example has no word but names and function words.
	Terse bool `json:"terse,omitempty"`
	// Sample is a generated question, to show an asker.
	Sample string `json:"sample,omitempty"`
}

// Remember notes the habits of each question, and takes the data's synonyms as aliases. It warns of a query that finds nothing.
func (g *Generator) Remember(ctx context.Context, data *nlu.Dataset, warn func(nlu.Problem)) {
	byIntent := map[string][]nlu.Example{}
	for _, example := range data.Examples {
		byIntent[example.Intent] = append(byIntent[example.Intent], example)
	}
	// The number of tries can depend on the clock, so they must not use up the training's random numbers.
	trier := g.NewGenerator(g.language, 0)
	for _, listed := range g.Project.Questions {
		q := g.questions[listed.Intent]
		q.Wording = entity.WordingOf(byIntent[q.Intent])
		for i := range byIntent[q.Intent] {
			q.observe(&byIntent[q.Intent][i], warn)
			g.observeBounds(q, &byIntent[q.Intent][i])
		}
		q.Sample = trier.sample(ctx, q, warn)
	}
	g.collectAliases(data)
}

func (q *question) observe(example *nlu.Example, warn func(nlu.Problem)) {
	var doc text.Doc
	doc.Reset(example.Text)
	var names []name
	for _, e := range example.Entities {
		first, end := doc.Cover(e.Start, e.End)
		if first == end {
			continue
		}
		names = append(names, name{from: first, to: end})
		known := e.Role == ""
		for slot, use := range q.Slots {
			if use.Name == cmp.Or(e.Role, e.Type) {
				q.Directions[slot], known = q.Directions[slot]|direction(&doc, first, end, false), true
			}
		}
		if !known {
			warn(example.Source.Problemf("the question %s has no slot %s, so this role fills none; use one of its slots' names", q.Intent, e.Role))
		}
	}
	slices.SortFunc(names, func(a, b name) int { return a.from - b.from })
	q.Terse = q.Terse || len(contentWords(&doc, names)) == 0
	eachCue(&doc, names, func(cue cues, _, _ int) { q.Cues |= cue })
}

// A query is tried with this many random fillings, or for this long.
const mostTries, longestTrying = 300, 2 * time.Second

// sample returns a question that has an answer, if it can find one.
func (g *Generator) sample(ctx context.Context, q *question, warn func(nlu.Problem)) string {
	if q.query == nil || len(q.Templates) == 0 {
		return ""
	}
	combinations := 1.0
	for _, catalog := range q.catalogs {
		combinations *= float64(cmp.Or(len(g.Catalogs[catalog].Values), 20))
		if g.Catalogs[catalog].Kind != 0 { // made-up dates may well miss the graph's
			combinations *= mostTries
		}
	}
	tries := 0
	for started := time.Now(); tries < min(mostTries, 10*int(min(combinations, mostTries))) && time.Since(started) < longestTrying; tries++ {
		fillings, parameters := g.deal(q), map[string]any{}
		for slot, filling := range fillings {
			if filling.parameter == nil { // a number in words
				filling = number(int64(tries))
			}
			fillings[slot], parameters[q.Slots[slot].Name] = filling, filling.parameter
			if last := q.Slots[slot].Name + lastSuffix; parameters[last] == nil && slices.Contains(q.query.Parameters(), last) {
				parameters[last] = filling.parameter
			}
		}
		rows, err := q.query.Run(ctx, parameters, graph.Limits(g.Project.Limits))
		if err != nil {
			if ctx.Err() == nil {
				warn(q.Query.Source.Problemf("the query of %s fails with %s: %v", q.Intent, Written(parameters, ""), err))
			}
			return ""
		}
		if hasAnswer(rows) {
			return fill(q, q.Templates[0].Parts, fillings).Text
		}
	}
	// Where the values combine in many ways, most combinations are empty anyway.
	if combinations <= 3*float64(tries) {
		warn(q.Query.Source.Problemf(`the query of %s found nothing in %d tries; compare its labels, properties and their types with "niyet graph schema"`, q.Intent, tries))
	}
	return ""
}

// alias is a name that the labelled data gives to a value. An empty Type means any.
type alias struct {
	Type, Value, Name string
}

func (a *Answerer) collectAliases(data *nlu.Dataset) {
	for _, synonym := range data.Synonyms {
		for _, form := range synonym.Forms {
			a.Aliases = append(a.Aliases, alias{synonym.Type, synonym.Value, form})
		}
	}
	for _, example := range data.Examples {
		runes := []rune(example.Text)
		for _, e := range example.Entities {
			if value, ok := e.Value.(string); ok && example.Family() == "" && 0 <= e.Start && e.Start < e.End && e.End <= len(runes) {
				a.Aliases = append(a.Aliases, alias{e.Type, value, string(runes[e.Start:e.End])})
			}
		}
	}
	a.applyAliases()
}

func (a *Answerer) applyAliases() {
	for _, alias := range a.Aliases {
		for _, catalog := range a.Catalogs {
			i, found := slices.BinarySearchFunc(catalog.Values, alias.Value, func(v nlu.Named, name string) int { return cmp.Compare(v.Names[0], name) })
			if found && (alias.Type == "" || alias.Type == catalog.Name) && !slices.Contains(catalog.Values[i].Names, alias.Name) {
				catalog.Values[i].Names = append(catalog.Values[i].Names, alias.Name)
			}
		}
	}
}
