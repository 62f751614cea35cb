package pipeline

import (
	"cmp"
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

const (
	mostWords = 10
	// A word decides if it has at least this share of the strongest word's weight.
	decidingShare = 0.25
)

func (m *Model) explain(in *nlu.Input, class int) *nlu.Explanation {
	explanation := &nlu.Explanation{Words: []nlu.Word{}}
	if class >= 0 && len(in.Tokens) > 0 {
		weights := make([]float32, len(in.Tokens))
		m.learner.Weigh(in, class, weights)
		explanation.Words = decidingWords(&in.Doc, weights, m.Classes[class].Intent)
	}
	if m.kept != nil {
		explanation.Examples = m.kept.nearest(&in.Doc)
	}
	return explanation
}

func decidingWords(doc *text.Doc, weights []float32, intent string) []nlu.Word {
	var total float32
	for _, weight := range weights {
		total += max(weight, 0)
	}
	least := max(slices.Max(weights)*decidingShare, 1e-3)
	words := []nlu.Word{}
	for from := 0; from < len(weights); from++ {
		if weights[from] < least {
			continue
		}
		// Neighbouring Chinese characters read as one word.
		to, sum := from+1, weights[from]
		for to < len(weights) && weights[to] >= least && doc.Tokens[to].Kind == text.Ideograph && doc.Tokens[from].Kind == text.Ideograph {
			to, sum = to+1, sum+weights[to]
		}
		words = append(words, nlu.Word{
			Text: doc.Slice(from, to), Start: int(doc.Tokens[from].Start), End: int(doc.Tokens[to-1].End),
			Intent: intent, Weight: rounded(sum / total),
		})
		from = to - 1
	}
	slices.SortStableFunc(words, func(a, b nlu.Word) int { return cmp.Compare(b.Weight, a.Weight) })
	return words[:min(len(words), mostWords)]
}
