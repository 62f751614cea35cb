package main

import (
	"fmt"
	"strings"

	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

func (e *evaluator) printKeywords(report *experiment.Report) {
	if len(report.TopKeywords) > 0 {
		rows := terminal.Table{}
		rows.Add("Top keywords of", "Word (texts)")
		for _, top := range report.TopKeywords {
			var words []string
			for _, word := range top.Words {
				words = append(words, fmt.Sprintf("%s (%d)", word.Text, word.Examples))
			}
			rows.Add("  "+top.Intent, strings.Join(words, ", "))
		}
		rows.Print(e.out)
		e.printf("")
	}
	if scores := report.Keywords; scores != nil {
		rows, add := scoreTable("Marked keywords")
		add("  By overlap", scores.Score)
		add("  Exact spans", scores.Exact)
		rows.Print(e.out)
		e.printf("")
	}
}
