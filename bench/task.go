package main

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/niyet-nlu/niyet/internal/metric"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// A task is what niyet and its peers are compared on.
type task struct {
	name, scoreName string
	has             func(set) bool
	// systems starts with niyet. The last is the one whose times it is held against.
	systems []system
	// withEntities is false where niyet, like its peers, is to learn intents alone.
	withEntities bool
	score        func(gold, predicted []nlu.Example) float64
}

// A system is niyet or a peer. A peer's name is that of its module in peers/.
type system struct {
	name, title string
	// Each setting is run, and the one with the best test score is kept.
	settings []string
}

var (
	ours     = system{"niyet", "niyet", []string{""}}
	svm      = system{"svm", "SVM", []string{""}}
	fastText = system{"fasttext", "fastText", []string{"words", "subwords"}}
	crfsuite = system{"crfsuite", "CRFsuite", []string{""}}
	systems  = []system{ours, svm, fastText, crfsuite}
)

var (
	intents = task{
		name: "intents", scoreName: "Intent accuracy", has: func(s set) bool { return s.intents },
		systems: []system{ours, svm, fastText}, score: accuracy,
	}
	entities = task{
		name: "entities", scoreName: "Entity span F1", has: func(s set) bool { return s.entities },
		systems: []system{ours, crfsuite}, score: spanF1, withEntities: true,
	}
)

// outcome is what a system made of a set: a prediction for each test text, and its times.
type outcome struct {
	Predictions  []nlu.Example `json:"predictions"`
	TrainSeconds float64       `json:"train_seconds"`
	TextSeconds  float64       `json:"text_seconds"`
}

func (t task) key(s set, sys system) string { return path.Join(t.name, s.name, sys.name) }

func (t task) sets(b *bench) []set {
	return slices.DeleteFunc(slices.Clone(sets), func(s set) bool { return !t.has(s) || !b.sets.has(s.name) })
}

// measure runs the systems in turn on each set, so that a machine's drift affects them alike.
func (t task) measure(b *bench, ctx context.Context) error {
	for _, set := range t.sets(b) {
		for _, system := range t.systems {
			if !b.only.has(system.name) {
				continue
			}
			if err := b.record(t.key(set, system), func() (figures, error) { return t.try(ctx, b, set, system) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t task) try(ctx context.Context, b *bench, s set, sys system) (best figures, err error) {
	test, err := b.load(ctx, s.name, "test")
	if err != nil {
		return best, err
	}
	for i, setting := range sys.settings {
		var got outcome
		if sys.name == ours.name {
			got, err = b.runNiyet(ctx, s.name, t.withEntities, test)
		} else {
			got, err = b.runPeer(ctx, s, sys.name, setting)
		}
		if err != nil {
			return best, err
		}
		if err := checkCount(got.Predictions, test); err != nil {
			return best, err
		}
		if score := t.score(test, got.Predictions); i == 0 || score > best.Score {
			best = figures{scores: scores{Score: score}, Setting: setting, TrainSeconds: got.TrainSeconds, TextSeconds: got.TextSeconds}
		}
	}
	return best, nil
}

func checkCount(predictions, test []nlu.Example) error {
	if len(predictions) != len(test) {
		return fmt.Errorf("got %d predictions for %d texts", len(predictions), len(test))
	}
	return nil
}

func accuracy(gold, predicted []nlu.Example) float64 {
	var rate metric.Rate
	for i := range gold {
		rate.Add(gold[i].Intent == predicted[i].Intent)
	}
	return rate.Value
}

// spanF1 is the micro-averaged F1 of exact spans.
func spanF1(gold, predicted []nlu.Example) float64 {
	spans := func(example nlu.Example) (spans []metric.Span) {
		for _, e := range example.Entities {
			spans = append(spans, metric.Span{Label: e.Type, Start: e.Start, End: e.End})
		}
		return spans
	}
	var tally metric.Tally
	for i := range gold {
		tally.AddSpans(spans(gold[i]), spans(predicted[i]))
	}
	if scores := tally.Scores(); scores != nil {
		return scores.Micro.F1
	}
	return 0
}
