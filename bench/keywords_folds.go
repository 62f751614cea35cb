package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/metric"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

const (
	foldSet                    = "cmid"
	accuracyColumn, rareColumn = "Accuracy", "Rare-class recall"
)

// rareIntents returns the smaller half of the intents.
func rareIntents(examples []nlu.Example) []string {
	sizes := map[string]int{}
	for _, example := range examples {
		sizes[example.Intent]++
	}
	bySize := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Or(sizes[a]-sizes[b], cmp.Compare(a, b)) })
	return bySize[:len(bySize)/2]
}

// meanRecall is over those of the intents that were tested, or 0 if none was.
func meanRecall(scores *metric.Scores, intents []string) float64 {
	sum, tested := 0.0, 0
	for _, class := range scores.Classes {
		if class.Support > 0 && slices.Contains(intents, class.Label) {
			sum, tested = sum+class.Recall, tested+1
		}
	}
	return sum / float64(max(tested, 1))
}

func foldColumn(column string, fold int) string { return fmt.Sprint(column, "/", fold+1) }

// measureKeywordFolds saves each system apart. The seed gives them all the same folds.
func (b *bench) measureKeywordFolds(ctx context.Context) error {
	for _, system := range foldSystems {
		if !b.sets.has(foldSet) || !system.isChosen(b) {
			continue
		}
		if err := b.record(b.keywordKey("folds", foldSet, system.name), func() (figures, error) { return b.crossValidate(ctx, system) }); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) crossValidate(ctx context.Context, system keywordSystem) (f figures, err error) {
	splits := []string{"train", "valid"}
	if b.split == testSplit {
		splits = append(splits, "test")
	}
	data := &nlu.Dataset{}
	if data.Examples, err = b.load(ctx, foldSet, splits...); err != nil {
		return f, err
	}
	var guesses []string
	plan := experiment.Plan{Threads: 1, Each: func(_ *nlu.Example, p *nlu.Prediction) { guesses = append(guesses, p.BestGuess().Name) }}
	candidate := experiment.Candidate{Name: system.name, Recipe: system.recipe, Set: system.options(b, foldSet).Set}
	comparison, err := experiment.CrossValidate(ctx, data, candidate, plan)
	if err != nil {
		return f, err
	}
	// The comparison pools the classes' scores, so the guesses are dealt back to their folds.
	folds, err := experiment.Split(ctx, data, plan.SplitOptions)
	f.Columns = map[string]float64{}
	for i, fold := range folds {
		var tally metric.Tally
		for j, example := range fold.Test {
			tally.Add(example.Intent, guesses[j])
		}
		guesses = guesses[len(fold.Test):]
		f.Columns[foldColumn(accuracyColumn, i)] = comparison.Results[0].Scores["accuracy"].Values[i]
		f.Columns[foldColumn(rareColumn, i)] = meanRecall(tally.Scores(), rareIntents(data.Examples))
	}
	return f, err
}

// foldValues is in percent, and nil for a system that is not measured.
func (b *bench) foldValues(system, column string) (values []float64) {
	f, saved := b.results.Figures[b.keywordKey("folds", foldSet, system)]
	for fold := 0; saved && fold < experiment.DefaultFolds; fold++ {
		values = append(values, 100*f.Columns[foldColumn(column, fold)])
	}
	return values
}

func (b *bench) printKeywordFolds(out io.Writer) {
	const overlap = 1.0 / (experiment.DefaultFolds - 1)
	var rows [][]string
	for _, system := range foldSystems {
		if !b.sets.has(foldSet) || b.foldValues(system.name, accuracyColumn) == nil {
			continue
		}
		row := []string{"`" + system.name + "`", system.baseline}
		for _, column := range []string{accuracyColumn, rareColumn} {
			values, change, chance := b.foldValues(system.name, column), "", ""
			if baseline := b.foldValues(system.baseline, column); baseline != nil {
				test := metric.PairedT(values, baseline, overlap)
				change, chance = fmt.Sprintf("%+.2f", test.Difference), fmt.Sprintf("%.2g (%.2g)", test.P, metric.PairedT(values, baseline, 0).P)
			}
			spread := metric.SpreadOf(values)
			row = append(row, fmt.Sprintf("%.2f ± %.2f", spread.Mean, spread.Deviation), change, chance)
		}
		rows = append(rows, row)
	}
	printTable(out, b.splitTitle("Keyword recipes on five folds of `cmid` (%)"),
		[]string{"System", "Against", accuracyColumn, "Change", "p (uncorrected)", rareColumn, "Change", "p (uncorrected)"}, rows)
}
