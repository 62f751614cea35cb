package relational

import (
	"context"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/linear"
	"github.com/niyet-nlu/niyet/internal/neural"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Method is an nlu.Method of intents only, whose learner is an nlu.Heavy.
type Method struct {
	Settings *Settings
	Neural   *neural.Settings
	Linear   *linear.Settings
}

// Fit implements nlu.Method.
func (m Method) Fit(ctx context.Context, lesson *nlu.Lesson) (nlu.Learner, error) {
	return m.Neural.Fit(ctx, lesson)
}

// Load implements nlu.Method.
func (m Method) Load(r *bundle.Reader, classes, types int) nlu.Learner {
	return m.Neural.Load(r, classes, types)
}
