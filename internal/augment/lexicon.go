package augment

import (
	"embed"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/text"
)

//go:embed synonyms
var synonymFiles embed.FS

// builtInSynonyms is empty for a language that has none.
func builtInSynonyms(code string) *lexicon {
	l := newLexicon()
	content, _ := synonymFiles.ReadFile("synonyms/" + code + ".txt")
	for line := range strings.Lines(string(content)) {
		l.add(splitLine(line))
	}
	return l
}

type entry struct {
	text string
	key  uint64
}

// lexicon holds groups of words or phrases that may stand for each other.
type lexicon struct {
	// groups holds those of each entry's key. The first tokens of an entry have a key too, with no groups.
	groups map[uint64][][]entry
	doc    text.Doc
}

func newLexicon() *lexicon { return &lexicon{groups: map[uint64][][]entry{}} }

// add ignores a group of fewer than two different entries.
func (l *lexicon) add(words []string) {
	var group []entry
	seen := map[uint64]bool{0: true}
	for _, word := range words {
		l.doc.Reset(word)
		var key uint64
		for _, token := range l.doc.Tokens {
			key = text.Chain(key, token.Hash)
			l.groups[key] = append(l.groups[key], nil...)
		}
		if !seen[key] {
			seen[key], group = true, append(group, entry{word, key})
		}
	}
	if len(group) < 2 {
		return
	}
	for _, e := range group {
		l.groups[e.key] = append(l.groups[e.key], group)
	}
}

// longest finds the entry that reaches furthest from piece from, over no guarded piece and no edge of an entity.
func (l *lexicon) longest(s *sentence, from int) (key uint64, end int) {
	var walked uint64
	end = from
	for i := from; i < len(s.pieces) && !s.pieces[i].guarded && (i == from || !s.pieces[i].edge); i++ {
		if s.pieces[i].sort == gap {
			continue
		}
		walked = text.Chain(walked, s.pieces[i].hash)
		groups, goesOn := l.groups[walked]
		if !goesOn {
			break
		}
		// A suffix was chosen to fit the word that it follows.
		if groups != nil && s.at(i+1).sort != affix {
			key, end = walked, i+1
		}
	}
	return key, end
}

// other draws one of an entry's groups, and another entry from it.
func (l *lexicon) other(key uint64, random *rand.Rand) string {
	group := pick(l.groups[key], random)
	own := slices.IndexFunc(group, func(e entry) bool { return e.key == key })
	return group[(own+1+random.IntN(len(group)-1))%len(group)].text
}
