package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/niyet-nlu/niyet/internal/terminal"
	"github.com/niyet-nlu/niyet/internal/tune"
)

type tuned struct {
	Method     string `json:"method"`
	RecipeFile string `json:"recipe_file"`
	*tune.Result
	Trained *trained `json:"trained"`
}

// printTrial tells of a failure, and of a trial that is the best so far.
func (t *tuner) printTrial(trial *tune.Trial, leads bool) {
	settings := cmp.Or(strings.Join(trial.Set, " "), "the recipe's own values")
	switch {
	case trial.Failure != "":
		t.progress.Clear()
		terminal.Printf(os.Stderr, "warning: trial %d (%s) failed: %s", trial.Number, settings, trial.Failure)
	case leads:
		t.progress.Clear()
		terminal.Printf(os.Stderr, "trial %d: loss %.4f with %s", trial.Number, trial.Score.Loss, settings)
	}
}

func (t *tuner) printSearch(found tuned) {
	var settings terminal.Table
	settings.Add("Setting", "Range", "Before", "Best")
	for _, s := range found.Space {
		settings.Add(s.Key, s.Range, s.Own, s.Best)
	}
	own, best := found.Trials[0], found.Best
	before := func(format func(tune.Score) string) string {
		if !own.Complete() {
			return "failed"
		}
		return format(own.Score)
	}
	addScore := func(title string, format func(tune.Score) string) {
		settings.Add(title, "", before(format), format(best.Score))
	}
	settings.Add()
	addScore("Validation loss", func(s tune.Score) string { return fmt.Sprintf("%.4f", s.Loss) })
	if best.Score.Accuracy != nil {
		addScore("Validation accuracy", func(s tune.Score) string { return terminal.Percent(*s.Accuracy) })
	}
	if best.Score.EntityF1 != nil {
		addScore("Validation entity F1", func(s tune.Score) string { return terminal.Percent(*s.EntityF1) })
	}
	settings.Print(t.out)

	var stopped, failed int
	for _, trial := range found.Trials {
		if trial.Stopped {
			stopped++
		} else if !trial.Complete() {
			failed++
		}
	}
	t.printf("")
	t.printf("%s by %s search (%d stopped early, %d failed), scored on %s.",
		terminal.Count(len(found.Trials), "trial"), found.Method, stopped, failed, terminal.Count(best.Score.Examples, "example"))
	if len(found.Fixed) > 0 {
		t.printf("Left as you set them: %s.", strings.Join(found.Fixed, ", "))
	}
	if best == own {
		t.printf("None beat the recipe's own values, which are in %s.", found.RecipeFile)
	} else {
		t.printf("Trial %d was best, and is in %s. It was picked by these scores, so confirm the gain on test data.", best.Number, found.RecipeFile)
		if found.Trained.Fallback && !found.OffTopic {
			t.printf("No example scored was off-topic, so the model may now accept more such texts; label some nlu_fallback.")
		}
	}
	t.printf("")
	t.print(found.Trained)
}
