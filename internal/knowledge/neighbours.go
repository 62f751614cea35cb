package knowledge

import (
	"unicode"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/text"
)

// isNamePart reports whether the capitalised token i belongs to a name that the next word goes on.
func (l *linker) isNamePart(i int) bool {
	traits := l.traitsAt(i)
	switch {
	case traits.has(title | calendar | function):
		return traits.has(givenName) && !traits.has(title) && !startsSentence(l.doc, i)
	case startsSentence(l.doc, i):
		return traits.has(givenName) || !traits.has(common)
	}
	return true
}

// lead is what the words before a name make of it.
type lead uint8

const (
	unled       lead = iota
	byCapital        // Spaniard Rafael Nadal is still he, but North Korea is not Korea
	byGivenName      // Michael Jordan Smith is not Jordan Smith
)

func (l *linker) leadOf(from int) lead {
	doc, i := l.doc, from-1
	switch {
	case !adjoins(doc, from):
	case is(doc, from, text.Ideograph):
		if ties(doc, i) {
			return byGivenName
		}
	case ties(doc, i):
		if isCapitalised(doc, i-1) && !l.traitsAt(i-1).has(common) && len(doc.Folded(i-1)) > 2 {
			return byGivenName
		}
	case abbreviates(doc, i):
		if !l.traitsAt(i - 1).has(title) {
			return byCapital
		}
	case !is(doc, i, text.Word):
	case l.endsFullName(i):
	case isCapitalised(doc, i):
		if !l.isNamePart(i) {
			break
		}
		if traits := l.traitsAt(i); traits.has(givenName) && !traits.has(common) {
			return byGivenName
		}
		return byCapital
	case !isCapitalised(doc, from):
		if traits := l.traitsAt(i); traits.has(givenName) && !traits.has(common|title) {
			return byGivenName
		}
	case isCapitalised(doc, i-1) && adjoins(doc, i) && (doc.Tokens[i].Hash == of || l.isParticle(i)):
		return byCapital // Bank of England
	}
	return unled
}

// isParticle leaves out Turkish texts, where "de" and "da" mean "too".
func (l *linker) isParticle(i int) bool {
	return l.traitsAt(i).has(particle) && !l.readContext().turkish
}

func (l *linker) endsFullName(i int) bool {
	m := l.matchAt(i)
	return m != nil && m.to == i+1 && m.to-m.from > 1 && m.entries != nil
}

// runsOn reports whether the words after the tokens from up to to make them the start of a longer name.
func (l *linker) runsOn(from, to int) bool {
	doc, lone := l.doc, to-from == 1
	switch {
	case !adjoins(doc, to):
		return false
	case is(doc, to-1, text.Ideograph):
		return ties(doc, to) || is(doc, to, text.Ideograph) && (to-from == 2 && l.traitsAt(to).has(givenName) ||
			is(doc, to+1, text.Ideograph) && listed(doc.SpanKey(to, to+2)).has(namesake))
	case is(doc, to, text.Suffix): // Pat O'Brien, but not OBAMA'NIN
		written := doc.Slice(to, to+1)
		_, apostrophe := utf8.DecodeRuneInString(written)
		first, _ := utf8.DecodeRuneInString(written[apostrophe:])
		return unicode.IsUpper(first) && (doc.Tokens[to-1].Case != text.Upper || isInitial(doc, to-1))
	case ties(doc, to), lone && isMark(doc, to, "&"):
		return isCapitalised(doc, to+1)
	case is(doc, to, text.Number): // Apollo 13
		return lone && isCapitalised(doc, from)
	case !is(doc, to, text.Word):
		return false
	}
	traits := l.traitsAt(to)
	namelike := traits.has(namesake) || traits.has(familyName) && !traits.has(common|calendar)
	switch next := l.matchAt(to); {
	case !isCapitalised(doc, to) && !isCapitalised(doc, to-1):
		return namelike && next == nil || traits.has(namesake)
	case !isCapitalised(doc, to):
		short := lone || to-from == 2 && doc.Tokens[from].Hash == the // The Edge of Reason
		return short && doc.Tokens[to].Hash == of && (isCapitalised(doc, to+1) || isCapitalised(doc, to+2) && doc.Tokens[to+1].Hash == the) ||
			isCapitalised(doc, to+1) && adjoins(doc, to+1) && l.isParticle(to)
	case traits.has(calendar|function|legalForm) && !traits.has(familyName):
		return false
	case lone:
		return true
	case next != nil && next.entries != nil && (next.to-next.from > 1 || !traits.has(namesake|familyName|givenName|common)):
		return false // Lionel Messi Barcelona'da
	}
	return namelike || !l.readContext().headline
}

// isPlaced reports whether a word like "in", or a suffix like 'da, shows that the match is a place.
func (l *linker) isPlaced(m *match) bool {
	doc := l.doc
	if is(doc, m.to, text.Suffix) {
		return listed(wordKey(doc, m.to)).has(locative)
	}
	before := m.from - 1
	if before > 0 && doc.Tokens[before].Hash == the {
		before--
	}
	return before >= 0 && !is(doc, before, text.Suffix) && listed(wordKey(doc, before)).has(locative)
}
