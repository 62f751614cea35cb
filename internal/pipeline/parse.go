package pipeline

import (
	"slices"
	"sync"
	"time"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/entity"
	"github.com/niyet-nlu/niyet/internal/entity/values"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/recipe"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Request is the choices for one parse.
type Request struct {
	// Intents, unless empty, are the only ones that may be predicted.
	Intents []string
	Explain bool
	// Now is the time that "tomorrow" counts from, and Zone where the text was written.
	// They default to the clock, and to the zone of Now.
	Now  time.Time
	Zone *time.Location
	// Inspect, if set, sees how the text, or its main part, was read. It must keep none of it.
	Inspect func(doc *text.Doc, reading *entity.Reading, learned []nlu.Span)
}

// scratch is the memory of one parse.
type scratch struct {
	in               nlu.Input
	reading          entity.Reading
	evidence, pooled []float32
	spans, matches   []nlu.Span
	learned          []nlu.Span // spans as the tagger gave them, for Inspect
	candidates       []candidate
	taken            []bool
	found            []values.Found
	class            int // of the best guess, or -1
	// bounds holds the tokens of each request, if the text has several, and parts their readings.
	bounds []nlu.Span
	parts  []*scratch
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func resized[T any](values []T, n int) []T { return slices.Grow(values[:0], n)[:n] }

// Parse finds the intent and the entities of a text.
func (m *Model) Parse(utterance string, request Request) (nlu.Prediction, error) {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	if err := m.read(s, utterance); err != nil {
		return nlu.Prediction{}, err
	}
	if heavy, isHeavy := m.learner.(nlu.Heavy); isHeavy && len(s.bounds) > 1 {
		heavy.Prepare(s.appendInputs(nil))
	}
	return m.predict(s, request)
}

// A network takes texts in groups of up to this many texts or bytes, among which it finds those of one length.
const groupTexts, groupBytes = 1024, 1 << 17

// ParseAll is Parse for each text. It stops at the first that fails, and returns the predictions before it.
func (m *Model) ParseAll(texts []string, request Request) ([]nlu.Prediction, error) {
	predictions := make([]nlu.Prediction, 0, len(texts))
	heavy, isHeavy := m.learner.(nlu.Heavy)
	var group []*scratch
	var inputs []*nlu.Input
	for len(predictions) < len(texts) {
		var unread error
		group, inputs = group[:0], inputs[:0]
		bytes := 0
		for _, utterance := range texts[len(predictions):] {
			s := scratches.Get().(*scratch)
			if unread = m.read(s, utterance); unread != nil {
				break
			}
			group, inputs, bytes = append(group, s), s.appendInputs(inputs), bytes+len(utterance)
			if !isHeavy || len(group) == groupTexts || bytes >= groupBytes {
				break
			}
		}
		if isHeavy {
			heavy.Prepare(inputs)
		}
		for _, s := range group {
			p, err := m.predict(s, request)
			if scratches.Put(s); err != nil {
				return predictions, err
			}
			predictions = append(predictions, p)
		}
		if unread != nil {
			return predictions, unread
		}
	}
	return predictions, nil
}

func (m *Model) read(s *scratch, utterance string) (err error) {
	if err := checkText(utterance); err != nil {
		return err
	}
	s.in.Reset(utterance)
	s.bounds = s.bounds[:0]
	if !m.Recipe.Sentences { // where only the sentences are predicted
		if err := m.rules.Match(&s.in, &s.reading); err != nil {
			return err
		}
	}
	if m.Knows {
		if s.in.Links, err = m.facts.link(&s.in.Doc); err != nil {
			return err
		}
	}
	return m.readParts(s)
}

func (m *Model) predict(s *scratch, request Request) (nlu.Prediction, error) {
	p, err := m.predictLearned(s, request)
	if err == nil && (m.Recipe.ValueKinds != 0 || m.Valued != nil) {
		m.addValues(s, &p, request)
	}
	p.Linked = s.in.Links
	return p, err
}

func (m *Model) predictLearned(s *scratch, request Request) (nlu.Prediction, error) {
	if m.Recipe.Sentences {
		return m.predictSentences(s, request)
	}
	if m.Recipe.Intents == recipe.Multiple {
		return m.predictParts(s, request)
	}
	p, err := m.predictOne(s, request)
	if err == nil && request.Inspect != nil {
		request.Inspect(&s.in.Doc, &s.reading, s.learned)
	}
	return p, err
}

func offsetsOf(tokens []text.Token) [][2]int {
	offsets := make([][2]int, len(tokens))
	for i := range tokens {
		offsets[i] = [2]int{int(tokens[i].Start), int(tokens[i].End)}
	}
	return offsets
}

// predictOne takes the text as one request.
func (m *Model) predictOne(s *scratch, request Request) (nlu.Prediction, error) {
	p := nlu.Prediction{Text: s.in.Text, Tokens: offsetsOf(s.in.Tokens), Ranking: []nlu.Intent{}}
	if m.Templated {
		s.spans = m.learner.Tag(&s.in, -1, s.spans[:0])
		s.matches = append(s.matches[:0], s.in.Matches...)
		maskNames(&s.in, s.spans, m.rules, m.Types)
	}
	class, err := m.classify(s, &p, request.Intents)
	if err != nil {
		return nlu.Prediction{}, err
	}
	if s.class = class; request.Explain {
		p.Explanation = m.explain(&s.in, class)
	} else if m.keywords != nil {
		p.Explanation = &nlu.Explanation{Words: m.keywordsOf(&s.in)}
	}
	if m.Templated {
		s.in.Matches, s.matches = s.matches, s.in.Matches
	} else {
		s.spans = m.learner.Tag(&s.in, class, s.spans[:0])
	}
	if s.in.Failure != nil {
		return nlu.Prediction{}, s.in.Failure
	}
	if request.Inspect != nil {
		s.learned = append(s.learned[:0], s.spans...)
	}
	p.Entities = m.entities.merge(s, class)
	return p, nil
}

// classify returns the class of the best guess, or -1.
func (m *Model) classify(s *scratch, p *nlu.Prediction, allowed []string) (int, error) {
	s.evidence, s.pooled = resized(s.evidence, len(m.Classes)), resized(s.pooled, len(m.Classes))
	if len(m.Classes) == 0 || m.saysNothing(&s.in.Doc) {
		clear(s.evidence)
	} else {
		m.learner.Score(&s.in, s.evidence)
	}
	if len(m.intents.retrieval) > 0 {
		p.Retrieval = m.selectResponses(s.evidence)
	}
	pooled := m.intents.pooled(s.evidence, s.pooled)
	if len(allowed) > 0 {
		if err := m.intents.restrict(pooled, allowed); err != nil {
			return -1, err
		}
	}
	if len(pooled) == 0 {
		return -1, nil
	}
	intent := m.decide(p, pooled)
	if intent < 0 || len(pooled) == len(s.evidence) {
		return intent, nil
	}
	from, to := m.intents.classesOf(intent)
	return from + slices.Index(s.evidence[from:to], slices.Max(s.evidence[from:to])), nil
}

// saysNothing reports whether a text has only punctuation, and was no example. Its
// few features would count as much as a sentence's, since texts are scaled to one length.
func (m *Model) saysNothing(doc *text.Doc) bool {
	for i := range doc.Tokens {
		if doc.Tokens[i].Kind != text.Symbol || !unicode.IsPunct(doc.Folded(i)[0]) {
			return false
		}
	}
	return !m.TrainedOn(doc.Text)
}
