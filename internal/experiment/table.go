package experiment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/metric"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

// Scored lists the scores that some recipe has.
func (c *Comparison) Scored() []ScoreName {
	return slices.DeleteFunc(slices.Clone(ScoreNames), func(name ScoreName) bool {
		return !slices.ContainsFunc(c.Results, func(r *Result) bool { return r.Scores[name.Key].Values != nil })
	})
}

// Table lays out the recipes that did not fail, under a header. Scores are in percent.
func (c *Comparison) Table() [][]string {
	scored := c.Scored()
	tests := slices.ContainsFunc(c.Results, func(r *Result) bool { return r.Against != nil })
	rows := [][]string{{"Recipe"}}
	for _, result := range c.Results {
		if result.Err != nil {
			continue
		}
		row := []string{result.Name}
		add := func(title, cell string) {
			if row = append(row, cell); len(rows) == 1 {
				rows[0] = append(rows[0], title)
			}
		}
		for _, name := range scored {
			add(name.Title, spreadCell(result.Scores[name.Key]))
		}
		if d := result.Against; d != nil {
			add("Change", fmt.Sprintf("%+.1f", 100*d.Difference))
			add("p", chance(d.P))
		} else if tests {
			add("Change", "")
			add("p", "")
		}
		if cost := result.Cost; cost != nil {
			add("Training", duration(cost.TrainSeconds))
			add("Latency", duration(cost.TextSeconds))
			add("Size", terminal.Size(cost.Bytes))
		}
		rows = append(rows, row)
	}
	return rows
}

func spreadCell(s metric.Spread) string {
	switch len(s.Values) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("%.1f", 100*s.Mean)
	}
	return fmt.Sprintf("%.1f ± %.1f", 100*s.Mean, 100*s.Deviation)
}

func chance(p float64) string {
	if p < 0.001 {
		return "<0.001"
	}
	return fmt.Sprintf("%.3f", p)
}

func duration(seconds float64) string {
	switch {
	case seconds < 1e-3:
		return fmt.Sprintf("%.1f µs", seconds*1e6)
	case seconds < 1:
		return fmt.Sprintf("%.1f ms", seconds*1e3)
	}
	return fmt.Sprintf("%.1f s", seconds)
}

// Notes says how to read the Table.
func (c *Comparison) Notes() []string {
	notes := []string{"Scores are in percent, on " + c.Method + "."}
	if c.Folds > 1 {
		notes = []string{"Scores are in percent: the mean ± the standard deviation over " + c.Method + "."}
	}
	if i := slices.IndexFunc(c.Results, func(r *Result) bool { return r.Against != nil }); i >= 0 {
		d := c.Results[i].Against
		test := fmt.Sprintf("a paired t-test over %d %s", d.Pairs, d.Over)
		if c.reseeded {
			test = "paired t-tests over the examples and over the seeds, whichever gives more"
		}
		baseline := d.Baseline
		if c.isOfFacts() {
			baseline = "the same recipe without facts"
		}
		notes = append(notes, fmt.Sprintf("Change is in points of %s against %s. p is from %s.",
			strings.NewReplacer("entity_f1", "span F1", "_", " ").Replace(d.Score), baseline, test))
		if d.Corrected {
			notes = append(notes, "Folds share training data, so p is corrected for that overlap. Above 0.05, a change may well be chance.")
		}
	}
	if slices.ContainsFunc(c.Results, func(r *Result) bool { return r.Cost != nil }) {
		notes = append(notes, "Training, latency and size are those of each recipe's first model, timed alone.")
		if c.sharedVectors {
			notes = append(notes, "A frozen encoder reads each text once, so a later recipe's training leaves that out. Latency never does.")
		}
	}
	return notes
}

// Notes lists what a reader of the scores should know.
func (r *Report) Notes() (notes []string) {
	notef := func(applies bool, format string, args ...any) {
		if applies {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	notef(r.InTraining > 0, "The training data also holds %d of these %d texts, which flatters the scores.", r.InTraining, r.Examples)
	notef(r.WithoutIntent > 0, "The intent scores leave out %s with no intent.", terminal.Count(r.WithoutIntent, "example"))
	notef(r.WithoutAnswers > 0, "The answer scores leave out %s with no answers; write [] where there should be none.", terminal.Count(r.WithoutAnswers, "example"))
	notef(r.WithoutKeywords > 0, "The keyword scores leave out %s with no list of keywords, or with one that is not in the text; write [] where there are none.", terminal.Count(r.WithoutKeywords, "example"))
	notef(r.PlainKeywords > 0, `The keywords of %s are plain text, and are not scored; to mark keywords, write a list such as ["refund", "late"].`, terminal.Count(r.PlainKeywords, "example"))
	notef(len(r.UnknownIntents) > 0, "Intents that the model does not know: %s.", terminal.List(r.UnknownIntents, 10))
	notef(len(r.UnknownIntents) == 1 && r.Intents != nil && r.outOfScope == "", "If that label marks off-topic texts, name it with --out-of-scope.")
	notef(len(r.UnknownEntities) > 0, "Entity types that the model does not know: %s.", terminal.List(r.UnknownEntities, 10))
	return notes
}
