package values

import (
	"cmp"
	"time"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// period is a time from start up to end. It is an interval unless it is one grain long.
type period struct {
	start, end time.Time
	grain      nlu.Grain
	interval   bool
}

func periodOf(start time.Time, grain nlu.Grain) period {
	return period{start: start, end: grain.Add(start, 1), grain: grain}
}

func truncated(t time.Time, grain nlu.Grain) time.Time {
	y, m, d := t.Date()
	switch grain {
	case nlu.Week:
		d -= weekdayOf(t) - 1
	case nlu.Month:
		d = 1
	case nlu.Quarter:
		m, d = m-(m-1)%3, 1
	case nlu.Year:
		m, d = 1, 1
	case nlu.Second, nlu.Minute, nlu.Hour:
		h, min, s := t.Clock()
		return nlu.Second.Add(t, -(3600*h+60*min+s)%int(grain.Seconds()))
	}
	return dayAt(y, int(m), d, t.Location())
}

// dayAt returns the first moment of a day, which is not midnight where clocks go forward then.
func dayAt(year, month, day int, zone *time.Location) time.Time {
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, zone)
	if t.Hour() == 23 {
		return t.Add(time.Hour)
	}
	return t
}

func weekdayOf(t time.Time) int { return (int(t.Weekday())+6)%7 + 1 }

// resolve fails for a date that does not exist.
func (c *context) resolve(p *phrase) (found period, ok bool) {
	base, n, u := c.Now, p.get(amount), nlu.Grain(p.get(unit))
	if c.anchors(p) {
		if base = c.previous.start; u != 0 && u < nlu.Day && c.previous.grain == nlu.Day {
			// Hours after a whole day give only a day.
			return periodOf(truncated(u.Add(clockAt(base, 12, 0, 0), n*p.get(direction)), nlu.Day), nlu.Day), true
		}
	}
	// frame is the day, week, month or year that the rest of the phrase lies in.
	var frame period
	switch {
	case p.has(span):
		start := u.Add(truncated(base, u), 1)
		if p.get(span) == 0 {
			return period{truncated(base, nlu.Second), u.Add(truncated(base, nlu.Second), n), nlu.Second, true}, true
		} else if p.get(span) < 0 {
			start = u.Add(truncated(base, u), -n)
		}
		return period{start, u.Add(start, n), u, true}, true
	case p.has(direction):
		grain := min(max(u-1, nlu.Second), nlu.Day)
		if u == nlu.Day {
			grain = nlu.Day
		}
		moved := u.Add(base, n*p.get(direction))
		if frame = periodOf(truncated(moved, grain), grain); u > nlu.Day && p.fields&calendar != 0 {
			frame = periodOf(truncated(moved, u), u)
		}
	case p.has(shift) || p.has(edge) && p.fields&calendar == 0:
		grain := cmp.Or(nlu.Grain(p.get(cycle)), nlu.Day)
		frame = periodOf(grain.Add(truncated(base, grain), p.get(shift)), grain)
	}
	if found, ok = c.date(p, frame); !ok {
		return found, false
	}
	switch {
	case p.has(years):
		found.end, found.interval = nlu.Year.Add(found.start, p.get(years)), true
	case p.has(months):
		found.end, found.interval = nlu.Month.Add(found.start, p.get(months)), true
	case p.get(edge) < 0:
		found = periodOf(found.start, nlu.Day)
	case p.get(edge) > 0:
		found = periodOf(nlu.Day.Add(found.end, -1), nlu.Day)
	case p.has(hours) && (p.has(hour) || p.has(part)):
		found = periodOf(nlu.Day.Add(found.start, 1), nlu.Day) // Saturday
	case p.has(hours):
		return period{clockAt(found.start, 18, 0, 0), clockAt(found.start, 18+p.get(hours), 0, 0), nlu.Hour, true}, true
	}
	if p.has(hour) || p.has(part) {
		return c.clock(p, found), true
	}
	return found, true
}

// date returns the days that a phrase names, or none for a time of day alone.
func (c *context) date(p *phrase, frame period) (period, bool) {
	zone, from := c.Now.Location(), c.Now
	if frame.grain != 0 {
		from = frame.start
	} else if c.previous.grain != 0 && !p.has(rel) && !p.has(hours) {
		from = c.previous.start
	}
	y, m, d := from.Date()
	if p.has(year) {
		if y = p.get(year); y < 100 { // up to twenty years ahead
			y += (c.Now.Year() + 20 - y) / 100 * 100
		}
	}
	switch {
	case p.has(month) || p.has(easter):
		at := func(k int) (period, bool) { return dayIn(p, y+k, p.get(month), zone) }
		if p.has(year) || frame.grain != 0 || c.previous.grain == nlu.Year && !p.has(rel) && !c.closing {
			return at(0)
		}
		return c.choose(p, at, true)
	case p.has(day) || p.has(nth):
		at := func(k int) (period, bool) { return dayIn(p, y+(int(m)-1+k+120)/12-10, (int(m)-1+k+120)%12+1, zone) }
		if frame.grain != 0 {
			return at(0)
		}
		if c.previous.grain != 0 && !c.closing {
			// A report goes from the 30th to the 2nd far more often than four weeks back.
			if p.has(day) && c.previous.grain <= nlu.Day && d-p.get(day) > 20 {
				return at(1)
			}
			return at(0)
		}
		return c.choose(p, at, false)
	case p.has(weekday) && (frame.grain == 0 || frame.grain > nlu.Day):
		at := func(k int) (period, bool) {
			return periodOf(dayAt(y, int(m), d+7*k+p.get(weekday)-weekdayOf(from), zone), nlu.Day), true
		}
		if frame.grain != 0 || p.has(hours) && !c.Past {
			return at(0)
		}
		return c.choose(p, at, false)
	case p.has(year):
		return periodOf(dayAt(y, 1, 1, zone), nlu.Year), true
	}
	return frame, true
}

// dayIn returns the day of a month that a phrase names, or else the month.
func dayIn(p *phrase, y, m int, zone *time.Location) (period, bool) {
	d := p.get(day)
	switch {
	case p.has(easter):
		return periodOf(dayAt(y, 3, easterInMarch(y)+p.get(easter), zone), nlu.Day), true
	case p.has(day):
	case p.get(nth) > 0:
		d = 7*p.get(nth) - 6 + (p.get(weekday)-weekdayOf(dayAt(y, m, 1, zone))+7)%7
	case p.get(nth) < 0:
		last := dayAt(y, m+1, 0, zone)
		d = last.Day() - (weekdayOf(last)-p.get(weekday)+7)%7
	default:
		return periodOf(dayAt(y, m, 1, zone), nlu.Month), 1 <= m && m <= 12
	}
	start := dayAt(y, m, d, zone)
	return periodOf(start, nlu.Day), start.Day() == d && int(start.Month()) == m
}

// easterInMarch counts on into April, by the Gregorian computus.
func easterInMarch(year int) int {
	golden, century := year%19, year/100
	moon := (century - century/4 - (8*century+13)/25 + 19*golden + 15) % 30
	moon -= moon / 28 * (1 - 29/(moon+1)*((21-golden)/11))
	return 28 + moon - (year+year/4+moon+2-century+century/4)%7
}

// mostRepeats reaches the next 29th of February from any year.
const mostRepeats = 8

// choose picks one of the repeats of a time, which at gives by their distance from the current one.
// After another date, nearest takes the one closest to it, so that December is followed by the next year's January.
func (c *context) choose(p *phrase, at func(k int) (period, bool), nearest bool) (best period, ok bool) {
	now, step := c.Now, 1
	if c.previous.grain != 0 && !p.has(rel) {
		if now = c.previous.start; nearest && !c.closing {
			for k := -1; k <= 1; k++ {
				if t, exists := at(k); exists && (!ok || t.start.Sub(now).Abs() < best.start.Sub(now).Abs()) {
					best, ok = t, true
				}
			}
			return best, ok
		}
	} else if p.get(rel) < 0 || c.Past && !p.has(rel) {
		step = -1
	}
	for k := -step; k*step <= mostRepeats; k += step {
		t, exists := at(k)
		end := nlu.Month.Add(t.end, p.get(months))
		switch {
		case !exists:
		case p.get(rel) > 0 && t.start.After(now), p.get(rel) < 0 && !end.After(now),
			p.get(rel) == 0 && (step > 0 && end.After(now) || step < 0 && !t.start.After(now)):
			return t, true
		}
	}
	return best, false
}

// clockAt moves a time that summer time skips forward with the clocks, where time.Date may move it back.
func clockAt(day time.Time, hour, minute, second int) time.Time {
	y, m, d := day.Date()
	t := time.Date(y, m, d, hour, minute, second, 0, day.Location())
	_, east := t.Zone()
	skipped := time.Date(y, m, d, hour, minute, second, 0, time.UTC).Unix() - t.Unix() - int64(east)
	return t.Add(time.Duration(max(skipped, 0)) * time.Second)
}

// clock returns a time or a part of the day, on a date if there is one.
func (c *context) clock(p *phrase, date period) period {
	first, last := p.get(part)/100, p.get(part)%100
	h, m, grain := p.get(hour), p.get(minute)+15*p.get(quarters)-p.get(early), nlu.Hour
	if p.has(hour) && p.values[hour] != float64(h) {
		m += 30
	}
	if p.has(second) {
		grain = nlu.Second
	} else if p.has(minute) || m != 0 {
		grain = nlu.Minute
	}
	if p.has(part) && h <= 12 { // the reading nearest to the part, which may be after midnight
		distance := func(h int) int { return max(first-h, h-last, 0) }
		for h %= 12; distance(h+12) < distance(h); {
			h += 12
		}
	}
	on := func(day time.Time, later int) period {
		if !p.has(hour) {
			return period{clockAt(day, first+later, 0, 0), clockAt(day, min(last, 24)+later, 0, 0), nlu.Hour, true}
		}
		if p.has(offset) {
			y, month, d := day.Date()
			return periodOf(time.Date(y, month, d, h+later, m, p.get(second)-p.get(offset), 0, time.UTC).In(day.Location()), grain)
		}
		return periodOf(clockAt(day, h+later, m, p.get(second)), grain)
	}
	step := 24
	if !p.has(part) && 1 <= h && h <= 12 && !p.has(padded) {
		step = 12
	}
	now := c.Now
	switch {
	case date.grain != 0:
		return on(date.start, 0)
	case c.closing:
		now = c.previous.start
	case c.previous.grain != 0 && c.previous.grain <= nlu.Day:
		return on(c.previous.start, c.hoursOn(p, on(c.previous.start, 0), step == 12))
	case c.Past:
		if h %= 24; on(now, 0).start.After(now) {
			return on(now, -24)
		}
		return on(now, 0)
	}
	for later := -24; ; later += step {
		if t := on(now, later); t.end.After(now) {
			return t
		}
	}
}
