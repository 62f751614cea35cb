package pipeline

import (
	"cmp"
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// readParts reads each sentence, or each request of a text that has several, as a text of its own.
func (m *Model) readParts(s *scratch) error {
	if m.Recipe.Sentences {
		s.bounds = appendSentences(s.bounds, &s.in)
	} else if m.splitter != nil {
		s.bounds = m.splitter.split(s.bounds, &s.in)
	}
	for i, bounds := range s.bounds {
		if i == len(s.parts) {
			s.parts = append(s.parts, new(scratch))
		}
		part := s.parts[i]
		part.in.Reset(s.in.Slice(bounds.From, bounds.To))
		part.in.Links = linksWithin(s.in.Links, int(s.in.Tokens[bounds.From].Start), int(s.in.Tokens[bounds.To-1].End))
		if err := m.rules.Match(&part.in, &part.reading); err != nil {
			return err
		}
	}
	return nil
}

// appendInputs appends what the learner is sure to be asked about.
func (s *scratch) appendInputs(inputs []*nlu.Input) []*nlu.Input {
	if len(s.bounds) == 0 {
		return append(inputs, &s.in)
	}
	for i := range s.bounds {
		inputs = append(inputs, &s.parts[i].in)
	}
	return inputs
}

// partReply is the prediction for the part that has a number, with offsets in that part.
type partReply struct {
	nlu.Prediction
	number int
}

// predictParts is predict for a model that lists intents.
func (m *Model) predictParts(s *scratch, request Request) (nlu.Prediction, error) {
	var known []partReply
	for i, part := range s.parts[:len(s.bounds)] {
		p, err := m.predictOne(part, request)
		if err != nil {
			return p, err
		}
		// Even where a whole text never falls back, a part needs evidence to be listed.
		if !p.Fallback() && (m.Calibration.Fallback || part.evidence[part.class] >= lowestThreshold) {
			known = append(known, partReply{p, i})
		}
	}
	if slices.ContainsFunc(known, func(r partReply) bool { return s.parts[r.number].class != s.parts[known[0].number].class }) {
		return m.joinParts(s, known, request), nil
	}
	// The cut may have been wrong, so the whole text stands unless the rest of it hides the one request.
	p, err := m.predictOne(s, request)
	if err != nil {
		return p, err
	}
	if len(known) > 0 && (p.Fallback() || s.class != s.parts[known[0].number].class) {
		return m.joinParts(s, known, request), nil
	}
	if request.Inspect != nil {
		request.Inspect(&s.in.Doc, &s.reading, s.learned)
	}
	if p.Intents = []nlu.Part{}; len(p.Tokens) > 0 && p.Intent.Name != "" && !p.Fallback() {
		p.Intents = appendParts(p.Intents, &p, p.Tokens[0][0], p.Tokens[len(p.Tokens)-1][1])
	}
	return p, nil
}

// appendParts lists an intent, or each of those in a name such as a+b.
func appendParts(parts []nlu.Part, p *nlu.Prediction, start, end int) []nlu.Part {
	for _, name := range nlu.IntentsOf(p.Intent.Name) {
		part := nlu.Part{Name: name, Confidence: p.Intent.Confidence, Start: start, End: end}
		if p.Retrieval != nil && slices.Contains(p.Retrieval.Intents, name) {
			part.Response = new(p.Retrieval.Selections[name].Response)
		}
		parts = append(parts, part)
	}
	return parts
}

// joinParts makes one prediction, whose intent and ranking are the longest part's.
func (m *Model) joinParts(s *scratch, known []partReply, request Request) nlu.Prediction {
	main := slices.MaxFunc(known, func(a, b partReply) int { return cmp.Compare(len(a.Tokens), len(b.Tokens)) })
	p := main.Prediction
	p.Text, p.Tokens, p.Entities = s.in.Text, offsetsOf(s.in.Tokens), []nlu.Entity{}
	var words []nlu.Word
	for _, part := range known {
		bounds := s.bounds[part.number]
		start := p.Tokens[bounds.From][0]
		p.Intents = appendParts(p.Intents, &part.Prediction, start, p.Tokens[bounds.To-1][1])
		if p.Entities = appendMoved(p.Entities, part.Entities, start); part.Explanation != nil {
			words = appendMovedWords(words, part.Explanation.Words, start)
		}
		if name := part.Intent.Name; p.Retrieval != nil && name != p.Intent.Name && slices.Contains(p.Retrieval.Intents, name) {
			p.Retrieval.Selections[name] = part.Retrieval.Selections[name]
		}
	}
	if len(words) > 0 {
		slices.SortStableFunc(words, func(a, b nlu.Word) int { return cmp.Compare(b.Weight, a.Weight) })
		p.Explanation.Words = words
	}
	if request.Inspect != nil {
		// The part's tokens, with their places in the whole text.
		doc, bounds, part := s.in.Doc, s.bounds[main.number], s.parts[main.number]
		doc.Tokens = doc.Tokens[bounds.From:bounds.To]
		request.Inspect(&doc, &part.reading, part.learned)
	}
	return p
}

// appendMoved appends the entities of a part, with their offsets in the whole text.
func appendMoved(all, entities []nlu.Entity, start int) []nlu.Entity {
	for _, e := range entities {
		e.Start, e.End = e.Start+start, e.End+start
		all = append(all, e)
	}
	return all
}

func appendMovedWords(all, words []nlu.Word, start int) []nlu.Word {
	for _, word := range words {
		word.Start, word.End = word.Start+start, word.End+start
		all = append(all, word)
	}
	return all
}

// withOneSpelling gives labels such as a+b and b+a the spelling that comes first, so that they are one class.
func withOneSpelling(spellings map[string]string, data *nlu.Dataset) *nlu.Dataset {
	if data == nil {
		return nil
	}
	spelled := *data
	spelled.Examples = slices.Clone(data.Examples)
	for i := range spelled.Examples {
		example := &spelled.Examples[i]
		set := nlu.SetLabel(example.Intent)
		spellings[set] = cmp.Or(spellings[set], example.Intent)
		example.Intent = spellings[set]
	}
	return &spelled
}
