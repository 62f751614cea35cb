package main

import (
	"context"
	"os"
	"slices"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// loadKept loads a job's model. With everyText, its cascade sends every text to the encoder.
func (b *bench) loadKept(j job, everyText bool) (*niyet.Model, error) {
	if everyText {
		return niyet.Load(b.keptPath(j, modelFile), niyet.WithoutCascade())
	}
	return niyet.Load(b.keptPath(j, modelFile))
}

// trainRecipe runs `niyet train`, and keeps its model and its cost.
func (b *bench) trainRecipe(ctx context.Context, j job) error {
	if err := b.buildProgram(ctx); err != nil {
		return err
	}
	if err := os.MkdirAll(b.keptPath(j, ""), 0o777); err != nil {
		return err
	}
	data, err := b.trainingData(ctx, j)
	if err != nil {
		return err
	}
	reportFile := b.keptPath(j, "report.json")
	command := []string{b.niyet, "train", data, "--threads", "1", "--json", "-o", b.keptPath(j, modelFile)}
	spent, err := costOfPrinting(ctx, nil, reportFile, append(command, j.flags...))
	if err != nil {
		return err
	}
	var report struct {
		Bytes        int64   `json:"bytes"`
		Encoder      string  `json:"encoder"`
		EncoderShare float64 `json:"encoder_share"`
	}
	if err := readJSON(reportFile, &report); err != nil {
		return err
	}
	return writeJSON(b.keptPath(j, replyFile), figures{
		TrainSeconds: spent.CPUSeconds, TrainPeakBytes: spent.PeakBytes,
		ModelBytes: report.Bytes, Encoder: report.Encoder, EncoderShare: report.EncoderShare,
	})
}

// trainingData returns the file to train on. A set that is scored on intents alone loses its entities.
func (b *bench) trainingData(ctx context.Context, j job) (string, error) {
	if j.isRail() {
		return b.fileOf(j.set, projectFile)
	}
	if j.isBot() {
		return b.botFile(j.set), b.prepare(ctx, j.set)
	}
	examples, err := b.trainingExamples(ctx, j.set, setNamed(j.set).entities)
	if err != nil {
		return "", err
	}
	file := b.keptPath(j, "train.jsonl")
	return file, writeExamples(file, examples)
}

func (b *bench) testData(ctx context.Context, j job) ([]nlu.Example, error) {
	switch {
	case j.isRail():
		file, err := b.fileOf(j.set, heldOutFile)
		if err != nil {
			return nil, err
		}
		return generated(ctx, file)
	case j.set == fallbackSet:
		return b.load(ctx, j.set, testSplit, "oos_test")
	}
	return b.load(ctx, j.set, testSplit)
}

// scoreRecipe adds a kept model's scores to the figures of its training.
func (b *bench) scoreRecipe(ctx context.Context, j job, f figures) (figures, error) {
	test, err := b.testData(ctx, j)
	if err != nil {
		return f, err
	}
	if f.scores, err = b.scoreKept(ctx, j, false, test); err != nil {
		return f, err
	}
	if f.Encoder != "" && !j.isRail() {
		if f.EveryText, err = b.scoreKept(ctx, j, true, test); err != nil {
			return f, err
		}
	}
	if !slices.Contains(racers, j.system) || !slices.Contains(slices.Concat(fullSets, fewShotSets), j.set) {
		return f, nil
	}
	// This is the split on which peers/pytorch.py takes its curve.
	f.CurveScore = f.Score
	valid := b.splitPath(j.set, "valid")
	if _, err := os.Stat(valid); err != nil {
		return f, nil
	}
	examples, err := readExamples(valid)
	if err != nil {
		return f, err
	}
	onValid, err := b.scoreKept(ctx, j, false, examples)
	f.CurveScore = onValid.Score
	return f, err
}

func (b *bench) scoreKept(ctx context.Context, j job, everyText bool, examples []nlu.Example) (s scores, err error) {
	model, err := b.loadKept(j, everyText)
	if err != nil {
		return s, err
	}
	defer model.Close()
	report, err := evaluate(ctx, model, examples)
	if err != nil {
		return s, err
	}
	s = scores{Score: report.Accuracy.Value, InScopeRight: report.AccuracyWithFallback.Value, OutOfScopeRejected: report.OutOfScopeRecall.Value}
	if report.Entities != nil && len(model.Info().Entities) > 0 {
		s.EntityF1 = report.Entities.Micro.F1
	}
	return s, nil
}
