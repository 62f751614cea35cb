package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/terminal"
	"github.com/niyet-nlu/niyet/internal/vectors"
)

type vectorTrainer struct {
	*vectorTool
	known string
	data  corpus.Options
	opts  vectors.TrainOptions
}

func (v *vectorTool) trainCommand() *cobra.Command {
	t := &vectorTrainer{vectorTool: v}
	cmd := &cobra.Command{
		Use:   "train DATA... -o FILE",
		Short: "Train word vectors on texts",
		Long:  "Train word vectors on plain text, or on the texts of any data. The defaults suit the\namount of text.",
		Example: `  niyet vectors train tickets.txt -o tickets.vec
  niyet vectors train data/ --known glove.6B.100d.txt -o complete.vec`,
		Args: needs("DATA"),
		RunE: action(t.run),
	}
	v.outputFlag(cmd)
	choiceFlag(cmd, &t.opts.Method, "method", "the `method`: word2vec (skip-gram, the default), cbow or glove", vectors.Methods())
	rangeFlag(cmd, &t.opts.Width, "width", "the `number` of dimensions (default 100)", 1, vectors.MaxWidth)
	rangeFlag(cmd, &t.opts.Window, "window", "the `number` of words on each side (default 5; glove 10)", 1, vectors.MaxWindow)
	rangeFlag(cmd, &t.opts.Epochs, "epochs", "the `number` of passes (default: more for less text)", 1, vectors.MaxEpochs)
	rangeFlag(cmd, &t.opts.MinCount, "min-count", "the least `number` of times a word must occur (default 1 to 5)", 1, maxWords)
	cmd.Flags().StringVar(&t.known, "known", "", "a `file` of vectors to keep, and to add the missing words to")
	v.limitFlag(cmd)
	seedFlag(cmd, &t.opts.Seed)
	threadsFlag(cmd, &t.opts.Threads)
	dataFlags(cmd, &t.data)
	cmd.MarkFlagsMutuallyExclusive("known", "width")
	return cmd
}

func (t *vectorTrainer) run(paths []string) (err error) {
	if t.limit > 0 && t.known == "" {
		return misusef("--limit counts the vectors of --known; to train fewer words, raise --min-count")
	}
	if err := t.checkOutput(slices.Concat(paths, []string{t.known})...); err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	kept := 0
	if t.known != "" {
		if t.opts.Known, err = t.readVectors(ctx, t.known); err != nil {
			return err
		}
		kept = len(t.opts.Known.Words)
	}
	t.opts.Progress = t.progress.Update
	var words vectors.Corpus
	files, err := t.eachText(ctx, paths, t.data, t.opts.Seed, func(text string) {
		words.AddText(text)
		t.progress.Update("reading words", words.Tokens(), 0)
	})
	if err != nil {
		return err
	}
	if err := checkNotInput(t.output, files); err != nil {
		return err
	}
	table, err := vectors.Train(ctx, &words, t.opts)
	if err != nil {
		return err
	}
	written, err := t.write(ctx, table)
	if err != nil {
		return err
	}
	result := struct {
		writtenVectors
		Tokens  int `json:"tokens"`
		Trained int `json:"trained"`
	}{written, words.Tokens(), written.Words - kept}
	return t.result(result, func() {
		t.printf("Trained %s on %s.", terminal.Count(result.Trained, "word"), terminal.Count(result.Tokens, "token"))
		t.printf("%s", written)
	})
}
