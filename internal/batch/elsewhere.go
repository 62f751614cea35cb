package batch

import (
	"context"
	"errors"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Result is the part of a reply that takes a model. All else about a text stays with the process that read it.
type Result struct {
	Prediction nlu.Prediction
	Answer     *nlu.Answer
	Failure    string
}

// Results parses or answers one chunk, for a job whose Elsewhere leads here.
func (j Job) Results(ctx context.Context, texts []string) ([]Result, error) {
	chunk := make([]Item, len(texts))
	for i, text := range texts {
		chunk[i].Text = text
	}
	replies, err := j.replier(ctx)(chunk)
	results := make([]Result, len(replies))
	for i, reply := range replies {
		if results[i] = (Result{Prediction: reply.Prediction, Answer: reply.Answer}); reply.Err != nil {
			results[i].Failure = reply.Err.Error()
		}
	}
	return results, err
}

func (j Job) sendElsewhere(ctx context.Context, replies []*Reply) error {
	results, err := j.Elsewhere(ctx, textsOf(replies))
	if err != nil {
		return err
	}
	for i, result := range results {
		if replies[i].Prediction, replies[i].Answer = result.Prediction, result.Answer; result.Failure != "" {
			replies[i].Err = errors.New(result.Failure)
		}
	}
	j.addRecords(replies)
	return nil
}
