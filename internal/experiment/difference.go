package experiment

import "github.com/niyet-nlu/niyet/internal/metric"

// Difference is a recipe's Score less that of the Baseline, with a paired t-test.
type Difference struct {
	Baseline string `json:"baseline"`
	Score    string `json:"score"`
	// Over is "folds" or, where there is only one test, "examples" or "seeds".
	Over string `json:"over"`
	metric.TTest
	// Corrected tells that T and P allow for folds that share training data. PlainP never does.
	Corrected bool    `json:"corrected"`
	PlainP    float64 `json:"plain_p"`
}

func (c *Comparison) test(overlap float64) {
	var baseline *Result
	for _, result := range c.Results {
		if c.isOfFacts() {
			baseline = c.named(result.WithoutFacts)
		}
		switch {
		case result.Err != nil:
		case baseline == nil:
			baseline = result
		case c.Folds > 1 && overlap > 0:
			score := c.Scored()[0].Key
			result.Against = difference(result.Scores[score].Values, baseline.Scores[score].Values, overlap, Difference{Baseline: baseline.Name, Score: score, Over: "folds"})
		default:
			result.Against, c.reseeded = onOneTest(result, baseline, c.Folds), c.Folds > 1
		}
	}
}

// onOneTest pairs by example and by seed, and keeps the larger p. By seed alone, recipes that
// hardly depend on it would differ surely by a single example.
func onOneTest(result, baseline *Result, seeds int) *Difference {
	d := Difference{Baseline: baseline.Name, Score: "accuracy", Over: "examples"}
	if result.Report.Intents == nil {
		d.Score = "sentence_accuracy"
	}
	examples, runs := margins(result.rights, seeds)
	baseExamples, baseRuns := margins(baseline.rights, seeds)
	byExample := difference(examples, baseExamples, 0, d)
	d.Over = "seeds"
	if bySeed := difference(runs, baseRuns, 0, d); byExample != nil && bySeed != nil && bySeed.T != nil && bySeed.P > byExample.P {
		return bySeed
	}
	return byExample
}

// margins gives the mean of each example and of each seed, from rights that hold one seed's after another's.
func margins(rights []float64, seeds int) (byExample, bySeed []float64) {
	n := len(rights) / seeds
	byExample, bySeed = make([]float64, n), make([]float64, seeds)
	for i, right := range rights[:n*seeds] {
		byExample[i%n] += right / float64(seeds)
		bySeed[i/n] += right / float64(n)
	}
	return byExample, bySeed
}

// difference completes d. It is nil if the values do not make two pairs.
func difference(a, b []float64, overlap float64, d Difference) *Difference {
	if len(a) < 2 || len(a) != len(b) {
		return nil
	}
	d.TTest, d.Corrected, d.PlainP = metric.PairedT(a, b, overlap), overlap > 0, metric.PairedT(a, b, 0).P
	return &d
}
