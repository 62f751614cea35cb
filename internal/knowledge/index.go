package knowledge

import (
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/text"
)

// entry is an entity under one of its names: its number, above bits that say how the name is written.
type entry uint32

const (
	alias     entry = 1 << iota
	acronym         // in capitals
	plain           // without a capital, in a script that has them
	accented        // its key has lost an accent
	entryBits = iota
)

func (e entry) entity() uint32 { return uint32(e >> entryBits) }

// maxNameTokens bounds the walk from each token.
const maxNameTokens = 24

// indexer gathers the names of a store, and what they and its descriptions show of words.
type indexer struct {
	*Store
	doc     text.Doc
	entries []pair
	traits  map[uint64]trait
	keys    []uint64 // that the present entity has so far
}

func (s *Store) index() {
	s.info = Info{Entities: s.Len()}
	var r record
	for n := range uint32(s.Len()) {
		r.read(s.at(n))
		s.info.Names += 1 + len(r.aliases)
		for range s.factsOf(&r) {
			s.info.Facts++
		}
	}
	s.prefixes = newFilter(s.info.Names)
	x := indexer{Store: s, entries: make([]pair, 0, s.info.Names+s.info.Names/16), traits: map[uint64]trait{}}
	classes := map[uint32]class{}
	for n := range uint32(len(s.ends)) {
		r.read(s.at(n))
		x.notePlainWords(r.description)
		if r.standing != linkable {
			x.notePlainWords(r.label)
			continue
		}
		x.keys = x.keys[:0]
		x.addName(r.label, entry(n<<entryBits))
		switch s.classOf(&r, classes) {
		case person:
			x.notePersonalName()
		case organisation:
			x.addShortName(entry(n<<entryBits) | alias)
		}
		for _, name := range r.aliases {
			x.addName(name, entry(n<<entryBits)|alias)
		}
	}
	s.names = newTable(x.entries)
	s.words = tableOfTraits(x.traits)
}

// addName lists a name, less a note in brackets. It leaves the name in x.doc.
func (x *indexer) addName(name string, e entry) {
	if before, _, ok := strings.Cut(name, " ("); ok && strings.HasSuffix(name, ")") {
		name = before
	}
	if before, ok := strings.CutSuffix(strings.TrimSuffix(name, "."), " Jr"); ok {
		name = strings.TrimSuffix(before, ",")
		x.list(name+" Jr", e)
		x.list(name+", Jr", e)
		e |= alias
	}
	x.list(name, e)
}

func (x *indexer) list(name string, e entry) {
	doc := &x.doc
	if doc.Reset(name); len(doc.Tokens) > maxNameTokens {
		return
	}
	var key uint64
	var words, lower, upper, ideographs int
	for i, t := range doc.Tokens {
		if isJoiner(doc, i) {
			continue
		}
		word := wordKey(doc, i)
		key = text.Chain(key, word)
		x.prefixes.add(key)
		if word != t.Hash {
			e |= accented
		}
		switch {
		case t.Kind == text.Ideograph:
			ideographs++
		case t.Kind != text.Word:
		case t.Case == text.Lower:
			words, lower = words+1, lower+1
		case t.Case == text.Upper || len(doc.Folded(i)) == 1:
			words, upper = words+1, upper+1
		default:
			words++
		}
	}
	// A number or a single character names too much to be looked for.
	if words == 0 && ideographs < 2 || len(doc.Tokens) == 1 && len(doc.Folded(0)) == 1 || slices.Contains(x.keys, key) {
		return
	}
	if ideographs == 0 && lower == words {
		e |= plain
	} else if ideographs == 0 && upper == words {
		e |= acronym
	}
	// Only the first few are remembered, or the cost would grow with the square of the aliases.
	if len(x.keys) < 64 {
		x.keys = append(x.keys, key)
	}
	x.entries = append(x.entries, pairOf(key, uint32(e)))
}

func (x *indexer) notePlainWords(s string) {
	x.doc.Reset(s)
	for i, t := range x.doc.Tokens {
		if t.Kind == text.Word && t.Case == text.Lower {
			x.traits[wordKey(&x.doc, i)] |= common
		} else if t.Kind == text.Ideograph && is(&x.doc, i-1, text.Ideograph) {
			x.traits[stemKey(&x.doc, i)] |= common
		}
	}
}

// notePersonalName marks the first and the last word of the name in x.doc.
func (x *indexer) notePersonalName() {
	doc := &x.doc
	last, ok := surnameIn(doc, 0, len(doc.Tokens))
	if !ok || !isCapitalised(doc, 0) {
		return
	}
	x.traits[wordKey(doc, 0)] |= givenName
	key := wordKey(doc, last)
	if x.traits[key].has(familyName) {
		x.traits[key] |= sharedFamily
	}
	x.traits[key] |= familyName
}

// addShortName lists the name in x.doc without a first or last word like FC or Inc.
func (x *indexer) addShortName(e entry) {
	words := strings.Fields(x.doc.Text)
	isLegalForm := func(word string) bool {
		return listed(bareKey([]rune(text.Fold(strings.ReplaceAll(word, ".", ""))))).has(legalForm)
	}
	switch last := len(words) - 1; {
	case last < 1:
	case isLegalForm(words[last]):
		x.list(strings.TrimSuffix(strings.Join(words[:last], " "), ","), e)
	case isLegalForm(words[0]):
		x.list(strings.Join(words[1:], " "), e)
	}
}
