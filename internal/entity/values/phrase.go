package values

import (
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// field is something that a phrase may say.
type field uint8

const (
	year field = iota + 1
	month
	day
	weekday // Monday is 1
	nth     // of the weekdays in a month, where -1 is the last
	easter  // days from it
	rel     // the last, this or the next of a month or a weekday
	shift   // whole cycles from now: "next week"
	cycle
	edge      // the start or the end of the cycle
	direction // of amount units from now: "in three days"
	span      // the last or the next amount units; 0 is "within"
	anchored  // counts from the date before, if there is one: "the next day"
	years     // these three are the length of a decade, a season and a weekend
	months
	hours
	hour
	minute
	second
	quarters
	early // minutes before the hour
	part  // of the day
	amount
	unit
	sign
	currency
	dimes
	cents
	padded // an hour such as 09, which is not 21
	offset // seconds east of UTC
	fieldCount
)

func fieldNamed(name string) field {
	const names = "year month day weekday nth easter rel shift cycle edge direction span anchored years months hours hour minute second quarters early part amount unit sign currency dimes cents"
	i := slices.Index(strings.Fields(names), name)
	if i < 0 {
		panic("the grammar names no such field: " + name)
	}
	return field(i + 1)
}

// Sets of fields.
const (
	calendar = 1<<year | 1<<month | 1<<day | 1<<weekday | 1<<easter
	relative = 1<<shift | 1<<edge | 1<<direction | 1<<span
	anyDate  = calendar | relative
	// dateFields are all that a date may be made of.
	dateFields = anyDate | 1<<rel | 1<<cycle | 1<<nth | 1<<amount | 1<<unit
)

// phrase is what the words from up to to say, before any clock is consulted.
type phrase struct {
	kind     nlu.Kind
	from, to int
	fields   uint32
	values   [fieldCount]float64
}

func (p *phrase) has(f field) bool { return p.fields>>f&1 != 0 }

func (p *phrase) set(f field, value float64) { p.fields, p.values[f] = p.fields|1<<f, value }

// get is 0 for a field that is not set.
func (p *phrase) get(f field) int {
	if !p.has(f) {
		return 0
	}
	return int(p.values[f])
}

// borrow takes those of some fields that the other has and p lacks.
func (p *phrase) borrow(other *phrase, fields uint32) {
	for f := range fieldCount {
		if fields>>f&1 != 0 && other.has(f) && !p.has(f) {
			p.set(f, other.values[f])
		}
	}
}

// standsAlone holds for "now", "in ten minutes" and "the last three days".
func (p *phrase) standsAlone() bool {
	return p.has(span) || p.has(years) || p.has(direction) && nlu.Grain(p.get(unit)) < nlu.Day || p.has(cycle) && nlu.Grain(p.get(cycle)) < nlu.Day
}

// longestGlue is the words that may stand inside a time, as in "3 pm on the 5th".
const longestGlue = 2

// join adds the next phrase to p, if the two make one time.
func (r *reader) join(p, next *phrase) bool {
	if p.kind != nlu.Time || next.kind != nlu.Time || next.from-p.to > longestGlue || p.standsAlone() || next.standsAlone() ||
		slices.ContainsFunc(r.words[p.to:next.from], func(w word) bool { return !w.is(glue) }) {
		return false
	}
	shared, all := p.fields&next.fields, p.fields|next.fields
	if p.has(part) && next.has(hour) { // "tonight at 9 pm"
		shared &^= 1 << part
	}
	if p.has(hours) != next.has(hours) && p.get(cycle) == next.get(cycle) || p.has(edge) != next.has(edge) && p.get(cycle) == next.get(cycle) { // "next week's weekend"
		shared &^= 1 << cycle
	}
	if shared != 0 || p.fields&relative&^(1<<edge) != 0 && next.fields&relative&^(1<<edge) != 0 || all&calendar == 1<<year|1<<day ||
		all&(1<<hour|1<<part) != 0 && p.fields&anyDate != 0 && next.fields&anyDate == 0 && !p.namesDay() ||
		r.word(p.to-1).is(ablative) && r.word(next.to-1).is(dative) {
		return false
	}
	joined := *next
	if p.has(day) && next.has(anchored) && next.has(shift) && next.get(shift) == 0 { // 18日当晚
		joined.fields &^= 1<<shift | 1<<anchored
	}
	joined.borrow(p, ^uint32(0))
	joined.from = p.from
	*p = joined
	return true
}

func (p *phrase) namesDay() bool {
	return p.fields&(1<<day|1<<weekday|1<<easter|1<<direction|1<<edge) != 0 || p.has(shift) && !p.has(cycle)
}

// rangeOf returns the words of the range that two phrases make, having made them of one kind.
func (r *reader) rangeOf(a, b *phrase) (from, to int, ok bool) {
	opener, link, closes := r.word(a.from-1), r.word(a.to), r.word(b.to).is(closer)
	switch b.from - a.to {
	case 0:
		last := r.word(a.to - 1)
		ok = last.is(ablative) && r.word(b.to-1).is(dative) || closes && (last.is(and) || r.endings != nil)
	case 1:
		ok = link.is(toWord) || link.is(and) && (opener.is(between) || closes)
	}
	first, last := *a, *b
	switch {
	case !ok:
	case a.kind == nlu.Number:
		ok = first.takeKind(b, r.word(a.from))
	case b.kind == nlu.Number:
		ok = !r.word(b.to).is(counted) && last.takeKind(a, r.word(b.from))
	}
	if !ok || first.kind != last.kind || first.kind == nlu.Ordinal || first.kind != nlu.Time && first.get(unit) == last.get(unit) && first.values[amount] >= last.values[amount] {
		return 0, 0, false
	}
	*a, *b, from, to = first, last, a.from, b.to
	if opener.is(between) || opener.is(fromWord) {
		from--
	}
	if closes {
		to++
	}
	return from, to, true
}

// takeKind makes a bare number the same sort of thing as the other end of its range: "3 to 5 pm".
func (p *phrase) takeKind(other *phrase, number *word) bool {
	if other.kind == nlu.Number || p.has(sign) {
		return false
	}
	if p.kind = other.kind; other.kind != nlu.Time {
		p.borrow(other, 1<<unit|1<<currency)
		return true
	}
	n := p.values[amount]
	if p.fields = 0; other.has(hour) && number.is(dottedHour) {
		p.set(hour, number.value(dottedHour))
		p.set(minute, number.value(dottedMinute))
		return true
	}
	for _, finest := range []struct {
		field     field
		low, high float64
	}{{hour, 0, 24}, {day, 1, 31}, {month, 1, 12}, {year, 1000, 2199}} {
		if other.has(finest.field) {
			p.set(finest.field, n)
			return finest.low <= n && n <= finest.high && (n == float64(int(n)) || finest.field == hour)
		}
	}
	return false
}

// boundOf returns how the words around a phrase make it the end of an open range, and the words of that range.
func (r *reader) boundOf(p *phrase) (bound Bound, from, to int) {
	type cue struct {
		class class
		bound Bound
	}
	var cues []cue
	switch p.kind {
	case nlu.Time:
		cues = []cue{{since, Since}, {after, After}, {until, Until}, {before, Before}}
		if r.word(p.from - 1).is(upTo) {
			return Until, p.from - 1, p.to
		}
	case nlu.Age, nlu.Money, nlu.Duration:
		cues = []cue{{over, Since}, {under, Until}}
	}
	for _, c := range cues {
		if r.language == "en" && r.word(p.from-1).is(c.class) {
			return c.bound, p.from - 1, p.to
		} else if r.language != "en" && r.word(p.to).is(c.class) {
			return c.bound, p.from, p.to + 1
		}
	}
	return Exact, p.from, p.to
}
