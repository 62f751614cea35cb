package experiment

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/batch"
)

// Options adjusts an evaluation. The zero value is right for most.
type Options struct {
	// OutOfScope is a label, such as "oos", that means the same as nlu_fallback.
	OutOfScope string
	// Threads is how many texts are parsed at once; 0 means one for each core.
	Threads int
	// Progress, if set, is told how many examples are done.
	Progress func(done, total int)
	// Each, if set, sees every example with its prediction, in order.
	Each func(*niyet.Example, *niyet.Prediction)
}

// Evaluate parses every example and scores the replies against its labels. If the
// model has questions and an example has gold answers, every example is asked too.
func Evaluate(ctx context.Context, model *niyet.Model, examples []niyet.Example, opts Options) (*Report, error) {
	if len(examples) == 0 {
		return nil, errors.New("there are no examples to score")
	}
	scorer, err := newScorer(model.Info(), examples, opts.OutOfScope)
	if err != nil {
		return nil, err
	}
	job := batch.Job{Model: model, Options: keywordOptions(examples), Threads: opts.Threads, Ask: scorer.scoresAnswers}
	done := 0
	err = eachReply(ctx, job, examples, func(example *niyet.Example, reply *batch.Reply) {
		scorer.add(example, reply, model.TrainedOn(example.Text))
		if opts.Each != nil {
			opts.Each(example, &reply.Prediction)
		}
		if done++; opts.Progress != nil {
			opts.Progress(done, len(examples))
		}
	})
	if err != nil {
		return nil, err
	}
	return scorer.finish(), nil
}

// eachReply visits the examples in order, and stops at one that cannot be parsed.
func eachReply(ctx context.Context, job batch.Job, examples []niyet.Example, visit func(*niyet.Example, *batch.Reply)) error {
	next := 0
	return job.Each(ctx, batch.Examples(examples), func(reply *batch.Reply) error {
		if reply.Err != nil {
			return cmp.Or(ctx.Err(), reply.Failure())
		}
		nameTheSet(&reply.Prediction, examples[next].Intent)
		visit(&examples[next], reply)
		next++
		return nil
	})
}

// missing lists, sorted, the labels that are not among the known ones.
func missing(labels map[string]bool, known []string) []string {
	var absent []string
	for label := range labels {
		if !slices.Contains(known, label) {
			absent = append(absent, label)
		}
	}
	slices.Sort(absent)
	return absent
}
