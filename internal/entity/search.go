package entity

import (
	"slices"

	"github.com/niyet-nlu/niyet/internal/text"
)

// Mention is a span that names a value. A span may have several.
type Mention struct {
	From, To int
	Catalog  int
	Value    any
	// Name is the spelling in the catalog.
	Name string
	How  How
	// Doubtful means that it may be ordinary wording, so that only its context can make it an entity.
	Doubtful bool
	// Suffixed means that the last token has a Turkish case ending, with no apostrophe.
	Suffixed  bool
	place     int32 // of the value in its catalog
	isWording bool
}

// IsNumber reports whether the value was read as a number, and so has no Name.
func (m *Mention) IsNumber() bool { return m.Name == "" }

// How is the way in which a text differs from a value, from the surest to the least sure.
type How uint8

const (
	Exact How = iota
	Alias
	Respelled // in accents, marks or the way a number is written
	Homophone
	Typo
)

func (h How) String() string {
	return [...]string{"exact", "alias", "spelling", "homophone", "typo"}[h]
}

// search is the state of finding the names in one text.
type search struct {
	*Linker
	doc      *text.Doc
	units    []unit
	others   [][]uint64 // by unit: what it may have been meant as
	mentions []Mention
}

// find appends the mentions in doc, by start. A unit that is not ordinary may be
// misspelt; ordinary tells, by token, whether the questions themselves use it there.
func (l *Linker) find(mentions []Mention, doc *text.Doc, ordinary func(token int) bool) []Mention {
	var buffer [64]unit
	s := search{Linker: l, doc: doc, units: l.appendUnits(buffer[:0], doc, 0, len(doc.Tokens)), mentions: mentions}
	for i := range s.units {
		if u := &s.units[i]; l.turkish && !u.numeral && l.parts[u.key].uses == 0 && !ordinary(int(u.from)) {
			if stem := l.stemOf(doc.Folded(int(u.from))); stem != 0 {
				u.key, u.suffixed = stem, true
			}
		}
	}
	s.walkAll()
	covered := 0
	next := s.mentions[len(mentions):]
	for i, u := range s.units {
		// One word of a name can be another name, so only longer mentions vouch for a spelling.
		for ; len(next) > 0 && next[0].From <= int(u.from); next = next[1:] {
			if next[0].To-next[0].From > 1 {
				covered = max(covered, next[0].To)
			}
		}
		if u.numeral || int(u.from) < covered || ordinary(int(u.from)) {
			continue
		}
		if others := l.meantAs(doc, u); len(others) > 0 {
			if s.others == nil {
				s.others = make([][]uint64, len(s.units))
			}
			s.others[i] = others
		}
	}
	if s.others != nil {
		s.mentions = s.mentions[:len(mentions)]
		s.walkAll()
	}
	return s.mentions
}

func (s *search) walkAll() {
	for first, u := range s.units {
		if !s.doc.Tokens[u.from].Joined {
			s.walk(first, first, 0, 0)
		}
	}
}

// mostChanges is how many units of one name may be misspelt.
const mostChanges = 2

func (s *search) walk(first, at int, prefix uint64, changes int) {
	if at == len(s.units) {
		return
	}
	s.step(first, at, text.Chain(prefix, s.units[at].key), changes)
	if s.others != nil && changes < mostChanges {
		for _, other := range s.others[at] {
			s.step(first, at, text.Chain(prefix, other), changes+1)
		}
	}
	// Two characters may have changed places.
	if changes == 0 && at+1 < len(s.units) && s.swappable(s.units[at]) && s.swappable(s.units[at+1]) {
		s.step(first, at+1, text.Chain(text.Chain(prefix, s.units[at+1].key), s.units[at].key), swapped)
	}
}

// swapped stands for the changes of a name with two characters swapped, which allows no other.
const swapped = mostChanges + 1

func (s *search) swappable(u unit) bool {
	return !u.numeral && s.doc.Tokens[u.from].Kind == text.Ideograph
}

func (s *search) step(first, at int, key uint64, changes int) {
	head, ok := s.heads[key]
	if !ok {
		return
	}
	from, to := int(s.units[first].from), int(s.units[at].to)
	// A name may not end inside 3.5 or don't.
	if head != 0 && (to == len(s.doc.Tokens) || !s.doc.Tokens[to].Joined) && s.mayChange(first, at, changes) {
		for id := head; id != 0; id = s.entries[id].next {
			m := s.mention(s.entries[id], from, to, changes)
			m.Suffixed = s.units[at].suffixed
			s.mentions = append(s.mentions, m)
		}
	}
	if !s.units[at].suffixed {
		s.walk(first, at+1, key, changes)
	}
}

// mayChange reports whether enough of a name is left to know it by.
func (s *search) mayChange(first, last, changes int) bool {
	token := s.doc.Tokens[s.units[first].from]
	switch {
	case changes == 0:
		return true
	case changes == swapped:
		return last-first+1 >= 4
	case token.Kind == text.Ideograph || s.doc.Tokens[s.units[last].from].Kind == text.Ideograph:
		return last-first+1 >= 2*changes
	}
	return last > first || token.End-token.Start >= shortestLoneTypo
}

func (s *search) mention(e entry, from, to, changes int) Mention {
	value := &s.catalogs[e.catalog].Values[e.value]
	m := Mention{From: from, To: to, Catalog: int(e.catalog), Value: value.Value, Name: value.Names[e.name], place: e.value}
	switch {
	case changes > 0 && changes != swapped && slices.ContainsFunc(s.doc.Tokens[from:to], func(t text.Token) bool { return t.Kind == text.Ideograph }):
		m.How = Homophone
	case changes > 0:
		m.How = Typo
	case m.Name != s.doc.Slice(from, to) && !s.takeMarks(&m):
		m.How = Respelled
	case e.name > 0:
		m.How = Alias
	}
	return m
}

// takeMarks reports whether a mention is its name but for case. It widens it over the name's closing mark, as in "Jr.".
func (s *search) takeMarks(m *Mention) bool {
	key := text.Key(m.Name)
	if key == s.doc.SpanKey(m.From, m.To) {
		return true
	}
	if m.To < len(s.doc.Tokens) && key == s.doc.SpanKey(m.From, m.To+1) {
		m.To++
		return true
	}
	return false
}
