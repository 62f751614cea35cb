package pipeline

import (
	"cmp"
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

const (
	mostWords = 10
	// A word decides if it has at least this share of the strongest word's weight. Keywords are picked already, and need less.
	decidingShare, keywordShare = 0.25, 0.05
)

func (m *Model) explain(in *nlu.Input, class int) *nlu.Explanation {
	explanation := &nlu.Explanation{Words: []nlu.Word{}}
	if m.keywords != nil {
		explanation.Words = m.keywordsOf(in)
	} else if class >= 0 && len(in.Tokens) > 0 {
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
		words = append(words, wordOf(doc, from, to, intent, sum/total))
		from = to - 1
	}
	return strongestWords(words)
}

// keywordsOf may give each word another intent, and not the text's.
func (m *Model) keywordsOf(in *nlu.Input) []nlu.Word {
	keywords := slices.DeleteFunc(m.keywords(in), func(k nlu.Span) bool { return m.Classes[k.Label].Intent == nlu.FallbackIntent })
	var total, strongest float32
	for _, keyword := range keywords {
		total, strongest = total+keyword.Confidence, max(strongest, keyword.Confidence)
	}
	words := []nlu.Word{}
	for _, keyword := range keywords {
		if keyword.Confidence >= keywordShare*strongest {
			words = append(words, wordOf(&in.Doc, keyword.From, keyword.To, m.Classes[keyword.Label].Intent, keyword.Confidence/total))
		}
	}
	return strongestWords(words)
}

func wordOf(doc *text.Doc, from, to int, intent string, share float32) nlu.Word {
	return nlu.Word{Text: doc.Slice(from, to), Start: int(doc.Tokens[from].Start), End: int(doc.Tokens[to-1].End), Intent: intent, Weight: rounded(share)}
}

func strongestWords(words []nlu.Word) []nlu.Word {
	slices.SortStableFunc(words, func(a, b nlu.Word) int { return cmp.Compare(b.Weight, a.Weight) })
	return words[:min(len(words), mostWords)]
}
