package pipeline

import (
	"math"
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// calibration estimates the chance that the best guess is right, by logistic
// regression on its lead over its rivals and on its own evidence. The lead alone
// would not do: of two intents one always leads, however strange the text.
type calibration struct {
	Weights  signs `json:"weights"`
	Fallback bool  `json:"fallback"`
	// Threshold is the evidence below which a text falls back.
	Threshold float32 `json:"threshold"`
	Accuracy  float64 `json:"held_out_accuracy"`
	HeldOut   int     `json:"held_out"`
}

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

// confidence fades to nothing below the threshold: held-out examples are all in
// scope, so they cannot show how often such a text is about something else.
func (c *calibration) confidence(r *ranking) float32 {
	chance := float32(signsOf(r).chance(c.Weights))
	if c.Fallback && r.top < c.Threshold {
		fraction := max(r.top/c.Threshold, 0.2)
		chance *= fraction * fraction
	}
	return chance
}

// declines reports whether the text gets nlu_fallback.
func (c *calibration) declines(r *ranking) bool {
	return c.Fallback && r.top < c.Threshold || r.none > max(r.top, 0)
}

// The threshold stays in this range: with few or noisy examples, some right
// guesses have no more evidence than gibberish, and with near-copies all have full evidence.
const lowestThreshold, highestThreshold = 0.3, 0.5

// sacrifice is the share of right guesses that the threshold may turn into
// fallbacks. It is about the share that is right by luck, which grows as
// intents get fewer and mistakes commoner.
func sacrifice(accuracy float64, intents int) float64 {
	return 0.005 + 0.15*(1-accuracy) + 0.15/float64(intents+2)
}

// outcome is a held-out guess.
type outcome struct {
	signs signs
	right float64 // 1 or 0
}

func calibrate(items []nlu.Item, intents *intentTable, fallback bool) calibration {
	c := calibration{Fallback: fallback}
	var outcomes []outcome
	var rightEvidence []float32
	var r ranking
	scratch := make([]float32, len(intents.names))
	for _, item := range items {
		if item.HeldOut == nil {
			continue
		}
		if r.fill(intents.pooled(item.HeldOut, scratch), intents.fallback); r.count == 0 {
			continue
		}
		gold, o := intents.ofClass[item.Class], outcome{signs: signsOf(&r)}
		if r.intents[0] == gold {
			o.right, rightEvidence = 1, append(rightEvidence, r.top)
		}
		if outcomes = append(outcomes, o); gold != intents.fallback {
			c.HeldOut++
		}
	}
	if c.HeldOut > 0 {
		c.Accuracy = float64(len(rightEvidence)) / float64(c.HeldOut)
	}
	if fallback {
		c.Threshold = lowestThreshold
		if len(rightEvidence) > 0 {
			slices.Sort(rightEvidence)
			c.Threshold = min(max(rightEvidence[int(sacrifice(c.Accuracy, len(intents.names))*float64(len(rightEvidence)))], lowestThreshold), highestThreshold)
		}
	}
	c.Weights = fitWeights(outcomes)
	return c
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
