// Package metric computes scores from right and wrong answers. It knows nothing of models.
package metric

import (
	"maps"
	"slices"
)

// Score is precision, recall and F1, each from 0 to 1. A ratio with nothing to divide by is 0.
type Score struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
	// Support is the number of gold answers.
	Support int `json:"support"`
}

// Class is the score of one label.
type Class struct {
	Label string `json:"label"`
	Score
}

// Scores covers every label that was gold or predicted, as scikit-learn and seqeval do.
type Scores struct {
	// Micro pools all answers, Macro is the mean over labels, and Weighted weighs each label by its support.
	Micro    Score `json:"micro"`
	Macro    Score `json:"macro"`
	Weighted Score `json:"weighted"`
	// Classes are sorted by label.
	Classes []Class `json:"classes"`
}

// Tally counts gold and predicted answers by label. The zero value is empty and ready.
type Tally struct {
	labels map[string]*counts
}

type counts struct{ gold, predicted, right int }

func (c counts) score() Score {
	return Score{
		Precision: ratio(c.right, c.predicted),
		Recall:    ratio(c.right, c.gold),
		F1:        ratio(2*c.right, c.gold+c.predicted),
		Support:   c.gold,
	}
}

func (t *Tally) of(label string) *counts {
	if t.labels == nil {
		t.labels = map[string]*counts{}
	}
	if t.labels[label] == nil {
		t.labels[label] = &counts{}
	}
	return t.labels[label]
}

// Add counts one text that has one label. An empty prediction is a miss and no label's false alarm.
func (t *Tally) Add(gold, predicted string) {
	t.of(gold).gold++
	if predicted != "" {
		t.of(predicted).predicted++
	}
	if gold == predicted {
		t.of(gold).right++
	}
}

// Span is a labelled stretch of a text.
type Span struct {
	Label      string
	Start, End int
}

// AddSpans counts the spans of one text, and reports whether the two sets are equal.
// A span is right only if its label and both its ends are. Repeats count once.
func (t *Tally) AddSpans(gold, predicted []Span) (exact bool) {
	wanted, found := set(gold), set(predicted)
	for span := range wanted {
		t.of(span.Label).gold++
	}
	for span := range found {
		t.of(span.Label).predicted++
		if wanted[span] {
			t.of(span.Label).right++
		}
	}
	return maps.Equal(wanted, found)
}

func set(spans []Span) map[Span]bool {
	members := make(map[Span]bool, len(spans))
	for _, span := range spans {
		members[span] = true
	}
	return members
}

// Scores sums up the tally. It is nil if no gold answer was counted.
func (t *Tally) Scores() *Scores {
	var all counts
	for _, c := range t.labels {
		all = counts{all.gold + c.gold, all.predicted + c.predicted, all.right + c.right}
	}
	if all.gold == 0 {
		return nil
	}
	scores := &Scores{Micro: all.score()}
	for _, label := range slices.Sorted(maps.Keys(t.labels)) {
		scores.Classes = append(scores.Classes, Class{label, t.labels[label].score()})
	}
	scores.Macro = mean(scores.Classes, func(Class) int { return 1 })
	scores.Weighted = mean(scores.Classes, func(c Class) int { return c.Support })
	return scores
}

func mean(classes []Class, weigh func(Class) int) Score {
	var sum Score
	var total float64
	for _, class := range classes {
		weight := float64(weigh(class))
		sum.Precision += weight * class.Precision
		sum.Recall += weight * class.Recall
		sum.F1 += weight * class.F1
		sum.Support += class.Support
		total += weight
	}
	return Score{sum.Precision / total, sum.Recall / total, sum.F1 / total, sum.Support}
}
