package pipeline

import (
	"cmp"
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Learned, listed and regex entities merge by this rule:
//
//  1. A learned span that overlaps a match, without being the same span, is
//     dropped unless the tagger is sure of it.
//  2. Of spans that overlap, the longest wins; then a match; then the first.
//  3. A span that is both learned and matched takes the learned type if a match
//     has that type, or if the examples annotate such matches with it.
//  4. Otherwise it takes the match's type, and among several the context decides.

// sureSpan is the confidence from which a learned span may beat a shorter match.
const sureSpan = 0.9

// candidate is a span that may become an entity. Its Label is its type.
type candidate struct {
	nlu.Span
	// origin is the first of the input's matches with this span, or -1 if there is none.
	origin    int
	ambiguous bool
}

// longestFirst returns, in order, the candidates that no longer or earlier one overlaps. taken is cleared scratch, by token.
func longestFirst(candidates []candidate, taken []bool) []candidate {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.To-b.From, a.To-a.From) })
	kept := candidates[:0]
	for _, c := range candidates {
		if tokens := taken[c.From:c.To]; !slices.Contains(tokens, true) {
			mark(tokens)
			kept = append(kept, c)
		}
	}
	slices.SortFunc(kept, func(a, b candidate) int { return cmp.Compare(a.From, b.From) })
	return kept
}

func mark(tokens []bool) {
	for i := range tokens {
		tokens[i] = true
	}
}

// sameSpan returns the matches that have the span of matches[first].
func sameSpan(matches []nlu.Span, first int) []nlu.Span {
	end := first + 1
	for end < len(matches) && matches[end].From == matches[first].From && matches[end].To == matches[first].To {
		end++
	}
	return matches[first:end]
}

// appendMatched appends a candidate for each span that a lookup or regex extracts.
func (e *entityModel) appendMatched(candidates []candidate, matches []nlu.Span) []candidate {
	for first := 0; first < len(matches); {
		same := sameSpan(matches, first)
		c := candidate{Span: nlu.Span{From: same[0].From, To: same[0].To, Label: -1}, origin: first}
		for _, match := range same {
			if entityType := e.typeOfName[match.Label]; entityType >= 0 {
				c.ambiguous = c.ambiguous || c.Label >= 0 && c.Label != entityType
				c.Label = entityType
			}
		}
		if c.Label >= 0 {
			candidates = append(candidates, c)
		}
		first += len(same)
	}
	return candidates
}

// choose applies steps 1 to 3 to the learned spans and the matches.
func (e *entityModel) choose(s *scratch) []candidate {
	s.candidates = e.appendMatched(s.candidates[:0], s.in.Matches)
	matched := len(s.candidates)
	s.taken = resized(s.taken, len(s.in.Tokens))
	clear(s.taken)
	for _, c := range s.candidates {
		mark(s.taken[c.From:c.To])
	}
	for _, span := range s.spans {
		i, same := slices.BinarySearchFunc(s.candidates[:matched], span, func(c candidate, span nlu.Span) int {
			return cmp.Or(cmp.Compare(c.From, span.From), cmp.Compare(c.To, span.To))
		})
		if !same && (span.Confidence >= sureSpan || !slices.Contains(s.taken[span.From:span.To], true)) {
			s.candidates = append(s.candidates, candidate{Span: span, origin: -1})
		} else if same && slices.ContainsFunc(sameSpan(s.in.Matches, s.candidates[i].origin), func(match nlu.Span) bool {
			return e.typeOfName[match.Label] == span.Label || slices.Contains(e.Readings[match.Label], span.Label)
		}) {
			s.candidates[i].Span, s.candidates[i].ambiguous = span, false
		}
	}
	if matched == 0 {
		return s.candidates
	}
	clear(s.taken)
	return longestFirst(s.candidates, s.taken)
}

// matchOf returns the name that extracts a candidate as a type, or -1.
func (e *entityModel) matchOf(c *candidate, entityType int, matches []nlu.Span) int {
	if c.origin >= 0 {
		for _, match := range sameSpan(matches, c.origin) {
			if e.typeOfName[match.Label] == entityType {
				return match.Label
			}
		}
	}
	return -1
}

// merge returns the entities of the scratch's input and learned spans.
func (e *entityModel) merge(s *scratch, class int) []nlu.Entity {
	if len(s.spans)+len(s.in.Matches) == 0 {
		return []nlu.Entity{}
	}
	chosen, doc := e.choose(s), &s.in.Doc
	if slices.ContainsFunc(chosen, func(c candidate) bool { return c.ambiguous }) {
		s.spans = appendSpans(s.spans[:0], chosen, false)
		e.typer.Label(doc, class, s.spans, func(i, entityType int) bool {
			return chosen[i].Label == entityType || chosen[i].ambiguous && e.matchOf(&chosen[i], entityType, s.in.Matches) >= 0
		}, func(i, entityType int, _ float32) { chosen[i].Label = entityType })
	}
	entities := make([]nlu.Entity, len(chosen))
	for i := range chosen {
		c, entity := &chosen[i], &entities[i]
		entity.Type, entity.Start, entity.End = e.types[c.Label], int(doc.Tokens[c.From].Start), int(doc.Tokens[c.To-1].End)
		name := e.matchOf(c, c.Label, s.in.Matches)
		if name < 0 {
			entity.Extractor, entity.Confidence = "learned", max(rounded(c.Confidence), 1e-4)
		} else {
			entity.Extractor = e.rules.Names[name].Extractor
		}
		var isSynonym bool
		if entity.Value, isSynonym = e.rules.Value(doc, &s.reading, c.From, c.To, entity.Type, name); isSynonym {
			entity.Processors = []string{"EntitySynonymMapper"}
		}
	}
	s.spans = appendSpans(s.spans[:0], chosen, true)
	e.Roles.label(doc, class, s.spans, func(i int, role string, confidence float64) {
		entities[i].Role, entities[i].RoleConfidence = role, confidence
	})
	e.Groups.label(doc, class, s.spans, func(i int, group string, confidence float64) {
		entities[i].Group, entities[i].GroupConfidence = group, confidence
	})
	return entities
}

// appendSpans leaves out the types where they are what is to be found.
func appendSpans(spans []nlu.Span, candidates []candidate, typed bool) []nlu.Span {
	for _, c := range candidates {
		if !typed {
			c.Label = 0
		}
		spans = append(spans, c.Span)
	}
	return spans
}
