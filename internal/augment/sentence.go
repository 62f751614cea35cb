package augment

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// CheckAll fails at the first example with an entity that is no span of its text.
func CheckAll(examples []nlu.Example) error {
	for i := range examples {
		if !spansFit(&examples[i]) {
			return examples[i].Source.Problemf("an entity is not a span of this text; 'niyet check' lists every such fault")
		}
	}
	return nil
}

func spansFit(example *nlu.Example) bool {
	length := utf8.RuneCountInString(example.Text)
	return !slices.ContainsFunc(example.Entities, func(e nlu.Entity) bool { return e.Start < 0 || e.Start >= e.End || e.End > length })
}

type sort uint8

const (
	outside   sort = iota // before the first piece or after the last
	gap                   // spaces
	mark                  // punctuation or an emoji
	affix                 // a suffix such as 'da, or a part of a word that an entity cuts
	word                  // or a number
	ideograph             // one character
)

// piece is a token or the space between two. No entity starts or ends inside one.
type piece struct {
	text string
	hash uint64
	sort sort
	// guarded marks numbers, negations and addresses, whose change would change the meaning.
	guarded bool
	// entities counts those that hold the piece, and edge says that one starts or ends just before it.
	entities int
	edge     bool
}

// sentence is an example held as pieces. An edit changes the texts of pieces and never
// their number, so an entity keeps its pieces, and its offsets are counted afresh from them.
type sentence struct {
	example *nlu.Example
	pieces  []piece
	// spans holds the pieces of each entity.
	spans []span
}

type span struct{ from, to int }

// at also answers for the places before and after the text.
func (s *sentence) at(i int) piece {
	if i < 0 || i >= len(s.pieces) {
		return piece{sort: outside, edge: true}
	}
	return s.pieces[i]
}

func (a *Augmenter) cut(example *nlu.Example) *sentence {
	var doc text.Doc
	doc.Reset(example.Text)
	runes := []rune(example.Text)
	// pieceAt gets, for each offset at which an entity starts or ends, the piece that starts there.
	pieceAt := map[int]int{}
	for _, e := range example.Entities {
		pieceAt[e.Start], pieceAt[e.End] = 0, 0
	}
	s := &sentence{example: example}
	start := 0
	extend := func(end int, p piece) {
		for at := start + 1; at <= end; at++ {
			_, edge := pieceAt[at]
			if at < end && !edge {
				continue
			}
			if at < end && p.sort != gap {
				p.sort = affix
			}
			_, p.edge = pieceAt[start]
			p.text, start = string(runes[start:at]), at
			if s.pieces = append(s.pieces, p); edge {
				pieceAt[at] = len(s.pieces)
			}
		}
	}
	sorts := [...]sort{text.Word: word, text.Number: word, text.Suffix: affix, text.Ideograph: ideograph, text.Symbol: mark}
	for i, token := range doc.Tokens {
		joined := token.Joined || i+1 < len(doc.Tokens) && doc.Tokens[i+1].Joined
		extend(int(token.Start), piece{sort: gap})
		extend(int(token.End), piece{sort: sorts[token.Kind], hash: token.Hash, guarded: joined || a.language.guards(doc.Slice(i, i+1))})
	}
	extend(len(runes), piece{sort: gap})

	steps := make([]int, len(s.pieces)+1)
	for _, e := range example.Entities {
		s.spans = append(s.spans, span{pieceAt[e.Start], pieceAt[e.End]})
		steps[pieceAt[e.Start]]++
		steps[pieceAt[e.End]]--
	}
	for i := range s.pieces {
		s.pieces[i].entities = s.at(i-1).entities + steps[i]
	}
	return s
}

// draft is a sentence in the course of change.
type draft struct {
	texts []string
	// words counts the words and ideographs that are left.
	words int
	// replaced holds the new mentions by entity, and brought their keys.
	replaced map[int]mention
	brought  map[uint64]bool
	random   *rand.Rand
}

// edit is a change at one place.
type edit func(d *draft)

func (d *draft) replace(at span, with string) {
	clear(d.texts[at.from:at.to])
	d.texts[at.from] = with
}

func (s *sentence) apply(edits []edit, random *rand.Rand) nlu.Example {
	d := &draft{texts: make([]string, len(s.pieces)), replaced: map[int]mention{}, brought: map[uint64]bool{}, random: random}
	for i, p := range s.pieces {
		if d.texts[i] = p.text; p.sort >= word {
			d.words++
		}
	}
	before := slices.Clone(d.texts)
	for _, e := range edits {
		e(d)
	}
	offsets := make([]int, len(d.texts)+1)
	for i, t := range d.texts {
		offsets[i+1] = offsets[i] + utf8.RuneCountInString(t)
	}
	changed := *s.example
	changed.Keywords = nil // they mark the original
	changed.Text, changed.Entities = strings.Join(d.texts, ""), slices.Clone(changed.Entities)
	for i, at := range s.spans {
		e := &changed.Entities[i]
		e.Start, e.End = offsets[at.from], offsets[at.to]
		if m, ok := d.replaced[i]; ok {
			e.Value = m.value
		} else if e.Value == nil && !slices.Equal(before[at.from:at.to], d.texts[at.from:at.to]) {
			// A mistyped name still means what it meant.
			e.Value = strings.Join(before[at.from:at.to], "")
		}
	}
	return changed
}
