package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// dataFlags adds the flags of every command that reads data.
func dataFlags(cmd *cobra.Command, opts *corpus.Options) {
	flags := cmd.Flags()
	encodingFlag(flags, &opts.Encoding)
	choiceFlag(cmd, &opts.Format, "format", "the data's `format` (default: by name and content)", corpus.Formats())
	flags.StringVar(&opts.TextColumn, "text-column", "", "the `name` of the text's column or key")
	flags.StringVar(&opts.IntentColumn, "intent-column", "", "the `name` of the intent's column or key")
	flags.StringVar(&opts.EntitiesColumn, "entities-column", "", "the `name` of the entities' column or key")
	flags.StringVar(&opts.Sheet, "sheet", "", "the `name` of the workbook's sheet to read")
	flags.StringSliceVar(&opts.Splits, "split", nil, "the `names` of the splits to read, such as train,dev")
}

func encodingFlag(flags *pflag.FlagSet, encoding *string) {
	flags.Func("encoding", "the files' `charset` if not UTF-8, such as gb18030", func(name string) error {
		*encoding = name
		return textfile.CheckEncoding(name)
	})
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
	rangeFlag(cmd, threads, "threads", "the `number` of threads (default: one a core)", 0, maxThreads)
}

// rangeFlag adds a flag for a whole number from least to most.
func rangeFlag(cmd *cobra.Command, value *int, name, usage string, least, most int) {
	cmd.Flags().Func(name, usage, func(number string) (err error) {
		if *value, err = strconv.Atoi(number); err != nil || *value < least || *value > most {
			return fmt.Errorf("use a whole number from %d to %d", least, most)
		}
		return nil
	})
}

// valuesOf says what the flags of each of pflag's types take.
var valuesOf = map[string]string{
	"int": "a whole number", "uint32": "a whole number from 0 up", "uint64": "a whole number from 0 up",
	"float64": "a number, such as 0.1", "float64Slice": "numbers with commas between, such as 0.1,0.2",
	"duration": "a time with its unit, such as 90s or 10m", "bool": "true or false",
}

// explainValue puts a remedy in place of the words of Go's parsers.
func explainValue(_ *cobra.Command, err error) error {
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	if !ok || valuesOf[invalid.GetFlag().Value.Type()] == "" {
		return err
	}
	remedy := "use " + valuesOf[invalid.GetFlag().Value.Type()]
	if errors.Is(err, strconv.ErrRange) {
		remedy = "the number is too large"
	}
	return errors.New(strings.TrimSuffix(err.Error(), invalid.Unwrap().Error()) + remedy)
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

func seedFlag(cmd *cobra.Command, seed *uint64) {
	cmd.Flags().Uint64Var(seed, "seed", 0, "the `number` that seeds every random choice")
}
