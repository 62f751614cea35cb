package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/terminal"
	"github.com/niyet-nlu/niyet/internal/vectors"
	"github.com/niyet-nlu/niyet/internal/vectors/lexicon"
)

const vectorsHelp = "VECTORS is a GloVe, word2vec (text or binary) or fastText .vec file, perhaps gzipped."

// vectorTool holds the flags of every subcommand of "niyet vectors".
type vectorTool struct {
	*console
	output, encoding string
	limit, count     int
	lexicons         lexicon.Sources
	enrichment       vectors.EnrichOptions
}

func vectorsCommand(ui *console) *cobra.Command {
	v := &vectorTool{console: ui, count: 10}
	cmd := &cobra.Command{
		Use:   "vectors",
		Short: "Train, enrich, explore and score word vectors",
		Long:  "Train, enrich, explore and score word vectors. Recipes take them with\n--set neural.vectors=FILE.",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return errors.New("missing train, enrich, neighbours or eval") },
	}
	cmd.AddCommand(v.trainCommand(), v.enrichCommand(), v.neighboursCommand(), v.evalCommand())
	return cmd
}

// maxWords bounds the flags that count words.
const maxWords = 1_000_000_000

func (v *vectorTool) outputFlag(cmd *cobra.Command) {
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVarP(&v.output, "output", "o", "", "the `file` to write: .txt (GloVe), .vec or .bin (word2vec)")
}

func (v *vectorTool) limitFlag(cmd *cobra.Command) {
	rangeFlag(cmd, &v.limit, "limit", "read only this `number` of vectors, from the file's start", 1, maxWords)
}

func (v *vectorTool) readFlags(cmd *cobra.Command) {
	v.limitFlag(cmd)
	encodingFlag(cmd.Flags(), &v.encoding)
}

func (v *vectorTool) lexiconFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&v.lexicons.WordNet, "wordnet", "", "WordNet's `folder` or .tar.gz")
	flags.StringArrayVar(&v.lexicons.Synonyms, "synonyms", nil, "a `file` with a pair or a group of synonyms on each line")
	flags.StringArrayVar(&v.lexicons.Antonyms, "antonyms", nil, "a `file` with a word and its antonyms on each line")
	flags.StringArrayVar(&v.lexicons.Related, "related", nil, "a `file` with a word and its related words on each line")
	flags.StringArrayVar(&v.lexicons.Hypernyms, "hypernyms", nil, "a `file` with a word and its hypernyms on each line")
}

func (v *vectorTool) readVectors(ctx context.Context, path string) (*vectors.Table, error) {
	return vectors.Read(ctx, path, vectors.ReadOptions{Encoding: v.encoding, Warn: v.warn, Limit: v.limit, Progress: v.progress.Update})
}

func (v *vectorTool) readLexicons(table *vectors.Table) (vectors.Pairs, error) {
	v.lexicons.Encoding, v.lexicons.Warn = v.encoding, v.warn
	return v.lexicons.Read(table)
}

func (v *vectorTool) checkOutput(inputs ...string) error {
	if v.output == "" {
		return misusef("missing the file to write, such as -o vectors.vec")
	}
	if err := vectors.CheckName(v.output); err != nil {
		return misuse{err}
	}
	return checkOutput(v.output, inputs...)
}

// writtenVectors describes an output.
type writtenVectors struct {
	Output string `json:"output"`
	Words  int    `json:"words"`
	Width  int    `json:"width"`
}

func (v *vectorTool) write(ctx context.Context, table *vectors.Table) (writtenVectors, error) {
	return writtenVectors{v.output, len(table.Words), table.Width}, table.Write(ctx, v.output)
}

func (w writtenVectors) String() string {
	return fmt.Sprintf("Wrote %s of %s to %s.", terminal.Count(w.Words, "vector"), terminal.Count(w.Width, "number"), w.Output)
}
