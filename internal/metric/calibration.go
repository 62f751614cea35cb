package metric

import "math"

const calibrationBins = 15

// Calibration compares confidence with accuracy in bins of equal width. The zero value is empty and ready.
type Calibration struct {
	// excess is each bin's sum of confidences less its number of right answers.
	excess  [calibrationBins]float64
	answers int
}

// Add counts one answer, given with a confidence from 0 to 1.
func (c *Calibration) Add(confidence float64, right bool) {
	bin := min(max(int(confidence*calibrationBins), 0), calibrationBins-1)
	c.excess[bin] += confidence
	if right {
		c.excess[bin]--
	}
	c.answers++
}

// ExpectedError is the gap between mean confidence and accuracy in each bin,
// averaged with the bins' sizes as weights.
func (c *Calibration) ExpectedError() float64 {
	var gap float64
	for _, excess := range c.excess {
		gap += math.Abs(excess)
	}
	return gap / float64(max(c.answers, 1))
}
