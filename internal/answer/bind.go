package answer

import (
	"fmt"
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// bind sets the parameters, or else the status that says what is needed. An unknown name matters most, and a missing one least.
func (a *asking) bind(answer *nlu.Answer, f *fit) {
	if answer.Parameters == nil {
		answer.Parameters = make(map[string]any, len(f.Slots))
	}
	need := func(status nlu.Status, slot int, candidates []any, text string) {
		if answer.Status == "" || answer.Status == nlu.MissingSlot && status != nlu.MissingSlot {
			answer.Status, answer.Text = status, text
			answer.Needs = &nlu.Need{Slot: f.Slots[slot].Name, Type: f.Slots[slot].Type, Candidates: candidates}
		}
	}
	for slot, n := range f.filled {
		use, catalog := f.Slots[slot], f.catalogs[slot]
		if _, bound := answer.Parameters[use.Name]; bound {
			continue
		}
		if n == nil {
			examples := a.someValues(catalog)
			need(nlu.MissingSlot, slot, examples, a.phrase.missing(use, examples))
			continue
		}
		switch mentions := n.in(catalog); len(mentions) {
		case 0:
			if a.Catalogs[catalog].Kind != 0 {
				need(nlu.UnknownValue, slot, nil, fmt.Sprintf(a.phrase.notAValue, n.text, a.phrase.spoken(use.Type)))
				continue
			}
			candidates, close := a.suggestions(n, catalog)
			need(nlu.UnknownValue, slot, candidates, a.phrase.unknown(n.text, use.Type, candidates, close))
		case 1:
			if r := n.readings[catalog]; r.last == nil {
				answer.Parameters[use.Name] = mentions[0].Value
			} else if !f.bindTime(answer.Parameters, use.Name, r) {
				need(nlu.Ambiguous, slot, nil, fmt.Sprintf(a.phrase.tooLong, n.text, a.phrase.spoken(use.Type)))
				continue
			}
			answer.Links = append(answer.Links, nlu.Link{Slot: use.Name, Text: n.text, Start: n.start, End: n.end, Value: answer.Parameters[use.Name], How: mentions[0].How.String()})
		default:
			var candidates []any
			for _, m := range mentions[:min(len(mentions), mostCandidates)] {
				candidates = append(candidates, m.Value)
			}
			need(nlu.Ambiguous, slot, candidates, fmt.Sprintf(a.phrase.several, n.text, a.phrase.either(candidates)))
		}
	}
	if f.against != "" {
		answer.Status, answer.Text, answer.Needs = nlu.Ambiguous, fmt.Sprintf(a.phrase.spare, f.against), nil
	} else if f.spare != nil && answer.Status != nlu.UnknownValue {
		a.refuseSpare(answer, f)
	}
}

// refuseSpare asks which of two values is meant, or says that the question has no place for the name.
func (a *asking) refuseSpare(answer *nlu.Answer, f *fit) {
	if answer.Needs = nil; len(f.spare.mentions) == 0 {
		answer.Status, answer.Text = nlu.UnknownValue, fmt.Sprintf(a.phrase.unknownName, f.spare.text)
		return
	}
	answer.Status, answer.Text = nlu.Ambiguous, fmt.Sprintf(a.phrase.spare, f.spare.text)
	for slot, use := range f.Slots {
		catalog := f.catalogs[slot]
		value, bound := answer.Parameters[use.Name]
		rivals := f.spare.in(catalog)
		onlyOfItsType := !slices.Contains(f.catalogs[:slot], catalog) && !slices.Contains(f.catalogs[slot+1:], catalog)
		if bound && len(rivals) > 0 && onlyOfItsType && !f.spare.opposes(f.Directions[slot]) {
			candidates := []any{value, rivals[0].Value}
			answer.Text = fmt.Sprintf(a.phrase.oneAtATime, a.phrase.spoken(use.Type), a.phrase.either(candidates))
			answer.Needs = &nlu.Need{Slot: use.Name, Type: use.Type, Candidates: candidates}
			delete(answer.Parameters, use.Name)
			answer.Links = slices.DeleteFunc(answer.Links, func(l nlu.Link) bool { return l.Slot == use.Name })
			return
		}
	}
}

const mostCandidates = 8

// someValues returns all of a short catalog, and a few of a long one.
func (a *asking) someValues(catalog int) (values []any) {
	all := a.Catalogs[catalog].Values
	step := 1
	if len(all) > mostCandidates {
		step = len(all) / 3
	}
	for i := step / 2; i < len(all); i += step {
		values = append(values, all[i].Value)
	}
	return values
}

// suggestions returns values like an unknown name or, if none is close, any.
func (a *asking) suggestions(n *name, catalog int) (values []any, close bool) {
	for _, m := range n.near {
		if m.Catalog == catalog {
			return []any{m.Value}, true
		}
	}
	if values = a.model.Rules().Linker().Similar(&a.doc, n.from, n.to, catalog); len(values) > 0 {
		return values, true
	}
	return a.someValues(catalog), false
}
