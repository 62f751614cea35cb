package mayfly_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/niyet-nlu/niyet/internal/mayfly"
)

// bowl has its lowest point away from the cube's middle, towards which mating drifts.
func bowl(point []float64) (float64, error) {
	var sum float64
	for j, x := range point {
		sum += math.Pow(x-0.15-0.7*float64(j%2), 2)
	}
	return sum / float64(len(point)), nil
}

func TestBeatsRandomSearch(t *testing.T) {
	for _, c := range []struct {
		dimensions, budget, seeds int
		ratio                     float64
	}{{4, 20, 300, 0.9}, {6, 60, 50, 0.5}, {10, 2000, 5, 1e-2}, {2000, 200, 1, 0.9}} {
		var ours, random float64
		for seed := range uint64(c.seeds) {
			opts := mayfly.Options{Dimensions: c.dimensions, Budget: c.budget, Seed: seed}
			_, a, _ := mayfly.Minimize(t.Context(), opts, bowl)
			_, b, _ := mayfly.Run(t.Context(), mayfly.Random(opts), c.budget, bowl)
			ours, random = ours+a, random+b
		}
		if ours > c.ratio*random {
			t.Errorf("%+v: the mayfly reached %g, and random search %g", c, ours/float64(c.seeds), random/float64(c.seeds))
		}
	}
}

func TestKeepsItsBudgetFirstPointAndSeed(t *testing.T) {
	for _, budget := range []int{1, 3, 20, 501} {
		opts := mayfly.Options{Dimensions: 3, Budget: budget, Seed: 7, First: []float64{0, 1, 0.5}}
		var runs [2][][]float64
		for i := range runs {
			best, least, err := mayfly.Minimize(t.Context(), opts, func(point []float64) (float64, error) {
				if slices.Min(point) < 0 || slices.Max(point) > 1 {
					t.Fatalf("%v is outside the cube", point)
				}
				runs[i] = append(runs[i], point)
				return bowl(point)
			})
			if cost, _ := bowl(best); err != nil || cost != least {
				t.Fatalf("the best point costs %g, not %g: %v", cost, least, err)
			}
		}
		if len(runs[0]) != budget || !slices.Equal(runs[0][0], opts.First) || !slices.EqualFunc(runs[0], runs[1], slices.Equal) {
			t.Errorf("a budget of %d gave %d points from %v, or they did not repeat", budget, len(runs[0]), runs[0][0])
		}
	}
}

func TestGoesOnPastFailedPoints(t *testing.T) {
	_, least, _ := mayfly.Minimize(t.Context(), mayfly.Options{Dimensions: 2, Budget: 400, First: []float64{1, 1}}, func(point []float64) (float64, error) {
		if point[0] > 0.3 {
			return math.NaN(), nil
		}
		return bowl(point)
	})
	if !(least < 1e-4) {
		t.Errorf("reached %g", least)
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	best, _, err := mayfly.Minimize(ctx, mayfly.Options{Dimensions: 2, Budget: 400}, func(point []float64) (float64, error) {
		calls++
		cancel()
		return bowl(point)
	})
	if !errors.Is(err, context.Canceled) || calls != 1 || best == nil {
		t.Errorf("%d calls, %v, %v", calls, best, err)
	}
}
