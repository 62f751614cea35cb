package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/recipe"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// foldFlags holds the flags that compare shares with an eval that trains.
type foldFlags struct {
	recipes, test, testSplits []string
	common                    niyet.TrainOptions
	plan                      experiment.Plan
	nats                      string
}

var foldFlagNames = []string{"recipe", "set", "facts", "encoder", "device", "language", "folds", "test-share", "test", "test-split", "repeats", "nats"}

func (f *foldFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.recipes, "recipe", []string{recipe.Default}, "a recipe's `name` or file, perhaps with ,key=value")
	setFlag(cmd, &f.common.Set)
	factsFlag(cmd, &f.common.Set)
	flags.StringVar(&f.common.Encoder, "encoder", "", "a pretrained encoder's hub `name` or folder, or none (default: the recipe's)")
	flags.StringVar(&f.common.Device, "device", "", "the `device` that trains a network: cpu or cuda (default cpu)")
	flags.StringVar(&f.plan.Language, "language", "", "a language `code` such as tr (default: inferred)")
	rangeFlag(cmd, &f.plan.Folds, "folds", fmt.Sprintf("the `number` of folds (default %d)", experiment.DefaultFolds), 2, experiment.MaxFolds)
	flags.Func("test-share", "split once in place of folds, and test on this `share`, such as 0.2", func(given string) (err error) {
		if f.plan.TestShare, err = strconv.ParseFloat(given, 64); err != nil || f.plan.TestShare == 0 || f.plan.Check() != nil {
			return errors.New("use a number between 0 and 1, such as 0.2")
		}
		return nil
	})
	flags.StringArrayVar(&f.test, "test", nil, "`data` to test on, in place of folds")
	flags.StringSliceVar(&f.testSplits, "test-split", nil, "the `names` of the splits to read from --test (default test)")
	rangeFlag(cmd, &f.plan.Repeats, "repeats", "do it all this `number` of times, each with the next seed", 1, experiment.MaxFolds)
	natsFlag(cmd, &f.nats)
	cmd.MarkFlagsMutuallyExclusive("folds", "test-share", "test")
	cmd.RegisterFlagCompletionFunc("recipe", completeRecipe)
}

// prepare checks the recipes, reads the data and completes the plan. It also lists the files that were read.
func (f *foldFlags) prepare(ui *console, paths []string, opts corpus.Options) (data *niyet.Dataset, candidates []experiment.Candidate, inputs []string, err error) {
	if len(f.testSplits) > 0 && len(f.test) == 0 {
		return nil, nil, nil, misusef("--test-split needs --test")
	}
	if i := slices.IndexFunc(paths, namesModel); i >= 0 {
		return nil, nil, nil, misusef("%s is a model, not data; score it with: niyet eval MODEL DATA...", paths[i])
	}
	if candidates, err = experiment.Candidates(f.recipes, f.common); err != nil {
		return nil, nil, nil, err
	}
	opts.DefaultSplit = "train"
	if data, err = ui.read(paths, opts); err != nil {
		return nil, nil, nil, err
	}
	inputs = slices.Concat(paths, sources(data))
	for _, candidate := range candidates {
		inputs = append(inputs, candidate.Files()...)
	}
	if len(f.test) > 0 {
		opts.Splits, opts.DefaultSplit, opts.Unlabelled = f.testSplits, "test", data.Project != ""
		test, files, err := ui.readExamples(f.test, opts, f.plan.Seed)
		if err != nil {
			return nil, nil, nil, err
		}
		f.plan.Test, inputs = append([]niyet.Example{}, test.Examples...), append(inputs, files...)
	}
	if slices.ContainsFunc(candidates, experiment.Candidate.HasNetwork) {
		ui.warnIfSlow()
	}
	f.plan.Warn, f.plan.Progress = ui.warn, ui.progress.Update
	return data, candidates, inputs, nil
}

// usePool sends the plan's jobs to the workers, if --nats asks for it, until leave is called.
func (f *foldFlags) usePool(ctx context.Context, ui *console) (leave func(), err error) {
	if f.nats == "" {
		return func() {}, nil
	}
	pool, err := ui.joinPool(ctx, f.nats)
	if err != nil {
		return nil, err
	}
	f.plan.Elsewhere = pool.Fold
	return pool.Close, nil
}

func outOfScopeFlag(cmd *cobra.Command, label *string) {
	cmd.Flags().StringVar(label, "out-of-scope", "", "a `label` that means the same as nlu_fallback, such as oos")
}

func reportFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().Func("report", "write scores, charts and mistakes to this .html `file`", func(name string) error {
		if ext := textfile.Ext(name); ext != ".html" && ext != ".htm" {
			return errors.New("end the name in .html")
		}
		*path = name
		return nil
	})
}

// reportNoise is the table of a report for which --noise was not given. Its sample keeps a network's seventeen passes short.
func reportNoise(seed uint64) *experiment.NoiseOptions {
	noise := &experiment.NoiseOptions{Kinds: experiment.NoiseKinds, Rates: experiment.NoiseRates, Seed: seed, Most: 1000}
	noise.Settings.Names = true
	return noise
}
