package main

import (
	"strings"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/answer"
	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

// printAnswer writes the answer, and below it how the question was read where that is not plain.
func (p *parser) printAnswer(reply *batch.Reply) {
	answer := reply.Answer
	if answer.Status == niyet.Answered && !answer.Worded && len(answer.Rows) > 1 && len(answer.Columns) > 1 {
		p.printRows(answer)
	} else {
		for line := range strings.SplitSeq(answer.Text, "\n") {
			p.printf("  %s", line)
		}
	}
	for _, link := range answer.Links {
		if link.How != "exact" {
			p.printf("  (“%s” → %s)", link.Text, shownValue(link.Value))
		}
	}
	if !p.explain {
		return
	}
	rows := terminal.Table{Indent: "  "}
	rows.Add("status", string(answer.Status))
	addPrediction(&rows, &reply.Prediction)
	heading := "query"
	for line := range strings.Lines(answer.Query) {
		rows.Add(heading, strings.TrimSuffix(line, "\n"))
		heading = ""
	}
	if len(answer.Parameters) > 0 {
		rows.Add("with", shownValue(answer.Parameters))
	}
	p.printf("")
	rows.Print(p.out)
}

func (p *parser) printRows(answer *niyet.Answer) {
	rows := terminal.Table{Indent: "  "}
	rows.Add(answer.Columns...)
	for _, row := range answer.Rows {
		cells := make([]string, len(row))
		for i, value := range row {
			cells[i] = shownValue(value)
		}
		rows.Add(cells...)
	}
	rows.Print(p.out)
}

func shownValue(value any) string { return answer.Written(value, ", ") }
