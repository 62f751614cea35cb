package knowledge

import (
	"strings"

	"github.com/niyet-nlu/niyet/internal/text"
)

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

// nameKey is the key of the tokens from up to to, as the index has it.
func nameKey(doc *text.Doc, from, to int) (key uint64) {
	for i := from; i < to; i++ {
		if !isJoiner(doc, i) {
			key = text.Chain(key, wordKey(doc, i))
		}
	}
	return key
}

// stemKey stands for the first five letters of a word, so that "footballer" meets "football" and
// "futbolcu" meets "futbolda", or for a pair of Chinese characters. It is 0 for anything else.
func stemKey(doc *text.Doc, i int) uint64 {
	switch t := &doc.Tokens[i]; {
	case t.Kind == text.Ideograph && is(doc, i-1, text.Ideograph):
		return doc.SpanKey(i-1, i+1)
	case t.Kind != text.Word || t.End-t.Start < 3:
		return 0
	}
	word := doc.Folded(i)
	var packed uint64
	for _, r := range word[:min(len(word), 5)] {
		packed = packed<<12 ^ uint64(text.Bare(r))
	}
	return text.Chain(2, packed)
}

// The tests of a token below are false where there is no token i.

func is(doc *text.Doc, i int, kind text.Kind) bool {
	return uint(i) < uint(len(doc.Tokens)) && doc.Tokens[i].Kind == kind
}

func isMark(doc *text.Doc, i int, marks string) bool {
	return is(doc, i, text.Symbol) && strings.ContainsRune(marks, doc.Folded(i)[0])
}

const middleDots = "·•・‧"

// isJoiner reports whether token i is a mark that names are written both with and without.
func isJoiner(doc *text.Doc, i int) bool { return isMark(doc, i, ".-‐"+middleDots) }

func isCapitalised(doc *text.Doc, i int) bool {
	return is(doc, i, text.Word) && doc.Tokens[i].Case != text.Lower
}

func isInitial(doc *text.Doc, i int) bool { return isCapitalised(doc, i) && len(doc.Folded(i)) == 1 }

// ties reports whether token i is a hyphen or a middle dot with a token close on each side.
func ties(doc *text.Doc, i int) bool {
	t := doc.Tokens
	return isMark(doc, i, "-‐"+middleDots) && i > 0 && i+1 < len(t) && t[i-1].End == t[i].Start && t[i].End == t[i+1].Start
}

// abbreviates reports whether token i is the full stop of an initial, or of a word like Dr or St.
func abbreviates(doc *text.Doc, i int) bool {
	return isMark(doc, i, ".") && isCapitalised(doc, i-1) &&
		(isInitial(doc, i-1) || doc.Tokens[i-1].Case == text.Title && len(doc.Folded(i-1)) == 2)
}

// adjoins reports whether no more than a space parts token i from the one before.
func adjoins(doc *text.Doc, i int) bool {
	if i <= 0 || i >= len(doc.Tokens) {
		return false
	}
	gap := doc.Text[doc.Tokens[i-1].ByteEnd:doc.Tokens[i].ByteStart]
	return gap == " " || gap == "" || gap == "\u00A0"
}

// startsSentence reports whether any word would have a capital at token i.
func startsSentence(doc *text.Doc, i int) bool {
	return !adjoins(doc, i) || isMark(doc, i-1, `.!?:"“'«…*>•`) && !abbreviates(doc, i-1)
}

// surnameIn returns where the last part of a name starts, if it has several.
func surnameIn(doc *text.Doc, from, to int) (int, bool) {
	i := to - 1
	if is(doc, i, text.Ideograph) {
		for i > from && is(doc, i-1, text.Ideograph) {
			i--
		}
		return i, i > from && to-i > 1
	}
	for i > from && (is(doc, i, text.Suffix) || ties(doc, i) || ties(doc, i-1)) {
		i--
	}
	// The II of Elizabeth II is none.
	isNumeral := i > from && doc.Tokens[i].Case != text.Lower && strings.Trim(doc.Slice(i, to), "IVX") == ""
	return i, i > from && is(doc, i, text.Word) && !isNumeral
}
