package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/mayfly"
	"github.com/niyet-nlu/niyet/internal/metric"
	"github.com/niyet-nlu/niyet/internal/tune"
)

const (
	searchSeeds                        = 20
	functionDimensions, functionBudget = 10, 2000
	tuningTrials                       = 30
	// A seed of a tuning task draws this many validation examples.
	tuningValid = 500
)

var search = section{
	"search",
	func(b *bench, ctx context.Context) error {
		if err := functionSearch.measure(b, ctx); err != nil {
			return err
		}
		return tuningSearch.measure(b, ctx)
	},
	func(b *bench, out io.Writer) {
		functionSearch.print(b, out)
		tuningSearch.print(b, out)
	},
}

var functionSearch = survey{
	name: "search", sets: []string{"sphere", "Rosenbrock", "Rastrigin"}, take: (*bench).searchFunction,
	title:   fmt.Sprintf("The least value after %d points in %d dimensions, mean of %d seeds", functionBudget, functionDimensions, searchSeeds),
	columns: []column{figureOf("Mayfly"), figureOf("Random search"), countOf("Seeds that the mayfly wins")},
}

var tuningSearch = survey{
	name: "search", sets: []string{"snips", "banking77"}, splits: bothSplits, take: (*bench).searchSettings,
	title: fmt.Sprintf("Tuning with %d trials, mean of %d seeds: entity F1 of `fast` on snips, and accuracy of `vector-mlp` on banking77", tuningTrials, searchSeeds),
	columns: []column{
		shareOf("Untuned"), shareOf("Mayfly"), shareOf("Random search"),
		{"Mayfly less random (points)", func(difference float64) string { return points(difference, true) }}, figureOf("p"),
		figureOf("Loss, untuned"), figureOf("Loss, mayfly"), figureOf("Loss, random"),
	},
}

func figureOf(title string) column {
	return column{title, func(value float64) string { return strconv.FormatFloat(value, 'g', 3, 64) }}
}

// testFunctions are least, at 0, where every x is 0. Each comes with the width of its usual domain.
var testFunctions = map[string]struct {
	width float64
	term  func(x, before float64, first bool) float64
}{
	"sphere":    {10.24, func(x, _ float64, _ bool) float64 { return x * x }},
	"Rastrigin": {10.24, func(x, _ float64, _ bool) float64 { return x*x + 10 - 10*math.Cos(2*math.Pi*x) }},
	"Rosenbrock": {4.096, func(x, before float64, first bool) float64 {
		if first {
			return 0
		}
		return 100*math.Pow(x+1-(before+1)*(before+1), 2) + before*before
	}},
}

func (b *bench) searchFunction(ctx context.Context, name string) ([]float64, error) {
	function := testFunctions[name]
	var ours, random, wins float64
	for seed := range uint64(searchSeeds) {
		// Mating drifts to the middle of the cube, so an optimum there would flatter the mayfly.
		shifts, optimum := rand.New(rand.NewPCG(seed, 1)), make([]float64, functionDimensions)
		for i := range optimum {
			optimum[i] = 0.1 + 0.8*shifts.Float64()
		}
		cost := func(point []float64) (sum float64, _ error) {
			var before float64
			for i, place := range point {
				x := (place - optimum[i]) * function.width
				sum, before = sum+function.term(x, before, i == 0), x
			}
			return sum, nil
		}
		opts := mayfly.Options{Dimensions: functionDimensions, Budget: functionBudget, Seed: seed}
		var least [2]float64
		for i, method := range []mayfly.Method{mayfly.New(opts), mayfly.Random(opts)} {
			var err error
			if _, least[i], err = mayfly.Run(ctx, method, opts.Budget, cost); err != nil {
				return nil, err
			}
		}
		if ours, random = ours+least[0], random+least[1]; least[0] < least[1] {
			wins++
		}
	}
	return []float64{ours / searchSeeds, random / searchSeeds, wins}, nil
}

// tuningTasks learn from a few examples of some of a set's intents, which each seed draws anew.
var tuningTasks = map[string]struct {
	recipe         string
	intents, shots int
}{
	"snips":     {"fast", 7, 30},
	"banking77": {"vector-mlp", 15, 15},
}

// searchSettings scores each search's best settings on examples that no search saw.
func (b *bench) searchSettings(ctx context.Context, set string) ([]float64, error) {
	task := tuningTasks[set]
	pool, err := b.load(ctx, set, "train")
	if err != nil {
		return nil, err
	}
	test, err := b.load(ctx, set, "test")
	if err != nil {
		return nil, err
	}
	var scores, losses [3][]float64 // untuned, mayfly, random
	for seed := range uint64(searchSeeds) {
		train, rest := drawTask(pool, task.intents, task.shots, seed)
		valid, unseen := rest[:min(tuningValid, len(rest))], withIntentsOf(test, train)
		if b.split == devSplit {
			unseen = rest[len(valid):min(len(rest), 4*tuningValid)]
		}
		data := &niyet.Dataset{Examples: train}
		opts := niyet.TrainOptions{Recipe: task.recipe, Valid: &niyet.Dataset{Examples: valid}, Seed: seed, Threads: 1}
		for i := range scores {
			chosen := opts
			if i > 0 {
				found, err := tune.Search(ctx, data, tune.Options{Train: opts, Trials: tuningTrials, Random: i == 2})
				if err != nil {
					return nil, err
				}
				chosen.Set = found.Best.Set
			}
			score, err := tune.Measure(ctx, experiment.Fold{Train: data, Test: unseen}, chosen)
			if err != nil {
				return nil, err
			}
			scores[i], losses[i] = append(scores[i], *cmp.Or(score.EntityF1, score.Accuracy)), append(losses[i], score.Loss)
		}
	}
	mean := func(values []float64) float64 { return metric.SpreadOf(values).Mean }
	paired := metric.PairedT(scores[1], scores[2], 0)
	return []float64{mean(scores[0]), mean(scores[1]), mean(scores[2]), paired.Difference, paired.P, mean(losses[0]), mean(losses[1]), mean(losses[2])}, nil
}

// drawTask returns some examples of each of some intents, and those intents' other examples, shuffled.
func drawTask(pool []niyet.Example, intents, shots int, seed uint64) (train, rest []niyet.Example) {
	counts := map[string]int{}
	for _, i := range rand.New(rand.NewPCG(seed, 2)).Perm(len(pool)) {
		switch example := pool[i]; {
		case counts[example.Intent] == 0 && len(counts) == intents:
		case counts[example.Intent] < shots:
			counts[example.Intent]++
			train = append(train, example)
		default:
			rest = append(rest, example)
		}
	}
	return train, rest
}

func withIntentsOf(examples, train []niyet.Example) []niyet.Example {
	return slices.DeleteFunc(slices.Clone(examples), func(e niyet.Example) bool {
		return !slices.ContainsFunc(train, func(t niyet.Example) bool { return t.Intent == e.Intent })
	})
}
