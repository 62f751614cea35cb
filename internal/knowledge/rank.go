package knowledge

import (
	"math"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/text"
)

// A candidate's weight is the odds that a match means it, against its meaning something that
// the store lacks. Its confidence is its weight over 1 and the weights of all the candidates.
const (
	minConfidence = 0.7
	// sureConfidence is that at which a link needs no context, and is context for others.
	sureConfidence = 0.9
	// maxCandidates bounds the namesakes that are weighed one by one.
	maxCandidates = 16

	fullNameOdds = 25
	loneNameOdds = 5
)

// reading is what a match shows, whichever entity it may mean.
type reading struct {
	*match
	// lone means one word, or two Chinese characters. Only then are traits set.
	lone, lower, placed bool
	traits              trait
	lead                lead
	class               class // the finder's
}

// chooseAll links first what is sure by itself, and then the rest in the light of that.
func (l *linker) chooseAll() {
	open := false
	for n := range l.matches {
		m := &l.matches[n]
		if m.entries == nil || !m.found && l.runsOn(m.from, m.to) {
			m.confidence = -1
		} else if m.to-m.from == 1 || !l.choose(m, false) {
			open = true
		}
	}
	if !open {
		return
	}
	clues := &l.readContext().clues
	for n := range l.matches {
		if p := l.matches[n].entity; p != nil {
			clues.put(entityKey(p.entity), 1)
			for _, key := range p.related {
				clues.put(key, 1)
			}
		}
	}
	for n := range l.matches {
		if m := &l.matches[n]; m.confidence == 0 {
			l.choose(m, true)
		}
	}
}

// choose links m to its best candidate, if that is likely enough.
func (l *linker) choose(m *match, withContext bool) bool {
	r := l.readingOf(m)
	var best *profile
	var most, weight float64
	total, top := 1.0, 1+float64(l.prominence[entry(m.entries[0]).entity()])
	for _, e := range m.entries[:min(len(m.entries), maxCandidates)] {
		p := l.profile(entry(e).entity())
		share := (1 + float64(l.prominence[p.entity])) / top
		weight = share * math.Sqrt(share) * l.nameOdds(&r, entry(e), p) * l.typeOdds(&r, p)
		supported := weight
		if withContext && weight > 0 {
			supported *= l.support(p)
		}
		if total += supported; supported > most {
			best, most = p, supported
		}
	}
	// The namesakes beyond are no more prominent than the last, and count as half of it each.
	total += weight * float64(max(len(m.entries)-maxCandidates, 0)) / 2
	confidence := most / total
	if confidence >= sureConfidence || withContext && confidence >= minConfidence {
		m.entity, m.confidence = best, confidence
	}
	return m.entity != nil
}

func (l *linker) readingOf(m *match) reading {
	doc := l.doc
	r := reading{match: m, lone: m.to-m.from == 1, placed: l.isPlaced(m)}
	if m.found {
		r.class = classNamed(m.kind)
	} else {
		r.lead = l.leadOf(m.from)
	}
	r.lower = is(doc, m.from, text.Word) && !isCapitalised(doc, m.from)
	for i := m.from + 1; i < m.to; i++ {
		// A capital that starts a sentence shows nothing: New order.
		r.lower = is(doc, i, text.Word) && !isCapitalised(doc, i) || r.lower && !is(doc, i, text.Word)
	}
	switch {
	case r.lone && !m.inflected:
		r.traits = l.traitsAt(m.from)
	case m.to-m.from == 2 && is(doc, m.from, text.Ideograph):
		r.lone, r.traits = true, l.traitsOf(doc.SpanKey(m.from, m.to))
	}
	return r
}

// nameOdds weighs how well the match, as it is written, fits a name of p.
func (l *linker) nameOdds(r *reading, e entry, p *profile) float64 {
	if r.lead == byGivenName || r.lead == byCapital && (r.lone || p.class != person) {
		return 0
	}
	odds := fullNameOdds / (1 + p.rank/200_000)
	if r.lone {
		odds = loneNameOdds * l.loneOdds(r, e, p)
	} else if r.lower && e&plain == 0 && !r.found {
		odds *= l.lowerCaseOdds(r, p)
	} else if r.to-r.from == 2 && !r.found && e&plain == 0 && l.startsByChance(r) {
		odds *= 0.04
	}
	if e&alias != 0 {
		odds *= 0.7
	}
	if r.inflected {
		odds *= 0.7
	}
	return odds
}

// startsByChance reports whether the first of two words may be no part of a name: the Americans, among US.
func (l *linker) startsByChance(r *reading) bool {
	doc := l.doc
	if is(doc, r.from, text.Word) && !isCapitalised(doc, r.from) {
		return isCapitalised(doc, r.from+1) && l.traitsAt(r.from).has(common)
	}
	return doc.Tokens[r.from].Hash == the && startsSentence(doc, r.from)
}

// lowerCaseOdds is for a name of several words that is written without its capitals.
func (l *linker) lowerCaseOdds(r *reading, p *profile) float64 {
	ordinary, first := true, l.traitsAt(r.from)
	for i := r.from; i < r.to && ordinary; i++ {
		ordinary = !is(l.doc, i, text.Word) || l.traitsAt(i).has(common)
	}
	switch {
	case p.class != person && !l.readContext().typed:
		return 0
	case ordinary, p.class != person && first.has(function), // will young, the wall
		isCapitalised(l.doc, r.from) && l.traitsAt(r.to-1).has(common): // Edward said
		return 0.03
	}
	return 0.5
}

// loneOdds is for a name of one word, which may well be an ordinary word or the name of someone else.
func (l *linker) loneOdds(r *reading, e entry, p *profile) float64 {
	doc, t := l.doc, &l.doc.Tokens[r.from]
	if t.Kind == text.Ideograph {
		if p.class == person && r.traits.has(common) && !r.found {
			return 0.05
		}
		return 1 / (1 + p.rank/50_000)
	}
	c, letters, key := l.readContext(), t.End-t.Start, wordKey(doc, r.from)
	odds := 1 / (1 + p.rank/2_000)
	if r.found {
		odds = 1 / (1 + p.rank/50_000)
	}
	switch {
	case r.inflected:
	case key != t.Hash && e&accented == 0, key == t.Hash && e&accented != 0 && letters < 4: // Şan is not San, nor Mus Muş
		odds *= 0.05
	}
	if e&acronym != 0 && t.Case == text.Upper && !c.headline {
		return odds
	}
	ordinary := r.traits.has(common) || t.Case != text.Lower && c.uses.get(t.Hash)&inLowerCase != 0
	switch {
	case r.found:
	case r.traits.has(function | calendar | title):
		return 0
	case e&plain != 0:
		return 1
	case r.lower && (!c.typed || ordinary):
		return 0
	case r.lower:
		odds *= 0.25
	case ordinary && (startsSentence(doc, r.from) || c.headline):
		return 0
	case ordinary:
		odds *= 0.1
	case e&acronym != 0 || t.Case == text.Upper && letters < 5:
		odds *= 0.05
	case (letters < 5 || p.class != person) && startsSentence(doc, r.from) && !is(doc, r.to, text.Suffix) && c.uses.get(t.Hash)&withCapital == 0:
		odds *= 0.4 // Reading is fun
	}
	someoneElse := r.traits.has(givenName|sharedFamily) || r.traits.has(familyName) && p.surname != text.Chain(0, key)
	switch {
	case r.placed && p.class == location, r.found && r.class != person && r.class == p.class:
	case c.uses.get(t.Hash)&inLongerName != 0 && p.surname != text.Chain(0, key):
		odds *= 0.02
	case someoneElse && p.class == location:
		odds *= 0.3
	case someoneElse:
		odds *= 0.03
	}
	return odds
}

// typeOdds weighs p's types against the finder's, or against what the words around show.
func (l *linker) typeOdds(r *reading, p *profile) float64 {
	switch {
	case r.class != unclassed && r.class == p.class,
		r.kind != "" && slices.ContainsFunc(p.types, func(t string) bool { return strings.EqualFold(t, r.kind) }):
		return 3
	case r.class != unclassed && p.class != unclassed:
		return 0.02
	case r.found:
		return 1
	case p.class == location && r.placed:
		return 3
	case p.class == location && l.readContext().sport:
		return 0.01
	case r.placed && r.lone:
		return 0.3
	}
	return 1
}

// support is how much the text favours p: by words that its facts have too, and by links to what it is related to.
func (l *linker) support(p *profile) float64 {
	clues := &l.context.clues
	// A long text shares some words with anything.
	gain := 1 + 3/(1+float64(len(l.doc.Tokens))/60)
	support, shared := 1.0, 0
	for _, stem := range p.stems {
		if shared < 4 && clues.get(stem) != 0 {
			support, shared = support*gain, shared+1
		}
	}
	if clues.get(entityKey(p.entity)) != 0 || slices.ContainsFunc(p.related, func(key uint64) bool { return clues.get(key) != 0 }) {
		support *= gain
	}
	return support
}
