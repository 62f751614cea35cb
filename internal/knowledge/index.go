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

// wordKey is the hash of token i without its accents.
func wordKey(doc *text.Doc, i int) uint64 {
	t := &doc.Tokens[i]
	if t.ByteEnd-t.ByteStart == t.End-t.Start || t.Kind == text.Ideograph {
		return t.Hash
	}
	return bareKey(doc.Folded(i))
}

func bareKey(word []rune) uint64 {
	var room [32]rune
	letters := room[:0]
	for _, r := range word {
		letters = append(letters, text.Bare(r))
	}
	return text.Hash(letters)
}

// isJoiner reports whether token i is a mark that names are written both with and without.
func isJoiner(doc *text.Doc, i int) bool {
	if doc.Tokens[i].Kind != text.Symbol {
		return false
	}
	switch doc.Folded(i)[0] {
	case '.', '-', '‐', '·', '•', '・', '‧':
		return true
	}
	return false
}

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
		if s.classOf(&r, classes) == person {
			x.notePersonalName()
		}
		for _, name := range r.aliases {
			x.addName(name, entry(n<<entryBits)|alias)
		}
	}
	s.names = newTable(x.entries)
	words := make([]pair, 0, len(x.traits))
	for key, traits := range x.traits {
		words = append(words, pairOf(key, uint32(traits)))
	}
	s.words = newTable(words)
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
		}
	}
}

// notePersonalName marks the first and the last word of the name in x.doc.
func (x *indexer) notePersonalName() {
	if last, ok := surnameIn(&x.doc, 0, len(x.doc.Tokens)); ok {
		x.traits[wordKey(&x.doc, 0)] |= givenName
		x.traits[wordKey(&x.doc, last)] |= familyName
	}
}
