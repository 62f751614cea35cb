package record

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/graph/load"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/pipeline"
	"github.com/niyet-nlu/niyet/internal/project"
)

var markup = regexp.MustCompile(`\[(.*?)\]\((.*?)\)`)

// parsed reads [text](type). In place of a type, 3 is the 3rd of May 2026, and 3 14:30 a minute of it.
func parsed(marked string) *nlu.Prediction {
	p, at := &nlu.Prediction{}, 0
	for _, m := range markup.FindAllStringSubmatchIndex(marked, -1) {
		p.Text += marked[at:m[0]]
		e := nlu.Entity{Type: marked[m[4]:m[5]], Start: utf8.RuneCountInString(p.Text)}
		p.Text, at = p.Text+marked[m[2]:m[3]], m[1]
		e.End = utf8.RuneCountInString(p.Text)
		for layout, grain := range map[string]nlu.Grain{"2006-01-2": nlu.Day, "2006-01-2 15:04": nlu.Minute} {
			if when, err := time.Parse(layout, "2026-05-"+e.Type); err == nil {
				e.Type, e.Normal = "time", &nlu.Value{Kind: nlu.Time, From: &nlu.Point{Time: when, Grain: grain}}
			}
		}
		p.Entities = append(p.Entities, e)
	}
	p.Text += marked[at:]
	return p
}

func recordOf(t *testing.T, marked string, opts Options) Record {
	t.Helper()
	layout, err := NewLayout(pipeline.Info{Entities: []string{"city", "event", "name"}}, opts)
	if err != nil {
		t.Fatal(err)
	}
	return layout.Of(parsed(marked))
}

// outline writes attributes, and then each event with @ before its places.
func outline(r Record) string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(r.Attributes)) {
		for _, e := range r.Attributes[name] {
			words = append(words, e.Text)
		}
	}
	for _, event := range r.Events {
		from, _ := event.Stamps()
		words = append(words, "|"+strings.TrimPrefix(from, "2026-05-"))
		for _, e := range event.Places {
			words = append(words, "@"+e.Text)
		}
		for _, e := range event.Entities {
			words = append(words, e.Text)
		}
	}
	return strings.Join(words, " ")
}

func TestAttributesAndEvents(t *testing.T) {
	const trip = "[Ada](name) of [Moss](city), or [ADA](name). On [5 May](5) she met [Bo](name) in [Oslo](city). Fine. Then [Rome](city). On [3 May](3), [Lima](city)."
	for _, c := range []struct {
		marked, want string
		opts         Options
	}{
		{marked: trip, want: "Moss Ada |03 @Lima |05 @Oslo Bo |05 @Rome"},
		{trip, "Ada Bo | @Moss |03 @Lima |05 @Oslo |05 @Rome", Options{Attributes: []string{"name"}}},
		{trip, "| Ada Moss ADA |03 Lima |05 Bo Oslo |05 Rome", Options{Attributes: []string{}, Places: []string{}}},
		{marked: "[Ada](name) left. She saw [Oslo](city).", want: "| Ada | @Oslo"},
		{marked: "To [Oslo](city) on [4 May](4) and [Rome](city) on [3 May](3).", want: "|03 @Rome |04 @Oslo"},
		{marked: "[3日](3)到[北京](city)，再到[天津](city)，[4日](4)到[上海](city)[5日](5)回。", want: "|03 @北京 @天津 |04 @上海 |05"},
		{marked: "On [3 May](3) [Ada](name) came at [9:30](3 09:30), and at [8:00](3 08:00) [Bo](name).", want: "|03 08:00 Bo |03 09:30 Ada"},
		{marked: "At [9:30](3 09:30) [Ada](name) came. Later on [3 May](3), [Bo](name).", want: "|03 09:30 Ada |03 Bo"},
		{marked: "[3日](3)至[5日](5)在[北京](city)。[6日](6)到[天津](city)。", want: "|03 @北京 |06 @天津"},
		{marked: "[Ada](name) saw [Oslo](city) on [3 May](3) with [Bo](name), and [Rome](city) on [4 May](4).", want: "|03 @Oslo Ada Bo |04 @Rome Ada"},
		{marked: "[小明](name)，住[北京](city)，从[天津](city)于[3日](3)出发。", want: "北京 小明 |03 @天津"},
		{marked: " ", want: ""},
	} {
		if got := outline(recordOf(t, c.marked, c.opts)); got != c.want {
			t.Errorf("%s with %v:\ngot  %s\nwant %s", c.marked, c.opts, got, c.want)
		}
	}
}

func TestAnImpossibleDateLeavesItsEventsWithoutATime(t *testing.T) {
	layout, err := NewLayout(pipeline.Info{Entities: []string{"city"}}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	p := parsed("On 32 May, [Oslo](city). On [3 May](3), [Rome](city). On 33 May, [Lima](city). Then [Moss](city).")
	at := strings.Index(p.Text, "33 May")
	p.ImpossibleDates = [][2]int{{3, 9}, {at, at + 6}}
	if got, want := outline(layout.Of(p)), "| @Oslo |03 @Rome | @Lima | @Moss"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAListOfDatesIsNotRepeatedForEach(t *testing.T) {
	marked := strings.Repeat("[3 May](3) in [Oslo](city), [4 May](4) in [Rome](city), ", 200)
	r, quoted := recordOf(t, marked, Options{}), 0
	for _, event := range r.Events {
		quoted += len(event.Sentence.Text)
	}
	if len(r.Events) != 400 || quoted > len(marked) {
		t.Errorf("%d events quote %d bytes", len(r.Events), quoted)
	}
}

func TestPlacesAreKnownByName(t *testing.T) {
	for name, want := range map[string]bool{"LOC.NAM": true, "from_city": true, "ResidencePlace": true, "出发地": true, "ilçe": true, "block": false, "capacity": false, "地铁": false} {
		if namesPlace(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}

func TestTablesOfTwoRunsLoadAsOneGraph(t *testing.T) {
	folder := t.TempDir()
	for run, marked := range []string{
		"[Ada](name) wrote. On [3 May](3) a \"[=fire](event)\",\nin [Oslo](city).",
		"On [4 May](4), [Oslo](city). Then [Rome](city).",
	} {
		var g Graph
		document := &nlu.Example{Text: marked, Fields: []nlu.Field{{Name: "id", Value: "R1"}, {Name: "name", Value: "x"}, {Name: "a:int", Value: "y"}}}
		g.Add(document, recordOf(t, marked, Options{}))
		g.Add(document, recordOf(t, marked, Options{}))
		if err := g.Write(fmt.Sprint(folder, "/", run)); err != nil {
			t.Fatal(err)
		}
	}
	store, err := load.Files([]project.GraphFile{{Path: folder}}, "", func(p nlu.Problem) { t.Error(p) })
	if err != nil {
		t.Fatal(err)
	}
	// Two records, three events, and Ada, =fire, Oslo and Rome.
	if got := store.NodeCount(); got != 9 {
		t.Errorf("the graph has %d nodes", got)
	}
}
