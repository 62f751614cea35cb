package main

import (
	"context"
	"math"
	"os"
	"path/filepath"

	"github.com/niyet-nlu/niyet"
)

var millionExamples = survey{
	name: "million", title: "`niyet train` on a million spliced examples, on two threads", sets: []string{"clinc150", "snips"},
	columns: []column{
		countOf("Examples"), timeOf("Time"), timeOf("CPU time"), sizeOf("Peak memory"), sizeOf("Model file"),
		shareOf("Intents, on `valid`"), shareOf("Entity F1"),
	},
	take: (*bench).trainMillion,
}

func (b *bench) trainMillion(ctx context.Context, set string) ([]float64, error) {
	train, err := b.load(ctx, set, "train")
	if err != nil {
		return nil, err
	}
	valid, err := b.load(ctx, set, "valid")
	if err != nil {
		return nil, err
	}
	if err := b.buildProgram(ctx); err != nil {
		return nil, err
	}
	const n = 1_000_000
	data := filepath.Join(b.work, "million.jsonl")
	defer os.Remove(data)
	if err := writeExamples(data, enlarged(train, 1+n/len(train)).Examples[:n]); err != nil {
		return nil, err
	}
	// costOf gives a program one thread, unless it is told otherwise.
	spent, err := costOf(ctx, nil, "env", "GOMAXPROCS=2", b.niyet, "train", data, "-o", b.modelPath())
	if err != nil {
		return nil, err
	}
	file, err := os.Stat(b.modelPath())
	if err != nil {
		return nil, err
	}
	model, err := niyet.Load(b.modelPath())
	if err != nil {
		return nil, err
	}
	predictions, err := predict(model, valid)
	if err != nil {
		return nil, err
	}
	spans := math.NaN()
	if setNamed(set).entities {
		spans = spanF1(valid, predictions)
	}
	return []float64{n, spent.Seconds, spent.CPUSeconds, float64(spent.PeakBytes), float64(file.Size()), accuracy(valid, predictions), spans}, nil
}
