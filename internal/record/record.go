// Package record turns a parsed document into its attributes and a timeline of events, and records into graph tables.
package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/pipeline"
	"github.com/niyet-nlu/niyet/internal/sentence"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Record is what a document says. Each of its entities has its Text, and offsets into the whole document.
type Record struct {
	// Attributes holds the entities that describe the document, by type, each value once.
	Attributes map[string][]nlu.Entity `json:"attributes"`
	// Events are in time order.
	Events []Event `json:"events" nullable:"false"`
	// ImpossibleDates, such as 30 February, give no event its time.
	ImpossibleDates []Quote `json:"impossible_dates,omitempty"`
}

// Event is a sentence, or the part of one that goes with one of its times.
type Event struct {
	Topic string `json:"topic,omitempty"`
	// Time is nil until the document has named one, and from an impossible date to the next time.
	Time *nlu.Value `json:"time,omitempty"`
	// TimeText is the time as it was written, and empty if it is that of the event before.
	TimeText string       `json:"time_text,omitempty"`
	Places   []nlu.Entity `json:"places" nullable:"false"`
	Entities []nlu.Entity `json:"entities" nullable:"false"`
	Sentence Quote        `json:"sentence"`
}

// Quote is a span of the document.
type Quote struct {
	Text  string `json:"text"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

// Of makes the record of a parsed document.
func (l *Layout) Of(p *nlu.Prediction) Record {
	runes := []rune(p.Text)
	passages := l.passages(p, runes)
	opening := 0
	if l.attributes == nil {
		opening = openingOf(passages, runes)
	}
	record := Record{Attributes: map[string][]nlu.Entity{}, Events: []Event{}}
	seen := map[identity]bool{}
	for _, s := range passages {
		var rest []nlu.Entity
		for _, entity := range s.entities {
			if entity.Start >= opening && !slices.Contains(l.attributes, entity.Type) {
				rest = append(rest, entity)
			} else if id := identify(entity); !seen[id] {
				seen[id] = true
				record.Attributes[entity.Type] = append(record.Attributes[entity.Type], entity)
			}
		}
		toldByTopic := s.start >= opening && len(s.entities) == 0 && s.topic != "" && s.topic != pipeline.OtherTopic
		if s.entities = rest; len(rest) > 0 || toldByTopic {
			record.Events = l.appendEvents(record.Events, s, runes)
		}
	}
	order(record.Events)
	for _, span := range p.ImpossibleDates {
		record.ImpossibleDates = append(record.ImpossibleDates, quote(runes, span[0], span[1]))
	}
	return record
}

// openingOf returns where the sentence with the first time starts, or 0 if there is none. Chinese strings together with
// commas what other languages make sentences of, so there it is the clause.
func openingOf(passages []passage, runes []rune) int {
	for _, s := range passages {
		at := s.end
		if i := slices.IndexFunc(s.entities, isTime); i >= 0 {
			at = s.entities[i].Start
		}
		if len(s.impossible) > 0 {
			at = min(at, s.impossible[0][0])
		}
		if at < s.end {
			for at > s.start && runes[at-1] != '，' {
				at--
			}
			return at
		}
	}
	return 0
}

// passage is a sentence with the entities that start in it.
type passage struct {
	start, end int
	topic      string
	entities   []nlu.Entity
	impossible [][2]int // dates
}

func (l *Layout) passages(p *nlu.Prediction, runes []rune) (passages []passage) {
	if l.topics {
		for _, part := range p.Intents {
			passages = append(passages, passage{start: part.Start, end: part.End, topic: part.Name})
		}
	} else {
		for _, span := range sentence.Split(p.Text) {
			passages = append(passages, passage{start: span.Start, end: span.End})
		}
	}
	entities := slices.SortedStableFunc(slices.Values(p.Entities), func(a, b nlu.Entity) int { return cmp.Compare(a.Start, b.Start) })
	impossible := p.ImpossibleDates
	for i := range passages {
		s := &passages[i]
		for ; len(impossible) > 0 && impossible[0][0] < s.end; impossible = impossible[1:] {
			s.impossible = append(s.impossible, impossible[0])
		}
		for ; len(entities) > 0 && entities[0].Start < s.end; entities = entities[1:] {
			entity := entities[0]
			entity.Text = string(runes[entity.Start:entity.End])
			s.entities = append(s.entities, entity)
		}
	}
	return passages
}

// isTime is false of "now" and 目前, which would date an old report's last event by the clock.
func isTime(e nlu.Entity) bool {
	start := e.Normal.Start()
	return start != nil && (start.Grain != nlu.Second || strings.ContainsFunc(e.Text, unicode.IsDigit))
}

// Name is an entity's value for people: its synonym or listed spelling, or else the text as it was written.
func Name(e nlu.Entity) string {
	name := e.Text
	if e.Value != nil && e.Normal == nil {
		name = fmt.Sprint(e.Value)
	}
	return strings.Join(strings.Fields(name), " ") // a line may have been wrapped inside it
}

// identity is the same for two mentions of one thing, whatever their case and spacing.
type identity struct {
	entityType, role string
	name             uint64
}

func identify(e nlu.Entity) identity { return identity{e.Type, e.Role, text.Key(Name(e))} }
