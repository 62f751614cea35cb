package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/augment"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

// noiseOptions holds the flags of eval --noise.
type noiseOptions struct {
	on, spareNames bool
	kinds          string
	experiment.NoiseOptions
}

// noiseFlags adds --noise and the flags that shape it. It takes cmd's PreRunE, to check them.
func noiseFlags(cmd *cobra.Command, n *noiseOptions) {
	flags := cmd.Flags()
	flags.BoolVar(&n.on, "noise", false, "score under synonyms, homophones or slips, deletions and swaps")
	flags.StringVar(&n.kinds, "kinds", "", "with --noise: a `list` of "+strings.Join(experiment.NoiseKinds, ", "))
	flags.Float64SliceVar(&n.Rates, "rates", nil, "with --noise: a `list` of rates (default 0.05,0.1,0.2,0.3)")
	flags.BoolVar(&n.spareNames, "spare-names", false, "with --noise: leave entities as they are")
	lexiconFlags(cmd, &n.Settings)
	seedFlag(cmd, &n.Seed)
	cmd.PreRunE = func(*cobra.Command, []string) (err error) {
		for _, name := range []string{"kinds", "rates", "spare-names", "synonyms", "homophones"} {
			if flags.Changed(name) && !n.on {
				return misusef("--%s needs --noise", name)
			}
		}
		if n.on && flags.Changed("mistakes") {
			return misusef("--noise writes no mistakes; leave out one of the two flags")
		}
		if n.Rates == nil {
			n.Rates = experiment.NoiseRates
		}
		for _, rate := range n.Rates {
			if err := augment.CheckRate(rate); err != nil {
				return err
			}
		}
		n.Kinds, err = augment.ParseKinds(n.kinds, experiment.NoiseKinds)
		return err
	}
}

// runNoise takes the place of Evaluate and its report if n.on.
func (e *evaluator) runNoise(ctx context.Context, model *niyet.Model, examples []niyet.Example, n *noiseOptions) error {
	n.Settings.Names, n.Settings.Encoding, n.Warn = !n.spareNames, e.data.Encoding, e.warn
	report, err := experiment.Noise(ctx, model, examples, n.NoiseOptions, e.opts)
	if err != nil {
		return err
	}
	return e.result(report, func() { e.printNoise(report) })
}

func (e *evaluator) printNoise(report *experiment.NoiseReport) {
	headings := map[string]string{"accuracy": "Accuracy", "accuracy_with_fallback": "With fallback", "entity_f1": "Span F1", "answer_accuracy": "Answers"}
	rows := terminal.Table{Align: "lrr" + strings.Repeat("rr", len(headings))}
	add := func(cell func(measure string) (score, change string), cells ...string) {
		for _, measure := range experiment.Measures {
			if _, scored := report.Clean[measure]; scored {
				score, change := cell(measure)
				cells = append(cells, score, change)
			}
		}
		rows.Add(cells...)
	}
	add(func(m string) (string, string) { return headings[m], "" }, "Noise", "Rate", "Texts hit")
	add(func(m string) (string, string) { return terminal.Percent(report.Clean[m]), "" }, "none", "", "")
	for _, row := range report.Rows {
		add(func(m string) (string, string) {
			return terminal.Percent(row.Scores[m]), fmt.Sprintf("%+.1f", 100*row.Change[m])
		}, row.Kind, fmt.Sprint(row.Rate), fmt.Sprint(row.Changed))
	}
	rows.Print(e.out)
	e.printf("")
	e.printf("%s. Beside each score is its change in points.", terminal.Count(report.Examples, "example"))
}
