package values

import (
	"slices"
	"time"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// context is what a time is counted from.
type context struct {
	Reference
	// previous is the last date of the text so far, and has no grain before the first.
	previous period
	// written is the last that was not counted from the clock, as "today" is.
	written period
	// closing means that the time ends a range, which previous starts.
	closing bool
	// lost means that the last date does not exist, so no time of day can be on it.
	lost bool
	// halfDay means that the last time came with "pm" or the like.
	halfDay bool
}

// next resolves the next time of a text, and remembers it for those that follow, unless it is an aside.
func (c *context) next(p *phrase, aside bool) (period, bool) {
	if c.lost && (p.fields&anyDate == 0 || p.has(anchored)) {
		return period{}, false
	}
	from := *c
	if p.fields&(1<<month|1<<day) != 0 && p.fields&relative == 0 && c.written.grain != 0 && c.previous.grain <= nlu.Day {
		from.previous = c.written // an old report's "today" says nothing of the month of its next date
	}
	t, ok := from.resolve(p)
	ok = ok && t.start.Year() >= 1 && t.end.Year() <= 9999
	switch {
	case aside:
	case !ok:
		c.lost = true
		if whole := (phrase{fields: p.fields & (1<<year | 1<<month), values: p.values}); whole.has(month) {
			if t, ok := from.resolve(&whole); ok {
				c.previous, c.written = t, t
			}
		}
	case p.standsAlone() && !c.anchors(p):
	case p.fields&anyDate != 0 || c.previous.grain != 0:
		c.remember(p, t)
	}
	return t, ok
}

func (c *context) remember(p *phrase, t period) {
	if p.fields&calendar != 0 && p.fields&relative == 0 || c.previous == c.written && (p.fields&anyDate == 0 || c.anchors(p)) {
		c.written = t
	}
	c.halfDay = p.has(hour) && (p.has(part) || c.halfDay && p.fields&anyDate == 0)
	c.previous, c.lost = t, false
}

// anchors reports whether a phrase such as "two days later" counts from the date before. In a request, hours that
// follow a whole day count from now.
func (c *context) anchors(p *phrase) bool {
	u := nlu.Grain(p.get(unit))
	return p.has(anchored) && c.previous.grain != 0 && c.previous.grain <= max(u, nlu.Day) && (u == 0 || u >= nlu.Day || c.previous.grain < nlu.Day || c.Past)
}

// longestStepBack is how far a time of day may lie before the last one. Beyond it midnight has passed, as from 23:50 to 00:20.
const longestStepBack = 16 * time.Hour

// hoursOn returns how much later than written a time of day is, given the time before it.
func (c *context) hoursOn(p *phrase, t period, eitherHalf bool) int {
	switch back := c.previous.start.Sub(t.start); {
	case !p.has(hour) || c.previous.grain == nlu.Day || c.previous.start.Before(t.end):
		return 0
	case eitherHalf && c.halfDay && back < 12*time.Hour: // "at 3 pm, and again at 5"
		return 12
	case back >= longestStepBack:
		return 24
	}
	return 0
}

// lookAhead puts a document's first time of day on a date later in its sentence: "At 14:30 smoke was seen on 3 May".
func (r *reader) lookAhead(c *context, p *phrase, rest []phrase) {
	if !c.Past || c.previous.grain != 0 || p.kind != nlu.Time || p.fields&anyDate != 0 {
		return
	}
	i := slices.IndexFunc(rest, func(next phrase) bool { return next.kind == nlu.Time })
	if i < 0 || !rest[i].namesDay() || rest[i].standsAlone() || r.isBirthDate(&rest[i]) {
		return
	}
	if !slices.ContainsFunc(r.words[p.to:rest[i].from], func(w word) bool { return w.is(sentenceEnd) && !w.is(dot) }) {
		p.borrow(&rest[i], dateFields)
	}
}

// isBirthDate holds for a date that should lend no year to the events after it.
func (r *reader) isBirthDate(p *phrase) bool {
	return r.word(p.from-1).is(born) || r.word(p.from-2).is(born) && (r.word(p.from-1).is(glue) || r.stemmed[r.word(p.from-1).from].Kind == text.Symbol) ||
		r.word(p.to).is(bornAfter)
}

// readZone adds a Z, UTC or +01:00 to the time of day that it follows.
func (r *reader) readZone(p *phrase) {
	if !p.has(hour) {
		return
	}
	named := r.word(p.to).is(utc) || r.word(p.to).is(zulu) && p.has(minute) && r.touches(r.word(p.to).from)
	if named {
		p.set(offset, 0)
		p.to++
	}
	// Elsewhere a dash starts the end of a range.
	mark, size := r.word(p.to), r.word(p.to+1)
	if !mark.is(tight) || !size.is(digits) || !(mark.is(plus) && (named || p.has(minute)) || mark.is(dash) && (named || p.has(second) && p.has(year) && !r.word(p.to+4).is(colon))) {
		return
	}
	h, m, to := int(size.number), 0, p.to+2
	if size.digits == 4 {
		h, m = h/100, h%100
	} else if r.word(to).is(colon) && r.word(to+1).is(digits) {
		m, to = int(r.word(to+1).number), to+2
	}
	if h <= 14 && m < 60 {
		if p.set(offset, float64(3600*h+60*m)); mark.is(dash) {
			p.values[offset] *= -1
		}
		p.to = to
	}
}
