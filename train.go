package niyet

import (
	"context"
	"fmt"

	"github.com/niyet-nlu/niyet/internal/answer"
	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/pipeline"
	"github.com/niyet-nlu/niyet/internal/project"
	"github.com/niyet-nlu/niyet/internal/recipe"
)

// ReadOptions names what cannot be found from the files themselves, such as an Encoding or a TextColumn.
type ReadOptions = corpus.Options

// Read reads files, folders and Rasa projects into one data set, whose Warnings list what was skipped.
// One of the paths may be a question-answering project: a niyet.yaml, or its folder.
func Read(paths []string, opts ReadOptions) (*Dataset, error) {
	var p *project.Project
	files, err := project.DataFiles(paths, func(file string) (_ []string, err error) {
		if p != nil {
			return nil, fmt.Errorf("%s and %s are both projects; name one, and list the other's questions in it", p.File, file)
		}
		if p, err = project.Read(file, opts.Encoding); err != nil {
			return nil, err
		}
		return p.Data, nil
	})
	if err != nil {
		return nil, err
	}
	data := &Dataset{}
	if p == nil || len(files) > 0 {
		if data, err = corpus.Read(files, opts); err != nil || p == nil {
			return data, err
		}
	}
	data.Project, data.Encoding, data.Warnings = p.File, opts.Encoding, append(p.Warnings, data.Warnings...)
	return data, nil
}

// TrainOptions is the choices for Train. The zero value trains the fast recipe on every core.
type TrainOptions struct {
	// Recipe is the name of a built-in recipe, or a recipe file.
	Recipe string
	// Set changes settings of the recipe, each as "key=value".
	Set []string
	// Encoder is a hub name, a folder or "none", in place of the recipe's.
	Encoder string
	// Device is where a network is trained: "cpu", the default, or "cuda" in a build with the tag cuda.
	Device string
	// StateFile, if named, keeps a network's progress. A training that was cancelled
	// or killed resumes from it when it is run again. Model.Save removes it.
	StateFile string
	// Language is a code such as "tr". It is inferred if empty.
	Language string
	// Valid is calibrated on, in place of held-out training examples.
	Valid *Dataset
	// Seed picks the shuffles. The same data and seed give the same model: at any
	// number of Threads or, with a network, at the same number.
	Seed    uint64
	Threads int
	// Progress, if set, hears of each stage's advance, one call at a time.
	Progress func(stage string, done, total int)
	// Epoch, if set, hears of each epoch that a network finishes.
	Epoch func(Epoch)
	// Warn, if set, hears of each fault in the data that training works around.
	Warn func(Problem)
}

// Train makes a model from data, which it does not change, and from its project's templates
// and graph if it has one. It stops soon after ctx is cancelled.
func Train(ctx context.Context, data *Dataset, opts TrainOptions) (*Model, error) {
	r, err := recipe.Choose(opts.Recipe, opts.Set, opts.Encoder, opts.Device)
	if err != nil {
		return nil, err
	}
	m := &Model{stateFile: opts.StateFile}
	var catalogs []nlu.Catalog
	var drills []Example
	if data != nil && data.Project != "" {
		var generator *answer.Generator
		if generator, data, err = generate(ctx, data, &opts); err != nil {
			return nil, err
		}
		m.answerer, catalogs = generator.Answerer, generator.Catalogs
		generator.Remember(ctx, data, opts.Warn)
		drills = generator.Drills()
	}
	m.pipeline, err = pipeline.Train(ctx, data, r, pipeline.Options{
		Language: opts.Language, Valid: opts.Valid, Catalogs: catalogs, Drills: drills,
		CUDA: opts.Device == "cuda", StateFile: opts.StateFile,
		Seed: opts.Seed, Threads: opts.Threads, Progress: opts.Progress, Epoch: opts.Epoch, Warn: opts.Warn,
	})
	if err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}
