package pipeline

import (
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// calibration estimates the chance that the best guess is right, by logistic
// regression on its lead over its rivals and on its own evidence. The lead alone
// would not do: of two intents one always leads, however strange the text.
type calibration struct {
	Weights  signs `json:"weights"`
	Fallback bool  `json:"fallback"`
	// Thresholds holds, for each intent, the evidence below which a text falls back.
	Thresholds []float32 `json:"thresholds"`
	Accuracy   float64   `json:"held_out_accuracy"`
	HeldOut    int       `json:"held_out"`
}

// confidence is at most a half for a text that is declined, and fades with its
// evidence: held-out examples are all in scope, so they cannot show how often
// such a text is about something else.
func (c *calibration) confidence(r *ranking) float32 {
	chance := float32(signsOf(r).chance(c.Weights))
	if c.declines(r) {
		chance = min(chance, 0.5) * max(r.top/max(c.Thresholds[r.intents[0]], r.none), 0.05)
	}
	return chance
}

// declines reports whether the text gets nlu_fallback.
func (c *calibration) declines(r *ranking) bool {
	return c.Fallback && r.top < c.Thresholds[r.intents[0]] || r.none > max(r.top, 0)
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

// calibrate fits confidence on the held-out items and the familiar ones, and the rest on the held-out ones alone.
func calibrate(items, familiar []nlu.Item, intents *intentTable, fallback bool) calibration {
	c := calibration{Fallback: fallback}
	var outcomes []outcome
	var rightEvidence []float32
	var r ranking
	scratch := make([]float32, len(intents.names))
	calibrated := heldOutOf(items)
	for i, item := range slices.Concat(calibrated, familiar) {
		if r.fill(intents.pooled(item.HeldOut, scratch), intents.fallback); r.count == 0 {
			continue
		}
		gold, o := intents.ofClass[item.Class], outcome{signs: signsOf(&r)}
		if r.intents[0] == gold {
			o.right = 1
		}
		if outcomes = append(outcomes, o); i < len(calibrated) && gold != intents.fallback {
			if c.HeldOut++; o.right == 1 {
				rightEvidence = append(rightEvidence, r.top)
			}
		}
	}
	if c.HeldOut > 0 {
		c.Accuracy = float64(len(rightEvidence)) / float64(c.HeldOut)
	}
	c.Thresholds = make([]float32, len(intents.names))
	if fallback {
		c.setThresholds(rightEvidence, items, intents)
	}
	c.Weights = fitWeights(slices.Compact(outcomes)) // a template's fillings are one outcome
	return c
}

func heldOutOf(items []nlu.Item) (heldOut []nlu.Item) {
	for _, item := range items {
		if item.HeldOut != nil {
			heldOut = append(heldOut, item)
		}
	}
	return heldOut
}

// ampleExamples is how many an intent needs to reach the evidence of the large ones.
const ampleExamples = 40

// setThresholds lowers the common threshold for an intent that has fewer examples than the others.
func (c *calibration) setThresholds(rightEvidence []float32, items []nlu.Item, intents *intentTable) {
	common := float32(lowestThreshold)
	if len(rightEvidence) > 0 {
		slices.Sort(rightEvidence)
		place := int(sacrifice(c.Accuracy, len(intents.names)) * float64(len(rightEvidence)))
		common = min(max(rightEvidence[place], lowestThreshold), highestThreshold)
	}
	sizes := make([]float32, len(intents.names))
	for _, item := range items {
		if item.Class >= 0 && item.Fold != nlu.Always {
			sizes[intents.ofClass[item.Class]]++
		}
	}
	ample := min(ampleExamples, slices.Max(sizes))
	for intent, size := range sizes {
		c.Thresholds[intent] = lowestThreshold + (common-lowestThreshold)*min(1, size/ample)
	}
}

// familiarItems scores the held-out items with the final model. Askers often
// use a template's own words, which held-out templates alone would never show.
func familiarItems(lesson *nlu.Lesson, learner nlu.Learner) (familiar []nlu.Item) {
	var in nlu.Input
	for i, item := range lesson.Items {
		if item.HeldOut != nil && item.Fold != nlu.Always {
			lesson.Read(i, &in)
			lesson.Mask(i, &in)
			item.HeldOut = make([]float32, len(lesson.Classes))
			learner.Score(&in, item.HeldOut)
			familiar = append(familiar, item)
		}
	}
	return familiar
}
