package knowledge

import (
	"math/bits"
	"strings"

	"github.com/niyet-nlu/niyet/internal/text"
)

// context is what the whole text shows. It is read only when a match needs it.
type context struct {
	read bool
	// clues holds the stems of the text's words, and the keys of the entities that sure links are or refer to.
	clues hashes
	// uses holds how each word is used: inLowerCase, withCapital inside a sentence, inLongerName.
	uses hashes
	// typed means that the writer does not trouble with capitals, and headline that every word has one.
	typed, headline, turkish, sport bool
}

const (
	inLowerCase = 1 << iota
	withCapital
	inLongerName
)

func (l *linker) readContext() *context {
	c, doc := &l.context, l.doc
	if c.read {
		return c
	}
	c.read = true
	c.clues.reset(len(doc.Tokens))
	c.uses.reset(len(doc.Tokens))
	var capitals, lower, sports int
	var seen trait
	note := func(i int, use int32) {
		uses := c.uses.get(doc.Tokens[i].Hash)
		if uses == 0 {
			traits := listed(wordKey(doc, i))
			if seen |= traits; traits.has(sport) {
				sports++
			}
		}
		if uses|use != uses {
			c.uses.put(doc.Tokens[i].Hash, uses|use)
		}
	}
	for i := range doc.Tokens {
		t := &doc.Tokens[i]
		if stem := stemKey(doc, i); stem != 0 {
			c.clues.put(stem, 1)
		}
		switch {
		case t.Kind != text.Word:
		case t.Case == text.Lower:
			if t.End-t.Start > 3 {
				lower++
			}
			note(i, inLowerCase)
		case t.Case == text.Title && t.End-t.Start > 1 && !startsSentence(doc, i):
			capitals++
			if isCapitalised(doc, i-1) && l.isNamePart(i-1) {
				note(i, withCapital|inLongerName)
			} else {
				note(i, withCapital)
			}
		case t.Case == text.Upper && t.End-t.Start > 4:
			capitals++
		}
	}
	c.typed, c.headline, c.sport = capitals == 0, lower == 0 && capitals > 3, sports > 1
	start := doc.Text[:min(len(doc.Text), 200)]
	c.turkish = seen.has(turkish) || strings.Contains(start, "ı") || strings.Contains(start, "ş") || strings.Contains(start, "ğ")
	return c
}

// hashes is a map from hashes, whose emptying costs no more than its present use, whatever it once held.
type hashes struct {
	slots []slot
	used  int
}

type slot struct {
	key   uint64
	value int32 // 0 in an empty slot
}

func (h *hashes) reset(room int) {
	h.slots, h.used = append(h.slots[:0], make([]slot, 1<<bits.Len(uint(room+7)))...), 0
}

func (h *hashes) find(key uint64) *slot {
	for i := key; ; i++ {
		if s := &h.slots[i&uint64(len(h.slots)-1)]; s.value == 0 || s.key == key {
			return s
		}
	}
}

func (h *hashes) get(key uint64) int32 { return h.find(key).value }

// put takes any value but 0.
func (h *hashes) put(key uint64, value int32) {
	s := h.find(key)
	if s.value == 0 {
		h.used++
	}
	if *s = (slot{key, value}); 4*h.used > 3*len(h.slots) {
		old := h.slots
		h.slots = make([]slot, 2*len(old))
		for _, s := range old {
			if s.value != 0 {
				*h.find(s.key) = s
			}
		}
	}
}
