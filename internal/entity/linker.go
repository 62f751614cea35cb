package entity

import (
	"slices"
	"strings"
	"sync"

	"github.com/niyet-nlu/niyet/internal/entity/numeral"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Linker finds a graph's values in a text, through aliases, case, accents,
// homophones and small typos. It is safe for concurrent use.
type Linker struct {
	catalogs []nlu.Catalog
	numbers  numeral.Reader
	language string
	turkish  bool
	// heads holds every prefix of every name, by the hash of its units: the
	// first of the entries that end there, or 0 if none does.
	heads   map[uint64]int32
	entries []entry // from 1
	// parts holds each unit of the names, and pairs each two neighbouring characters.
	parts map[uint64]part
	pairs map[uint64]struct{}

	// spellings is built for the first text that needs it.
	spellings func() *spellings
}

// entry is one name of one value.
type entry struct {
	catalog, value, name int32
	next                 int32 // with the same units
}

// part is a word or character that names are made of.
type part struct {
	uses    int32
	entries [3]int32 // the first that hold it
}

// NewLinker indexes the names in catalogs.
func NewLinker(catalogs []nlu.Catalog, language string) *Linker {
	count := 0
	for _, catalog := range catalogs {
		count += len(catalog.Values)
	}
	l := &Linker{
		catalogs: catalogs, language: language, numbers: numeral.NewReader(language), turkish: language == "tr", entries: make([]entry, 1, count+1),
		heads: make(map[uint64]int32, count), parts: map[uint64]part{}, pairs: map[uint64]struct{}{},
	}
	l.eachName(l.add)
	l.spellings = sync.OnceValue(l.newSpellings)
	return l
}

func (l *Linker) eachName(visit func(e entry, doc *text.Doc, units []unit)) {
	var doc text.Doc
	var units []unit
	for c, catalog := range l.catalogs {
		for v, value := range catalog.Values {
			for n, name := range value.Names {
				for _, spelling := range slices.Compact([]string{name, spacedCode(name)}) {
					if doc.Reset(spelling); len(doc.Tokens) <= maxValueTokens {
						units = l.appendUnits(units[:0], &doc, 0, len(doc.Tokens))
						visit(entry{catalog: int32(c), value: int32(v), name: int32(n)}, &doc, units)
					}
				}
			}
		}
	}
}

// spacedCode returns BA101 as "BA 101", and any other name as it is.
func spacedCode(name string) string {
	letters := strings.TrimRight(name, "0123456789")
	if len(letters) == len(name) || len(letters) < 2 || len(letters) > 4 || strings.Trim(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "" {
		return name
	}
	return letters + " " + name[len(letters):]
}

func (l *Linker) add(e entry, doc *text.Doc, units []unit) {
	id := int32(len(l.entries))
	var key uint64
	for i, u := range units {
		key = text.Chain(key, u.key)
		if head, ok := l.heads[key]; i == len(units)-1 {
			e.next, l.heads[key] = head, id
		} else if !ok {
			l.heads[key] = 0
		}
		if !u.numeral {
			p := l.parts[u.key]
			if p.uses < int32(len(p.entries)) {
				p.entries[p.uses] = id
			}
			p.uses++
			l.parts[u.key] = p
		}
		if i > 0 && doc.Tokens[u.from].Kind == text.Ideograph {
			l.pairs[text.Chain(units[i-1].key, u.key)] = struct{}{}
		}
	}
	l.entries = append(l.entries, e)
}

// Similar returns a few values of a catalog that share the rarest part of a span.
func (l *Linker) Similar(doc *text.Doc, from, to, catalog int) (values []any) {
	var rarest part
	for _, u := range l.appendUnits(nil, doc, from, to) {
		if p := l.parts[u.key]; p.uses > 0 && (rarest.uses == 0 || p.uses < rarest.uses) && !text.IsFunctionWord(u.key) {
			rarest = p
		}
	}
	for _, id := range rarest.entries {
		if e := l.entries[id]; id != 0 && int(e.catalog) == catalog {
			if value := l.catalogs[catalog].Values[e.value].Value; !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	return values
}

// hasPair reports whether some name holds the characters at first and after it.
func (l *Linker) hasPair(doc *text.Doc, first int) bool {
	if first < 0 || first+1 >= len(doc.Tokens) {
		return false
	}
	_, ok := l.pairs[text.Chain(doc.Tokens[first].Hash, doc.Tokens[first+1].Hash)]
	return ok
}
