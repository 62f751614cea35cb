package main

import (
	"context"

	"github.com/niyet-nlu/niyet/internal/experiment"
)

var noise = survey{
	name: "noise", title: "Intent accuracy under each kind of noise at rate 0.1", sets: rail, splits: bothSplits,
	columns: noiseColumns(), take: (*bench).scoreNoise,
}

func noiseColumns() []column {
	columns := []column{shareOf("Clean")}
	for _, kind := range experiment.NoiseKinds {
		change := column{"`" + kind + "` (points)", func(difference float64) string { return points(difference, true) }}
		columns = append(columns, change, shareOf("Texts with a `"+kind+"`"))
	}
	return columns
}

func (b *bench) scoreNoise(ctx context.Context, set string) ([]float64, error) {
	model, questions, err := b.railQuestions(ctx, set)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	report, err := experiment.Noise(ctx, model, questions,
		experiment.NoiseOptions{Kinds: experiment.NoiseKinds, Rates: []float64{0.1}}, experiment.Options{Threads: 1})
	if err != nil {
		return nil, err
	}
	const measure = "accuracy"
	values := []float64{report.Clean[measure]}
	for _, row := range report.Rows {
		values = append(values, row.Change[measure], share(row.Changed, report.Examples))
	}
	return values, nil
}
