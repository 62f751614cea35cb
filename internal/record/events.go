package record

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// longestSentence, in code points, is the most that several events each repeat. Beyond it they quote only their own
// part, or a list of dates without a full stop would give a record that grows with the square of its length.
const longestSentence = 1000

// appendEvents adds an event for each time of a sentence, or one with the time of the event before.
func (l *Layout) appendEvents(events []Event, s passage, runes []rune) []Event {
	moments, whole := momentsOf(s.entities, runes), quote(runes, s.start, s.end)
	var subject []nlu.Entity
	for i, from, rest := 0, s.start, s.entities; i < max(1, len(moments)); i++ {
		event, to := Event{Topic: s.topic, Places: []nlu.Entity{}, Entities: []nlu.Entity{}, Sentence: whole}, s.end
		if i+1 < len(moments) {
			to = cut(runes, moments[i].end, moments[i+1].start)
		}
		if len(moments) > 0 {
			event.Time, event.TimeText = moments[i].Normal, moments[i].Text
		} else if len(events) > 0 && len(s.impossible) == 0 {
			event.Time = events[len(events)-1].Time
		}
		if s.end-s.start > longestSentence {
			event.Sentence = quote(runes, from, to)
		}
		for ; len(rest) > 0 && rest[0].Start < to; rest = rest[1:] {
			switch entity := rest[0]; {
			case isTime(entity):
			case slices.Contains(l.places, entity.Type):
				event.Places = append(event.Places, entity)
			default:
				event.Entities = append(event.Entities, entity)
			}
		}
		// In "floods closed A on 3 May and B on 4 May", the second event is about floods too.
		if i == 0 && len(moments) > 1 && s.end-s.start <= longestSentence {
			subject = slices.DeleteFunc(slices.Clone(event.Entities), func(e nlu.Entity) bool { return e.Start > moments[0].start })
		} else if len(event.Entities) == 0 {
			event.Entities = append(event.Entities, subject...)
		}
		events, from = append(events, event), to
	}
	return events
}

func quote(runes []rune, start, end int) Quote {
	return Quote{string(runes[start:end]), start, end}
}

// moment is the most precise of a run of times that lie within one another, with the extent of the run.
type moment struct {
	nlu.Entity
	start, end int
}

// momentsOf takes "on 3 May smoke was seen at 14:30" as one time, and so the two ends of a range that a model tags apart.
func momentsOf(entities []nlu.Entity, runes []rune) (moments []moment) {
	for _, entity := range entities {
		if !isTime(entity) {
			continue
		}
		if len(moments) > 0 {
			last := &moments[len(moments)-1]
			start, _ := extent(last.Normal)
			if _, end := extent(entity.Normal); end.After(start) && slices.Contains(rangeWords, strings.TrimSpace(string(runes[min(last.end, entity.Start):entity.Start]))) {
				last.Normal = &nlu.Value{Kind: nlu.Time, Interval: true, From: last.Normal.Start(), To: endOf(entity.Normal)}
				last.end, last.Text = entity.End, string(runes[last.start:entity.End])
				continue
			}
			if narrows := within(entity.Normal, last.Normal); narrows || within(last.Normal, entity.Normal) {
				if last.end = entity.End; narrows {
					last.Entity = entity
				}
				continue
			}
		}
		moments = append(moments, moment{entity, entity.Start, entity.End})
	}
	return moments
}

var rangeWords = []string{"-", "–", "—", "－", "~", "～", "至", "到", "to", "until", "till", "through"}

// endOf is the first point after a time, as the To of an interval is.
func endOf(v *nlu.Value) *nlu.Point {
	if v.To != nil {
		return v.To
	}
	return &nlu.Point{Time: v.From.Grain.Add(v.From.Time, 1), Grain: v.From.Grain}
}

// extent is a time's start and its end, which is excluded. An open interval counts as the one end that it has.
func extent(v *nlu.Value) (start, end time.Time) {
	first := v.Start()
	if v.From != nil && v.To != nil {
		return first.Time, v.To.Time
	}
	// "At 9" and "at 9:30" are two moments, though the grain of the first is an hour.
	if first.Grain < nlu.Day {
		return first.Time, first.Time.Add(time.Second)
	}
	return first.Time, first.Grain.Add(first.Time, 1)
}

func within(inner, outer *nlu.Value) bool {
	start, end := extent(inner)
	outerStart, outerEnd := extent(outer)
	return !start.Before(outerStart) && !end.After(outerEnd)
}

// joints are where a sentence goes on to its next event, the surest first.
var joints = [][]string{{"; ", "；"}, {", ", "，"}, {" and ", " then ", " but ", " ve ", " sonra ", "、"}}

// cut finds where the next event starts, between the end of one time and the start of the next.
func cut(runes []rune, from, to int) int {
	between := string(runes[from:max(from, to)])
	for _, equals := range joints {
		end := 0
		for _, joint := range equals {
			if i := strings.LastIndex(between, joint); i >= 0 {
				end = max(end, i+len(joint))
			}
		}
		if end > 0 {
			return from + utf8.RuneCountInString(between[:end])
		}
	}
	return max(from, to)
}

// order sorts events by time. One whose time holds that of the event before, as "3 May" holds "14:30", stays after it.
func order(events []Event) {
	type placed struct {
		Event
		at time.Time
	}
	all := make([]placed, len(events))
	var at time.Time
	for i, event := range events {
		if event.Time != nil {
			if start, end := extent(event.Time); at.Before(start) || !at.Before(end) {
				at = start
			}
		}
		all[i] = placed{event, at}
	}
	slices.SortStableFunc(all, func(a, b placed) int { return a.at.Compare(b.at) })
	for i := range all {
		events[i] = all[i].Event
	}
}

// Stamps writes when an event starts and, for an interval, the end, which is excluded. Each is as precise as it was
// given, as 2026-03, 2026-03-03 or 2026-03-03 14:30, so stamps sort as their times do.
func (e *Event) Stamps() (from, until string) {
	if e.Time == nil {
		return "", ""
	}
	return stamp(e.Time.From), stamp(e.Time.To)
}

func stamp(p *nlu.Point) string {
	switch {
	case p == nil:
		return ""
	case p.Grain == nlu.Year:
		return p.Time.Format("2006")
	case p.Grain >= nlu.Month:
		return p.Time.Format("2006-01")
	case p.Grain >= nlu.Day:
		return p.Time.Format(time.DateOnly)
	case p.Grain == nlu.Second:
		return p.Time.Format(time.DateTime)
	}
	return p.Time.Format("2006-01-02 15:04")
}
