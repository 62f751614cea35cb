package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// dataFlags adds the flags of every command that reads data.
func dataFlags(cmd *cobra.Command, opts *corpus.Options) {
	flags := cmd.Flags()
	flags.Func("encoding", "the data's `charset` if not UTF-8, such as gb18030", func(name string) error {
		opts.Encoding = name
		return textfile.CheckEncoding(name)
	})
	choiceFlag(cmd, &opts.Format, "format", "the data's `format` (default: by name and content)", corpus.Formats())
	flags.StringVar(&opts.TextColumn, "text-column", "", "the `name` of the text's column or key")
	flags.StringVar(&opts.IntentColumn, "intent-column", "", "the `name` of the intent's column or key")
	flags.StringVar(&opts.EntitiesColumn, "entities-column", "", "the `name` of the entities' column or key")
	flags.StringVar(&opts.Sheet, "sheet", "", "the `name` of the workbook's sheet to read")
	flags.StringSliceVar(&opts.Splits, "split", nil, "the `names` of the splits to read, such as train,dev")
}

// choiceFlag adds a flag that takes one of a few words, which the shell can complete.
func choiceFlag(cmd *cobra.Command, value *string, name, usage string, choices []string) {
	cmd.Flags().Func(name, usage, func(choice string) error {
		if *value = strings.ToLower(choice); !slices.Contains(choices, *value) {
			return fmt.Errorf("use one of %s", strings.Join(choices, ", "))
		}
		return nil
	})
	cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// maxThreads bounds the work in flight, and so the memory that a slip of the finger can take.
const maxThreads = 1024

func threadsFlag(cmd *cobra.Command, threads *int) {
	cmd.Flags().Func("threads", "the `number` of threads (default: one a core)", func(number string) (err error) {
		if *threads, err = strconv.Atoi(number); err != nil || *threads < 0 || *threads > maxThreads {
			return fmt.Errorf("use a whole number up to %d", maxThreads)
		}
		return nil
	})
}

// needs checks that the named arguments were given. More may follow.
func needs(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < len(names) {
			return errors.New("missing " + strings.Join(names[len(args):], " and ") + "; usage: " + cmd.UseLine())
		}
		return nil
	}
}

// completeModel completes the first argument as a model file, and the others as rest says.
func completeModel(rest cobra.ShellCompDirective) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return []string{"niyet"}, cobra.ShellCompDirectiveFilterFileExt
		}
		return nil, rest
	}
}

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

func seedFlag(cmd *cobra.Command, seed *uint64) {
	cmd.Flags().Uint64Var(seed, "seed", 0, "the `number` that seeds every random choice")
}
