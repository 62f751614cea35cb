package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/project"
	"github.com/niyet-nlu/niyet/internal/vectors"
)

// read reads data and shows the reader's warnings.
func (c *console) read(paths []string, opts corpus.Options) (*niyet.Dataset, error) {
	data, err := niyet.Read(paths, opts)
	if err == nil {
		c.warnAll(data.Warnings)
	}
	return data, err
}

// readExamples is read, with the examples that a project's templates make. It also lists the files that were read.
func (c *console) readExamples(paths []string, opts corpus.Options, seed uint64) (data *niyet.Dataset, files []string, err error) {
	if data, err = c.read(paths, opts); err != nil {
		return nil, nil, err
	}
	files = slices.Concat(paths, sources(data))
	data, err = niyet.Generate(context.Background(), data, niyet.TrainOptions{Seed: seed, Warn: c.warn})
	return data, files, err
}

// eachText streams the texts of any data, except a project's, whose examples must first be generated. It lists the files that were read.
func (c *console) eachText(ctx context.Context, paths []string, opts corpus.Options, seed uint64, visit func(text string)) (files []string, err error) {
	if !slices.ContainsFunc(paths, func(path string) bool { _, ok := project.Find(path); return ok }) {
		opts.Warn = c.warn
		return vectors.EachText(ctx, paths, opts, visit)
	}
	opts.Unlabelled, opts.Warn = true, nil
	data, files, err := c.readExamples(paths, opts, seed)
	if err != nil {
		return nil, err
	}
	for _, example := range data.Examples {
		visit(example.Text)
	}
	return files, nil
}

// dataOutput is the file of a command that writes examples and reports on standard output.
type dataOutput struct{ output, to string }

func (o *dataOutput) addFlags(cmd *cobra.Command, usage string) {
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVarP(&o.output, "output", "o", "", usage)
	choiceFlag(cmd, &o.to, "to", "the `format` to write, if the file's name does not tell", corpus.WrittenFormats())
}

func (o *dataOutput) checkNamed() error {
	if o.output == "" {
		return misusef("missing -o FILE; name the file to write, such as -o examples.jsonl")
	}
	return nil
}

func (o *dataOutput) write(ui *console, data *niyet.Dataset) error {
	lost, err := corpus.Write(o.output, data, o.to)
	ui.endWarnings()
	ui.warnAll(lost)
	return err
}
