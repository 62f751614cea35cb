// Package blend weighs the evidence of two classifiers.
package blend

import (
	"math"
	"slices"

	"github.com/niyet-nlu/niyet/internal/vec"
)

// Into gives other its share of evidence.
func Into(evidence, other []float32, share float32) {
	for i := range evidence {
		evidence[i] += share * (other[i] - evidence[i])
	}
}

// Check is the evidence of both classifiers for a text that neither has seen.
type Check struct {
	First, Second []float32
	Class         int
}

// Prior is the first classifier's usual share. Firmness is the log loss that another has to save, for the square of its distance.
type Prior struct{ Share, Firmness float32 }

// Best returns the first classifier's share under which the right classes are likeliest. The sharpness is left free, as calibration sets that.
func (p Prior) Best(checks []Check) float32 {
	shares, sharpnesses := []float32{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9}, []float32{3, 4, 5.5, 7.5, 10, 13, 17}
	losses := make([]float64, len(shares)*len(sharpnesses))
	var both []float32
	for i := range losses {
		share := shares[i/len(sharpnesses)]
		losses[i] = float64(p.Firmness * (share - p.Share) * (share - p.Share))
		for _, c := range checks {
			both = append(both[:0], c.Second...)
			Into(both, c.First, share)
			losses[i] += logLoss(both, c.Class, sharpnesses[i%len(sharpnesses)])
		}
	}
	return shares[slices.Index(losses, slices.Min(losses))/len(sharpnesses)]
}

// worstLoss keeps a few wrong labels from deciding.
const worstLoss = 8

func logLoss(evidence []float32, class int, sharpness float32) float64 {
	var sum float32
	for _, e := range evidence {
		sum += vec.Exp(min(sharpness*(e-evidence[class]), worstLoss))
	}
	return min(math.Log(float64(sum)), worstLoss)
}
