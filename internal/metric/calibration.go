package metric

import "math"

const calibrationBins = 15

// Calibration compares confidence with accuracy in bins of equal width. The zero value is empty and ready.
type Calibration struct {
	confidence [calibrationBins]float64 // summed
	accuracy   [calibrationBins]Rate
	answers    int
}

// Bin is answers of like confidence, with its mean.
type Bin struct {
	Confidence float64 `json:"confidence"`
	Accuracy   Rate    `json:"accuracy"`
}

// Add counts one answer, given with a confidence from 0 to 1.
func (c *Calibration) Add(confidence float64, right bool) {
	bin := min(max(int(confidence*calibrationBins), 0), calibrationBins-1)
	c.confidence[bin] += confidence
	c.accuracy[bin].Add(right)
	c.answers++
}

// Bins lists those that hold an answer, from the least confident up.
func (c *Calibration) Bins() (bins []Bin) {
	for i, accuracy := range c.accuracy {
		if accuracy.Total > 0 {
			bins = append(bins, Bin{c.confidence[i] / float64(accuracy.Total), accuracy})
		}
	}
	return bins
}

// ExpectedError is the gap between mean confidence and accuracy in each bin,
// averaged with the bins' sizes as weights.
func (c *Calibration) ExpectedError() float64 {
	var gap float64
	for i, accuracy := range c.accuracy {
		gap += math.Abs(c.confidence[i] - float64(accuracy.Right))
	}
	return gap / float64(max(c.answers, 1))
}
