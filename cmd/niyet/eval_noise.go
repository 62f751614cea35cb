package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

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

// wantedNoise is nil unless --noise or a report asks for the table.
func (e *evaluator) wantedNoise() *experiment.NoiseOptions {
	if n := &e.noise; n.on {
		n.Settings.Names, n.Settings.Encoding, n.Warn = !n.spareNames, e.data.Encoding, e.warn
		return &n.NoiseOptions
	} else if e.report != "" {
		return reportNoise(n.Seed)
	}
	return nil
}

func (e *evaluator) printNoise(report *experiment.NoiseReport) {
	rows := terminal.Table{Align: "lrr" + strings.Repeat("rr", len(report.Clean))}
	add := func(cell func(experiment.ScoreName) (score, change string), cells ...string) {
		for _, measure := range experiment.ScoreNames {
			if _, scored := report.Clean[measure.Key]; scored {
				score, change := cell(measure)
				cells = append(cells, score, change)
			}
		}
		rows.Add(cells...)
	}
	add(func(m experiment.ScoreName) (string, string) { return m.Title, "" }, "Noise", "Rate", "Texts hit")
	add(func(m experiment.ScoreName) (string, string) { return terminal.Percent(report.Clean[m.Key]), "" }, "none", "", "")
	for _, row := range report.Rows {
		add(func(m experiment.ScoreName) (string, string) {
			return terminal.Percent(row.Scores[m.Key]), fmt.Sprintf("%+.1f", 100*row.Change[m.Key])
		}, row.Kind, fmt.Sprint(row.Rate), fmt.Sprint(row.Changed))
	}
	rows.Print(e.out)
	e.printf("")
	e.printf("%s. Beside each score is its change in points.", terminal.Count(report.Examples, "example"))
}
