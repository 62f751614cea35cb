package pipeline

import (
	"slices"

	"github.com/niyet-nlu/niyet/internal/entity"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// sureName is the confidence from which a tagged span is masked.
const sureName = 0.7

// maskNames masks the tagged names that the graph lacks, or that were doubtful,
// so that the classifier reads "fires in Atlantis" as it does "fires in Oslo".
func maskNames(in *nlu.Input, tagged []nlu.Span, rules *entity.Rules, types []string) {
	known := len(in.Masks)
	for _, span := range tagged {
		// The first mask that ends after the span starts.
		i, _ := slices.BinarySearchFunc(in.Masks[:known], span.From+1, func(mask nlu.Span, from int) int { return mask.To - from })
		if label := rules.MaskLabel(types[span.Label]); label >= 0 && span.Confidence >= sureName && (i == known || in.Masks[i].From >= span.To) {
			mask := nlu.Span{From: span.From, To: span.To, Label: label}
			in.Masks, in.Matches = append(in.Masks, mask), append(in.Matches, mask)
		}
	}
	slices.SortFunc(in.Masks, func(a, b nlu.Span) int { return a.From - b.From })
}
