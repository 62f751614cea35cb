package relational

import (
	"cmp"
	"slices"

	"github.com/niyet-nlu/niyet/internal/blend"
	"github.com/niyet-nlu/niyet/internal/neural"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// Weigh gives a word what the head's evidence loses without it, and a mention also what its entity's
// facts add. Those and the sparse classifier's weights are blended as their evidence is.
func (l *Learner) Weigh(in *nlu.Input, class int, weights []float32) {
	clear(weights)
	e := l.embeddingOf(in)
	if in.Failure != nil {
		return
	}
	evidence := make([]float32, l.classes)
	score := func(text []float32, facts []*entry) float32 {
		in.Failure = cmp.Or(in.Failure, l.head.Score(join(text, facts, l.FactWeight), evidence))
		return e.text.legibility * evidence[class]
	}
	l.weighWords(in, weights, func(text []float32) float32 { return score(text, e.facts) })
	if len(e.facts) > 0 {
		weighMentions(in, e.facts, weights, func(facts []*entry) float32 { return score(e.text.vector, facts) })
	}
	if l.sparse != nil {
		blend.Into(weights, l.sparseWeights(l.forSparse(in), class), l.SparseShare)
	}
}

// weighWords keeps to the window that speaks most for the class, since each word costs a run of the encoder.
func (l *Learner) weighWords(in *nlu.Input, weights []float32, score func(text []float32) float32) {
	passage := l.embedder.passageOf(in)
	readings, err := l.embedder.encoder.Read([]neural.Passage{passage})
	if err != nil {
		in.Failure = err
		return
	}
	windows := readings[0].Windows
	alone := make([]float32, len(windows))
	for i, window := range windows {
		alone[i] = score(window)
	}
	whole, best := score(pooled(windows)), max(slices.Index(alone, slices.Max(alone)), 0)
	read := nlu.Input{Doc: in.Doc, Links: passage.Links}
	l.embedder.encoder.Weigh(&read, best, weights, func(rest []float32) float32 {
		windows[best] = rest
		return whole - score(pooled(windows))
	})
	in.Failure = cmp.Or(in.Failure, read.Failure)
}

// weighMentions tries each entity's facts alone. Were they left out in turn, two footballers would each seem to add nothing.
// The entries are in the order of nlu.FactsOf.
func weighMentions(in *nlu.Input, facts []*entry, weights []float32, score func(facts []*entry) float32) {
	none, all, seen := score(nil), float32(len(facts)), map[string]bool{}
	for _, link := range in.Links {
		if seen[link.ID] {
			continue
		}
		own := facts[:len(link.Facts)]
		seen[link.ID], facts = true, facts[len(own):]
		from, to := in.Cover(link.Start, link.End)
		vec.Share(weights[from:to], (score(own)-none)*float32(len(own))/all)
	}
}

// sparseWeights add up to the evidence, which puts them on the head's scale.
func (l *Learner) sparseWeights(in *nlu.Input, class int) []float32 {
	weights, evidence := make([]float32, len(in.Tokens)), make([]float32, l.classes)
	l.sparse.Weigh(in, class, weights)
	l.sparse.Score(in, evidence)
	var sum float32
	for _, weight := range weights {
		sum += weight
	}
	if sum*evidence[class] > 0 {
		vec.Scale(weights, evidence[class]/sum)
	} else {
		clear(weights)
	}
	return weights
}
