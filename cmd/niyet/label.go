package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/llm"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

type labeller struct {
	*console
	dataOutput
	names    []string
	from     string
	endpoint llm.Settings
	data     corpus.Options
}

func labelCommand(ui *console) *cobra.Command {
	l := &labeller{console: ui, data: corpus.Options{Unlabelled: true}}
	cmd := &cobra.Command{
		Use:   "label DATA... -o FILE",
		Short: "Have a language model propose intents for unlabelled texts",
		Long:  "Have a language model propose an intent, from your list, for each text that has none.\nThe proposals are marked as model-labelled; read them before you train on them.",
		Example: `  niyet label inbox.txt --intents refund,delivery -o proposed.csv --endpoint http://127.0.0.1:8080/v1 --model qwen3
  niyet label inbox.csv --intents-from train.yml -o proposed.xlsx --endpoint http://127.0.0.1:8080/v1 --model qwen3`,
		Args: needs("DATA"),
		RunE: action(l.run),
	}
	l.addFlags(cmd, "the `file` to write")
	cmd.Flags().StringSliceVar(&l.names, "intents", nil, "the `list` of intents to choose from")
	cmd.Flags().StringVar(&l.from, "intents-from", "", "take the intents from this `file`: labelled data, a project or a niyet model")
	endpointFlags(cmd, &l.endpoint)
	dataFlags(cmd, &l.data)
	return cmd
}

func (l *labeller) run(paths []string) error {
	if err := l.checkNamed(); err != nil {
		return err
	}
	client, err := l.languageModel(l.endpoint)
	if err != nil {
		return err
	}
	data, inputs, err := l.readExamples(paths, l.data, 0)
	if err != nil {
		return err
	}
	intents, files, err := l.intents(data)
	if err != nil {
		return err
	}
	if len(intents) == 0 {
		return misusef("there are no intents to choose from; list them with --intents, or name data or a model that has some with --intents-from")
	}
	if err := checkOutput(l.output, append(inputs, files...)...); err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	report, err := client.Label(ctx, data.Examples, intents)
	if l.noteUsage(report.Texts, err); err != nil {
		return err
	}
	if err := l.write(l.console, data); err != nil {
		return err
	}
	result := struct {
		Output string `json:"output"`
		*llm.Labelling
	}{l.output, report}
	return l.result(result, func() { l.print(report, len(data.Examples)) })
}

// intents gathers those that the flags give or, with neither flag, those that data has already. It also lists the files that it read.
func (l *labeller) intents(data *niyet.Dataset) (intents []llm.Intent, files []string, err error) {
	names := l.names
	switch {
	case l.from == "" && names == nil:
		intents = llm.IntentsOf(data.Examples)
	case bundle.IsFile(l.from):
		model, err := l.loadModel(l.from)
		if err != nil {
			return nil, nil, err
		}
		defer model.Close()
		names, files = slices.Concat(names, model.Info().Intents), []string{l.from}
	case l.from != "":
		if data, files, err = l.readExamples([]string{l.from}, corpus.Options{Encoding: l.data.Encoding, DefaultSplit: "train"}, 0); err != nil {
			return nil, nil, err
		}
		intents = llm.IntentsOf(data.Examples)
	}
	for _, name := range names {
		if name = strings.TrimSpace(name); name != "" {
			intents = append(intents, llm.Intent{Name: name})
		}
	}
	return intents, files, nil
}

func (l *labeller) print(report *llm.Labelling, total int) {
	var rows terminal.Table
	rows.Add("Model-labelled", fmt.Sprintf("%d, of which %d as %s", report.Labelled, report.OffTopic, niyet.FallbackIntent))
	if report.Kept > 0 {
		rows.Add("Labelled already", fmt.Sprint(report.Kept))
	}
	rows.Add("Left unlabelled", fmt.Sprint(report.Unlabelled))
	if len(report.Outside) > 0 {
		count, answers := 0, slices.Sorted(maps.Keys(report.Outside))
		for i, answer := range answers {
			count, answers[i] = count+report.Outside[answer], terminal.Shorten(answer, 30)
		}
		rows.Add("Answers outside the list", fmt.Sprintf("%d: %s", count, terminal.List(answers, 5)))
	}
	rows.Add("Texts for the model", describeUsage(report.Texts))
	rows.Add("Written", terminal.Count(total, "example")+" to "+l.output)
	rows.Print(l.out)
}
