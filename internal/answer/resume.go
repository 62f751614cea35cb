package answer

import (
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// resume fits a text that is no question of its own to the slots that previous lacked.
func (a *asking) resume(previous *nlu.Answer, fallback bool) (f fit, ok bool) {
	if previous == nil || previous.Needs == nil || a.questions[previous.Intent] == nil || len(a.doc.Tokens) == 0 {
		return f, false
	}
	f = fit{question: a.questions[previous.Intent]}
	f.filled = make([]*name, len(f.Slots))
	besides := len(a.doc.Tokens)
	for slot, catalog := range f.catalogs {
		for i := range a.names {
			_, bound := previous.Parameters[f.Slots[slot].Name]
			if n := &a.names[i]; !bound && f.filled[slot] == nil && len(n.in(catalog)) > 0 && !n.opposes(f.Directions[slot]) && !slices.Contains(f.filled, n) {
				f.filled[slot], besides, ok = n, besides-(n.to-n.from), true
			}
		}
	}
	for i := range a.names {
		if n := &a.names[i]; ok && !n.doubtful && !slices.ContainsFunc(f.filled, n.sameAs) {
			f.spare = n
		}
	}
	if ok {
		f.against = a.contradiction(f.question)
		// Without its name, the text must ask nothing.
		return f, fallback || besides <= 2 && f.spare == nil
	}
	if slices.ContainsFunc(a.names, func(n name) bool { return len(n.mentions) > 0 && !n.doubtful }) {
		return f, false
	}
	// A few unknown words are taken for a try at the name.
	last := a.doc.Tokens[len(a.doc.Tokens)-1]
	for slot := range f.Slots {
		if f.Slots[slot].Name == previous.Needs.Slot && fallback && (besides <= 3 || last.End <= 8) {
			f.filled[slot], ok = &name{to: besides, end: int(last.End), text: a.doc.Slice(0, besides)}, true
		}
	}
	return f, ok
}
