package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/report"
	"github.com/niyet-nlu/niyet/internal/terminal"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

type comparer struct {
	*console
	foldFlags
	report string
	data   corpus.Options
	given  func(flag string) bool
}

func compareCommand(ui *console) *cobra.Command {
	c := &comparer{console: ui}
	cmd := &cobra.Command{
		Use:   "compare DATA... --recipe A --recipe B",
		Short: "Try several recipes on the same folds",
		Long:  "Train and score several recipes on the same stratified folds, and test each one's\ndifference from the first. A recipe is a name or a file, which may be followed by\nsettings of its own and a name: rcnn,neural.parts.pooling=mean,name=bilstm.\nWith --facts, each recipe is tested against itself without them, and so is each\nhead of the recipe relational.",
		Example: `  niyet compare data/nlu.yml --recipe fast --recipe accurate
  niyet compare train.csv --test test.csv --recipe fast,accurate --report compare.html
  niyet compare data/ --recipe fast --recipe fast,augment=on,name=noisy --repeats 3
  niyet compare news/ --recipe relational --facts people.facts`,
		Args: needs("DATA"),
		RunE: action(c.run),
	}
	c.given = cmd.Flags().Changed
	flags := cmd.Flags()
	flags.SortFlags = false
	c.add(cmd)
	reportFlag(cmd, &c.report)
	outOfScopeFlag(cmd, &c.plan.OutOfScope)
	seedFlag(cmd, &c.plan.Seed)
	threadsFlag(cmd, &c.plan.Threads)
	dataFlags(cmd, &c.data)
	return cmd
}

func (c *comparer) run(paths []string) error {
	data, candidates, inputs, err := c.prepare(c.console, paths, c.data)
	if err != nil {
		return err
	}
	if c.given("facts") {
		if candidates, err = experiment.WithAndWithoutFacts(candidates); err != nil {
			return err
		}
	}
	if c.report != "" {
		if err := checkOutput(c.report, inputs...); err != nil {
			return err
		}
		c.plan.Noise = reportNoise(c.plan.Seed)
	}
	ctx, stop := interruptible()
	defer stop()
	leave, err := c.usePool(ctx, c.console)
	if err != nil {
		return err
	}
	defer leave()
	c.plan.Timed = true
	comparison, err := experiment.Compare(ctx, data, candidates, c.plan)
	if err != nil {
		return err
	}
	failures := []error{c.result(comparison, func() { c.print(comparison) })}
	if c.report != "" {
		failures = append(failures, textfile.Write(c.report, func(w io.Writer) error { return report.Comparison(w, terminal.List(paths, 3), comparison) }))
	}
	for _, result := range comparison.Results {
		if result.Err != nil {
			failures = append(failures, fmt.Errorf("%s failed: %s", result.Name, result.Error))
		}
	}
	return errors.Join(failures...)
}

func (c *comparer) print(comparison *experiment.Comparison) {
	for _, result := range comparison.Results {
		if result.Err == nil {
			c.printComparison(comparison)
			c.printNotes(result.Report.Notes())
			return
		}
	}
}

func (c *console) printComparison(comparison *experiment.Comparison) {
	cells := comparison.Table()
	rows := terminal.Table{Align: "l" + strings.Repeat("r", len(cells[0]))}
	for _, row := range cells {
		rows.Add(row...)
	}
	rows.Print(c.out)
	c.printNotes(comparison.Notes())
}

func (c *console) printNotes(notes []string) {
	if len(notes) > 0 {
		c.printf("")
	}
	for _, note := range notes {
		c.printf("%s", note)
	}
}
