package metric

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// Point is an x and a y.
type Point [2]float64

// Areas are those of scikit-learn's roc_auc_score and average_precision_score.
type Areas struct {
	ROCArea          float64 `json:"roc_auc"`
	AveragePrecision float64 `json:"average_precision"`
}

// Curve has a point for each distinct score, from the highest down.
type Curve struct {
	// ROC is recall against the rate of false alarms, and starts at (0, 0).
	ROC []Point
	// PrecisionRecall is precision against recall.
	PrecisionRecall []Point
	Areas
}

// Curves holds each gold label against the rest. It is empty unless there are two such labels.
type Curves struct {
	Classes map[string]*Curve
	// Micro pools every pair of a text and a label, and Macro is the mean of the classes' areas.
	Micro *Curve
	Macro Areas
}

// Rankings collects the scores that texts gave to labels. The zero value is empty and ready.
type Rankings struct {
	scores map[string][]scored
	gold   map[string]int
	texts  int
}

type scored struct {
	score float64
	right bool
}

// Add counts one text. A label that its ranking leaves out has the score 0.
func (r *Rankings) Add(gold string, ranking iter.Seq2[string, float64]) {
	if r.texts++; r.texts == 1 {
		r.scores, r.gold = map[string][]scored{}, map[string]int{}
	}
	r.gold[gold]++
	for label, score := range ranking {
		if score > 0 {
			r.scores[label] = append(r.scores[label], scored{score, label == gold})
		}
	}
}

// Curves sums up the rankings.
func (r *Rankings) Curves() (curves Curves) {
	if len(r.gold) < 2 {
		return curves
	}
	curves.Classes = map[string]*Curve{}
	var pooled []scored
	for _, label := range slices.Sorted(maps.Keys(r.gold)) {
		curve := curveOf(r.scores[label], r.gold[label], r.texts-r.gold[label])
		curves.Classes[label], pooled = curve, append(pooled, r.scores[label]...)
		curves.Macro.ROCArea += curve.ROCArea
		curves.Macro.AveragePrecision += curve.AveragePrecision
	}
	curves.Macro.ROCArea /= float64(len(r.gold))
	curves.Macro.AveragePrecision /= float64(len(r.gold))
	curves.Micro = curveOf(pooled, r.texts, r.texts*(len(r.gold)-1))
	return curves
}

// curveOf takes the answers that are not listed as one tie, below all that are.
func curveOf(answers []scored, positives, negatives int) *Curve {
	curve := &Curve{ROC: []Point{{0, 0}}}
	step := func(hits, alarms int) {
		last, next := curve.ROC[len(curve.ROC)-1], Point{ratio(alarms, negatives), ratio(hits, positives)}
		if next == last {
			return
		}
		precision := ratio(hits, hits+alarms)
		curve.ROCArea += (next[0] - last[0]) * (next[1] + last[1]) / 2
		curve.AveragePrecision += (next[1] - last[1]) * precision
		curve.ROC, curve.PrecisionRecall = append(curve.ROC, next), append(curve.PrecisionRecall, Point{next[1], precision})
	}
	for taken, hits := range thresholds(answers) {
		step(hits, taken-hits)
	}
	step(positives, negatives)
	return curve
}

// thresholds sorts answers from the highest score down. At the end of each tie it yields how many have passed, and how many of them are right.
func thresholds(answers []scored) iter.Seq2[int, int] {
	slices.SortFunc(answers, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	return func(yield func(taken, hits int) bool) {
		hits := 0
		for i, answer := range answers {
			if answer.right {
				hits++
			}
			if (i+1 == len(answers) || answers[i+1].score != answer.score) && !yield(i+1, hits) {
				return
			}
		}
	}
}
