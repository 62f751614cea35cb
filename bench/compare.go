package main

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"path/filepath"

	"github.com/niyet-nlu/niyet/internal/experiment"
)

var crossValidation = survey{
	name: "compare", title: "Five folds of the training split, on one thread", sets: []string{"banking77"},
	columns: []column{timeOf("`niyet compare`"), shareOf("Accuracy"), timeOf("SVM"), shareOf("SVM's accuracy"), {"Speed-up", times}},
	take:    (*bench).timeFolds,
}

// timeFolds times niyet's whole process, and only the peer's call of cross_val_score. Each makes its own folds.
func (b *bench) timeFolds(ctx context.Context, set string) ([]float64, error) {
	if err := b.prepare(ctx, set); err != nil {
		return nil, err
	}
	if err := b.buildProgram(ctx); err != nil {
		return nil, err
	}
	train, printed := b.splitPath(set, "train"), filepath.Join(b.work, "compare.json")
	spent, err := costOfPrinting(ctx, nil, printed, []string{b.niyet, "compare", train, "--json"})
	if err != nil {
		return nil, err
	}
	reply, err := os.ReadFile(printed)
	if err != nil {
		return nil, err
	}
	var comparison experiment.Comparison
	if err := json.Unmarshal(reply, &comparison); err != nil {
		return nil, err
	}
	peer := struct{ Seconds, Accuracy float64 }{math.NaN(), math.NaN()}
	if b.only.has(svm.name) {
		if reply, err = b.runModule(ctx, &b.peers, "folds", train); err != nil {
			return nil, err
		}
		err = json.Unmarshal(reply, &peer)
	}
	return []float64{spent.Seconds, comparison.Results[0].Scores["accuracy"].Mean, peer.Seconds, peer.Accuracy, peer.Seconds / spent.Seconds}, err
}
