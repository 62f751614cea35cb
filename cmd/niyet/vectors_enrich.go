package main

import (
	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/terminal"
	"github.com/niyet-nlu/niyet/internal/vectors"
)

func (v *vectorTool) enrichCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "enrich VECTORS -o FILE",
		Short: "Draw synonyms together and antonyms apart",
		Long:  "Draw synonyms together and antonyms apart, keep related words and hypernyms from\npointing away from each other, and keep each word's neighbours near it.\n" + vectorsHelp,
		Example: `  niyet vectors enrich glove.6B.100d.txt --wordnet WordNet-3.0.tar.gz -o enriched.txt
  niyet vectors enrich tickets.vec --synonyms same.txt --antonyms opposite.txt -o enriched.vec`,
		Args: cobra.MatchAll(needs("VECTORS"), cobra.MaximumNArgs(1)),
		RunE: action(v.enrich),
	}
	v.outputFlag(cmd)
	v.lexiconFlags(cmd)
	rangeFlag(cmd, &v.enrichment.Epochs, "epochs", "the `number` of steps (default 20)", 1, vectors.MaxEpochs)
	cmd.Flags().Float32Var(&v.enrichment.Rate, "rate", vectors.EnrichRate, "the `size` of a step")
	threadsFlag(cmd, &v.enrichment.Threads)
	v.readFlags(cmd)
	return cmd
}

func (v *vectorTool) enrich(args []string) error {
	if len(v.lexicons.Files()) == 0 {
		return misusef("missing a lexicon; name --wordnet, --synonyms, --antonyms, --related or --hypernyms")
	}
	if rate := v.enrichment.Rate; !(rate >= 1e-4 && rate <= 1) {
		return misusef("--rate must be from 0.0001 to 1")
	}
	if err := v.checkOutput(append(v.lexicons.Files(), args[0])...); err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	table, err := v.readVectors(ctx, args[0])
	if err != nil {
		return err
	}
	pairs, err := v.readLexicons(table)
	if err != nil {
		return err
	}
	v.enrichment.Progress = v.progress.Update
	report, err := table.Enrich(ctx, pairs, v.enrichment)
	if err != nil {
		return err
	}
	written, err := v.write(ctx, table)
	if err != nil {
		return err
	}
	result := struct {
		writtenVectors
		vectors.Enrichment
	}{written, report}
	return v.result(result, func() {
		v.printf("Moved %s by %s, %s, %s and %s.", terminal.Count(report.Moved, "word"), terminal.Count(report.Synonyms, "synonym pair"),
			terminal.Count(report.Antonyms, "antonym pair"), terminal.Count(report.Related, "related pair"), terminal.Count(report.Hypernyms, "hypernym pair"))
		v.printf("%s", written)
	})
}
