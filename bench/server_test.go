package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func TestBotsSplitByLabelWithRepeatsOnOneSide(t *testing.T) {
	var examples []nlu.Example
	for i := range 10 {
		examples = append(examples,
			nlu.Example{Text: fmt.Sprint("hello ", i), Intent: "greet"},
			nlu.Example{Text: fmt.Sprint("Hello  ", i), Intent: "greet"},
			nlu.Example{Text: fmt.Sprint("question ", i), Intent: "faq", ResponseKey: fmt.Sprint(i % 2)})
	}
	train, test := splitByLabel(examples)
	labels := namesOf(test, func(e nlu.Example) string { return e.Label() })
	if slices.Sort(labels); len(train) != 24 || !slices.Equal(labels, []string{"faq/0", "faq/1", "greet", "greet", "greet", "greet"}) {
		t.Errorf("trained on %d examples, and held out %q", len(train), labels)
	}
	for _, held := range test {
		if slices.ContainsFunc(train, func(e nlu.Example) bool { return e.Text == strings.Replace(held.Text, "Hello ", "hello", 1) }) {
			t.Errorf("%q is on both sides", held.Text)
		}
	}
}

func TestALoadCountsEveryReplyAndFailure(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch body, _ := io.ReadAll(r.Body); string(body) {
		case `{"text":"refuse"}`:
			w.WriteHeader(http.StatusServiceUnavailable)
		case `{"text":"hang up"}`:
			panic(http.ErrAbortHandler)
		}
	}))
	defer server.Close()
	s := service{address: server.Listener.Addr().String()}
	d, err := s.driverOf(t.Context(), parsePath, []string{"a", "refuse", "b", "hang up", "c"}, 1)
	if err != nil {
		t.Fatal(err)
	}
	got := d.run(t.Context(), 4, func(number int64) bool { return number <= 100 })
	if len(got.latencies) != 60 || len(got.failures) != 40 {
		t.Errorf("got %d replies and %d failures, want 60 and 40", len(got.latencies), len(got.failures))
	}
}

func TestServerRatiosAreOfTextsWithTheSameClients(t *testing.T) {
	work := t.TempDir()
	writeFile(t, filepath.Join(work, "results.json"), `{"figures": {"server/en-sara": {"columns": {
		"empty/model/parse/32/rate": 4000, "diet/model/parse/32/rate": 100, "empty/model/parse/1/rate": 1000,
		"fast/model/parse/32/rate": 3000, "fast/v1/parse/batch/32/rate": 250, "fast/model/parse/1/rate": 500}}}}`)
	checkHolds(t, printed(t, "-work", work, "-print"),
		"| `/model/parse` | 32 | 3,000 | 75.0 | 30× |",
		"| `/v1/parse/batch` | 32 | 250 | 200.0 | 80× |",
		"| `/model/parse` | 1 | 500 | 50.0 |  |")
}
