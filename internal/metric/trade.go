package metric

import (
	"slices"
	"sort"
)

// Trade shows what rejecting the least sure guesses would gain and cost. The zero value is empty and ready.
type Trade struct {
	inScope    []scored
	outOfScope []float64
}

// Cut is the outcome of rejecting every guess whose confidence is below Threshold.
type Cut struct {
	Threshold float64 `json:"threshold"`
	// Rejected is a share of the in-scope texts, and Accuracy is that on the rest of them.
	Rejected         float64 `json:"rejected"`
	Accuracy         float64 `json:"accuracy"`
	OutOfScopeRecall float64 `json:"out_of_scope_recall"`
}

// Add counts the guess about a text that is in scope.
func (t *Trade) Add(confidence float64, right bool) {
	t.inScope = append(t.inScope, scored{confidence, right})
}

// AddOutOfScope counts the guess about a text that should be rejected.
func (t *Trade) AddOutOfScope(confidence float64) { t.outOfScope = append(t.outOfScope, confidence) }

// Cuts has one for each distinct in-scope confidence, from the lowest up.
func (t *Trade) Cuts() (cuts []Cut) {
	slices.Sort(t.outOfScope)
	for taken, hits := range thresholds(t.inScope) {
		threshold := t.inScope[taken-1].score
		caught := sort.SearchFloat64s(t.outOfScope, threshold)
		cuts = append(cuts, Cut{threshold, ratio(len(t.inScope)-taken, len(t.inScope)), ratio(hits, taken), ratio(caught, len(t.outOfScope))})
	}
	slices.Reverse(cuts)
	return cuts
}
