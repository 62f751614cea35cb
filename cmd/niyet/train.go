package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/recipe"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

// stateSuffix follows the model's name in that of the file that keeps a network's progress.
const stateSuffix = ".partial"

type trainer struct {
	*console
	output string
	valid  []string
	data   corpus.Options
	opts   niyet.TrainOptions
}

func trainCommand(ui *console) *cobra.Command {
	t := &trainer{console: ui, data: corpus.Options{DefaultSplit: "train"}}
	cmd := &cobra.Command{
		Use:   "train DATA... -o MODEL",
		Short: "Train a model on labelled examples, or on a graph and its questions",
		Long:  "Train a model on labelled examples. DATA is a file, a folder, a Rasa project, or a\nniyet.yaml with a graph and its questions. An earlier MODEL is replaced only once the\nnew one is whole. A network's training keeps its progress in MODEL.partial: after an\ninterruption, the same command resumes it.",
		Example: `  niyet train data/nlu.yml -o bot.niyet
  niyet train tickets.xlsx --text-column Subject --intent-column Queue -o tickets.niyet
  niyet train data/nlu.yml --recipe accurate -o bot.niyet
  niyet train offices/niyet.yaml -o offices.niyet
  niyet train data/ --set fallback=off -o bot.niyet`,
		Args: needs("DATA"),
		RunE: action(t.run),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&t.output, "output", "o", "", "the model `file` to write")
	flags.StringVar(&t.opts.Recipe, "recipe", recipe.Default, "a built-in recipe's `name`, or a recipe file")
	setFlag(cmd, &t.opts.Set)
	flags.StringVar(&t.opts.Encoder, "encoder", "", "a pretrained encoder's hub `name` or folder, or none (default: the recipe's)")
	flags.StringVar(&t.opts.Device, "device", "cpu", "the `device` that trains a network: cpu or cuda")
	flags.StringVar(&t.opts.Language, "language", "", "a language `code` such as tr (default: inferred)")
	flags.StringArrayVar(&t.valid, "valid", nil, "`data` to calibrate on (default: held-out examples)")
	seedFlag(cmd, &t.opts.Seed)
	threadsFlag(cmd, &t.opts.Threads)
	dataFlags(cmd, &t.data)
	cmd.RegisterFlagCompletionFunc("recipe", completeRecipe)
	return cmd
}

func (t *trainer) run(paths []string) error {
	started := time.Now()
	if t.output == "" {
		return misusef("missing -o MODEL; name the file to write, such as -o model.niyet")
	}
	r, err := recipe.Choose(t.opts.Recipe, t.opts.Set, t.opts.Encoder, t.opts.Device)
	if err != nil {
		return err
	}
	data, err := t.read(paths, t.data)
	if err != nil {
		return err
	}
	inputs := slices.Concat(paths, sources(data), []string{t.opts.Recipe})
	if len(t.valid) > 0 {
		t.data.Splits, t.data.DefaultSplit = nil, "valid"
		var files []string
		if t.opts.Valid, files, err = t.readExamples(t.valid, t.data, t.opts.Seed); err != nil {
			return err
		}
		inputs = append(inputs, files...)
	}
	if err := checkOutput(t.output, inputs...); err != nil {
		return err
	}
	if err := checkReplaceable(t.output); err != nil {
		return err
	}

	ctx, stop := interruptible()
	defer stop()
	t.opts.Progress, t.opts.Warn = t.progress.Update, t.warn
	if r.HasNetwork() {
		t.warnIfSlow()
		t.opts.StateFile = t.output + stateSuffix
	}
	model, err := niyet.Train(ctx, data, t.opts)
	if _, absent := os.Stat(t.opts.StateFile); absent == nil && errors.Is(err, context.Canceled) {
		return resumable{t.opts.StateFile}
	} else if err != nil {
		return err
	}
	defer model.Close()
	// A network's progress is gone by now, so its model is saved even so.
	if err := ctx.Err(); err != nil && !r.HasNetwork() {
		return err
	}
	if err := model.Save(t.output); err != nil {
		return err
	}
	file, err := os.Stat(t.output)
	if err != nil {
		return err
	}
	result := trained{t.output, file.Size(), time.Since(started).Seconds(), model.Info()}
	return t.result(result, func() { t.print(result, r.Learner == "both" && r.Neural.Cascade) })
}

type trained struct {
	Model   string  `json:"model"`
	Bytes   int64   `json:"bytes"`
	Seconds float64 `json:"seconds"`
	niyet.Info
}

func (t *trainer) print(model trained, cascade bool) {
	var rows terminal.Table
	rows.Add("Recipe", model.Recipe)
	if model.Encoder != "" {
		rows.Add("Encoder", model.Encoder)
	}
	if cascade {
		rows.Add("Cascade", terminal.Percent(model.EncoderShare)+" of held-out texts reach the encoder")
	}
	rows.Add("Language", model.Language)
	rows.Add("Examples", fmt.Sprint(model.Examples))
	rows.Add("Intents", counted(model.Intents))
	rows.Add("Entity types", counted(model.Entities))
	if model.Questions > 0 {
		rows.Add("Queries", fmt.Sprint(model.Questions))
	}
	if model.Fallback {
		rows.Add("Fallback", "on: an unknown text gets nlu_fallback")
	} else if len(model.Intents) > 0 {
		rows.Add("Fallback", "off: every text gets an intent")
	}
	if model.HeldOut > 0 {
		accuracy := terminal.Percent(model.HeldOutAccuracy) + " of " + terminal.Count(model.HeldOut, "example")
		if model.Questions > 0 {
			accuracy += ", with their whole template left out"
		}
		rows.Add("Held-out accuracy", accuracy)
	}
	rows.Add("Time", fmt.Sprintf("%.2f s", model.Seconds))
	rows.Add("Model", model.Model+" ("+terminal.Size(model.Bytes)+")")
	rows.Print(t.out)
}

func counted(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return fmt.Sprintf("%d: %s", len(names), terminal.List(names, 3))
}
