// Package crf holds what every linear-chain CRF shares: the tag scheme, its
// legal moves, and inference.
package crf

import (
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Scheme says what a chain's tags mean.
type Scheme struct {
	Labels int
	// Spans selects BIO: tag 0 is outside, and each label has a tag to begin
	// and one to continue. Otherwise tags are labels, in any order.
	Spans bool
}

// Outside is the tag of a token in no span.
const Outside = 0

func beginTag(label int) int32 { return int32(1 + 2*label) }
func continues(tag int32) bool { return tag != Outside && tag%2 == 0 }

// Tags is the number of tags. As a tag to move from, it is the start of the chain.
func (s Scheme) Tags() int {
	if s.Spans {
		return 1 + 2*s.Labels
	}
	return s.Labels
}

// Legal reports whether tag to may follow tag from.
func (s Scheme) Legal(from, to int) bool {
	return !s.Spans || !continues(int32(to)) || from == to || from == to-1
}

// Encode returns the tags of n tokens. The spans must not overlap.
func Encode(spans []nlu.Span, n int) []int32 {
	tags := make([]int32, n)
	for _, span := range spans {
		tags[span.From] = beginTag(span.Label)
		for i := span.From + 1; i < span.To; i++ {
			tags[i] = beginTag(span.Label) + 1
		}
	}
	return tags
}

// TagsOf returns the tags of a path.
func TagsOf(path []State) []int32 {
	tags := make([]int32, len(path))
	for i, state := range path {
		tags[i] = state.Tag
	}
	return tags
}

// Excerpt returns a stretch of a legal path as a legal path: a span that it cuts begins with it.
func Excerpt(tags []int32, from, to int) []int32 {
	tags = slices.Clone(tags[from:to])
	if len(tags) > 0 && continues(tags[0]) {
		tags[0]--
	}
	return tags
}

// AppendSpans appends the spans of a legal path. A span is as sure as its least sure token.
func AppendSpans(spans []nlu.Span, path []State) []nlu.Span {
	for i, state := range path {
		switch {
		case continues(state.Tag):
			last := &spans[len(spans)-1]
			last.To, last.Confidence = i+1, min(last.Confidence, state.Chance())
		case state.Tag != Outside:
			spans = append(spans, nlu.Span{From: i, To: i + 1, Label: int(state.Tag-1) / 2, Confidence: state.Chance()})
		}
	}
	return spans
}
