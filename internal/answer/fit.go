package answer

import (
	"slices"

	"github.com/niyet-nlu/niyet/internal/entity"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
	"github.com/niyet-nlu/niyet/internal/text"
)

// fit is a question's slots filled with the names of a text.
type fit struct {
	*question
	filled []*name // by slot; nil where it is missing
	// spare is a name that no slot takes. To ignore it would be to answer a broader question.
	spare *name
	// against is a cue in the text that contradicts the question.
	against string
}

func (f *fit) whole() bool {
	return f.spare == nil && f.against == "" && !slices.Contains(f.filled, nil)
}

// The odds against the best guess down to which an intent that fits the names
// is preferred. A missing slot is often just missing; a spare name seldom is spare.
const closeIfMissing, closeIfSpare = 0.25, 0.02

// choose returns the best guess, unless the names fit a close rival and not it. It does not
// look at rows. The chance is that of the intent, given that the best guess is out if it was passed over.
func (a *asking) choose(ranking []nlu.Intent) (_ nlu.Intent, _ fit, chance float64) {
	best := a.fit(a.questions[ranking[0].Name])
	if best.question == nil || best.whole() {
		return ranking[0], best, ranking[0].Confidence
	}
	least := closeIfMissing * ranking[0].Confidence
	if best.spare != nil || best.against != "" {
		least = closeIfSpare * ranking[0].Confidence
	}
	for _, rival := range ranking[1:] {
		if rival.Confidence < least {
			break
		}
		if other := a.fit(a.questions[rival.Name]); other.question != nil && other.whole() {
			return rival, other, rival.Confidence + ranking[0].Confidence
		}
	}
	return ranking[0], best, ranking[0].Confidence
}

// fit gives out the names, best suited first, and in the order of the text where they suit alike.
func (a *asking) fit(q *question) fit {
	if q == nil {
		return fit{}
	}
	f := fit{question: q, filled: make([]*name, len(q.Slots))}
	for range q.Slots {
		top, bestSlot, bestName := 0, 0, (*name)(nil)
		for slot := range q.Slots {
			for i := range a.names {
				if n := &a.names[i]; f.filled[slot] == nil && !slices.Contains(f.filled, n) {
					if score := a.suitability(q, slot, n); score > top {
						top, bestSlot, bestName = score, slot, n
					}
				}
			}
		}
		if bestName != nil {
			f.filled[bestSlot] = bestName
		}
	}
	for i := range a.names {
		n := &a.names[i]
		// An ordinary word may happen to be a typo away from a name; beside a name, it is more likely part of it.
		accidental := len(n.mentions) > 0 && n.mentions[0].How >= entity.Homophone && n.tagged < 0 && !n.numbered &&
			!slices.ContainsFunc(f.filled, func(used *name) bool { return used != nil && (used.from == n.to || used.to == n.from) })
		if !n.doubtful && !accidental && !slices.ContainsFunc(f.filled, n.sameAs) {
			f.spare = n
			break
		}
	}
	f.against = a.contradiction(q)
	for slot, n := range f.filled {
		if n != nil && q.misbound(slot, n) {
			f.against = n.readings[q.catalogs[slot]].phrase
		}
	}
	return f
}

// contradiction returns the last cue in the text that goes against a question, or "".
func (a *asking) contradiction(q *question) (words string) {
	hasNumber := slices.ContainsFunc(q.Slots, func(s project.Slot) bool { return s.Type == project.NumberType }) ||
		slices.ContainsFunc(q.catalogs, func(catalog int) bool { return a.Catalogs[catalog].Kind&^nlu.Time != 0 })
	eachCue(&a.doc, a.names, func(cue cues, first, end int) {
		if cue.contradicts(q.Cues, hasNumber) {
			words = a.doc.Slice(first, end)
		}
	})
	return words
}

// sameAs also holds for a value that is named twice.
func (n *name) sameAs(other *name) bool {
	return n == other || other != nil && len(n.mentions) > 0 && len(other.mentions) > 0 && n.mentions[0].Value == other.mentions[0].Value
}

// suitability is how well a name suits a slot, and 0 if it cannot fill it.
func (a *asking) suitability(q *question, slot int, n *name) (score int) {
	catalog := q.catalogs[slot]
	mentions := n.in(catalog)
	switch {
	case n.opposes(q.Directions[slot]):
		return 0
	case len(n.mentions) == 0 && n.doubtful:
		score = 10
	case len(n.mentions) == 0:
		score = 40
	case len(mentions) == 0:
		return 0
	case !n.doubtful:
		// A name of this type alone goes first, and leaves the others for the slots that need them.
		score = 100 - int(mentions[0].How) - 5*min(len(n.mentions)-len(mentions), 1)
	case n.tagged >= 0 && !q.Wording.Holds(&a.doc, n.from, n.to):
		score = 70
	case n.tagged >= 0:
		score = 30
	case !q.Wording.Holds(&a.doc, n.from, n.to):
		score = 20
	default:
		return 0
	}
	if n.tagged == catalog || slices.ContainsFunc(n.near, func(m entity.Mention) bool { return m.Catalog == catalog }) {
		score += 2
	}
	if n.direction != 0 && n.direction == q.Directions[slot] {
		score += 9
	}
	if n.readings != nil && !q.misbound(slot, n) {
		score += 12
	}
	if n.role == q.Slots[slot].Name {
		score += 6
	}
	return score
}

// opposes reports whether a name comes after "to" where a slot only ever came after "from", or the reverse.
func (n *name) opposes(slot cues) bool { return n.direction != 0 && slot != 0 && n.direction&slot == 0 }

// hasWordsOf reports whether anything but the types of its names speaks for a
// question: a word of its own, or an unknown one, which may be a synonym.
func (a *asking) hasWordsOf(q *question) bool {
	return q == nil || q.Terse || slices.ContainsFunc(contentWords(&a.doc, a.names), func(i int) bool {
		return q.Wording.Holds(&a.doc, i, i+1) || !a.model.Rules().Wording.Holds(&a.doc, i, i+1)
	})
}

// contentWords returns the tokens that are in no sure name, and are neither marks nor function words.
func contentWords(doc *text.Doc, names []name) (tokens []int) {
	for i, token := range doc.Tokens {
		if token.Kind != text.Symbol && !text.IsFunctionWord(token.Hash) &&
			!slices.ContainsFunc(names, func(n name) bool { return !n.doubtful && n.from <= i && i < n.to }) {
			tokens = append(tokens, i)
		}
	}
	return tokens
}
