package nlu

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Kind is a sort of built-in value. Or-ed together, kinds are a set.
type Kind uint8

const (
	Number Kind = 1 << iota
	Ordinal
	Age
	Money
	Duration
	Time     // a date, a time of day, or both
	AllKinds = Time<<1 - 1
)

// ValueExtractor is the Extractor of a built-in value that is no entity of the user's.
const ValueExtractor = "values"

// kindNames are Duckling's dimensions, which lack age.
var kindNames = [...]string{"number", "ordinal", "age", "amount-of-money", "duration", "time"}

// KindsUsage says what UnmarshalText takes.
const KindsUsage = "none, all, or some of number, ordinal, age, money, duration and time, with commas between"

// KindNamed also knows money and date. It is 0 for any other name.
func KindNamed(name string) Kind {
	switch i := slices.Index(kindNames[:], name); {
	case i >= 0:
		return 1 << i
	case name == "money":
		return Money
	case name == "date":
		return Time
	}
	return 0
}

// Names lists the kinds of a set.
func (k Kind) Names() (names []string) {
	for i, name := range kindNames {
		if k&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

func (k Kind) String() string {
	switch k {
	case 0:
		return "none"
	case AllKinds:
		return "all"
	}
	return strings.Join(k.Names(), ",")
}

// MarshalText writes what UnmarshalText reads.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a set.
func (k *Kind) UnmarshalText(text []byte) error {
	*k = 0
	for name := range strings.SplitSeq(strings.ToLower(string(text)), ",") {
		switch name = strings.TrimSpace(name); {
		case name == "all":
			*k = AllKinds
		case name != "none" && KindNamed(name) == 0:
			return fmt.Errorf("expected %s", KindsUsage)
		}
		*k |= KindNamed(name)
	}
	return nil
}

// Grain is the precision of a time, or the unit of a duration. A finer one is less.
type Grain uint8

const (
	Second Grain = iota + 1
	Minute
	Hour
	Day
	Week
	Month
	Quarter
	Year
)

func (g Grain) String() string {
	return [...]string{"", "second", "minute", "hour", "day", "week", "month", "quarter", "year"}[g]
}

// Seconds takes a month as 30 days and a year as 365, as Duckling does.
func (g Grain) Seconds() float64 {
	const day = 86400
	return [...]float64{0, 1, 60, 3600, day, 7 * day, 30 * day, 90 * day, 365 * day}[g]
}

// Add moves a time by n of the grain. From a day up it keeps the time of day, and the 31st of January plus a month is in February.
func (g Grain) Add(t time.Time, n int) time.Time {
	switch g {
	case Day, Week:
		return t.AddDate(0, 0, n*int(g.Seconds()/Day.Seconds()))
	case Month, Quarter, Year:
		moved := t.AddDate(0, n*int(g.Seconds()/Month.Seconds()), 0)
		if moved.Day() != t.Day() {
			return moved.AddDate(0, 0, -moved.Day())
		}
		return moved
	}
	return time.Unix(t.Unix()+int64(n)*int64(g.Seconds()), 0).In(t.Location())
}

// Value is the normalised form of a built-in value. As JSON it is Duckling's.
type Value struct {
	Kind Kind
	// From is the value, or an interval's start. To is an interval's end, which for a time is excluded.
	// An open interval, such as "since May", has only one of them.
	From, To *Point
	Interval bool
}

// Point is a Time with its Grain, a Number of a Grain for a duration or an age, or a Number with perhaps a currency as its Unit.
type Point struct {
	Time   time.Time
	Grain  Grain
	Number float64
	Unit   string
}

// Start returns when a time begins, or the end of one that has no beginning. It is nil for a nil value and for other kinds.
func (v *Value) Start() *Point {
	switch {
	case v == nil || v.Kind != Time:
		return nil
	case v.From == nil:
		return v.To
	}
	return v.From
}

// TimeLayout is how Duckling writes a time.
const TimeLayout = "2006-01-02T15:04:05.000-07:00"

// Plain is an entity's Value, as Rasa takes it from Duckling: a string, a json.Number, or a map of those under "from" and "to".
func (v *Value) Plain() any {
	plain := func(p *Point) any {
		switch {
		case p == nil:
			return nil
		case v.Kind == Time:
			return p.Time.Format(TimeLayout)
		}
		return json.Number(strconv.FormatFloat(p.Number, 'f', -1, 64))
	}
	if v.Interval {
		return map[string]any{"from": plain(v.From), "to": plain(v.To)}
	}
	return plain(v.From)
}

// MarshalJSON writes Duckling's value.
func (v *Value) MarshalJSON() ([]byte, error) {
	var all map[string]any
	if v.Interval {
		all = map[string]any{"type": "interval"}
		for name, p := range map[string]*Point{"from": v.From, "to": v.To} {
			if p != nil {
				all[name] = p.fields(v.Kind)
			}
		}
	} else {
		all = v.From.fields(v.Kind)
		all["type"] = "value"
	}
	return json.Marshal(all)
}

func (p *Point) fields(kind Kind) map[string]any {
	unit := p.Grain.String()
	switch kind {
	case Time:
		return map[string]any{"value": p.Time.Format(TimeLayout), "grain": unit}
	case Duration:
		return map[string]any{"value": p.Number, unit: p.Number, "unit": unit, "normalized": map[string]any{"value": p.Number * p.Grain.Seconds(), "unit": "second"}}
	case Age:
		return map[string]any{"value": p.Number, "unit": unit}
	case Money:
		return map[string]any{"value": p.Number, "unit": p.Unit}
	}
	return map[string]any{"value": p.Number}
}
