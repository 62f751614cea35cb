package experiment

import (
	"cmp"
	"maps"
	"slices"
	"unicode"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/metric"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// KeywordScores sets the words of the explanations against the marked keywords. People and segmenters disagree on
// where a Chinese word ends, so a word is right if half of it is marked, and a mark is found if half of it is named.
type KeywordScores struct {
	metric.Score
	// Exact asks for the same start and end.
	Exact metric.Score `json:"exact"`
	// Examples counts those that were scored.
	Examples int `json:"examples"`
}

// IntentKeywords is the words that a model named most often for an intent.
type IntentKeywords struct {
	Intent string         `json:"intent"`
	Words  []KeywordCount `json:"words"`
}

// KeywordCount is a word as it was first written, with the number of texts in which it was named.
type KeywordCount struct {
	Text     string `json:"text"`
	Examples int    `json:"examples"`
}

const topKeywords = 10

// keywordOptions asks for explanations if there are marks to score them on.
func keywordOptions(examples []niyet.Example) []niyet.ParseOption {
	if slices.ContainsFunc(examples, func(e niyet.Example) bool { return e.Keywords != nil }) {
		return []niyet.ParseOption{niyet.Explain()}
	}
	return nil
}

type keywordScorer struct {
	// Only a model with intents has words to score, and only one that names keywords has any to list.
	scores, lists bool

	examples, leftOut, named, right, found int
	plain                                  int
	exact                                  metric.Tally
	// counts goes by intent, and then by a word's text.Key.
	counts map[string]map[uint64]KeywordCount
}

func newKeywordScorer(model niyet.Info) keywordScorer {
	return keywordScorer{scores: len(model.Intents) > 0, lists: model.KeywordSource != "", counts: map[string]map[uint64]KeywordCount{}}
}

func (k *keywordScorer) add(example *nlu.Example, prediction *nlu.Prediction) {
	var words []nlu.Word
	if prediction.Explanation != nil {
		words = prediction.Explanation.Words
	}
	if k.lists {
		k.count(words)
	}
	places, absent := example.KeywordSpans()
	if !k.scores || example.Keywords == nil || absent != nil {
		if k.leftOut++; k.scores && corpus.HasPlainKeywords(example) {
			k.plain++
		}
		return
	}
	var marked, named []metric.Span
	for _, place := range places {
		marked = append(marked, metric.Span{Label: "keyword", Start: place[0], End: place[1]})
	}
	for _, word := range words {
		named = append(named, metric.Span{Label: "keyword", Start: word.Start, End: word.End})
	}
	runes := []rune(example.Text)
	k.examples++
	k.named += len(named)
	k.right += halfCovered(runes, named, marked)
	k.found += halfCovered(runes, marked, named)
	k.exact.AddSpans(marked, named)
}

// halfCovered counts the spans that have at least half of their characters, spaces aside, in the others.
func halfCovered(runes []rune, spans, others []metric.Span) (count int) {
	covered := make([]bool, len(runes))
	for _, other := range others {
		for i := other.Start; i < other.End; i++ {
			covered[i] = true
		}
	}
	for _, span := range spans {
		var inside, all int
		for i := span.Start; i < span.End; i++ {
			if unicode.IsSpace(runes[i]) {
				continue
			}
			if all++; covered[i] {
				inside++
			}
		}
		if inside > 0 && 2*inside >= all {
			count++
		}
	}
	return count
}

func (k *keywordScorer) count(words []nlu.Word) {
	var met []uint64
	for _, word := range words {
		key := text.Key(word.Text)
		if slices.Contains(met, key) {
			continue
		}
		if met = append(met, key); k.counts[word.Intent] == nil {
			k.counts[word.Intent] = map[uint64]KeywordCount{}
		}
		known := k.counts[word.Intent][key]
		k.counts[word.Intent][key] = KeywordCount{cmp.Or(known.Text, word.Text), known.Examples + 1}
	}
}

func (k *keywordScorer) finish(report *Report) {
	for _, intent := range slices.Sorted(maps.Keys(k.counts)) {
		words := slices.SortedFunc(maps.Values(k.counts[intent]), func(a, b KeywordCount) int {
			return cmp.Or(b.Examples-a.Examples, cmp.Compare(a.Text, b.Text))
		})
		report.TopKeywords = append(report.TopKeywords, IntentKeywords{intent, words[:min(len(words), topKeywords)]})
	}
	report.PlainKeywords = k.plain
	exact := k.exact.Scores()
	if exact == nil || exact.Micro.Support == 0 {
		return
	}
	score := metric.Score{Support: exact.Micro.Support}
	if score.Precision, score.Recall = float64(k.right)/float64(max(k.named, 1)), float64(k.found)/float64(score.Support); k.right > 0 {
		score.F1 = 2 * score.Precision * score.Recall / (score.Precision + score.Recall)
	}
	report.Keywords, report.WithoutKeywords = &KeywordScores{score, exact.Micro, k.examples}, k.leftOut
}
