package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/metric"
	"github.com/niyet-nlu/niyet/internal/text"
	"github.com/niyet-nlu/niyet/internal/tune"
)

// The mayfly paper takes 500 texts of each SNIPS intent, and splits them in two ways.
const paperClassSize, paperSeeds, paperTrials = 500, 5, 20

var paperTestPercents = []int{20, 30}

func paperKey(testPercent int, seed uint64) string {
	return fmt.Sprintf("vector-mlp/%d/%d", testPercent, seed)
}

func paperSplit(testPercent int) string { return fmt.Sprintf("%d:%d", 100-testPercent, testPercent) }

// paperSystems are scored by plain accuracy. The last one's measures are printed too.
var paperSystems = []string{"`fast`", "`vector-mlp`, own vectors", "On enriched GloVe", "And tuned"}

var paperMeasures = []string{"Accuracy against the rest", "Recall", "Specificity", "F1", "MCC", "G-measure"}

func (b *bench) measureVectorMLP(ctx context.Context) error {
	if !b.only.has(ours.name) || !b.sets.has("snips") {
		return nil
	}
	all, err := b.load(ctx, "snips", "train")
	if err != nil {
		return err
	}
	data, seen, sizes := &niyet.Dataset{}, map[uint64]bool{}, map[string]int{}
	for _, e := range all {
		if key := text.Key(e.Text); !seen[key] && sizes[e.Intent] < paperClassSize {
			seen[key], sizes[e.Intent] = true, sizes[e.Intent]+1
			data.Examples = append(data.Examples, niyet.Example{Text: e.Text, Intent: e.Intent})
		}
	}
	enriched := filepath.Join(b.work, "vector-mlp.txt")
	_, lexicons := enrichments[len(enrichments)-1].lexicons(b.data)
	if _, err := b.runVectors(ctx, "1", append([]string{"enrich", filepath.Join(b.data, gloveFile), "-o", enriched}, lexicons...)...); err != nil {
		return err
	}
	for _, testPercent := range paperTestPercents {
		for seed := range uint64(paperSeeds) {
			folds, err := experiment.Split(ctx, data, experiment.SplitOptions{TestShare: float64(testPercent) / 100, Seed: seed})
			if err != nil {
				return err
			}
			if err := b.record(paperKey(testPercent, seed), func() (figures, error) { return scorePaperSystems(ctx, folds[0], enriched, seed) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func scorePaperSystems(ctx context.Context, fold experiment.Fold, vectors string, seed uint64) (figures, error) {
	f := figures{Columns: map[string]float64{}}
	given := niyet.TrainOptions{Recipe: "vector-mlp", Set: []string{"neural.vectors=" + vectors}, Seed: seed, Threads: 1}
	found, err := tune.Search(ctx, fold.Train, tune.Options{Train: given, Trials: paperTrials})
	if err != nil {
		return f, err
	}
	tuned := given
	tuned.Set = slices.Concat(given.Set, found.Best.Set)
	var report *experiment.Report
	for i, opts := range []niyet.TrainOptions{{Seed: seed}, {Recipe: given.Recipe, Seed: seed, Threads: 1}, given, tuned} {
		model, err := niyet.Train(ctx, fold.Train, opts)
		if err != nil {
			return f, err
		}
		if report, err = experiment.Evaluate(ctx, model, fold.Test, experiment.Options{}); err != nil {
			return f, err
		}
		f.Columns[paperSystems[i]] = report.Accuracy.Value
	}
	for _, class := range append(report.Measures.Classes, metric.ClassMeasure{Label: "Mean", Measure: report.Measures.Macro}) {
		for i, value := range []float64{class.Accuracy, class.Recall, class.Specificity, class.F1, class.MCC, class.GMeasure} {
			f.Columns[class.Label+"/"+paperMeasures[i]] = value
		}
	}
	return f, nil
}

var snipsIntents = []string{"AddToPlaylist", "BookRestaurant", "GetWeather", "PlayMusic", "RateBook", "SearchCreativeWork", "SearchScreeningEvent"}

func (b *bench) printVectorMLP(out io.Writer) {
	var accuracies, measures [][]string
	for _, testPercent := range paperTestPercents {
		if _, complete := b.results.Figures[paperKey(testPercent, paperSeeds-1)]; !complete {
			continue
		}
		spread := func(column string) metric.Spread {
			var values []float64
			for seed := range uint64(paperSeeds) {
				values = append(values, 100*b.results.Figures[paperKey(testPercent, seed)].Columns[column])
			}
			return metric.SpreadOf(values)
		}
		accuracies = append(accuracies, append([]string{paperSplit(testPercent)}, namesOf(paperSystems, func(system string) string {
			return fmt.Sprintf("%.2f ± %.2f", spread(system).Mean, spread(system).Deviation)
		})...))
		for _, intent := range append(slices.Clip(snipsIntents), "Mean") {
			measures = append(measures, append([]string{paperSplit(testPercent) + ", " + intent}, namesOf(paperMeasures, func(measure string) string {
				return fmt.Sprintf("%.2f", spread(intent+"/"+measure).Mean)
			})...))
		}
	}
	printTable(out, "`vector-mlp` on 500 texts of each SNIPS intent: accuracy (%) over five seeds", append([]string{"Split"}, paperSystems...), accuracies)
	printTable(out, "The tuned `vector-mlp`, by the paper's measures (%)", append([]string{"Split and intent"}, paperMeasures...), measures)
}
