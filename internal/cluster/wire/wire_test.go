package wire

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

type sample struct {
	Example nlu.Example
	Reply   nlu.Reply
	Epoch   nlu.Epoch
	Bytes   []byte
}

func newSample(zone *time.Location) *sample {
	when := &nlu.Value{Kind: nlu.Time, From: &nlu.Point{Time: time.Unix(1710000000, 5).In(zone), Grain: nlu.Day}}
	s := &sample{Epoch: nlu.Epoch{HeldOutLoss: new(0.0)}, Bytes: []byte{0, 255}}
	s.Example = nlu.Example{Text: "北京 \xff", Keywords: []nlu.Keyword{}, Source: nlu.Source{File: "a.csv", Line: -2}, Fields: []nlu.Field{{Name: "id", Value: json.Number("007")}}}
	s.Reply.Entities, s.Reply.Tokens = []nlu.Entity{{Normal: when, Value: map[string]any{"from": nil, "to": []any{}}}}, [][2]int{{0, 2}}
	s.Reply.Retrieval = &nlu.ResponseSelector{Selections: map[string]nlu.Selection{"faq": {}, "chat": {}}}
	s.Reply.Answer.Rows = [][]any{{int64(1), 1.0, 1, false, graph.Path{Nodes: []graph.Node{{Labels: []string{"City"}}}}, map[any]any{1: "a", 2: "b"}}, nil}
	return s
}

func TestNothingIsLost(t *testing.T) {
	zone, _ := time.LoadLocation("America/New_York")
	data, err := Encode(newSample(zone))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Decode[sample](data, zone); err != nil || !reflect.DeepEqual(got, newSample(zone)) {
		t.Errorf("got %+v, %v", got, err)
	}
	for size := range data {
		if _, err := Decode[sample](data[:size], nil); err != ErrDamaged {
			t.Errorf("the first %d bytes gave %v", size, err)
		}
	}
}

func TestWhatWouldBeLostIsRefused(t *testing.T) {
	if _, err := Encode(&struct{ hidden int }{1}); err == nil {
		t.Error("an unexported field was left out")
	}
	if _, err := Encode(&nlu.Field{Value: struct{}{}}); err == nil {
		t.Error("a value of an unknown type was left out")
	}
}

func FuzzDecode(f *testing.F) {
	data, _ := Encode(newSample(time.UTC))
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		if got, err := Decode[sample](data, nil); err == nil {
			if _, err := Encode(got); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestZoneKeepsEveryOffset(t *testing.T) {
	zones := []*time.Location{time.FixedZone("", -9000)}
	for _, name := range []string{"UTC", "America/New_York", "Europe/Istanbul", "Australia/Lord_Howe"} {
		zone, _ := time.LoadLocation(name)
		zones = append(zones, zone)
	}
	for _, zone := range zones {
		copied, err := time.LoadLocationFromTZData("copy", Zone(zone))
		if err != nil {
			t.Fatal(err)
		}
		for at := time.Date(1800, 1, 1, 0, 0, 0, 0, time.UTC); at.Year() < 9999; at = at.Add(3001 * time.Hour) {
			if got, want := at.In(copied).Format(nlu.TimeLayout), at.In(zone).Format(nlu.TimeLayout); got != want {
				t.Fatalf("%v: got %s, want %s", zone, got, want)
			}
		}
	}
}
