package knowledge

import "github.com/niyet-nlu/niyet/internal/text"

// contested marks a surname that the text gives to more than one person.
const contested = -1

// maxSurnameTokens is enough for a double name, or for a foreign one in Chinese characters.
const maxSurnameTokens = 6

// linkSurnames links a surname that stands alone to the one person whom the text names in full with it.
func (l *linker) linkSurnames(byFinder bool) {
	doc, full := l.doc, len(l.matches)
	longest, lower := 0, false
	for n := range full {
		m := &l.matches[n]
		from, ok := surnameIn(doc, m.from, m.to)
		if !ok || m.entity == nil || m.entity.class != person || m.to-from > maxSurnameTokens {
			continue
		}
		if longest == 0 {
			l.surnames.reset(full)
		}
		longest, lower = max(longest, m.to-from), lower || !isCapitalised(doc, from)
		key := nameKey(doc, from, m.to)
		if m.inflected {
			key = m.entity.surname
		}
		if other := l.surnames.get(key); other == 0 {
			l.surnames.put(key, int32(n+1))
		} else if other != contested && l.matches[other-1].entity.entity != m.entity.entity {
			l.surnames.put(key, contested)
		}
	}
	if longest == 0 {
		return
	}
	// Whether a surname is contested may show only at the end, so the first pass looks for that alone.
	for _, linking := range []bool{false, true} {
		for i := 0; i < len(doc.Tokens); i++ {
			if !isCapitalised(doc, i) && !(lower && is(doc, i, text.Word)) && !is(doc, i, text.Ideograph) {
				continue
			}
			m := l.matchAt(i)
			if m != nil && m.entity != nil && m.to-m.from > 1 && m.entity.class == person && m.from != i {
				continue
			}
			to, key := l.surnameAt(i, longest)
			switch {
			case to == i || m != nil && m.entity != nil && (m.from < i || m.to > to):
			case !linking:
				if l.leadOf(i) != unled {
					l.surnames.put(key, contested)
				}
			case byFinder && (m == nil || m.from != i || m.to != to || classNamed(m.kind) > person):
			case byFinder || l.standsAlone(i, to):
				named := l.matches[l.surnames.get(key)-1]
				l.matches = append(l.matches, match{from: i, to: to, entity: named.entity, confidence: 0.95 * named.confidence})
				l.own(len(l.matches) - 1)
				i = to - 1
			}
		}
	}
}

// surnameAt returns the end and the key of an uncontested surname that starts at token i. The end is i if there is none.
func (l *linker) surnameAt(i, longest int) (to int, key uint64) {
	for to = min(i+longest, len(l.doc.Tokens)); to > i; to-- {
		if key = nameKey(l.doc, i, to); !isJoiner(l.doc, to-1) && l.surnames.get(key) > 0 {
			return to, key
		}
	}
	return i, 0
}

// standsAlone reports whether a surname is neither the start of another name nor an ordinary word.
func (l *linker) standsAlone(from, to int) bool {
	doc := l.doc
	if doc.Tokens[from].Joined || l.runsOn(from, to) {
		return false
	}
	return isCapitalised(doc, from) && !startsSentence(doc, from) || !l.traitsAt(from).has(function) &&
		(isCapitalised(doc, from) || !l.traitsAt(from).has(common))
}
