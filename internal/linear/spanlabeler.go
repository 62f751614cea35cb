package linear

import (
	"context"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/crf"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// SpanLabeler gives each of a text's spans a label from its context: a role, a
// group, or one of the types that list it. It is a CRF over the spans, so it
// also learns that "to" follows "from", and it serves listed entities as well as learned ones.
type SpanLabeler struct{ chain *chain }

// SpanTrainer collects examples for a SpanLabeler.
type SpanTrainer struct {
	trainer    chainTrainer
	attributes attributeList
}

// NewSpanTrainer returns a trainer for labels numbered from 0.
func NewSpanTrainer(labels int) *SpanTrainer {
	return &SpanTrainer{trainer: chainTrainer{scheme: crf.Scheme{Labels: labels}}}
}

// Add takes one text's spans, in order, with the right label of each. A span's own Label is taken as a feature.
func (t *SpanTrainer) Add(doc *text.Doc, class int, spans []nlu.Span, gold []int32) {
	if len(spans) > 0 {
		t.attributes = appendSpanAttributes(t.attributes[:0], doc, class, spans)
		t.trainer.add(t.attributes, gold)
	}
}

// Fit trains the labeler.
func (t *SpanTrainer) Fit(ctx context.Context, seed uint64) (*SpanLabeler, error) {
	c, err := t.trainer.fit(ctx, EntitySettings{Epochs: 8, Rate: 0.2}, seed, func(int, int) {})
	return &SpanLabeler{c}, err
}

// Label calls set with the best label of each span, among those that allowed accepts.
func (l *SpanLabeler) Label(doc *text.Doc, class int, spans []nlu.Span, allowed func(span, label int) bool, set func(span, label int, confidence float32)) {
	s := chainScratches.Get().(*chainScratch)
	defer chainScratches.Put(s)
	s.attributes = appendSpanAttributes(s.attributes[:0], doc, class, spans)
	l.chain.score(s, len(spans))
	scores, labels := s.emissions.inner(), l.chain.scheme.Labels
	for span := range spans {
		for label := range labels {
			if !allowed(span, label) {
				scores[span*labels+label] -= 1000
			}
		}
	}
	for span, state := range l.chain.decode(s) {
		set(span, int(state.Tag), tempered(state.Chance()))
	}
}

// Save adds the labeler to a model file.
func (l *SpanLabeler) Save(w *bundle.Writer, name string) { l.chain.save(w, name) }

// LoadSpanLabeler reads what Save wrote.
func LoadSpanLabeler(r *bundle.Reader, name string, labels int) *SpanLabeler {
	return &SpanLabeler{loadChain(r, name, crf.Scheme{Labels: labels})}
}

// contextTokens is how far from a span its context is read.
const contextTokens = 4

func appendSpanAttributes(l attributeList, doc *text.Doc, class int, spans []nlu.Span) attributeList {
	tokens := doc.Tokens
	hashAt := func(i int) uint64 {
		if i < 0 || i >= len(tokens) {
			return edgeOfText
		}
		return tokens[i].Hash
	}
	for i, span := range spans {
		slot := uint64(0)
		fact := func(key uint64, dropout uint8) {
			slot++
			l.add(saltSpan, text.Chain(slot, key), i, i, dropout)
		}
		label := uint64(span.Label)
		before, after := hashAt(span.From-1), hashAt(span.To)
		fact(label, 0)
		fact(text.Chain(label, uint64(class)), usualDropout)
		fact(bit(i == 0)<<1|bit(i == len(spans)-1), usualDropout)
		// The neighbours count twice, with and without the label: they are what usually decides.
		fact(before, usualDropout)
		fact(after, usualDropout)
		fact(text.Chain(label, before), usualDropout)
		fact(text.Chain(label, after), usualDropout)
		fact(text.Chain(hashAt(span.From-2), before), usualDropout)
		fact(text.Chain(after, hashAt(span.To+1)), usualDropout)
		// Turkish marks from and to in the ending.
		ending := doc.Folded(span.To - 1)
		if span.To < len(tokens) && tokens[span.To].Kind == text.Suffix {
			ending = doc.Folded(span.To)
		}
		var key uint64
		for n := 1; n <= 3; n++ {
			key = text.Chain(key, uint64(text.Unharmonised(ending[max(0, len(ending)-n)])))
			fact(key, usualDropout)
		}
		l.add(saltNeighbour, label, i-1, i+1, usualDropout)
		left, right := max(0, span.From-contextTokens), min(len(tokens), span.To+contextTokens)
		if i > 0 {
			left = max(left, spans[i-1].To)
		}
		if i+1 < len(spans) {
			right = min(right, spans[i+1].From)
		}
		for j := left; j < span.From; j++ {
			l.add(saltTextWord, tokens[j].Hash, i, i, usualDropout)
		}
		for j := span.To; j < right; j++ {
			l.add(saltTextWord, tokens[j].Hash+1, i, i, usualDropout)
		}
	}
	return l
}
