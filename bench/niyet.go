package main

import (
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// passes is how often a short measurement is repeated. The median is kept.
const passes = 5

// runNiyet is niyet's side of a comparison, through the Go API and with its defaults.
func (b *bench) runNiyet(ctx context.Context, name string, withEntities bool, test []nlu.Example) (got outcome, err error) {
	var model *niyet.Model
	if model, got.TrainSeconds, err = b.train(ctx, name, withEntities); err != nil {
		return got, err
	}
	if got.Predictions, err = predict(model, test); err != nil {
		return got, err
	}
	got.TextSeconds, err = timeParse(model, test)
	return got, err
}

// predict gives each text's best guess and entities.
func predict(model *niyet.Model, test []nlu.Example) (predictions []nlu.Example, err error) {
	for _, example := range test {
		reply, err := model.Parse(example.Text)
		if err != nil {
			return nil, err
		}
		predictions = append(predictions, nlu.Example{Intent: reply.BestGuess().Name, Entities: reply.Entities})
	}
	return predictions, nil
}

// train times training on a set.
func (b *bench) train(ctx context.Context, name string, withEntities bool) (model *niyet.Model, seconds float64, err error) {
	examples, err := b.trainingExamples(ctx, name, withEntities)
	if err != nil {
		return nil, 0, err
	}
	seconds, err = timed(func() (err error) {
		model, err = niyet.Train(ctx, &nlu.Dataset{Examples: examples}, niyet.TrainOptions{Threads: 1})
		return err
	})
	if err != nil {
		return nil, 0, err
	}
	model, err = b.throughFile(model)
	return model, seconds, err
}

func (b *bench) trainingExamples(ctx context.Context, name string, withEntities bool) ([]nlu.Example, error) {
	examples, err := b.load(ctx, name, "train")
	if !withEntities {
		for i := range examples {
			examples[i].Entities = nil
		}
	}
	return examples, err
}

// throughFile saves and loads a model, as a user does before using it.
func (b *bench) throughFile(model *niyet.Model) (*niyet.Model, error) {
	if err := model.Save(b.modelPath()); err != nil {
		return nil, err
	}
	return niyet.Load(b.modelPath())
}

func (b *bench) modelPath() string { return filepath.Join(b.work, "model.niyet") }

// timeParse returns the seconds per text of the median pass.
func timeParse(model *niyet.Model, examples []nlu.Example) (float64, error) {
	seconds, err := medianOfPasses(func() (float64, error) {
		return timed(func() error {
			for i := range examples {
				if _, err := model.Parse(examples[i].Text); err != nil {
					return err
				}
			}
			return nil
		})
	})
	return seconds / float64(len(examples)), err
}

// timed first collects the garbage that earlier work left.
func timed(work func() error) (seconds float64, err error) {
	runtime.GC()
	start := time.Now()
	err = work()
	return time.Since(start).Seconds(), err
}

func medianOfPasses(measure func() (float64, error)) (float64, error) {
	return medianOf(passes, measure)
}

func medianOf(repeats int, measure func() (float64, error)) (_ float64, err error) {
	values := make([]float64, repeats)
	for i := range values {
		if values[i], err = measure(); err != nil {
			return 0, err
		}
	}
	return median(values), nil
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
