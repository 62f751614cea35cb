package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/metric"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

const shownConfusions = 10

// print puts the summary last, where it stays on the screen after a long list of classes.
func (e *evaluator) print(found evaluation) {
	report := found.scores
	e.printScores("Intent", report.Intents)
	e.printMeasures(report.Measures)
	e.printScores("Topic", report.Topics)
	e.printScores("Entity type", report.Entities)
	e.printScores("Role", report.Roles)
	e.printScores("Group", report.Groups)
	e.printKeywords(report)
	e.printConfusions(report.Confusions)
	e.printSummary(report)
	e.printAnswers(report)
	if found.folds != nil {
		e.printf("")
		e.printComparison(found.folds)
	}
	e.printNotes(report.Notes())
}

func scoreTable(heading string) (rows *terminal.Table, add func(name string, s metric.Score)) {
	rows = &terminal.Table{Align: "lrrrr"}
	rows.Add(heading, "Precision", "Recall", "F1", "Support")
	return rows, func(name string, s metric.Score) {
		rows.Add(name, terminal.Percent(s.Precision), terminal.Percent(s.Recall), terminal.Percent(s.F1), fmt.Sprint(s.Support))
	}
}

func (e *evaluator) printScores(heading string, scores *metric.Scores) {
	if scores == nil {
		return
	}
	rows, add := scoreTable(heading)
	for _, class := range scores.Classes {
		add("  "+class.Label, class.Score)
	}
	add("Micro average", scores.Micro)
	add("Macro average", scores.Macro)
	add("Weighted average", scores.Weighted)
	rows.Print(e.out)
	e.printf("")
}

func (e *evaluator) printConfusions(confusions []metric.Confusion) {
	if len(confusions) == 0 {
		return
	}
	rows := terminal.Table{Align: "llr"}
	rows.Add("Commonest confusions", "Taken for", "Times")
	for _, confusion := range confusions[:min(len(confusions), shownConfusions)] {
		rows.Add("  "+confusion.Gold, confusion.Predicted, fmt.Sprint(confusion.Count))
	}
	rows.Print(e.out)
	e.printf("")
}

func (e *evaluator) printSummary(report *experiment.Report) {
	rows := terminal.Table{Align: "lr"}
	rate := func(name string, r metric.Rate) {
		if r.Total > 0 {
			rows.Add(name, terminal.Percent(r.Value), fmt.Sprintf("%d of %d", r.Right, r.Total))
		}
	}
	f1 := func(name string, scores *metric.Scores) {
		if scores != nil {
			rows.Add(name, terminal.Percent(scores.Micro.F1), "over "+terminal.Count(scores.Micro.Support, "span"))
		}
	}
	rows.Add("Examples", fmt.Sprint(report.Examples))
	rate("Accuracy of the best guess", report.Accuracy)
	rate("Accuracy with fallback", report.AccuracyWithFallback)
	rate("Out-of-scope recall", report.OutOfScopeRecall)
	rate("Response accuracy", report.ResponseAccuracy)
	f1("Exact-span F1", report.Entities)
	f1("Role F1", report.Roles)
	f1("Group F1", report.Groups)
	rate("Per-character accuracy", report.CharacterAccuracy)
	rate("Topic accuracy", report.TopicAccuracy)
	if report.Topics == nil {
		rate("Whole-sentence accuracy", report.SentenceAccuracy)
	} else {
		rate("Whole-document accuracy", report.SentenceAccuracy)
	}
	if report.CalibrationError != nil {
		rows.Add("Calibration error", fmt.Sprintf("%.3f", *report.CalibrationError))
	}
	var where string
	if e.mistakes != "" {
		where = "written to " + e.mistakes
	} else if len(report.Mistakes) > 0 {
		where = "--mistakes FILE.csv lists them"
	}
	rows.Add("Examples with a mistake", fmt.Sprint(len(report.Mistakes)), where)
	rows.Print(e.out)
}

func (e *evaluator) printAnswers(report *experiment.Report) {
	if report.Answers == nil {
		return
	}
	header, columns := []string{"Answers", "All", ""}, []*experiment.AnswerScores{report.Answers}
	if unseen := report.UnseenAnswers; unseen != nil && unseen.Right.Total < report.Answers.Right.Total {
		header, columns = append(header, "Not in training"), append(columns, unseen)
	}
	rows := terminal.Table{Align: "lrrrr"}
	rows.Add(header...)
	add := func(name string, of func(*experiment.AnswerScores) experiment.Share) {
		cells := []string{name}
		for _, scores := range columns {
			cells = append(cells, terminal.Percent(of(scores).Value), fmt.Sprintf("%d of %d", of(scores).Count, scores.Right.Total))
		}
		rows.Add(cells...)
	}
	add("  Right", func(s *experiment.AnswerScores) experiment.Share {
		return experiment.Share{Value: s.Right.Value, Count: s.Right.Right}
	})
	add("  Wrong", func(s *experiment.AnswerScores) experiment.Share { return s.Wrong })
	add("  Not answered", func(s *experiment.AnswerScores) experiment.Share { return s.Unanswered })
	for _, status := range slices.Sorted(maps.Keys(report.Answers.Statuses)) {
		add("    "+status, func(s *experiment.AnswerScores) experiment.Share { return s.Statuses[status] })
	}
	e.printf("")
	rows.Print(e.out)
}

func (e *evaluator) printMeasures(measures *metric.Measures) {
	if measures == nil || !e.measures {
		return
	}
	rows := terminal.Table{Align: "lrrrrrrrr"}
	rows.Add("Against the rest", "Accuracy", "Recall", "Specificity", "F1", "MCC", "G-measure", "ROC AUC", "AP")
	add := func(name string, m metric.Measure) {
		cells, values := []string{name}, []float64{m.Accuracy, m.Recall, m.Specificity, m.F1, m.MCC, m.GMeasure}
		if m.Areas != nil {
			values = append(values, m.ROCArea, m.AveragePrecision)
		}
		for _, value := range values {
			cells = append(cells, fmt.Sprintf("%.2f", 100*value))
		}
		rows.Add(cells...)
	}
	for _, class := range measures.Classes {
		add("  "+class.Label, class.Measure)
	}
	add("Average", measures.Macro)
	rows.Print(e.out)
	e.printf("In percent. These accuracies are one against the rest; the plain one is below. MCC over all intents is %.2f.", 100*measures.MCC)
	e.printf("")
}
