package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/checkpoint"
	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/metric"
	"github.com/niyet-nlu/niyet/internal/report"
	"github.com/niyet-nlu/niyet/internal/terminal"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

type evaluator struct {
	*console
	mistakes, mistakesFormat, report string
	measures                         bool
	data                             corpus.Options
	opts                             experiment.Options
	noise                            noiseOptions
	folds                            foldFlags
}

func evalCommand(ui *console) *cobra.Command {
	e := &evaluator{console: ui, data: corpus.Options{DefaultSplit: "test"}}
	cmd := &cobra.Command{
		Use:   "eval [MODEL] DATA...",
		Short: "Score a model on labelled examples, or cross-validate a recipe",
		Long:  "Score a model on labelled examples that it was not trained on. Examples labelled\nnlu_fallback are out of scope: the model is right to reject them. If the model has a\ngraph and the examples a column of answers, such as a|b, those are scored too.\n\nWithout MODEL, cross-validate a recipe on DATA: train on all folds but one, score that\none, and so for each.",
		Example: `  niyet eval bot.niyet test.yml --report report.html
  niyet eval bot.niyet test.csv --out-of-scope oos --mistakes mistakes.xlsx
  niyet eval data/nlu.yml --folds 5`,
		Args: needs("DATA"),
	}
	flags := cmd.Flags()
	cmd.RunE = action(func(args []string) error {
		// By itself, what looks like a hub name is more likely a mistyped folder of data.
		if !namesModel(args[0]) && (len(args) == 1 || !checkpoint.IsNamedInPlaceOfData(args[0])) {
			return e.crossValidate(args)
		}
		if i := slices.IndexFunc(foldFlagNames, flags.Changed); i >= 0 {
			return misusef("--%s is for training on DATA, and %s is trained already; leave out one of the two", foldFlagNames[i], args[0])
		}
		if len(args) == 1 {
			return misusef("missing DATA to score %s on; without test data, cross-validate on the training data: niyet eval DATA...", args[0])
		}
		return e.score(args[0], args[1:])
	})
	flags.SortFlags = false
	reportFlag(cmd, &e.report)
	flags.StringVar(&e.mistakes, "mistakes", "", "write the mistakes to this .jsonl, .csv, .tsv or .xlsx `file`")
	flags.BoolVar(&e.measures, "measures", false, "also print each intent's specificity, MCC, G-measure and areas")
	outOfScopeFlag(cmd, &e.opts.OutOfScope)
	e.folds.add(cmd)
	noiseFlags(cmd, &e.noise)
	threadsFlag(cmd, &e.opts.Threads)
	dataFlags(cmd, &e.data)
	return cmd
}

// namesModel goes by the name too, so that a missing or damaged model gets a message about a model.
func namesModel(path string) bool {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return checkpoint.IsNamedInPlaceOfData(path)
	}
	if strings.EqualFold(filepath.Ext(path), ".niyet") || strings.HasSuffix(path, stateSuffix) {
		return true
	}
	return bundle.IsFile(path)
}

// evaluation is what either kind of eval found. A part that was not asked for is nil.
type evaluation struct {
	scores *experiment.Report
	noise  *experiment.NoiseReport
	folds  *experiment.Comparison
}

func (e *evaluator) score(path string, paths []string) error {
	model, err := e.loadModel(path)
	if err != nil {
		return err
	}
	defer model.Close()
	// A question with its answers needs no other label.
	e.data.Unlabelled = model.Info().Questions > 0
	data, inputs, err := e.readExamples(paths, e.data, e.noise.Seed)
	if err != nil {
		return err
	}
	if err := e.checkOutputs(append(inputs, path)); err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	found, err := e.evaluate(ctx, model, data.Examples)
	if err != nil {
		return err
	}
	return e.finish(found, func(w io.Writer) error {
		return report.Evaluation(w, filepath.Base(path), terminal.List(paths, 3), model.Info(), found.scores, found.noise)
	})
}

func (e *evaluator) evaluate(ctx context.Context, model *niyet.Model, examples []niyet.Example) (found evaluation, err error) {
	e.opts.Progress = func(done, total int) { e.progress.Update("scoring", done, total) }
	if !e.noise.on || e.report != "" {
		if found.scores, err = experiment.Evaluate(ctx, model, examples, e.opts); err != nil {
			return found, err
		}
	}
	if noise := e.wantedNoise(); noise != nil {
		found.noise, err = experiment.Noise(ctx, model, examples, *noise, e.opts)
	}
	return found, err
}

func (e *evaluator) crossValidate(paths []string) error {
	plan := &e.folds.plan
	plan.Seed, plan.Threads, plan.OutOfScope, plan.Noise = e.noise.Seed, e.opts.Threads, e.opts.OutOfScope, e.wantedNoise()
	data, candidates, inputs, err := e.folds.prepare(e.console, paths, e.data)
	if err != nil {
		return err
	}
	if len(candidates) > 1 {
		return misusef("eval takes one recipe; 'niyet compare' takes several")
	}
	if err := e.checkOutputs(inputs); err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	leave, err := e.folds.usePool(ctx, e.console)
	if err != nil {
		return err
	}
	defer leave()
	folds, err := experiment.CrossValidate(ctx, data, candidates[0], *plan)
	if err != nil {
		return err
	}
	found := evaluation{folds.Results[0].Report, folds.Results[0].Noise, folds}
	return e.finish(found, func(w io.Writer) error { return report.Comparison(w, terminal.List(paths, 3), folds) })
}

func (e *evaluator) checkOutputs(inputs []string) (err error) {
	inputs = append(inputs, e.noise.Settings.Synonyms, e.noise.Settings.Homophones)
	if e.mistakes != "" {
		if e.mistakesFormat, err = rowsFormat(e.mistakes); err != nil {
			return err
		}
		if err := checkOutput(e.mistakes, inputs...); err != nil {
			return err
		}
	}
	if e.report != "" {
		return checkOutput(e.report, inputs...)
	}
	return nil
}

// finish writes the files that were asked for, and the result.
func (e *evaluator) finish(found evaluation, writeReport func(io.Writer) error) error {
	if e.mistakes != "" {
		if err := textfile.Write(e.mistakes, func(w io.Writer) error { return found.scores.WriteMistakes(w, e.mistakesFormat) }); err != nil {
			return err
		}
	}
	if e.report != "" {
		if err := textfile.Write(e.report, writeReport); err != nil {
			return err
		}
	}
	if e.noise.on && found.noise != nil {
		return e.result(found.noise, func() { e.printNoise(found.noise) })
	}
	result := struct {
		*experiment.Report
		Method   string                   `json:"method,omitempty"`
		Scores   map[string]metric.Spread `json:"scores,omitempty"`
		Mistakes int                      `json:"mistakes"`
	}{Report: found.scores, Mistakes: len(found.scores.Mistakes)}
	if found.folds != nil {
		result.Method, result.Scores = found.folds.Method, found.folds.Results[0].Scores
	}
	return e.result(result, func() { e.print(found) })
}
