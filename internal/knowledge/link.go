package knowledge

import (
	"math"
	"slices"
	"sync"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// match is a stretch of the text that may name an entity.
type match struct {
	from, to int
	entries  []uint32 // of the entities that have this name, the most prominent first
	// found means that a finder gave the stretch, with the type kind.
	found bool
	kind  string
	// inflected means that a Turkish ending was taken off the last word.
	inflected bool

	entity     *profile // nil until it is linked
	confidence float64
}

// linker is the memory for linking one text.
type linker struct {
	*Store
	doc     *text.Doc
	matches []match
	owners  []int32 // of each token: the match that covers it, from 1
	context context
	// surnames gives the match, from 1, that has the full name, or contested.
	surnames hashes
	spare    text.Doc
}

var linkers = sync.Pool{New: func() any { return new(linker) }}

func (s *Store) newLinker(doc *text.Doc) *linker {
	l := linkers.Get().(*linker)
	l.Store, l.doc, l.context.read = s, doc, false
	return l
}

// Link appends the entities that doc names by their labels and aliases, in the order of the text.
func (s *Store) Link(links []nlu.Linked, doc *text.Doc) []nlu.Linked {
	l := s.newLinker(doc)
	for i := 0; i < len(doc.Tokens); i++ {
		if t := &doc.Tokens[i]; t.Joined || t.Kind == text.Symbol || t.Kind == text.Suffix {
			continue
		}
		if key := text.Chain(0, wordKey(doc, i)); s.prefixes.mayHave(key) {
			if m := l.longestFrom(i, key); m.entries != nil {
				l.matches, i = append(l.matches, m), m.to-1
			}
		}
	}
	return l.finish(links, false)
}

// LinkMentions is Link for the mentions that a finder gave. Of two that overlap, the first is taken.
func (s *Store) LinkMentions(links []nlu.Linked, doc *text.Doc, mentions []Mention) []nlu.Linked {
	l := s.newLinker(doc)
	for _, m := range mentions {
		if 0 <= m.From && m.From < m.To && m.To <= len(doc.Tokens) {
			l.matches = append(l.matches, match{from: m.From, to: m.To, found: true, kind: m.Type})
		}
	}
	slices.SortStableFunc(l.matches, func(x, y match) int { return x.from - y.from })
	kept, end := l.matches[:0], 0
	for _, m := range l.matches {
		if m.from >= end {
			end = m.to
			kept = append(kept, l.lookUp(m))
		}
	}
	l.matches = kept
	return l.finish(links, true)
}

// longestFrom returns the longest name that starts at token from, whose key is given.
func (l *linker) longestFrom(from int, key uint64) (longest match) {
	doc := l.doc
	for to := from + 1; ; to++ {
		if to == len(doc.Tokens) || !doc.Tokens[to].Joined {
			if entries := l.names.get(key); entries != nil {
				longest = match{from: from, to: to, entries: entries}
			}
		}
		if ties(doc, to) || abbreviates(doc, to) {
			to++
		}
		if to >= min(len(doc.Tokens), from+maxNameTokens) {
			return longest
		}
		next := text.Chain(key, wordKey(doc, to))
		if !l.prefixes.mayHave(next) {
			if isCapitalised(doc, to) != isCapitalised(doc, from) || doc.Tokens[from].Hash == the {
				return longest
			}
			if entries := l.withoutEnding(key, to); entries != nil {
				return match{from: from, to: to + 1, entries: entries, inflected: true}
			}
			return longest
		}
		key = next
	}
}

// withoutEnding returns the entries of a name that starts as prefix does and ends in token i, less a Turkish case ending.
func (l *linker) withoutEnding(prefix uint64, i int) []uint32 {
	if !is(l.doc, i, text.Word) {
		return nil
	}
	word := l.doc.Folded(i)
	for stem := range text.NameStems(word) {
		if key := text.Chain(prefix, bareKey(stem)); l.prefixes.mayHave(key) && l.isEnding(i, len(word)-len(stem)) {
			if entries := l.names.get(key); entries != nil {
				return entries
			}
		}
	}
	return nil
}

// isEnding reports whether the last letters of token i can be trusted to be an ending. Paul Simone is not Paul Simon.
func (l *linker) isEnding(i, letters int) bool {
	return !l.traitsAt(i).has(givenName|familyName) && (letters > 2 || l.readContext().turkish)
}

// lookUp finds the entries of a finder's mention, which may have taken in a title, a suffix or a mark.
func (l *linker) lookUp(m match) match {
	doc := l.doc
	for m.to-m.from <= maxNameTokens {
		if m.entries = l.names.get(nameKey(doc, m.from, m.to)); m.entries != nil {
			break
		}
		switch last := m.to - 1; {
		case last > m.from && (is(doc, last, text.Suffix) || is(doc, last, text.Symbol)):
			m.to--
		case last > m.from && (is(doc, m.from, text.Symbol) || l.traitsAt(m.from).has(title) || doc.Tokens[m.from].Hash == the):
			m.from++
		default:
			m.entries = l.withoutEnding(nameKey(doc, m.from, last), last)
			m.inflected = m.entries != nil
			return m
		}
	}
	return m
}

var the, of = text.Hash([]rune("the")), text.Hash([]rune("of"))

// traitsAt gives those of token i, or none if there is no such token.
func (l *linker) traitsAt(i int) trait {
	if uint(i) >= uint(len(l.doc.Tokens)) {
		return 0
	}
	traits := l.traitsOf(wordKey(l.doc, i))
	if text.IsFunctionWord(l.doc.Tokens[i].Hash) {
		traits |= common | function
	}
	return traits
}

// finish chooses the matches' entities, appends the links, and gives l back.
func (l *linker) finish(links []nlu.Linked, byFinder bool) []nlu.Linked {
	if doc := l.doc; len(l.matches) > 0 {
		l.owners = append(l.owners[:0], make([]int32, len(doc.Tokens))...)
		for n := range l.matches {
			l.own(n)
		}
		l.chooseAll()
		l.linkSurnames(byFinder)
		for i, owner := range l.owners {
			if owner == 0 {
				continue
			}
			if m := &l.matches[owner-1]; m.from == i && m.entity != nil {
				links = append(links, nlu.Linked{
					Text: doc.Slice(m.from, m.to), Start: int(doc.Tokens[m.from].Start), End: int(doc.Tokens[m.to-1].End),
					ID: m.entity.id, Label: m.entity.label, Confidence: math.Round(m.confidence*1e4) / 1e4, Facts: m.entity.facts,
				})
			}
		}
	}
	clear(l.matches)
	l.Store, l.doc, l.matches = nil, nil, l.matches[:0]
	linkers.Put(l)
	return links
}

func (l *linker) own(n int) {
	for i := l.matches[n].from; i < l.matches[n].to; i++ {
		l.owners[i] = int32(n + 1)
	}
}

// matchAt returns the match that covers token i, or nil.
func (l *linker) matchAt(i int) *match {
	if uint(i) >= uint(len(l.owners)) || l.owners[i] == 0 {
		return nil
	}
	return &l.matches[l.owners[i]-1]
}
