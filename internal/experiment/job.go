package experiment

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/evenly"
	"github.com/niyet-nlu/niyet/internal/relational"
)

// Job trains one recipe on one fold and puts the fold's test to it. It is plain data, and so is its Outcome.
type Job struct {
	Candidate
	Fold
	Language string
	Seed     uint64
	Threads  int
	// Timed asks for the Cost, which means something only if nothing else runs.
	Timed bool
	// Noise, if set, asks for the scores under noise too, with OutOfScope as in Options.
	Noise      *NoiseOptions
	OutOfScope string
}

// Outcome is what a Job found. It is scored later, with those of the other folds.
type Outcome struct {
	Info niyet.Info
	// Replies has one for each example of the test.
	Replies  []Reply
	Cost     *Cost
	Noise    *NoiseReport
	Warnings []niyet.Problem
}

// Reply is what a model made of one example.
type Reply struct {
	Prediction niyet.Prediction
	// Answer is nil unless answers are scored.
	Answer     *niyet.Answer
	InTraining bool
}

// Cost is what a model takes to train, to run and to keep.
type Cost struct {
	TrainSeconds float64 `json:"train_seconds"`
	// TextSeconds is the mean time to parse a text, one after another.
	TextSeconds float64 `json:"text_seconds"`
	Bytes       int64   `json:"bytes"`
}

// Run does the job. progress, which may be nil, hears of the training's stages.
func (j Job) Run(ctx context.Context, progress func(stage string, done, total int)) (*Outcome, error) {
	outcome := &Outcome{}
	warn := func(problem niyet.Problem) { outcome.Warnings = append(outcome.Warnings, problem) }
	ctx, cache := relational.WithCache(ctx)
	defer cache.Close()
	started := time.Now()
	model, err := niyet.Train(ctx, j.Train, niyet.TrainOptions{
		Recipe: j.Recipe, Set: j.Set, Device: j.Device, Language: j.Language, Seed: j.Seed, Threads: j.Threads, Progress: progress, Warn: warn,
	})
	if err != nil {
		return nil, err
	}
	defer model.Close()
	training := time.Since(started)

	outcome.Info = model.Info()
	ask := outcome.Info.Questions > 0 && slices.ContainsFunc(j.Test, func(e niyet.Example) bool { return goldAnswers(&e) != nil })
	err = eachReply(ctx, batch.Job{Model: model, Options: keywordOptions(j.Test), Threads: j.Threads, Ask: ask}, j.Test, func(example *niyet.Example, reply *batch.Reply) {
		outcome.Replies = append(outcome.Replies, Reply{reply.Prediction, reply.Answer, model.TrainedOn(example.Text)})
	})
	if err != nil {
		return nil, err
	}
	if j.Noise != nil {
		noise := *j.Noise
		noise.Warn = warn
		if outcome.Noise, err = Noise(ctx, model, j.Test, noise, Options{OutOfScope: j.OutOfScope, Threads: j.Threads}); err != nil {
			return nil, err
		}
	}
	if j.Timed {
		cache.Close() // or parsing would be timed without the encoder
		outcome.Cost = &Cost{TrainSeconds: training.Seconds()}
		if outcome.Cost.TextSeconds, err = latency(model, j.Test); err != nil {
			return nil, err
		}
		if outcome.Cost.Bytes, err = fileSize(model); err != nil {
			return nil, err
		}
	}
	return outcome, ctx.Err()
}

// Latency is timed on this many texts, or for this long.
const timedTexts, longestTiming = 1000, 2 * time.Second

func latency(model *niyet.Model, examples []niyet.Example) (seconds float64, err error) {
	examples = evenly.Pick(examples, timedTexts)
	runtime.GC() // the training's garbage is no cost of parsing
	done, started := 0, time.Now()
	for ; done < len(examples) && time.Since(started) < longestTiming; done++ {
		if _, err := model.Parse(examples[done].Text); err != nil {
			return 0, err
		}
	}
	return time.Since(started).Seconds() / float64(max(done, 1)), nil
}

func fileSize(model *niyet.Model) (int64, error) {
	dir, err := os.MkdirTemp("", "niyet-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "model.niyet")
	if err := model.Save(path); err != nil {
		return 0, err
	}
	file, err := os.Stat(path)
	if err != nil {
		return 0, err
	}
	return file.Size(), nil
}
