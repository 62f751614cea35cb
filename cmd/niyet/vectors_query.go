package main

import (
	"context"
	"fmt"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/terminal"
	"github.com/niyet-nlu/niyet/internal/vectors"
	"github.com/niyet-nlu/niyet/internal/vectors/lexicon"
)

func (v *vectorTool) neighboursCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "neighbours VECTORS WORD...",
		Aliases: []string{"neighbors"},
		Short:   "List the nearest words",
		Long:    "List the words nearest to each WORD, by cosine.\n" + vectorsHelp,
		Example: "  niyet vectors neighbours tickets.vec refund invoice",
		Args:    needs("VECTORS", "WORD"),
		RunE:    action(v.neighbours),
	}
	rangeFlag(cmd, &v.count, "top", "the `number` of neighbours (default 10)", 1, maxWords)
	v.readFlags(cmd)
	return cmd
}

func (v *vectorTool) neighbours(args []string) error {
	table, err := v.readVectors(context.Background(), args[0])
	if err != nil {
		return err
	}
	type list struct {
		Query string `json:"query"`
		// Word is the file's spelling, and absent if the file lacks the word.
		Word       string              `json:"word,omitempty"`
		Neighbours []vectors.Neighbour `json:"neighbours"`
	}
	var lists []list
	var missing []string
	var advice string
	index := table.Index()
	for _, query := range args[1:] {
		if row, ok := index.Find(query); ok {
			lists = append(lists, list{query, table.Words[row], table.Neighbours(row, v.count)})
		} else {
			lists, missing = append(lists, list{Query: query, Neighbours: []vectors.Neighbour{}}), append(missing, strconv.Quote(query))
			first, _ := utf8.DecodeRuneInString(query)
			if _, ok := index.Find(string(first)); ok && unicode.Is(unicode.Han, first) {
				advice = fmt.Sprintf("; vectors that niyet trains go by character, so try %c", first)
			}
		}
	}
	err = v.result(lists, func() {
		for _, l := range lists {
			if l.Word != "" {
				v.printf("%s", l.Word)
			}
			rows := terminal.Table{Indent: "  ", Align: "lr"}
			for _, n := range l.Neighbours {
				rows.Add(n.Word, fmt.Sprintf("%.3f", n.Cosine))
			}
			rows.Print(v.out)
		}
	})
	if err == nil && missing != nil {
		return fmt.Errorf("%s has no vector for %s%s", args[0], terminal.List(missing, 10), advice)
	}
	return err
}

// fewPairs is the number below which chance alone often gives a ρ of 0.2.
const fewPairs = 30

func (v *vectorTool) evalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval VECTORS RATINGS",
		Short: "Score vectors against people's similarity ratings",
		Long:  "Give Spearman's ρ between cosines and a list of rated pairs, such as SimLex-999. With\nlexicons, also give it without the pairs that they list.\n" + vectorsHelp,
		Example: `  niyet vectors eval tickets.vec SimLex-999.txt
  niyet vectors eval enriched.txt SimLex-999.txt --wordnet WordNet-3.0.tar.gz`,
		Args: cobra.MatchAll(needs("VECTORS", "RATINGS"), cobra.MaximumNArgs(2)),
		RunE: action(v.eval),
	}
	v.lexiconFlags(cmd)
	v.readFlags(cmd)
	return cmd
}

func (v *vectorTool) eval(args []string) error {
	ratings, err := lexicon.ReadRatings(args[1], v.encoding)
	if err != nil {
		return err
	}
	table, err := v.readVectors(context.Background(), args[0])
	if err != nil {
		return err
	}
	var listed vectors.Pairs
	if len(v.lexicons.Files()) > 0 {
		if listed, err = v.readLexicons(table); err != nil {
			return err
		}
	}
	result := table.Evaluate(ratings, listed)
	if result.Covered.Pairs == 0 {
		return fmt.Errorf("%s has both words of none of the pairs in %s; it lacks %s", args[0], args[1], terminal.List(result.Missing, 5))
	}
	if result.Covered.Pairs < fewPairs {
		v.warn(niyet.Problem{File: args[1], Message: "the vectors cover only " + terminal.Count(result.Covered.Pairs, "pair") + ", so the score is mostly chance"})
	}
	return v.result(result, func() {
		rows := terminal.Table{Align: "lrrr"}
		rows.Add("", "Pairs", "Share", "Spearman")
		add := func(name string, a vectors.Agreement) {
			score := "-"
			if a.Spearman != nil {
				score = fmt.Sprintf("%.3f", *a.Spearman)
			}
			rows.Add(name, strconv.Itoa(a.Pairs), terminal.Percent(float64(a.Pairs)/float64(result.Ratings)), score)
		}
		if add("Covered", result.Covered); result.Unlisted != nil {
			add("Not in the lexicons", *result.Unlisted)
		}
		if rows.Print(v.out); len(result.Missing) > 0 {
			v.printf("No vector for %s.", terminal.List(result.Missing, 5))
		}
	})
}
