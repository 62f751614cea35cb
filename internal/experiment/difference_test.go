package experiment

import (
	"math"
	"slices"
	"testing"
)

func TestOneTestWithSeveralSeeds(t *testing.T) {
	result := func(seeds ...[]float64) *Result { return &Result{Report: &Report{}, rights: slices.Concat(seeds...)} }
	all, most, none := []float64{1, 1, 1, 1}, []float64{1, 1, 1, 0}, []float64{0, 0, 0, 0}

	// Seeds that change nothing add no certainty.
	once, thrice := onOneTest(result(most), result(all), 1), onOneTest(result(most, most, most), result(all, all, all), 3)
	if thrice.Over != "examples" || math.Abs(thrice.P-once.P) > 1e-9 || math.Abs(thrice.Difference+.25) > 1e-9 {
		t.Errorf("one seed gives %+v, and three %+v", once, thrice)
	}
	// Nor do examples that all fail with one seed.
	if d := onOneTest(result(all, none), result(all, all), 2); d.Over != "seeds" || math.Abs(d.P-.5) > 1e-9 || d.Difference != -.5 {
		t.Errorf("one bad seed gives %+v", d)
	}
}
