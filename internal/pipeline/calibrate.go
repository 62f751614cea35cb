package pipeline

import (
	"math"
	"slices"

	"github.com/niyet-nlu/niyet/internal/linear"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// calibration turns evidence into chances, by a softmax in which "none of
// these" competes with a fixed evidence. Without that rival, two intents would
// share all the confidence however strange the text.
type calibration struct {
	Sharpness float32 `json:"sharpness"`
	Fallback  bool    `json:"fallback"`
	// Threshold is the evidence of "none of these": a text falls back unless an intent has more.
	Threshold float32 `json:"threshold"`
	Accuracy  float64 `json:"held_out_accuracy"`
	HeldOut   int     `json:"held_out"`
}

var (
	// sacrifice is the share of right guesses that the threshold may turn into fallbacks.
	sacrifice = linear.K("SACRIFICE", 0.02)
	// The threshold stays in this range: with few or noisy examples, some right
	// guesses have no more evidence than gibberish, and with near-copies all have full evidence.
	lowestThreshold, highestThreshold = linear.K("LOW", 0.2), linear.K("HIGH", 0.45)
)

// usualSharpness is what few held-out examples are pulled towards.
const usualSharpness = 10

func calibrate(items []nlu.Item, intents *intentTable, fallback bool) calibration {
	c := calibration{Fallback: fallback}
	var heldOut []nlu.Item
	var rightEvidence []float32
	right := 0
	for _, item := range items {
		if item.HeldOut == nil {
			continue
		}
		heldOut = append(heldOut, item)
		best := argmax(item.HeldOut)
		if intents.ofClass[best] == intents.ofClass[item.Class] {
			right++
			if intents.ofClass[best] != intents.fallback {
				rightEvidence = append(rightEvidence, item.HeldOut[best])
			}
		}
	}
	if c.HeldOut = len(heldOut); c.HeldOut > 0 {
		c.Accuracy = float64(right) / float64(c.HeldOut)
	}
	if fallback {
		c.Threshold = lowestThreshold
		if len(rightEvidence) > 0 {
			slices.Sort(rightEvidence)
			c.Threshold = min(max(rightEvidence[int(sacrifice*float32(len(rightEvidence)))], lowestThreshold), highestThreshold)
		}
	}
	c.fitSharpness(heldOut, intents)
	return c
}

// fitSharpness finds by bisection the sharpness at which the best guesses are,
// on average, as sure as they are right. Two imagined guesses, one right and one
// wrong, keep a flawless held-out set from giving certainty.
func (c *calibration) fitSharpness(heldOut []nlu.Item, intents *intentTable) {
	c.Sharpness = usualSharpness
	if len(heldOut) == 0 {
		return
	}
	target := (c.Accuracy*float64(len(heldOut)) + 1) / float64(len(heldOut)+2)
	chances := make([]float32, len(intents.names))
	low, high := math.Log(2), math.Log(40)
	for range 8 {
		middle := (low + high) / 2
		c.Sharpness = float32(math.Exp(middle))
		var sum float64
		for _, item := range heldOut {
			c.chances(item.HeldOut, intents, chances)
			sum += float64(slices.Max(chances))
		}
		if sum/float64(len(heldOut)) < target {
			low = middle
		} else {
			high = middle
		}
	}
}

// chances writes the chance of each intent, and returns that of none of them.
func (c *calibration) chances(evidence []float32, intents *intentTable, chances []float32) (none float32) {
	top := evidence[argmax(evidence)]
	if c.Fallback {
		top = max(top, c.Threshold)
		none = vec.Exp(c.Sharpness * (c.Threshold - top))
	}
	clear(chances)
	sum := none
	for class, e := range evidence {
		odds := vec.Exp(c.Sharpness * (e - top))
		chances[intents.ofClass[class]] += odds
		sum += odds
	}
	scale := 1 / sum
	for intent := range chances {
		chances[intent] *= scale
	}
	return none * scale
}

func argmax(values []float32) int {
	best, top := 0, values[0]
	for i, value := range values {
		if value > top {
			best, top = i, value
		}
	}
	return best
}
