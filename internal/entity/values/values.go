// Package values finds numbers, ordinals, ages, money, durations, dates and times, and normalises them.
//
// A table for each language sorts words into classes, one grammar makes phrases of those, and a calendar resolves the phrases.
package values

import (
	"math"
	"sync"

	"github.com/niyet-nlu/niyet/internal/entity/numeral"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Bound is the part that a value plays in a range. Or-ed together, bounds are a set.
type Bound uint8

const (
	Exact Bound = 1 << iota
	Since       // also "over", and the start of a closed range
	After
	Until // also "under", and the end of a closed range
	Before
)

// Found is a value in the tokens From up to To.
type Found struct {
	From, To int
	Kind     nlu.Kind
	// Value is nil for a date that does not exist.
	Value *nlu.Value
	// Ends holds the one or two values that a range is made of, each with its Bound.
	Ends  []Found
	Bound Bound
}

// Finder reads one language. It is safe for concurrent use.
type Finder struct {
	*lexicon
	language string
	numbers  numeral.Reader
	endings  map[uint64]classSet // nil but in Turkish
	rules    []rule
	firsts   []classSet // by rule
	in       class
	point    uint64
}

var finders sync.Map

// For returns the finder of a language. One without a table has only what digits and signs say.
func For(language string) *Finder {
	if f, ok := finders.Load(language); ok {
		return f.(*Finder)
	}
	f := &Finder{lexicon: newLexicon(language), language: language, numbers: numeral.NewReader(language), point: text.Hash([]rune("点"))}
	if language == "tr" {
		f.endings = turkishEndings()
	}
	f.rules, f.in = f.compile(language), f.class("in")
	for i := range f.rules {
		f.firsts = append(f.firsts, f.rules[i].firstClasses())
	}
	finders.Store(language, f)
	return f
}

// reader is the memory of one search.
type reader struct {
	*Finder
	// doc has the tokens as written, and stems has them without their endings, as does stemmed. says holds what those say.
	doc, stems text.Doc
	stemmed    []text.Token
	says       []classSet
	words      []word
	fitting    []*rule
	matched    []phrase
	offset     int // of the tokens in the whole text
}

var readers = sync.Pool{New: func() any { return new(reader) }}

// Find appends the values of a text that are of some kinds, in order. They do not overlap.
func (f *Finder) Find(found []Found, doc *text.Doc, kinds nlu.Kind, reference Reference) []Found {
	return f.find(found, doc, 0, len(doc.Tokens), kinds, reference, false)
}

// Read takes the tokens from up to to for a value of one of some kinds, if they can be: "five" is then a time.
func (f *Finder) Read(doc *text.Doc, from, to int, kinds nlu.Kind, reference Reference) (Found, bool) {
	var buffer [2]Found
	if found := f.find(buffer[:0], doc, from, to, kinds, reference, true); len(found) == 1 && found[0].From == from && found[0].To == to {
		return found[0], true
	}
	return Found{}, false
}

// IsValue reports whether the tokens from up to to are one value with nothing around them.
func (f *Finder) IsValue(doc *text.Doc, from, to int, kinds nlu.Kind) bool {
	found := f.find(nil, doc, from, to, kinds, AnyTime(), false)
	return len(found) == 1 && found[0].From == from && found[0].To == to
}

func (f *Finder) find(found []Found, doc *text.Doc, from, to int, kinds nlu.Kind, reference Reference, weak bool) []Found {
	r := readers.Get().(*reader)
	defer readers.Put(r)
	r.Finder, r.offset, r.matched = f, from, r.matched[:0]
	r.lex(doc, from, to)
	// A bare number may turn out to be the end of a range.
	sought := kinds | nlu.Number
	for i := 0; i < len(r.words); i++ {
		if r.words[i].classes == (classSet{}) {
			continue
		}
		p := r.longestAt(i, sought, false)
		if weak && (p.to == i || p.kind&kinds == 0) {
			p = r.longestAt(i, kinds, true)
		}
		if p.to == i {
			continue
		}
		if w := r.word(p.from); p.has(hour) && w.is(code) {
			p.set(padded, 1)
		}
		r.readZone(&p)
		if n := len(r.matched); n == 0 || !r.join(&r.matched[n-1], &p) {
			r.matched = append(r.matched, p)
		}
		i = p.to - 1
	}
	c := context{Reference: reference}
	for i, taken := 0, 0; i < len(r.matched); i++ {
		p := &r.matched[i]
		one, from, to := Found{}, 0, 0
		var isRange bool
		if i+1 < len(r.matched) {
			from, to, isRange = r.rangeOf(p, &r.matched[i+1])
		}
		if isRange {
			i++
			one = r.closedRange(&c, p, &r.matched[i])
		} else {
			r.lookAhead(&c, p, r.matched[i+1:])
			one, from, to = r.openRange(&c, p)
		}
		// A word such as 前 may also begin the next phrase.
		if from = max(from, taken); i+1 < len(r.matched) {
			to = min(to, r.matched[i+1].from)
		}
		if one.From, one.To, taken = r.offset+r.words[from].from, r.offset+r.words[to-1].to, to; one.Kind&kinds != 0 {
			found = append(found, one)
		}
	}
	return found
}

// single resolves a phrase, and remembers a date for those that follow.
func (r *reader) single(c *context, p *phrase, bound Bound) (Found, period) {
	found := Found{From: r.offset + r.words[p.from].from, To: r.offset + r.words[p.to-1].to, Kind: p.kind, Bound: bound}
	if p.kind != nlu.Time {
		point := &nlu.Point{Number: p.values[amount], Grain: nlu.Grain(p.get(unit))}
		if point.Number += float64(p.get(months)) / 12; p.has(sign) { // 两岁半
			point.Number = -point.Number
		}
		if p.has(currency) {
			point.Unit = r.currencies[p.get(currency)]
		}
		if small := 10*p.get(dimes) + p.get(cents); small > 0 {
			point.Number = math.Round(100*point.Number+float64(small)) / 100
		}
		found.Value = &nlu.Value{Kind: p.kind, From: point}
		return found, period{}
	}
	t, ok := c.next(p, r.isBirthDate(p))
	if !ok {
		return found, period{}
	}
	if found.Value = (&nlu.Value{Kind: nlu.Time, From: &nlu.Point{Time: t.start, Grain: t.grain}, Interval: t.interval}); t.interval {
		found.Value.To = &nlu.Point{Time: t.end, Grain: t.grain}
	}
	return found, t
}

func (r *reader) openRange(c *context, p *phrase) (_ Found, from, to int) {
	bound, from, to := r.boundOf(p)
	past := c.Past
	c.Past = past || bound == Since && (r.word(p.from-1).value(since) > 0 || r.word(p.to).value(since) > 0) // "since" looks back, and "starting" need not
	end, t := r.single(c, p, bound)
	if c.Past = past; bound == Exact || end.Value == nil {
		return end, p.from, p.to
	}
	value := &nlu.Value{Kind: p.kind, Interval: true}
	switch {
	case bound == After && t.interval:
		value.From = end.Value.To
	case bound == Since || bound == After:
		value.From = end.Value.From
	case bound == Until && t.grain >= nlu.Day:
		value.To = &nlu.Point{Time: t.end, Grain: t.grain}
	default:
		value.To = end.Value.From
	}
	return Found{Kind: p.kind, Value: value, Ends: []Found{end}, Bound: Exact}, from, to
}

func (r *reader) closedRange(c *context, a, b *phrase) Found {
	// The end may say what holds for both: "3 to 5 pm", "13 to 15 July 2020".
	if a.has(hour) && b.has(hour) && a.get(hour)%12 <= b.get(hour)%12 {
		a.borrow(b, 1<<part)
	}
	a.borrow(b, 1<<offset)
	switch {
	case a.kind != nlu.Time:
	case a.fields&anyDate == 0 && r.language == "en" && r.words[b.from].is(num):
		a.borrow(b, dateFields)
	case a.has(day) && !a.has(month) && b.has(day) && a.get(day) <= b.get(day):
		a.borrow(b, 1<<month|1<<year)
	case a.has(month) && !a.has(year) && b.has(year) && b.has(month):
		if a.borrow(b, 1<<year); a.get(month) > b.get(month) {
			a.values[year]--
		}
	}
	first, start := r.single(c, a, Since)
	closing := context{Reference: c.Reference, previous: start, closing: start.grain != 0}
	last, end := r.single(&closing, b, Until)
	found := Found{Kind: a.kind, Ends: []Found{first, last}, Bound: Exact}
	if first.Value == nil || last.Value == nil {
		return found
	}
	if found.Value = (&nlu.Value{Kind: a.kind, From: first.Value.From, To: last.Value.From, Interval: true}); a.kind == nlu.Time {
		found.Value.To = &nlu.Point{Time: end.end, Grain: end.grain}
		if c.previous.grain != 0 && !b.standsAlone() {
			if c.written == c.previous {
				c.written = end
			}
			c.previous = end
		}
	}
	return found
}
