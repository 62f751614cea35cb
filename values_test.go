package niyet_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/niyet-nlu/niyet"
)

func TestDatesCarryOverAndAreMended(t *testing.T) {
	data := &niyet.Dataset{}
	for day := 10; day < 25; day++ {
		data.Examples = append(data.Examples,
			niyet.Example{Text: fmt.Sprintf("He left on March %d.", day), Entities: []niyet.Entity{{Type: "when", Start: 11, End: 19}}},
			niyet.Example{Text: fmt.Sprintf("She came on %d May 2019.", day), Entities: []niyet.Entity{{Type: "when", Start: 12, End: 23}}})
	}
	const report = "She came on 30 December 2019. He left on January 2 again. He left on February 30."
	p := parse(t, train(t, data, "values=time", "sentences=true"), report, niyet.At(time.Date(2024, 6, 1, 0, 0, 0, 0, time.UTC)))
	var got []string
	for _, e := range p.Entities {
		if e.Normal != nil {
			got = append(got, e.Type+" "+e.Text+" "+e.Normal.Start().Time.Format(time.DateOnly))
		}
	}
	if want := "[when 30 December 2019 2019-12-30 when January 2 2020-01-02] [[69 80]]"; fmt.Sprint(got, p.ImpossibleDates) != want {
		t.Errorf("got %v %v, want %s", got, p.ImpossibleDates, want)
	}
}

func TestAnUnsureEntityGivesWayToADate(t *testing.T) {
	data, err := niyet.Read([]string{"examples/incidents/labelled.tsv"}, niyet.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	const report = "A tram stopped near March 3 on Monday."
	// The tagger alone takes the date for a station.
	for values, want := range map[string]string{"none": "station", "time": "time"} {
		p := parse(t, train(t, data, "values="+values, "sentences=true"), report)
		if len(p.Entities) != 1 || p.Entities[0].Type != want {
			t.Errorf("values=%s gives %+v, want one %s", values, p.Entities, want)
		}
	}
}
