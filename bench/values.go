package main

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/entity/values"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// valueSentences is how many sentences with a slot are scored, and how many without.
const valueSentences = 200

// valueSlots holds the slot types of snips and massive that are dates, times or numbers, with the kinds that count as finding one.
var valueSlots = map[string]nlu.Kind{
	"timeRange": nlu.Time | nlu.Duration, "year": nlu.Time, "rating_value": nlu.Number, "best_rating": nlu.Number, "party_size_number": nlu.Number,
	"date": nlu.Time | nlu.Duration, "time": nlu.Time | nlu.Duration, "timeofday": nlu.Time,
}

var builtInValues = survey{
	name: "values", title: "Built-in values, by the rules alone", splits: bothSplits, sets: []string{"snips", "massive-tr", "massive-zh"},
	columns: []column{
		countOf("Slots"), shareOf("Found"), shareOf("Found whole"), shareOf("Found with a trained tagger"),
		shareOf("Other sentences with a time"), timeOf("A sentence"),
	},
	take: (*bench).scoreValues,
}

func (b *bench) scoreValues(ctx context.Context, set string) ([]float64, error) {
	all, err := b.load(ctx, set, map[string]string{devSplit: "valid", testSplit: "test"}[b.split])
	if err != nil {
		return nil, err
	}
	train, err := b.trainingExamples(ctx, set, true)
	if err != nil {
		return nil, err
	}
	model, err := niyet.Train(ctx, &nlu.Dataset{Examples: train}, niyet.TrainOptions{Set: []string{"values=all"}, Threads: 1})
	if err != nil {
		return nil, err
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	var with, without []nlu.Example
	for _, example := range all {
		group := &without
		if slices.ContainsFunc(example.Entities, func(e nlu.Entity) bool { return valueSlots[e.Type] != 0 }) {
			group = &with
		}
		// The rules were written from the training sentences.
		if len(*group) < valueSentences && !model.TrainedOn(example.Text) {
			*group = append(*group, example)
		}
	}
	finder := values.For(model.Info().Language)
	var doc text.Doc
	var found []values.Found
	find := func(example *nlu.Example) {
		doc.Reset(example.Text)
		found = finder.Find(found[:0], &doc, nlu.AllKinds, values.AnyTime())
	}
	var slots, overlapped, whole, tagged, alarms int
	for i := range with {
		p, err := model.Parse(with[i].Text)
		if err != nil {
			return nil, err
		}
		find(&with[i])
		for _, slot := range with[i].Entities {
			kinds := valueSlots[slot.Type]
			from, to := doc.Cover(slot.Start, slot.End)
			slots += oneIf(kinds != 0)
			overlapped += oneIf(slices.ContainsFunc(found, func(f values.Found) bool { return f.Kind&kinds != 0 && f.Value != nil && f.From < to && from < f.To }))
			whole += oneIf(slices.ContainsFunc(found, func(f values.Found) bool { return f.Kind&kinds != 0 && f.Value != nil && f.From <= from && to <= f.To }))
			tagged += oneIf(slices.ContainsFunc(p.Entities, func(e nlu.Entity) bool {
				return e.Normal != nil && e.Normal.Kind&kinds != 0 && e.Start < slot.End && slot.Start < e.End
			}))
		}
	}
	for i := range without {
		find(&without[i])
		alarms += oneIf(slices.ContainsFunc(found, func(f values.Found) bool { return f.Kind == nlu.Time }))
	}
	const repeats = 20
	seconds, err := medianOfPasses(func() (float64, error) {
		return timed(func() error {
			for i := range repeats * len(with) {
				find(&with[i%len(with)])
			}
			return nil
		})
	})
	return []float64{
		float64(slots), share(overlapped, slots), share(whole, slots), share(tagged, slots), share(alarms, len(without)), seconds / float64(repeats*len(with)),
	}, err
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
