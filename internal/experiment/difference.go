package experiment

import "github.com/niyet-nlu/niyet/internal/metric"

// Difference is a recipe's Score less that of the Baseline, with a paired t-test.
type Difference struct {
	Baseline string `json:"baseline"`
	Score    string `json:"score"`
	// Over is "folds", or "examples" where there is only one test.
	Over string `json:"over"`
	metric.TTest
	// Corrected tells that T and P allow for folds that share training data. PlainP never does.
	Corrected bool    `json:"corrected"`
	PlainP    float64 `json:"plain_p"`
}

func (c *Comparison) test(overlap float64) {
	var baseline *Result
	for _, result := range c.Results {
		switch {
		case result.Err != nil:
		case baseline == nil:
			baseline = result
		case c.Folds > 1:
			score := c.Scored()[0].Key
			result.Against = difference(result.Scores[score].Values, baseline.Scores[score].Values, overlap, Difference{Baseline: baseline.Name, Score: score, Over: "folds"})
		default:
			score := "accuracy"
			if result.Report.Intents == nil {
				score = "sentence_accuracy"
			}
			result.Against = difference(result.rights, baseline.rights, 0, Difference{Baseline: baseline.Name, Score: score, Over: "examples"})
		}
	}
}

// difference completes d. It is nil if the values do not make two pairs.
func difference(a, b []float64, overlap float64, d Difference) *Difference {
	if len(a) < 2 || len(a) != len(b) {
		return nil
	}
	d.TTest, d.Corrected, d.PlainP = metric.PairedT(a, b, overlap), overlap > 0, metric.PairedT(a, b, 0).P
	return &d
}
