package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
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

	// prepare sets these.
	started time.Time
	recipe  *recipe.Recipe
	inputs  []string
}

func newTrainer(ui *console) *trainer {
	return &trainer{console: ui, data: corpus.Options{DefaultSplit: "train"}}
}

func trainCommand(ui *console) *cobra.Command {
	t := newTrainer(ui)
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
	t.addFlags(cmd, "`data` to calibrate on (default: held-out examples)")
	return cmd
}

func (t *trainer) addFlags(cmd *cobra.Command, validUsage string) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&t.output, "output", "o", "", "the model `file` to write")
	flags.StringVar(&t.opts.Recipe, "recipe", recipe.Default, "a built-in recipe's `name`, or a recipe file")
	setFlag(cmd, &t.opts.Set)
	factsFlag(cmd, &t.opts.Set)
	flags.StringVar(&t.opts.Encoder, "encoder", "", "a pretrained encoder's hub `name` or folder, or none (default: the recipe's)")
	flags.StringVar(&t.opts.Device, "device", "cpu", "the `device` that trains a network: cpu or cuda")
	flags.StringVar(&t.opts.Language, "language", "", "a language `code` such as tr (default: inferred)")
	flags.StringArrayVar(&t.valid, "valid", nil, validUsage)
	seedFlag(cmd, &t.opts.Seed)
	threadsFlag(cmd, &t.opts.Threads)
	dataFlags(cmd, &t.data)
	cmd.RegisterFlagCompletionFunc("recipe", completeRecipe)
}

func (t *trainer) run(paths []string) error {
	data, err := t.prepare(paths)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	release, err := t.takeTurn(ctx, t.output)
	if err != nil {
		return err
	}
	defer release()
	model, err := t.fit(ctx, data)
	if err != nil {
		return err
	}
	return t.result(model, func() { t.print(model) })
}

// prepare checks the recipe and the output, and reads the data.
func (t *trainer) prepare(paths []string) (data *niyet.Dataset, err error) {
	t.started = time.Now()
	boundGarbage()
	if t.output == "" {
		return nil, misusef("missing -o MODEL; name the file to write, such as -o model.niyet")
	}
	if t.recipe, err = recipe.Choose(t.opts.Recipe, t.opts.Set, t.opts.Encoder, t.opts.Device); err != nil {
		return nil, err
	}
	if data, err = t.read(paths, t.data); err != nil {
		return nil, err
	}
	t.inputs = slices.Concat(paths, sources(data), []string{t.opts.Recipe, t.recipe.Neural.Vectors, t.recipe.Facts.Store, t.recipe.Facts.Mentions})
	if len(t.valid) > 0 {
		t.data.Splits, t.data.DefaultSplit = nil, "valid"
		var files []string
		if t.opts.Valid, files, err = t.readExamples(t.valid, t.data, t.opts.Seed); err != nil {
			return nil, err
		}
		t.inputs = append(t.inputs, files...)
	}
	if err := checkOutput(t.output, t.inputs...); err != nil {
		return nil, err
	}
	if err := checkReplaceable(t.output); err != nil {
		return nil, err
	}
	if t.recipe.HasNetwork() {
		t.warnIfSlow()
	}
	t.opts.Progress, t.opts.Warn = t.progress.Update, t.warn
	return data, nil
}

// fit trains the model and saves it.
func (t *trainer) fit(ctx context.Context, data *niyet.Dataset) (*trained, error) {
	if t.recipe.HasNetwork() {
		t.opts.StateFile = t.output + stateSuffix
	}
	model, err := niyet.Train(ctx, data, t.opts)
	if err != nil {
		return nil, orResumable(err, t.opts.StateFile)
	}
	defer model.Close()
	// A network took long to train, so its model is saved even so.
	if err := ctx.Err(); err != nil && !t.recipe.HasNetwork() {
		return nil, err
	}
	if err := model.Save(t.output); err != nil {
		return nil, err
	}
	file, err := os.Stat(t.output)
	if err != nil {
		return nil, err
	}
	return &trained{t.output, file.Size(), time.Since(t.started).Seconds(), model.Info()}, nil
}

// orResumable tells of the file that an interruption left, if it left one.
func orResumable(err error, file string) error {
	if _, absent := os.Stat(file); absent == nil && errors.Is(err, context.Canceled) {
		return resumable{file}
	}
	return err
}

type trained struct {
	Model   string  `json:"model"`
	Bytes   int64   `json:"bytes"`
	Seconds float64 `json:"seconds"`
	niyet.Info
}

func (t *trainer) print(model *trained) {
	var rows terminal.Table
	rows.Add("Recipe", model.Recipe)
	if model.Encoder != "" {
		rows.Add("Encoder", model.Encoder)
	}
	if t.recipe.Learner == "both" && t.recipe.Neural.Cascade {
		rows.Add("Cascade", terminal.Percent(model.EncoderShare)+" of held-out texts reach the encoder")
	}
	rows.Add("Language", model.Language)
	if model.Topics == nil {
		rows.Add("Examples", fmt.Sprint(model.Examples))
		rows.Add("Intents", counted(model.Intents))
	} else {
		rows.Add("Sentences", fmt.Sprint(model.Examples))
		addTopics(&rows, model.Topics)
	}
	rows.Add("Entity types", counted(model.Entities))
	if model.KnownEntities > 0 {
		rows.Add("Entities with facts", fmt.Sprint(model.KnownEntities))
	}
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
		if model.Questions > 0 && len(t.valid) == 0 {
			accuracy += ", with their whole template left out"
		}
		rows.Add("Held-out accuracy", accuracy)
	}
	rows.Add("Time", fmt.Sprintf("%.2f s", model.Seconds))
	rows.Add("Model", model.Model+" ("+terminal.Size(model.Bytes)+")")
	rows.Print(t.out)
}

func addTopics(rows *terminal.Table, topics map[string]string) {
	types := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(topics)) {
		types[topics[name]] = append(types[topics[name]], name)
	}
	for _, topic := range slices.Sorted(maps.Keys(types)) {
		rows.Add("Topic "+topic, strings.Join(types[topic], ", "))
	}
}

func counted(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return fmt.Sprintf("%d: %s", len(names), terminal.List(names, 3))
}
