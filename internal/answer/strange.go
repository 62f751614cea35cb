package answer

import (
	"slices"

	"github.com/niyet-nlu/niyet/internal/entity"
	"github.com/niyet-nlu/niyet/internal/text"
)

// addStrange adds the unknown names that the tagger missed: runs of words that the
// questions lack. One that is capitalised, or is plainly a second place or item, must be used.
// One that merely stands where names do may fill a slot that would be missing.
func (a *asking) addStrange() {
	rules, doc := a.model.Rules(), &a.doc
	nameAt := func(i int) int {
		return slices.IndexFunc(a.names, func(n name) bool { return n.from <= i && i < n.to })
	}
	for first := 0; first < len(doc.Tokens); first++ {
		kind, capitalised, end := doc.Tokens[first].Kind, rules.Capitalised(doc, first), first
		for ; end < len(doc.Tokens) && doc.Tokens[end].Kind == kind && (kind == text.Word || kind == text.Ideograph); end++ {
			if capitalised != rules.Capitalised(doc, end) || !capitalised && rules.Wording.Ordinary(doc, end) {
				break
			}
			if cue, _ := cueAt(doc, end); cue != 0 || nameAt(end) >= 0 {
				break
			}
		}
		if end == first {
			continue
		}
		if long := kind == text.Word || end-first > 1; capitalised || long && (a.isSecond(first, end) || rules.Wording.FitsName(doc, first, end)) || kind == text.Ideograph && end-first > 2 {
			a.names = append(a.names, name{from: first, to: end, tagged: -1, doubtful: true})
		}
		first = end - 1
	}
	for i := range a.names {
		if n := &a.names[i]; n.doubtful && n.mentions == nil && n.near == nil {
			n.doubtful = !rules.Capitalised(doc, n.from) && !a.isSecond(n.from, n.to)
		}
	}
	// Wherever it stands, a numeral is part of a name or a condition, and must be used.
	for i := range doc.Tokens {
		if !rules.StrayNumeral(doc, i) {
			continue
		}
		if at := nameAt(i); at < 0 {
			a.names = append(a.names, name{from: i, to: i + 1, tagged: -1})
		} else if n := &a.names[at]; n.mentions == nil || n.mentions[0].How >= entity.Homophone {
			n.doubtful, n.numbered = false, true
		}
	}
}

// isSecond reports whether a span is coupled to a known name: "Oslo and paris", "from Oslo to rome".
func (a *asking) isSecond(first, end int) bool {
	doc := &a.doc
	closes := end == len(doc.Tokens) || doc.Tokens[end].Kind != text.Word || doc.Tokens[first].Kind != text.Word
	heading := direction(doc, first, end, false)
	return closes && slices.ContainsFunc(a.names, func(n name) bool {
		if len(n.mentions) == 0 || n.doubtful {
			return false
		}
		return n.to == first-1 && cueBefore(doc, first) == conjunction || heading|direction(doc, n.from, n.to, n.mentions[0].Suffixed) == directions && heading != 0
	})
}

// joinNumbers makes one unreadable name of a number and what would change its
// value: "half a million", "one fifty", "5m". To take a part would be to take another number.
func (a *asking) joinNumbers(taken []bool) {
	doc, wording := &a.doc, a.model.Rules().Wording
	for i := 0; i < len(a.names); i++ {
		n := &a.names[i]
		if !n.isNumber() || n.isTime() {
			continue
		}
		first, end := n.from, n.to
		for i+1 < len(a.names) && a.names[i+1].isNumber() && a.names[i+1].from == end && !(a.names[i+1].doubtful && doc.Tokens[end].Kind == text.Ideograph) {
			end = a.names[i+1].to
			a.names = slices.Delete(a.names, i+1, i+2)
		}
		if cue, after := cueAt(doc, end); cue == vague && doc.Tokens[end].Kind != text.Ideograph {
			end = after
		} else if cue == 0 && end < len(doc.Tokens) && doc.Tokens[end].Joined && !wording.Ordinary(doc, end) {
			end++
		}
		for start := max(0, first-longestCue); start < first; start++ {
			if cue, after := cueAt(doc, start); cue == vague && after == first {
				first = start
			}
		}
		// A lone Chinese numeral after an unknown character is more likely part of a name, as in 程守五.
		if !n.doubtful && end-first == 1 && doc.Tokens[first].Kind == text.Ideograph && first > 0 && doc.Tokens[first-1].Kind == text.Ideograph &&
			!taken[first-1] && !wording.Holds(doc, first-1, first) && cueBefore(doc, first) == 0 {
			first--
		}
		if n.widen(first, end); n.mentions == nil {
			n.doubtful = false
			n.take(taken)
		}
	}
}
