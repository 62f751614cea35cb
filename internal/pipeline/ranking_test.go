package pipeline

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestStrongestAgainstSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := range 600 {
		values, order := make([]float32, n), make([]int, n)
		shift := random.IntN(60)
		for i := range values {
			values[i], order[i] = float32(random.IntN(50)-shift), i
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(values[b], values[a]) })
		want := append(order, slices.Repeat([]int{-1}, rankingLength)...)[:rankingLength]
		if got := strongest(values); !slices.Equal(got[:], want) {
			t.Fatalf("%v: got %v, want %v", values, got, want)
		}
	}
}
