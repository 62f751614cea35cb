package knowledge

import (
	"sync"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

type trait uint32

const (
	common trait = 1 << iota
	givenName
	familyName
)

type linker struct{ spare text.Doc }

var linkers = sync.Pool{New: func() any { return new(linker) }}

func surnameIn(doc *text.Doc, from, to int) (int, bool) { return to - 1, to-from > 1 }

// Mention is the tokens from From up to To, with the type that a finder gave them, if any.
type Mention struct {
	From, To int
	Type     string
}

// MentionsOf returns the tokens that a finder's entities cover.
func MentionsOf(doc *text.Doc, entities []nlu.Entity) []Mention {
	var mentions []Mention
	for i := range entities {
		if from, to := doc.Cover(entities[i].Start, entities[i].End); from < to {
			mentions = append(mentions, Mention{from, to, entities[i].Type})
		}
	}
	return mentions
}

// Candidates returns what may be names in doc.
func Candidates(doc *text.Doc) []Mention {
	var mentions []Mention
	for from := 0; from < len(doc.Tokens); from++ {
		to := from
		for to < len(doc.Tokens) && doc.Tokens[to].Case != text.Lower {
			to++
		}
		if to > from {
			mentions, from = append(mentions, Mention{From: from, To: to}), to
		}
	}
	return mentions
}

// Link appends the entities that doc names.
func (s *Store) Link(links []nlu.Linked, doc *text.Doc) []nlu.Linked {
	return s.LinkMentions(links, doc, Candidates(doc))
}

// LinkMentions appends the entities that mentions name.
func (s *Store) LinkMentions(links []nlu.Linked, doc *text.Doc, mentions []Mention) []nlu.Linked {
	for _, m := range mentions {
		var key uint64
		for i := m.From; i < m.To; i++ {
			key = text.Chain(key, wordKey(doc, i))
		}
		if entries := s.names.get(key); len(entries) > 0 {
			p := s.profile(entry(entries[0]).entity())
			links = append(links, nlu.Linked{Text: doc.Slice(m.From, m.To), Start: int(doc.Tokens[m.From].Start), End: int(doc.Tokens[m.To-1].End),
				ID: p.id, Label: p.label, Confidence: 1 / float64(len(entries)), Facts: p.facts})
		}
	}
	return links
}
