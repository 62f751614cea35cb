package answer

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/niyet-nlu/niyet/internal/entity"
	"github.com/niyet-nlu/niyet/internal/entity/values"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
	"github.com/niyet-nlu/niyet/internal/text"
)

// lastSuffix names the parameter that a query may add to a slot of time, so that "in March" can fill it: $day and $day_last.
const lastSuffix = "_last"

// timeLayouts write each slot type of time as ISO text, which sorts as times do, and which Neo4j's date() and its kin read.
var timeLayouts = map[string]string{"date": time.DateOnly, "time": "15:04", "datetime": "2006-01-02T15:04"}

// reading is what a span gives a slot of a built-in kind. first is nil if it gives nothing, and last unless it is a time.
type reading struct {
	first, last any
	bound       values.Bound
	phrase      string // with the words of its bound
	// long means that it lasts longer than the slot's type can say: "March" as a date.
	long bool
}

func readingOf(f *values.Found, slotType string) reading {
	r := reading{bound: f.Bound}
	if f.Value == nil {
		return r
	}
	start := f.Value.From
	switch f.Kind {
	case nlu.Time:
		end := start.Grain.Add(start.Time, 1)
		if f.Value.Interval {
			end = f.Value.To.Time
		}
		if slotType == "time" && start.Grain >= nlu.Day {
			return r
		}
		if slotType != "date" && !f.Value.Interval && start.Grain < nlu.Day { // nine o'clock is a moment
			end = start.Time.Add(time.Second)
		}
		r.first, r.last = start.Time.Format(timeLayouts[slotType]), end.Add(-time.Second).Format(timeLayouts[slotType])
		r.long = r.first != r.last
	case nlu.Duration:
		r.first = entity.NumberValue(start.Number * start.Grain.Seconds())
	default:
		if r.first = entity.NumberValue(start.Number); f.Kind == nlu.Age && start.Grain != nlu.Year {
			r.first = entity.NumberValue(start.Number * start.Grain.Seconds() / nlu.Year.Seconds())
		}
	}
	return r
}

// readValues gives the names that are built-in values their readings. One that has none, as February 30, is an unknown name.
func (a *asking) readValues() {
	entity.EachValue(&a.doc, a.Catalogs, a.model.Language, a.reference, func(catalog int, f, whole *values.Found) {
		i := slices.IndexFunc(a.names, func(n name) bool { return n.from == f.From && n.to == f.To })
		if i < 0 {
			return
		}
		n, r := &a.names[i], readingOf(f, a.Catalogs[catalog].Name)
		if at := slices.IndexFunc(n.mentions, func(m entity.Mention) bool { return m.Catalog == catalog }); at < 0 {
			return
		} else if n.mentions[at].Value = r.first; r.first == nil {
			n.mentions = slices.Clip(slices.Delete(n.mentions, at, at+1))
		}
		if len(n.mentions) == 0 {
			n.mentions, n.doubtful = nil, n.doubtful && f.Value != nil
		}
		if n.readings == nil {
			n.readings = map[int]reading{}
		}
		r.phrase = a.doc.Slice(whole.From, whole.To)
		n.readings[catalog] = r
	})
}

func (n *name) isTime() bool {
	for _, r := range n.readings {
		if r.last != nil {
			return true
		}
	}
	return false
}

// bindTime sets the parameters of a slot of time. It fails if they would stand for only a part of the time that is asked about.
func (q *question) bindTime(parameters map[string]any, slot string, r reading) bool {
	switch {
	case q.query != nil && slices.Contains(q.query.Parameters(), slot+lastSuffix):
		parameters[slot], parameters[slot+lastSuffix] = r.first, r.last
	case r.bound == values.After || r.bound == values.Until:
		parameters[slot] = r.last
	case r.bound == values.Exact && r.long:
		return false
	default:
		parameters[slot] = r.first
	}
	return true
}

// observeBounds notes whether an example's times come after "since", "before" and so on.
func (g *Generator) observeBounds(q *question, example *nlu.Example) {
	if !slices.ContainsFunc(q.catalogs, func(catalog int) bool { return g.Catalogs[catalog].Kind == nlu.Time }) {
		return
	}
	var doc text.Doc
	doc.Reset(example.Text)
	if q.Bounds == nil {
		q.Bounds = make([]values.Bound, len(q.Slots))
	}
	entity.EachValue(&doc, g.Catalogs, g.language, values.AnyTime(), func(catalog int, f, _ *values.Found) {
		for _, e := range example.Entities {
			slot := slices.IndexFunc(q.Slots, func(s project.Slot) bool { return s.Name == e.Role || e.Role == "" && s.Name == e.Type })
			if slot >= 0 && q.catalogs[slot] == catalog && f.Kind == nlu.Time && e.Start < int(doc.Tokens[f.To-1].End) && int(doc.Tokens[f.From].Start) < e.End {
				q.Bounds[slot] |= f.Bound
			}
		}
	})
}

// misbound reports whether a time is asked about in a way that a slot's examples never are, as "before May" is for "since {start:date}".
func (q *question) misbound(slot int, n *name) bool {
	r, isValue := n.readings[q.catalogs[slot]]
	return isValue && r.last != nil && slot < len(q.Bounds) && q.Bounds[slot] != 0 && q.Bounds[slot]&r.bound == 0
}

// valueForms are ways to write each built-in slot type. D is a day, M a month, Y a year, H an hour and N an amount, outside the names that value spares.
var valueForms = map[string]map[string]string{
	"en": {
		"date": "March D|D June Y|October D, Y|Y-0M-D|yesterday|last Friday|Monday|today|H days ago|the 3rd of May", "time": "H am|H:30|H:15 pm|1H:45|noon",
		"ordinal": "third|2nd|fifth|1st|1Hth|twelfth", "age": "N|N|forty", "money": "$N|N dollars|N euros|N0", "duration": "N minutes|H hours|half an hour|two days",
	},
	"zh": {
		"date": "M月D日|Y年M月D日|M月D号|Y-0M-D|昨天|上周五|今天|三月五日|H天前", "time": "上午H点|H点半|H:30|下午三点|晚上H点15分",
		"ordinal": "第三|第H|第一|第十二", "age": "N|N|四十", "money": "N元|N0块|五十元|N0", "duration": "N分钟|H小时|半小时|两天",
	},
	"tr": {
		"date": "D Mart|D Haziran Y|D.0M.Y|Y-0M-D|dün|geçen cuma|bugün|H gün önce|üç ekim", "time": "saat H|H:30|1H:45|sabah H|akşam yedi",
		"ordinal": "üçüncü|ikinci|birinci|on ikinci", "age": "N|N|kırk", "money": "N TL|N0 lira|elli lira|N0", "duration": "N dakika|H saat|yarım saat|iki gün",
	},
	"": {"date": "Y-0M-D|D.0M.Y", "time": "H:30|1H:45", "ordinal": "H", "age": "N", "money": "N €|$N0", "duration": "N"},
}

// value makes up a filling for a slot of a built-in kind.
func (g *Generator) value(catalog nlu.Catalog) filling {
	forms, ok := valueForms[g.language]
	if !ok {
		forms = valueForms[""]
	}
	draw := func(slotType string) string {
		all := strings.Split(forms[slotType], "|")
		return all[g.random.IntN(len(all))]
	}
	form := draw(catalog.Name)
	if catalog.Name == "datetime" {
		form = draw("date") + " " + draw("time")
	}
	between := func(low, high int) string { return fmt.Sprint(low + g.random.IntN(high-low+1)) }
	written := strings.NewReplacer("March", "March", "Mart", "Mart", "May", "May", "Monday", "Monday", "Haziran", "Haziran",
		"D", between(10, 28), "M", between(1, 9), "Y", between(2015, 2025), "H", between(2, 9), "N", between(10, 90)).Replace(form)
	var doc text.Doc
	doc.Reset(written)
	made := filling{text: written}
	entity.EachValue(&doc, []nlu.Catalog{catalog}, g.language, values.AnyTime(), func(_ int, f, _ *values.Found) { made.parameter = readingOf(f, catalog.Name).first })
	return made
}
