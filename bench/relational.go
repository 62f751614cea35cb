package main

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/relational"
)

var relationalSets = []string{"ttc-3600", "bbc-news", "20newsgroups-7"}

// relationalRecipes grow into relationalRows, each without facts and with them.
var relationalRecipes = []string{"fast", "relational", "relational,name=appended,relational.head=svm,relational.blend=false,relational.facts=append"}

var relationalRows = []struct{ candidate, title string }{
	{"fast", "`fast`"},
	{"relational: svm", "SVM"}, {"appended", "SVM, facts appended"}, {"relational: logistic", "Logistic"}, {"relational: mlp", "MLP"}, {"relational: cnn", "CNN"},
	{"relational", "`relational`"},
}

// relationalTests are the ways to score a set, with their words for a title.
var relationalTests = [][2]string{{testSplit, "the test split"}, {"folds", "five folds of the whole set"}}

func (b *bench) measureRelational(ctx context.Context) error {
	for _, set := range relationalSets {
		if !b.sets.has(set) || !b.only.has(ours.name) {
			continue
		}
		// The folds are of texts that the first test has encoded.
		ctx, _ := relational.WithCache(ctx)
		for _, test := range relationalTests {
			if err := b.record(path.Join("relational", set, test[0]), func() (figures, error) { return b.compareHeads(ctx, set, test[0]) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) compareHeads(ctx context.Context, set, test string) (f figures, err error) {
	data, plan := &niyet.Dataset{}, experiment.Plan{Threads: 1}
	if data.Examples, err = b.load(ctx, set, "train"); err != nil {
		return f, err
	}
	if plan.Test, err = b.load(ctx, set, testSplit); err != nil {
		return f, err
	}
	if test != testSplit {
		data.Examples, plan.Test = slices.Concat(data.Examples, plan.Test), nil
	}
	store, err := b.knowledgeBase()
	if err != nil {
		return f, err
	}
	candidates, err := experiment.Candidates(relationalRecipes, niyet.TrainOptions{Set: []string{"facts.store=" + store}})
	if err != nil {
		return f, err
	}
	if candidates, err = experiment.WithAndWithoutFacts(candidates); err != nil {
		return f, err
	}
	comparison, err := experiment.Compare(ctx, data, candidates, plan)
	if err != nil {
		return f, err
	}
	f.Columns = map[string]float64{}
	for _, result := range comparison.Results {
		if result.Err != nil {
			return f, fmt.Errorf("%s: %w", result.Name, result.Err)
		}
		if accuracy := result.Scores["accuracy"].Mean; result.Against == nil {
			f.Columns[result.Name+"/without"] = accuracy
		} else {
			f.Columns[result.WithoutFacts+"/with"], f.Columns[result.WithoutFacts+"/p"] = accuracy, result.Against.P
		}
	}
	return f, nil
}

func (b *bench) printRelational(out io.Writer) {
	for _, test := range relationalTests {
		var rows [][]string
		for _, set := range relationalSets {
			f, saved := b.results.Figures[path.Join("relational", set, test[0])]
			for i := 0; saved && b.sets.has(set) && i < len(relationalRows); i++ {
				row := relationalRows[i]
				without, with := f.Columns[row.candidate+"/without"], f.Columns[row.candidate+"/with"]
				rows = append(rows, []string{set, row.title, percent(without), percent(with), points(with-without, true), fmt.Sprintf("%.2g", f.Columns[row.candidate+"/p"])})
			}
		}
		printTable(out, "Each head without facts and with them: accuracy (%) on "+test[1], []string{"Set", "Classifier", "Without", "With", "Gain", "p"}, rows)
	}
}
