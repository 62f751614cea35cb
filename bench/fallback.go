package main

import (
	"context"
	"fmt"
	"io"
)

const (
	fallbackSet = "clinc150"
	fallbackKey = "fallback/" + fallbackSet
)

// measureFallback scores the default threshold of a model that has seen no out-of-scope query.
func (b *bench) measureFallback(ctx context.Context) error {
	if !b.only.has(ours.name) || !b.sets.has(fallbackSet) {
		return nil
	}
	return b.record(fallbackKey, func() (figures, error) {
		model, _, err := b.train(ctx, fallbackSet, false)
		if err != nil {
			return figures{}, err
		}
		test, err := b.load(ctx, fallbackSet, "test", "oos_test")
		if err != nil {
			return figures{}, err
		}
		report, err := evaluate(ctx, model, test)
		if err != nil {
			return figures{}, err
		}
		return figures{
			scores:           scores{InScopeRight: report.AccuracyWithFallback.Value, OutOfScopeRejected: report.OutOfScopeRecall.Value},
			CalibrationError: *report.CalibrationError,
		}, nil
	})
}

func (b *bench) printFallback(out io.Writer) {
	var rows [][]string
	if f, ok := b.results.Figures[fallbackKey]; ok && b.sets.has(fallbackSet) {
		rows = append(rows, []string{
			fallbackSet, percent(f.InScopeRight), percent(f.OutOfScopeRejected), fmt.Sprintf("%.3f", f.CalibrationError),
		})
	}
	printTable(out, "Fallback, with no out-of-scope training data",
		[]string{"Set", "In scope, accepted and right (%)", "Out of scope, rejected (%)", "Calibration error"}, rows)
}
