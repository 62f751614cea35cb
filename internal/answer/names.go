package answer

import (
	"cmp"
	"slices"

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
	// readings holds, by catalog, what it is as a built-in value.
	readings map[int]reading
	// tagged is the catalog that the tagger reads it as, or -1.
	tagged    int
	direction cues
	role      string
	// doubtful means that it may be ordinary wording, so that a question need not use it.
	doubtful bool
	// numbered means that it is unknown or misspelt, and holds a numeral.
	numbered bool
}

// The tagger's confidence from which it may lengthen a known name, and from which an unknown one is not doubtful.
const sureLonger, sureUnknown = 0.9, 0.8

// findNames joins the linker's mentions and the tagger's spans.
func (a *asking) findNames(doc *text.Doc, reading *entity.Reading, learned []nlu.Span) {
	a.doc.CopyFrom(doc)
	taken := make([]bool, len(doc.Tokens))
	for rest := reading.Mentions; len(rest) > 0; {
		same := reading.At(rest[0].From)
		rest = rest[len(same):]
		n := name{from: same[0].From, to: same[0].To, mentions: slices.Clone(same), tagged: -1, doubtful: same[0].Doubtful}
		if a.names = append(a.names, n); !n.doubtful {
			n.take(taken)
		}
	}
	for i := range a.names {
		if n := &a.names[i]; !n.doubtful && !n.isNumber() {
			a.lengthen(n, taken)
			n.take(taken)
		}
	}
	a.readValues()
	a.joinNumbers(taken)
	// A doubtful name inside another is just its wording.
	a.names = slices.DeleteFunc(a.names, func(n name) bool { return n.doubtful && slices.Contains(taken[n.from:n.to], true) })
	for i := range a.names {
		if n := &a.names[i]; n.doubtful && n.mentions != nil && !n.isNumber() {
			a.lengthen(n, taken)
		}
	}
	known := len(a.names)
	for _, span := range learned {
		catalog := slices.IndexFunc(a.Catalogs, func(c nlu.Catalog) bool { return c.Name == a.model.Types[span.Label] })
		if catalog >= 0 {
			a.addTagged(known, span, catalog)
		}
	}
	a.addStrange()
	slices.SortStableFunc(a.names, func(x, y name) int { return cmp.Compare(x.from, y.from) })
	for i := range a.names {
		n := &a.names[i]
		n.direction = direction(doc, n.from, n.to, len(n.mentions) > 0 && n.mentions[0].Suffixed)
		n.start, n.end, n.text = int(doc.Tokens[n.from].Start), int(doc.Tokens[n.to-1].End), doc.Slice(n.from, n.to)
	}
}

// lengthen takes into a name the tokens around it that continue it.
func (a *asking) lengthen(n *name, taken []bool) {
	rules, doc, mention := a.model.Rules(), &a.doc, &n.mentions[0]
	from, to := titled(doc, n.from, n.to)
	for more := 1; more > 0; from -= more {
		more = rules.Continuation(doc, taken, mention, from-1, -1)
	}
	for more := 1; more > 0; to += more {
		more = rules.Continuation(doc, taken, mention, to, 1)
	}
	n.widen(from, to)
}

// titled returns the span inside the title marks 《》 that hold a span, or else the span.
func titled(doc *text.Doc, from, to int) (int, int) {
	isMark := func(i int) bool { return doc.Folded(i)[0] == '《' || doc.Folded(i)[0] == '》' }
	open, end := from-1, to
	for open >= 0 && !isMark(open) {
		open--
	}
	for end < len(doc.Tokens) && !isMark(end) {
		end++
	}
	if open >= 0 && end < len(doc.Tokens) && doc.Folded(open)[0] == '《' && doc.Folded(end)[0] == '》' &&
		slices.ContainsFunc(slices.Concat(doc.Tokens[open:from], doc.Tokens[to:end]), func(t text.Token) bool { return t.Kind != text.Symbol }) {
		return open + 1, end
	}
	return from, to
}

func (n *name) isNumber() bool { return len(n.mentions) > 0 && n.mentions[0].IsNumber() }

// take marks the name's tokens.
func (n *name) take(taken []bool) {
	for i := n.from; i < n.to; i++ {
		taken[i] = true
	}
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
	var overlapped []*name
	for i := range a.names[:known] {
		if n := &a.names[i]; n.from < span.To && span.From < n.to {
			overlapped = append(overlapped, n)
		}
	}
	switch {
	case len(overlapped) == 0 && !wording.Holds(&a.doc, span.From, span.To):
		a.names = append(a.names, name{from: span.From, to: span.To, tagged: catalog, doubtful: span.Confidence < sureUnknown})
	case len(overlapped) == 1:
		n := overlapped[0]
		if n.tagged = catalog; n.readings != nil {
			return // the rules know where a value ends
		} else if n.isNumber() && n.mentions[0].Catalog != catalog || !n.isNumber() && (span.Confidence >= sureLonger || n.doubtful) {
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
