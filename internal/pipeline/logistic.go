package pipeline

import (
	"math"

	"github.com/niyet-nlu/niyet/internal/vec"
)

// signs is what confidence is read from: a constant, the lead in log odds, and the evidence.
type signs [3]float64

// ampleEvidence is where more evidence stops making a guess likelier.
const ampleEvidence = 0.6

func signsOf(r *ranking) signs {
	return signs{1, -math.Log(float64(r.rivals)), float64(min(r.top, ampleEvidence))}
}

func (s signs) chance(weights signs) float64 {
	return 1 / (1 + float64(vec.Exp(float32(-s[0]*weights[0]-s[1]*weights[1]-s[2]*weights[2]))))
}

// outcome is a held-out guess.
type outcome struct {
	signs signs
	right float64 // 1 or 0
}

// usualWeights is about what large data sets give. A few held-out guesses move
// the weights only a little from it, as far as firmness lets them.
var usualWeights, firmness = signs{-0.8, 0.8, 2.5}, signs{4, 20, 1}

// fitWeights maximises the posterior by Newton steps.
func fitWeights(outcomes []outcome) signs {
	weights := usualWeights
	for range 20 {
		var gradient signs
		var hessian [3]signs
		for i := range weights {
			gradient[i], hessian[i][i] = firmness[i]*(weights[i]-usualWeights[i]), firmness[i]
		}
		for _, o := range outcomes {
			chance := o.signs.chance(weights)
			for i, sign := range o.signs {
				gradient[i] += (chance - o.right) * sign
				for j, other := range o.signs {
					hessian[i][j] += chance * (1 - chance) * sign * other
				}
			}
		}
		step := solve(hessian, gradient)
		size := math.Sqrt(step[0]*step[0] + step[1]*step[1] + step[2]*step[2])
		if size < 1e-3 {
			break
		}
		// A full step can overshoot from far away.
		for i := range weights {
			weights[i] -= step[i] / max(1, size)
		}
	}
	return weights
}

// solve returns x with a·x = b, for a positive definite a.
func solve(a [3]signs, b signs) signs {
	for pivot := range a {
		for row := range a {
			if row != pivot {
				factor := a[row][pivot] / a[pivot][pivot]
				for column := range a {
					a[row][column] -= factor * a[pivot][column]
				}
				b[row] -= factor * b[pivot]
			}
		}
	}
	for i := range b {
		b[i] /= a[i][i]
	}
	return b
}
