package answer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/entity"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// name is a span of a question that may fill a slot.
type name struct {
	from, to   int
	start, end int
	text       string
	// mentions is what it names in the graph. It is empty for an unknown name.
	mentions []entity.Mention
	// near is what a part of an unknown name names.
	near []entity.Mention
	// tagged is the catalog that the tagger reads it as, or -1.
	tagged int
	role   string
	// doubtful means that it may be ordinary wording, so that a question need not use it.
	doubtful bool
}

// The tagger's confidence from which it may lengthen a known name, and from which an unknown one is not doubtful.
const sureLonger, sureUnknown = 0.9, 0.8

// findNames joins the linker's mentions and the tagger's spans. A known name inside
// a longer unknown one is not taken: "Rocky" is no answer for "Rocky 7".
func (a *asking) findNames(doc *text.Doc, reading *entity.Reading, learned []nlu.Span) {
	a.doc.CopyFrom(doc)
	rules := a.model.Rules()
	owner := make([]bool, len(doc.Tokens))
	for rest := reading.Mentions; len(rest) > 0; {
		same := reading.At(rest[0].From)
		rest = rest[len(same):]
		n := name{from: same[0].From, to: same[0].To, mentions: slices.Clone(same), tagged: -1, doubtful: rules.Doubtful(doc, &same[0])}
		for i := n.from; i < n.to; i++ {
			owner[i] = true
		}
		a.names = append(a.names, n)
	}
	for i := range a.names {
		if n := &a.names[i]; n.mentions[0].Name != "" {
			from, to := n.from, n.to
			for step := continuation(rules, doc, owner, from-1, 1); step > 0; step = continuation(rules, doc, owner, from-1, 1) {
				from -= step
			}
			for step := continuation(rules, doc, owner, to, -1); step > 0; step = continuation(rules, doc, owner, to, -1) {
				to += step
			}
			n.widen(from, to)
		}
	}
	known := len(a.names)
	for _, span := range learned {
		catalog := slices.IndexFunc(a.Catalogs, func(c nlu.Catalog) bool { return c.Name == a.model.Types[span.Label] })
		if catalog >= 0 {
			a.addTagged(known, span, catalog)
		}
	}
	slices.SortFunc(a.names, func(x, y name) int { return cmp.Compare(x.from, y.from) })
	for i := range a.names {
		n := &a.names[i]
		n.start, n.end, n.text = int(doc.Tokens[n.from].Start), int(doc.Tokens[n.to-1].End), doc.Slice(n.from, n.to)
	}
}

// continuation returns how many tokens from i outward continue a name: a word, or a mark and a word.
func continuation(rules *entity.Rules, doc *text.Doc, owner []bool, i, inward int) int {
	free := func(i int) bool { return i >= 0 && i < len(owner) && !owner[i] }
	switch {
	case !free(i):
	case rules.Continues(doc, i, inward):
		owner[i] = true
		return 1
	case doc.Tokens[i].Kind != text.Symbol || !free(i-inward):
	case doc.Slice(i, i+1) == "-" && doc.Tokens[i-1].End+1 == doc.Tokens[i+1].Start && !rules.Wording.Holds(doc, i-inward, i-inward+1),
		inward < 0 && strings.ContainsRune("-:(#/", doc.Folded(i)[0]) && rules.Continues(doc, i+1, inward):
		owner[i], owner[i-inward] = true, true
		return 2
	}
	return 0
}

func (n *name) widen(from, to int) {
	if from < n.from || to > n.to {
		if n.from, n.to = min(from, n.from), max(to, n.to); n.mentions != nil {
			n.near, n.mentions = n.mentions, nil
		}
	}
}

// addTagged confirms or lengthens the known names that a span overlaps, or else adds it as an unknown one.
func (a *asking) addTagged(known int, span nlu.Span, catalog int) {
	wording := a.model.Rules().Wording
	// The tagger's edges are loose.
	for span.From < span.To-1 && wording.Ordinary(&a.doc, span.From) {
		span.From++
	}
	for span.From < span.To-1 && wording.Ordinary(&a.doc, span.To-1) {
		span.To--
	}
	first, _ := slices.BinarySearchFunc(a.names[:known], span.From, func(n name, from int) int { return cmp.Compare(n.to, from+1) })
	last := first
	for last < known && a.names[last].from < span.To {
		last++
	}
	overlapped := a.names[first:last]
	switch {
	case len(overlapped) == 0 && !wording.Holds(&a.doc, span.From, span.To):
		a.names = append(a.names, name{from: span.From, to: span.To, tagged: catalog, doubtful: span.Confidence < sureUnknown})
	case len(overlapped) == 1:
		n := &overlapped[0]
		if n.tagged = catalog; span.Confidence >= sureLonger || n.doubtful {
			n.widen(span.From, span.To)
		}
	}
}

// in returns the values that the name has in a catalog.
func (n *name) in(catalog int) (mentions []entity.Mention) {
	for i, m := range n.mentions {
		if m.Catalog == catalog {
			mentions = n.mentions[i-len(mentions) : i+1]
		}
	}
	return mentions
}
