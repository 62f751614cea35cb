package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

type evaluator struct {
	*console
	mistakes string
	data     corpus.Options
	opts     experiment.Options
	noise    noiseOptions
}

func evalCommand(ui *console) *cobra.Command {
	e := &evaluator{console: ui, data: corpus.Options{DefaultSplit: "test"}}
	cmd := &cobra.Command{
		Use:   "eval MODEL DATA...",
		Short: "Score a model on labelled examples",
		Long:  "Score a model on labelled examples that it was not trained on. Examples labelled\nnlu_fallback are out of scope: the model is right to reject them. If the model has a\ngraph and the examples a column of answers, such as a|b, those are scored too.",
		Example: `  niyet eval bot.niyet test.yml
  niyet eval bot.niyet test.csv --out-of-scope oos --mistakes mistakes.xlsx`,
		Args:              needs("MODEL", "DATA"),
		ValidArgsFunction: completeModel(cobra.ShellCompDirectiveDefault),
		RunE:              action(e.run),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&e.mistakes, "mistakes", "", "write the mistakes to this .jsonl, .csv, .tsv or .xlsx `file`")
	flags.StringVar(&e.opts.OutOfScope, "out-of-scope", "", "a `label` that means the same as nlu_fallback, such as oos")
	noiseFlags(cmd, &e.noise)
	threadsFlag(cmd, &e.opts.Threads)
	dataFlags(cmd, &e.data)
	return cmd
}

func (e *evaluator) run(args []string) error {
	model, err := e.loadModel(args[0])
	if err != nil {
		return err
	}
	defer model.Close()
	// A question with its answers needs no other label.
	e.data.Unlabelled = model.Info().Questions > 0
	data, inputs, err := e.readExamples(args[1:], e.data, e.noise.Seed)
	if err != nil {
		return err
	}
	var format string
	if e.mistakes != "" {
		if format, err = rowsFormat(e.mistakes); err != nil {
			return err
		}
		if err := checkOutput(e.mistakes, append(inputs, args[0])...); err != nil {
			return err
		}
	}
	ctx, stop := interruptible()
	defer stop()
	e.opts.Progress = func(done, total int) { e.progress.Update("scoring", done, total) }
	if e.noise.on {
		return e.runNoise(ctx, model, data.Examples, &e.noise)
	}
	report, err := experiment.Evaluate(ctx, model, data.Examples, e.opts)
	if err != nil {
		return err
	}
	if e.mistakes != "" {
		if err := textfile.Write(e.mistakes, func(w io.Writer) error { return report.WriteMistakes(w, format) }); err != nil {
			return err
		}
	}
	result := struct {
		*experiment.Report
		Mistakes int `json:"mistakes"`
	}{report, len(report.Mistakes)}
	return e.result(result, func() { e.print(report) })
}
