package neural

import (
	"context"
	"errors"
	"slices"

	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Fit implements nlu.Method.
func (s *Settings) Fit(ctx context.Context, lesson *nlu.Lesson) (nlu.Learner, error) {
	final, trial, err := s.FitTwice(ctx, lesson)
	if err != nil {
		return nil, err
	}
	return final, lesson.EachHeldOut(ctx, trial, func(in *nlu.Input, item *nlu.Item) {
		if item.HeldOut != nil {
			trial.Score(in, item.HeldOut)
		}
	})
}

// FitTwice returns a learner that has seen every item, and an earlier stage of it that has not seen the held-out ones.
func (s *Settings) FitTwice(ctx context.Context, lesson *nlu.Lesson) (final, trial *Learner, err error) {
	if len(lesson.Classes)+lesson.Types == 0 {
		return nil, nil, errors.New("the data has no intents or annotated entities for a network to learn; use the recipe \"fast\"")
	}
	t := &training{Settings: s, lesson: lesson, device: network.Device{CUDA: lesson.CUDA, Threads: lesson.Threads}}
	if err := t.device.Check(); err != nil {
		return nil, nil, err
	}
	start, err := t.prepare(ctx)
	if err != nil {
		return nil, nil, err
	}
	if start, err = t.searchStart(ctx, start); err != nil {
		return nil, nil, err
	}
	if t.progress.best, err = t.withFirstClasses(ctx, start); err != nil {
		return nil, nil, err
	}
	state := t.openState()
	networks, err := t.run(ctx, state)
	if err != nil {
		return nil, nil, err
	}
	t.summary.Curve = t.progress.Curve
	learners := make([]*Learner, len(networks))
	for i, n := range networks {
		if learners[i], err = t.finish(ctx, n, t.stages[i]); err != nil {
			return nil, nil, err
		}
	}
	return learners[len(learners)-1], learners[0], nil
}

// training is one call of FitTwice or Pretrain.
type training struct {
	*Settings
	lesson   *nlu.Lesson
	device   network.Device
	summary  summary
	schedule TrainingSettings

	samples []network.Sample // by Place
	heldOut []int            // the samples that the first stage is judged on
	stages  []stage
	// classShares holds each class's share of the samples.
	classShares []float64
	// firstSkill is the skill of the untrained network.
	firstSkill float64
	// vectorsDigest tells whether a file of vectors has changed since an interruption.
	vectorsDigest []byte
	memory        *network.Memory
	progress      progress
	// masking is nil except in pretraining.
	masking *masking
}

// served returns the network in the precision that it is served in.
func (t *training) served(n *network.Network) *network.Network {
	if t.Precision == "int8" {
		return n.Quantized()
	}
	return n
}

func (t *training) sequences(places []int) []*network.Sequence {
	sequences := make([]*network.Sequence, len(places))
	for i, place := range places {
		sequences[i] = &t.samples[place].Sequence
	}
	return sequences
}

// outputs runs a network that is still in training.
func (t *training) outputs(ctx context.Context, n *network.Network, sequences []*network.Sequence) (outputs []network.Output, err error) {
	device := t.device
	if !device.CUDA {
		n = t.served(n)
	}
	runner, err := network.NewRunner(n, device)
	if err != nil {
		return nil, err
	}
	defer runner.Close()
	for chunk := range slices.Chunk(sequences, 512) {
		more, err := runner.Run(chunk)
		if err != nil {
			return nil, err
		}
		if outputs = append(outputs, more...); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return outputs, nil
}
