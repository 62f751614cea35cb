package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// A keywordSystem is a recipe with its settings. Its baseline, if it has one, is the same network without keywords.
type keywordSystem struct {
	name, recipe, baseline string
	set                    []string
}

func withoutKeywords(name, context, pooling string) keywordSystem {
	return keywordSystem{name: name, recipe: "keyword-weight",
		set: []string{"neural.keywords.source=none", "neural.parts.context=" + context, "neural.parts.pooling=" + pooling}}
}

func withSource(name, recipe, source string) keywordSystem {
	return keywordSystem{name: name, recipe: recipe, set: []string{"neural.keywords.source=" + source}}
}

var (
	fastRecipe    = keywordSystem{name: "fast", recipe: "fast"}
	biLSTM        = withoutKeywords("bilstm", "bilstm", "mean")
	plainGCN      = withSource("gcn", "keyword-gcn", "none")
	keywordWeight = keywordSystem{name: "keyword-weight", recipe: "keyword-weight", baseline: biLSTM.name}
	keywordVector = keywordSystem{name: "keyword-vector", recipe: "keyword-vector", baseline: biLSTM.name}
	keywordGCN    = keywordSystem{name: "keyword-gcn", recipe: "keyword-gcn", baseline: plainGCN.name}

	foldSystems  = []keywordSystem{biLSTM, keywordWeight, keywordVector, plainGCN, keywordGCN, fastRecipe}
	splitSystems = slices.Concat([]keywordSystem{
		withoutKeywords("mean", "none", "mean"), withoutKeywords("cnn", "cnn", "max"), withoutKeywords("lstm", "lstm", "mean"),
		withoutKeywords("bilstm-attention", "bilstm", "attention"), withSource("gcn-tfidf", "keyword-gcn", "tfidf"),
	}, foldSystems)
	plantedSystems = []keywordSystem{keywordWeight, keywordVector, keywordGCN,
		withSource("frequency", "keyword-weight", "frequency"), withSource("tfidf", "keyword-weight", "tfidf"), fastRecipe}

	medicalSets = []string{"cmid", "cmid-13class", "kuake-qic"}
	plantedSets = []string{"planted-en", "planted-zh"}
)

func keywordSystemNames() []string {
	return namesOf(slices.Concat(splitSystems, plantedSystems), func(s keywordSystem) string { return s.name })
}

func (s keywordSystem) isChosen(b *bench) bool { return b.only.has(ours.name) || b.only.has(s.name) }

func (b *bench) medicalTerms() string { return filepath.Join(b.data, "zh-medical-terms") }

// options gives a network the medical dictionaries on the medical sets.
func (s keywordSystem) options(b *bench, set string) niyet.TrainOptions {
	opts := niyet.TrainOptions{Recipe: s.recipe, Set: slices.Clone(s.set), Threads: 1}
	if s.name != fastRecipe.name && slices.Contains(medicalSets, set) {
		opts.Set = append(opts.Set, "neural.words.dictionaries="+b.medicalTerms())
	}
	return opts
}

func (b *bench) keywordKey(part, set, system string) string {
	return path.Join("keywords", part, set, b.split, system)
}

func (b *bench) splitTitle(title string) string {
	if b.split == devSplit {
		return title + " (dev)"
	}
	return title
}

// keywordFold is a set's training split, with the one that -split names. A set without a dev split gives up a fifth of its training one.
func (b *bench) keywordFold(ctx context.Context, set string) (fold experiment.Fold, err error) {
	fold.Train = &nlu.Dataset{}
	if fold.Train.Examples, err = b.load(ctx, set, "train"); err != nil {
		return fold, err
	}
	split := "test"
	if b.split == devSplit {
		split = "valid"
		if _, err := os.Stat(b.splitPath(set, split)); err != nil {
			folds, err := experiment.Split(ctx, fold.Train, experiment.SplitOptions{TestShare: 0.2})
			if err != nil {
				return fold, err
			}
			return folds[0], nil
		}
	}
	fold.Test, err = b.load(ctx, set, split)
	return fold, err
}

// A keywordTrial is a model with its scores on a fold.
type keywordTrial struct {
	experiment.Fold
	model  *niyet.Model
	report *experiment.Report
	// predictions has one for each example of the test.
	predictions  []nlu.Prediction
	trainSeconds float64
}

// recordTrials trains each chosen system on each chosen set, and saves what take makes of it.
func (b *bench) recordTrials(ctx context.Context, part string, sets []string, systems []keywordSystem, take func(set string, t *keywordTrial) (figures, error)) error {
	for _, set := range sets {
		for _, system := range systems {
			if !b.sets.has(set) || !system.isChosen(b) {
				continue
			}
			err := b.record(b.keywordKey(part, set, system.name), func() (_ figures, err error) {
				t := &keywordTrial{}
				if t.Fold, err = b.keywordFold(ctx, set); err != nil {
					return figures{}, err
				}
				if t.trainSeconds, err = timed(func() (err error) {
					t.model, err = niyet.Train(ctx, t.Train, system.options(b, set))
					return err
				}); err != nil {
					return figures{}, err
				}
				defer t.model.Close()
				keep := func(_ *nlu.Example, p *nlu.Prediction) { t.predictions = append(t.predictions, *p) }
				if t.report, err = experiment.Evaluate(ctx, t.model, t.Test, experiment.Options{Threads: 1, Each: keep}); err != nil {
					return figures{}, err
				}
				return take(set, t)
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// trialRows has a row for each saved trial of which cells makes any.
func (b *bench) trialRows(part string, sets []string, systems []keywordSystem, cells func(figures) []string) (rows [][]string) {
	for _, set := range sets {
		for _, system := range systems {
			if f, saved := b.results.Figures[b.keywordKey(part, set, system.name)]; saved && b.sets.has(set) && cells(f) != nil {
				rows = append(rows, append([]string{fmt.Sprintf("%s, `%s`", set, system.name)}, cells(f)...))
			}
		}
	}
	return rows
}

var plantedColumns = []string{"Precision", "Recall", "F1", "Exact-span F1", "Intent accuracy"}

func (b *bench) measurePlanted(ctx context.Context) error {
	return b.recordTrials(ctx, "planted", plantedSets, plantedSystems, func(_ string, t *keywordTrial) (figures, error) {
		f, k := figures{Columns: map[string]float64{}}, t.report.Keywords
		for i, value := range []float64{k.Precision, k.Recall, k.F1, k.Exact.F1, t.report.Accuracy.Value} {
			f.Columns[plantedColumns[i]] = value
		}
		return f, nil
	})
}

func (b *bench) printPlanted(out io.Writer) {
	rows := b.trialRows("planted", plantedSets, plantedSystems, func(f figures) []string {
		return namesOf(plantedColumns, func(column string) string { return percent(f.Columns[column]) })
	})
	printTable(out, b.splitTitle("Planted keywords (%)"), append([]string{"Set and system"}, plantedColumns...), rows)
}
