package cascade

import (
	"context"
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Fit implements nlu.Method. Both learners are first fitted without the held-out items, to be tuned on them.
func (m Method) Fit(ctx context.Context, lesson *nlu.Lesson) (nlu.Learner, error) {
	fast, err := m.Linear.Fit(ctx, leavingOut(lesson, func(item *nlu.Item) bool { return item.Fold == nlu.Always }))
	if err != nil {
		return nil, err
	}
	fastTrial, err := m.Linear.Fit(ctx, leavingOut(lesson, (*nlu.Item).IsHeldOut))
	if err != nil {
		return nil, err
	}
	slow, slowTrial, err := m.Neural.FitTwice(ctx, lesson)
	if err != nil {
		return nil, err
	}
	usual := usualTuning
	usual.Classless = lesson.Templated
	trial := newLearner(fastTrial, slowTrial, len(lesson.Classes), lesson.Types, usual)
	var checks []check
	err = lesson.EachHeldOut(ctx, slowTrial, func(in *nlu.Input, item *nlu.Item) { checks = append(checks, check{in, item}) })
	if err != nil {
		return nil, err
	}
	trial.tuneEvidence(checks)
	trial.tuneTags(checks)
	if m.Neural.Cascade {
		trial.tuneSureness(checks)
	}
	trial.scoreHeldOut(checks)
	return newLearner(fast, slow, len(lesson.Classes), lesson.Types, trial.tuning), nil
}

// leavingOut returns the lesson without some items, and with nothing to hold out.
func leavingOut(lesson *nlu.Lesson, isLeftOut func(*nlu.Item) bool) *nlu.Lesson {
	rest := *lesson
	rest.Items, rest.Folds = slices.Clone(lesson.Items), 0
	for i := range rest.Items {
		item := &rest.Items[i]
		if item.HeldOut = nil; isLeftOut(item) {
			item.Fold = nlu.Always
		} else {
			item.Fold = nlu.Never
		}
	}
	return &rest
}

// check is a held-out text that the network has read.
type check struct {
	in   *nlu.Input
	item *nlu.Item
}

// scoreHeldOut fills in the evidence that the cascade would give, and counts what reaches the network.
func (l *Learner) scoreHeldOut(checks []check) {
	var s scratch
	sure := 0
	for _, c := range checks {
		memo := c.in.Memo
		if c.in.Memo = nil; l.isSure(c.in, &s) {
			sure++
		} else {
			c.in.Memo = memo
		}
		if c.item.HeldOut != nil {
			l.Score(c.in, c.item.HeldOut)
		}
	}
	l.Share = 1 - float64(sure)/float64(max(len(checks), 1))
}
