package crf

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// The lattice must agree with a sum over every legal path.
func TestLatticeAgainstEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	noise := func(n int) []float32 {
		values := make([]float32, n)
		for i := range values {
			values[i] = float32(2 * random.NormFloat64())
		}
		return values
	}
	var lattice Lattice
	for round := range 40 {
		scheme, n := Scheme{Labels: 2 + round%2, Spans: round%3 > 0}, 1+round%4
		tags := scheme.Tags()
		moves, emissions := noise((tags+1)*tags), noise(n*tags)
		marginals := make([]float64, n*tags)
		var total, top float64
		var best []int
		var walk func(path []int, from int, score float64)
		walk = func(path []int, from int, score float64) {
			if len(path) == n {
				weight := math.Exp(score)
				if total += weight; weight > top {
					top, best = weight, slices.Clone(path)
				}
				for position, tag := range path {
					marginals[position*tags+tag] += weight
				}
				return
			}
			for tag := range tags {
				if scheme.Legal(from, tag) {
					walk(append(path, tag), tag, score+float64(moves[from*tags+tag]+emissions[len(path)*tags+tag]))
				}
			}
		}
		walk(nil, tags, 0)

		lattice.Run(NewMoves(scheme, moves), emissions, 25, nil)
		for position, state := range lattice.Best() {
			if int(state.Tag) != best[position] {
				t.Fatalf("round %d: got %v, want %v", round, lattice.Best(), best)
			}
			for _, state := range lattice.At(position) {
				want := marginals[position*tags+int(state.Tag)] / total
				var arriving float32
				for _, from := range lattice.At(position - 1) {
					arriving += lattice.MoveChance(&from, &state)
				}
				if math.Abs(float64(state.Chance())-want) > 1e-3 || math.Abs(float64(arriving)-want) > 1e-3 {
					t.Fatalf("round %d: marginal %v, by moves %v, want %v", round, state.Chance(), arriving, want)
				}
			}
		}
	}
}

func TestExtremeScoresGiveALegalPath(t *testing.T) {
	scheme := Scheme{Labels: 1, Spans: true}
	var lattice Lattice
	moves := NewMoves(scheme, make([]float32, 12))
	// Continuing is far the best at every position, and illegal at the first.
	lattice.Run(moves, slices.Repeat([]float32{-900, -800, 900}, 500), 5, nil)
	if spans := AppendSpans(nil, lattice.Best()); len(spans) != 1 || spans[0].To != 500 || !(spans[0].Confidence > 0.99) {
		t.Errorf("got %+v", spans)
	}
	lattice.Run(moves, slices.Repeat([]float32{-900, 900, -900}, 500), 5, make([]int32, 500))
	if kept := lattice.At(250)[0]; kept.Tag != Outside || !(kept.Chance() < 1e-6) {
		t.Errorf("got %+v", kept)
	}
}
