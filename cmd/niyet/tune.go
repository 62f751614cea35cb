package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/atomicfile"
	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/relational"
	"github.com/niyet-nlu/niyet/internal/tune"
)

const (
	// searchSuffix follows the model's name in that of the file that keeps a search's trials.
	searchSuffix = ".search"
	// tunedExt replaces the model's extension in the name of the best recipe.
	tunedExt = ".tuned.yaml"
)

type tuner struct {
	*trainer
	method string
	nats   string
	search tune.Options
}

func tuneCommand(ui *console) *cobra.Command {
	t := &tuner{trainer: newTrainer(ui), method: "mayfly"}
	cmd := &cobra.Command{
		Use:   "tune DATA... -o MODEL",
		Short: "Search a recipe's settings, and train the best",
		Long: "Search a recipe's settings for those that do best on --valid, or else on folds of DATA.\n" +
			"For -o bot.niyet it writes the best recipe to bot.tuned.yaml, and trains bot.niyet from\n" +
			"that on all of DATA. What --set, --encoder or your recipe file chooses is not changed.\n" +
			"After an interruption, the same command resumes from MODEL.search.",
		Example: `  niyet tune data/nlu.yml -o bot.niyet
  niyet tune train.csv --valid dev.csv --recipe vector-mlp --time 10m -o bot.niyet
  niyet tune train.csv --range 'linear.intent.cost=0.5..50 log' --set augment=off -o bot.niyet`,
		Args: needs("DATA"),
		RunE: action(t.run),
	}
	t.addFlags(cmd, "`data` to score trials and calibrate on (default: folds of DATA)")
	flags := cmd.Flags()
	flags.IntVar(&t.search.Trials, "trials", 0, "the `number` of trials (default: 40, or as many as --time allows)")
	flags.DurationVar(&t.search.Time, "time", 0, "the search's `duration`, such as 90s or 10m")
	flags.StringArrayVar(&t.search.Ranges, "range", nil, "search a setting too, as `key=values`: 1..8, '0.1..10 log' or a,b,c")
	flags.StringVar(&t.search.Space, "space", "", "a `file` of ranges in place of the recipe's, or none")
	choiceFlag(cmd, &t.method, "method", "the search `method`: mayfly or random (default mayfly)", []string{"mayfly", "random"})
	flags.IntVar(&t.search.Folds, "folds", 0, "the `number` of folds; 1 holds out a fifth (default: by the data's size)")
	flags.IntVar(&t.search.Parallel, "parallel", 0, "the `number` of trials that share the threads (default: up to 4)")
	natsFlag(cmd, &t.nats)
	return cmd
}

func (t *tuner) run(paths []string) error {
	if err := t.checkFlags(); err != nil {
		return err
	}
	data, err := t.prepare(paths)
	if err != nil {
		return err
	}
	t.warnOfTestFiles()
	recipeFile, journal := strings.TrimSuffix(t.output, filepath.Ext(t.output))+tunedExt, t.output+searchSuffix
	for _, output := range []string{t.output, recipeFile, journal} {
		if err := checkOutput(output, append(t.inputs, t.search.Space)...); err != nil {
			return err
		}
	}

	ctx, stop := interruptible()
	defer stop()
	release, err := t.takeTurn(ctx, t.output)
	if err != nil {
		return err
	}
	defer release()
	// The trials and the final training read the same texts.
	ctx, cache := relational.WithCache(ctx)
	defer cache.Close()
	t.search.Train, t.search.Random, t.search.StateFile, t.search.Each = t.opts, t.method == "random", journal, t.printTrial
	found, err := t.runTrials(ctx, data)
	if err != nil {
		return orResumable(err, journal)
	}
	err = atomicfile.Write(recipeFile, func(w io.Writer) error {
		_, err := w.Write(found.RecipeFile())
		return err
	})
	if err != nil {
		return err
	}
	// Training from the file itself gives the model that "niyet train" will.
	t.recipe, t.opts.Recipe, t.opts.Set, t.opts.Encoder = found.Recipe, recipeFile, nil, ""
	model, err := t.fit(ctx, data)
	if err != nil {
		return orResumable(err, journal)
	}
	if err := os.Remove(journal); err != nil {
		return err
	}
	result := tuned{t.method, recipeFile, found, model}
	return t.result(result, func() { t.printSearch(result) })
}

func (t *tuner) runTrials(ctx context.Context, data *niyet.Dataset) (*tune.Result, error) {
	if t.nats != "" {
		pool, err := t.joinPool(ctx, t.nats)
		if err != nil {
			return nil, err
		}
		defer pool.Close()
		t.search.Elsewhere = pool.Trial
	}
	return tune.Search(ctx, data, t.search)
}

func (t *tuner) checkFlags() error {
	s := &t.search
	switch {
	case s.Trials < 0 || s.Trials > tune.MaxTrials:
		return misusef("--trials takes a number from 1 to %d", tune.MaxTrials)
	case s.Time < 0 || s.Time > 365*24*time.Hour:
		return misusef("--time takes a duration of up to a year, such as 90s or 10m")
	case s.Parallel < 0 || s.Parallel > maxThreads:
		return misusef("--parallel takes a number from 1 to %d", maxThreads)
	case s.Folds < 0 || s.Folds > experiment.MaxFolds:
		return misusef("--folds takes a number from 1 to %d", experiment.MaxFolds)
	case s.Folds > 0 && len(t.valid) > 0:
		return misusef("trials are scored on --valid or on --folds; leave one out")
	}
	for _, split := range t.data.Splits {
		if corpus.IsTestSplit(split) || strings.EqualFold(split, "all") {
			return misusef("--split %s would show test data to the search, whose score there would then mean nothing; name the other splits, such as --split train", split)
		}
	}
	return nil
}

// warnOfTestFiles does not refuse them, since a file such as covid_test.csv may be about tests.
func (t *tuner) warnOfTestFiles() {
	for _, path := range slices.Compact(slices.Sorted(slices.Values(t.inputs))) {
		if name, _, _ := strings.Cut(filepath.Base(path), "."); path != t.opts.Recipe && corpus.IsTestSplit(name) {
			t.warn(niyet.Problem{File: path, Message: "the name suggests test data; the search sees it, so score the tuned model on other data"})
		}
	}
}
