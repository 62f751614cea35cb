package cascade

import (
	"math/rand/v2"
	"testing"
)

// Texts are drawn with any sureness, and the less sure are lost more often. New texts must then be lost at about the allowed rate, or less.
func TestThresholdKeepsTheLossAllowed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	chanceOfLoss := func(sureness float64) float64 { return 0.2 * (1 - sureness) * (1 - sureness) }
	for _, n := range []int{1000, 5000} {
		const trials = 300
		var meanLoss float64
		for range trials {
			var losses []float32
			for range n {
				if sureness := random.Float64(); random.Float64() < chanceOfLoss(sureness) {
					losses = append(losses, float32(sureness))
				}
			}
			above := 1 - float64(threshold(losses, n, 1))
			meanLoss += 0.2 / 3 * above * above * above / trials
		}
		if meanLoss > 1.1*allowedLoss || meanLoss < 0.7*allowedLoss {
			t.Errorf("with %d held-out texts, %.4f of new ones are lost", n, meanLoss)
		}
	}
}

func TestFewTextsGiveACautiousThreshold(t *testing.T) {
	if got := threshold([]float32{0.1}, 50, 0.7); got != 0.7 {
		t.Errorf("got %v", got)
	}
	if got := threshold([]float32{0.1, 0.9}, 50, 0.7); got <= 0.9 {
		t.Errorf("got %v, which would repeat a loss", got)
	}
}
