package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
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
		Short:   "Find faults in labelled examples or a project",
		Long:    "Find malformed rows, bad spans, duplicates, conflicting labels and thin intents, each\nwith its file and line. The exit status is 1 if there is an error: a row that cannot\nbe read, a label that cannot be right, or a fault in a project's graph or questions.",
		Example: "  niyet check data/",
		Args:    needs("DATA"),
		RunE:    action(c.run),
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().BoolVar(&c.strict, "strict", false, "fail on warnings too")
	dataFlags(cmd, &c.data)
	return cmd
}

// find checks each project, and then the examples: those of the other paths and the projects' own.
func (c *checker) find(paths []string) (examples int, findings []corpus.Finding, err error) {
	var generated []niyet.Example
	files, err := project.DataFiles(paths, func(file string) ([]string, error) {
		made, data, found := c.checkProject(file)
		generated, findings = append(generated, made...), append(findings, found...)
		return data, nil
	})
	if err != nil || len(files) == 0 {
		return len(generated), findings, err
	}
	more, found, err := corpus.Check(files, c.data, generated...)
	return len(generated) + more, append(findings, found...), err
}

// checkProject returns what a project generates, and its data files, as far as its faults allow.
func (c *checker) checkProject(file string) (examples []niyet.Example, data []string, findings []corpus.Finding) {
	report := func(severity string, problem niyet.Problem) {
		findings = append(findings, corpus.Finding{Problem: problem, Kind: "project", Severity: severity})
	}
	warn := func(problem niyet.Problem) { report(corpus.SeverityWarning, problem) }
	var generated *niyet.Dataset
	p, err := project.Read(file, c.data.Encoding)
	if err == nil {
		data = p.Data
		for _, warning := range p.Warnings {
			warn(warning)
		}
		generated, err = niyet.Generate(context.Background(), &niyet.Dataset{Project: file, Encoding: c.data.Encoding}, niyet.TrainOptions{Warn: warn})
	}
	if err == nil {
		examples = generated.Examples
	}
	for _, fault := range problemsIn(err, file) {
		report(corpus.SeverityError, fault)
	}
	return examples, data, findings
}

// problemsIn takes joined errors apart, and places in file those that have no place.
func problemsIn(err error, file string) (problems []niyet.Problem) {
	switch err := err.(type) {
	case nil:
	case niyet.Problem:
		problems = append(problems, err)
	case interface{ Unwrap() []error }:
		for _, each := range err.Unwrap() {
			problems = append(problems, problemsIn(each, file)...)
		}
	default:
		problems = append(problems, nlu.Source{File: file}.Problemf("%v", err))
	}
	return problems
}

func (c *checker) run(paths []string) error {
	examples, findings, err := c.find(paths)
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
