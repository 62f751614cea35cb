package linear

import "math"

// handicap is taken off the evidence of a class that has most of the examples.
// With so little to stand against, such a class learns every common word as its
// own, and would otherwise win its rare rivals' texts and off-topic ones too.
type handicap struct {
	Class int     `json:"class"`
	Level float32 `json:"level"` // the score that counts as no evidence
}

func newHandicap(sizes []float32) handicap {
	var h handicap
	var total float32
	for class, size := range sizes {
		if total += size; size > sizes[h.Class] {
			h.Class = class
		}
	}
	// The imagined rivals keep a small class that is merely alone from a handicap.
	odds := float64(sizes[h.Class] / (total - sizes[h.Class] + 10))
	h.Level = min(max(0.12*float32(math.Log(odds)), 0), 0.6)
	return h
}

func (h handicap) apply(evidence []float32) {
	evidence[h.Class] = (evidence[h.Class] - h.Level) / (1 - h.Level)
}
