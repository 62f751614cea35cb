package tune

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/experiment"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func travel() *niyet.Dataset {
	return must(niyet.Read([]string{"../../examples/travel/train.yml"}, niyet.ReadOptions{}))
}

// quick has costs low enough to be far behind.
func quick() Options {
	return Options{Trials: 14, Folds: 2, Space: NoSpace, Ranges: []string{"linear.intent.cost=0.001..20 log", "linear.entities.epochs=1..3"}}
}

func timeless(result *Result) []*Trial {
	for _, trial := range result.Trials {
		trial.Seconds = 0
	}
	return result.Trials
}

func TestTheOutcomeDoesNotDependOnParallelism(t *testing.T) {
	opts := quick()
	opts.Parallel = 1
	alone := must(Search(t.Context(), travel(), opts))
	opts.Parallel, opts.Train.Threads = 7, 7
	if !reflect.DeepEqual(timeless(alone), timeless(must(Search(t.Context(), travel(), opts)))) {
		t.Error("the trials differ")
	}
	own := alone.Trials[0]
	if len(alone.Trials) != opts.Trials || len(own.Set) != 0 || !alone.Best.Complete() || alone.Best.Score.Loss > own.Score.Loss {
		t.Errorf("%d trials, from %+v to %+v", len(alone.Trials), own, alone.Best)
	}
	if !slices.ContainsFunc(alone.Trials, func(trial *Trial) bool { return trial.Stopped && len(trial.Folds) == 1 }) {
		t.Error("no trial stopped early")
	}
}

func TestASentenceModelHasNoIntentLoss(t *testing.T) {
	examples := travel()
	score := must(Measure(t.Context(), experiment.Fold{Train: examples, Test: examples.Examples}, niyet.TrainOptions{Set: []string{"sentences=true"}}))
	if score.Accuracy != nil || math.Abs(score.Loss-(1-*score.EntityF1)) > 1e-9 {
		t.Errorf("the loss is %v at an entity F1 of %v", score.Loss, *score.EntityF1)
	}
}

func TestResuming(t *testing.T) {
	data, opts := travel(), quick()
	want := timeless(must(Search(t.Context(), data, opts)))

	opts.StateFile = filepath.Join(t.TempDir(), "m.search")
	ctx, cancel := context.WithCancel(t.Context())
	runs, warning := 0, ""
	opts.Train.Warn = func(p niyet.Problem) { warning = p.Message }
	opts.Each = func(*Trial, bool) {
		if runs++; runs == 9 {
			cancel()
		}
	}
	if _, err := Search(ctx, data, opts); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	// A kill in the middle of the last line loses that trial alone.
	if err := os.Truncate(opts.StateFile, must(os.Stat(opts.StateFile)).Size()-20); err != nil {
		t.Fatal(err)
	}
	got := timeless(must(Search(t.Context(), data, opts)))
	if !reflect.DeepEqual(got, want) || runs != opts.Trials+1 || !strings.Contains(warning, "resuming") {
		t.Errorf("%d runs, with %q, gave other trials", runs, warning)
	}

	opts.Trials = 1
	for name, change := range map[string]func(){
		"label":   func() { data.Examples[0].Intent = data.Examples[len(data.Examples)-1].Intent },
		"seed":    func() { opts.Train.Seed++ },
		"setting": func() { opts.Train.Set = []string{"fallback=off"} },
		"range":   func() { opts.Ranges[1] = "linear.entities.epochs=1..4" },
	} {
		change()
		if must(Search(t.Context(), data, opts)); !strings.Contains(warning, "starts afresh") {
			t.Errorf("another %s gave %q", name, warning)
		}
		warning = ""
	}
}

func TestANetworkThatLearnsNothingStopsWithinItsFold(t *testing.T) {
	folds := must(experiment.Split(t.Context(), travel(), experiment.SplitOptions{TestShare: 0.2}))
	opts := niyet.TrainOptions{Recipe: "vector-mlp", Set: []string{"neural.training.epochs=12", "neural.training.patience=12"}, Threads: 1}
	rival := must(Trial{}.Run(t.Context(), folds, opts, nil))
	if again := must(Trial{}.Run(t.Context(), folds, opts, rival)); !again.Complete() || len(again.Curve) != 12 {
		t.Errorf("the rival's equal gave %+v", again)
	}
	still := must(Trial{Set: []string{"neural.training.rate=1e-9", "neural.training.fresh_rate=1e-9"}}.Run(t.Context(), folds, opts, rival))
	if !still.Stopped || len(still.Curve) >= 12 || still.Failure != "" || !math.IsInf(still.cost(rival), 1) {
		t.Errorf("got %+v against %v", still, rival.Curve)
	}
}

func TestASlowStarterIsSpared(t *testing.T) {
	if rival := []float64{0.3, 0.1, 0.1}; lagging([]float64{1.9, 1.4, 0.9}, rival) || !lagging([]float64{1, 0.95, 0.9}, rival) {
		t.Error("the pace was not weighed")
	}
}

func TestBrier(t *testing.T) {
	ranking := []niyet.Intent{{Name: "a", Confidence: 0.8}, {Name: "b", Confidence: 0.2}}
	for gold, want := range map[string]float64{"a": 0.04, "b": 0.64, "unranked": 0.84} {
		if got := brier(ranking, gold); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s: got %v, want %v", gold, got, want)
		}
	}
}
