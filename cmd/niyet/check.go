package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

type checker struct {
	*console
	strict bool
	data   corpus.Options
}

func checkCommand(ui *console) *cobra.Command {
	c := &checker{console: ui, data: corpus.Options{DefaultSplit: "train"}}
	cmd := &cobra.Command{
		Use:     "check DATA...",
		Short:   "Find faults in labelled examples",
		Long:    "Find malformed rows, bad spans, duplicates, conflicting labels and thin intents, each\nwith its file and line. The exit status is 1 if there is an error: a row that cannot\nbe read, or a label that cannot be right.",
		Example: "  niyet check data/",
		Args:    needs("DATA"),
		RunE:    action(c.run),
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().BoolVar(&c.strict, "strict", false, "fail on warnings too")
	dataFlags(cmd, &c.data)
	return cmd
}

func (c *checker) run(paths []string) error {
	examples, findings, err := corpus.Check(paths, c.data)
	if err != nil {
		return err
	}
	result := struct {
		Examples int              `json:"examples"`
		Errors   int              `json:"errors"`
		Warnings int              `json:"warnings"`
		Findings []corpus.Finding `json:"findings"`
	}{Examples: examples, Findings: append([]corpus.Finding{}, findings...)}
	for _, finding := range result.Findings {
		if finding.Severity == corpus.SeverityError {
			result.Errors++
		} else {
			result.Warnings++
		}
	}
	err = c.result(result, func() {
		for _, finding := range result.Findings {
			c.printf("%v", finding.Source.Problemf("%s: %s", finding.Severity, finding.Message))
		}
		c.printf("%s, %s, %s", terminal.Count(result.Examples, "example"), terminal.Count(result.Errors, "error"), terminal.Count(result.Warnings, "warning"))
	})
	switch {
	case err == nil && result.Errors > 0:
		return errors.New("the data has errors")
	case err == nil && result.Warnings > 0 && c.strict:
		return errors.New("the data has warnings, and --strict is set")
	}
	return err
}
