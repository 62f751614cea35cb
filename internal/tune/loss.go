package tune

import (
	"context"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/experiment"
)

// Score is how a model did on some examples.
type Score struct {
	Examples int `json:"examples"`
	// Loss is what the search minimises: the mean of the losses of intents, entities and responses, where there are such.
	Loss float64 `json:"loss"`
	// Accuracy and EntityF1 are absent without intents or entities.
	Accuracy *float64 `json:"accuracy,omitempty"`
	EntityF1 *float64 `json:"entity_f1,omitempty"`
}

// Measure trains a model on a fold, and scores it.
func Measure(ctx context.Context, fold experiment.Fold, opts niyet.TrainOptions) (Score, error) {
	model, err := niyet.Train(ctx, fold.Train, opts)
	if err != nil {
		return Score{}, err
	}
	defer model.Close()
	var intents, parts mean
	bySentences := model.Info().Topics != nil // such a model learns no intents
	report, err := experiment.Evaluate(ctx, model, fold.Test, experiment.Options{Threads: opts.Threads, Each: func(example *niyet.Example, p *niyet.Prediction) {
		if example.Intent != "" && !bySentences {
			intents.add(brier(p.Ranking, example.Intent), 1)
		}
	}})
	if err != nil {
		return Score{}, err
	}
	score := Score{Examples: len(fold.Test)}
	if intents.weight > 0 {
		parts.add(*intents.value(), 1)
	}
	if report.Accuracy.Total > 0 {
		score.Accuracy = &report.Accuracy.Value
	}
	if report.Entities != nil && report.Entities.Micro.Support > 0 {
		score.EntityF1 = &report.Entities.Micro.F1
		parts.add(1-*score.EntityF1, 1)
	}
	if report.ResponseAccuracy.Total > 0 {
		parts.add(1-report.ResponseAccuracy.Value, 1)
	}
	if parts.weight > 0 {
		score.Loss = *parts.value()
	}
	return score, nil
}

// brier is half the Brier score: 0 for a sure right answer, and 1 for a sure wrong one. It tells models apart
// more finely than accuracy does. The paper's cross-entropy has no bound, so a few wrong labels would steer the search.
func brier(ranking []niyet.Intent, gold string) float64 {
	sum := 1.0
	for _, intent := range ranking {
		if sum += intent.Confidence * intent.Confidence; intent.Name == gold {
			sum -= 2 * intent.Confidence
		}
	}
	return min(sum/2, 1)
}

// pooled weighs each score by its examples.
func pooled(scores []Score) (all Score) {
	var accuracy, f1, loss mean
	for _, score := range scores {
		all.Examples += score.Examples
		loss.add(score.Loss, score.Examples)
		if score.Accuracy != nil {
			accuracy.add(*score.Accuracy, score.Examples)
		}
		if score.EntityF1 != nil {
			f1.add(*score.EntityF1, score.Examples)
		}
	}
	all.Loss, all.Accuracy, all.EntityF1 = *loss.value(), accuracy.value(), f1.value()
	return all
}

type mean struct{ sum, weight float64 }

func (m *mean) add(value float64, weight int) {
	m.sum, m.weight = m.sum+value*float64(weight), m.weight+float64(weight)
}

// value is nil for the mean of nothing.
func (m *mean) value() *float64 {
	if m.weight == 0 {
		return nil
	}
	return new(m.sum / m.weight)
}
