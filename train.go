package niyet

import (
	"context"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/pipeline"
	"github.com/niyet-nlu/niyet/internal/recipe"
)

// ReadOptions names what cannot be found from the files themselves, such as an Encoding or a TextColumn.
type ReadOptions = corpus.Options

// Read reads files, folders and Rasa projects into one data set, whose Warnings list what was skipped.
func Read(paths []string, opts ReadOptions) (*Dataset, error) { return corpus.Read(paths, opts) }

// TrainOptions is the choices for Train. The zero value trains the fast recipe on every core.
type TrainOptions struct {
	// Recipe is the name of a built-in recipe, or a recipe file.
	Recipe string
	// Set changes settings of the recipe, each as "key=value".
	Set []string
	// Language is a code such as "tr". It is inferred if empty.
	Language string
	// Valid is calibrated on, in place of held-out training examples.
	Valid *Dataset
	// Seed picks the shuffles. The same data and seed give the same model at any number of Threads.
	Seed    uint64
	Threads int
	// Progress, if set, hears of each stage's advance, one call at a time.
	Progress func(stage string, done, total int)
	// Warn, if set, hears of each fault in the data that training works around.
	Warn func(Problem)
}

// Train makes a model from data, which it does not change. It stops soon after ctx is cancelled.
func Train(ctx context.Context, data *Dataset, opts TrainOptions) (*Model, error) {
	r, err := recipe.Load(opts.Recipe, opts.Set)
	if err != nil {
		return nil, err
	}
	trained, err := pipeline.Train(ctx, data, r, pipeline.Options{
		Language: opts.Language, Valid: opts.Valid, Seed: opts.Seed, Threads: opts.Threads, Progress: opts.Progress, Warn: opts.Warn,
	})
	if err != nil {
		return nil, err
	}
	return &Model{pipeline: trained}, nil
}
