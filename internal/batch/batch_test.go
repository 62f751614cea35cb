package batch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func init() { flag.Set("rapid.seed", "1") }

func decoded(t rapid.TB, line []byte) (value any) {
	if err := json.Unmarshal(line, &value); err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return value
}

func TestEncoderAgreesWithEncodingJSON(t *testing.T) {
	if fields := reflect.TypeFor[nlu.Prediction]().NumField(); fields != 10 {
		t.Fatalf("Prediction has %d fields: bring encoder.prediction and this test up to date", fields)
	}
	texts := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"", "<a>&\"\\\n\x1b", "杭州 😀"}))
	chances := rapid.OneOf(rapid.Float64Range(0, 1), rapid.Map(rapid.IntRange(0, 1e4), func(n int) float64 { return float64(n) / 1e4 }))
	intents := rapid.Custom(func(t *rapid.T) nlu.Intent {
		return nlu.Intent{Name: texts.Draw(t, "name"), Confidence: chances.Draw(t, "confidence")}
	})
	entities := rapid.Custom(func(t *rapid.T) nlu.Entity {
		value := rapid.SampledFrom([]any{nil, "Oslo", json.Number("2.50")}).Draw(t, "value")
		e := nlu.Entity{Type: texts.Draw(t, "type"), End: 4, Value: value, Confidence: chances.Draw(t, "confidence"), Extractor: "learned"}
		// Each field that the usual entity lacks is set alone.
		switch field := reflect.ValueOf(&e).Elem().Field(rapid.IntRange(0, reflect.TypeOf(e).NumField()-1).Draw(t, "field")); field.Kind() {
		case reflect.String:
			field.SetString(texts.Draw(t, "string"))
		case reflect.Float64:
			field.SetFloat(chances.Draw(t, "chance"))
		case reflect.Slice:
			e.Processors = []string{"mapper"}
		case reflect.Pointer:
			e.Normal = &nlu.Value{Kind: nlu.Number, From: &nlu.Point{Number: 2}}
		}
		return e
	})
	rapid.Check(t, func(t *rapid.T) {
		p := nlu.Prediction{
			Text:     texts.Draw(t, "text"),
			Intent:   intents.Draw(t, "intent"),
			Entities: append([]nlu.Entity{}, rapid.SliceOf(entities).Draw(t, "entities")...),
			Tokens:   append([][2]int{}, rapid.SliceOf(rapid.Make[[2]int]()).Draw(t, "tokens")...),
			Ranking:  append([]nlu.Intent{}, rapid.SliceOf(intents).Draw(t, "ranking")...),
		}
		if rapid.Bool().Draw(t, "extras") {
			ranked := nlu.RankedResponse{Key: texts.Draw(t, "key"), Confidence: chances.Draw(t, "chance")}
			variations := []map[string]any{{"text": p.Text}, {"text": "a", "buttons": []any{"b"}}, {"text": nil}}
			selection := nlu.Selection{Response: nlu.Response{RankedResponse: ranked, Responses: variations, UtterAction: "utter"}, Ranking: []nlu.RankedResponse{ranked, {}}}
			p.Retrieval = &nlu.ResponseSelector{Intents: []string{"chat", "faq"}, Selections: map[string]nlu.Selection{"chat": selection, "faq": selection}}
			parts := []nlu.Part{{Name: p.Text, Confidence: ranked.Confidence, End: 3}, {Name: "faq", Start: 4, End: 9, Response: &selection.Response}}
			p.Intents = parts[:rapid.IntRange(0, 2).Draw(t, "parts")]
			p.ImpossibleDates = [][2]int{{0, 3}, {4, 9}}
			p.Explanation = &nlu.Explanation{Words: []nlu.Word{{Text: p.Text, Weight: .5}}}
		}
		if rapid.Bool().Draw(t, "linked") {
			facts := []nlu.Fact{{Property: "a", Value: p.Text}, {Value: "b", ID: p.Text, Description: p.Text}}
			p.Linked = []nlu.Linked{{Text: p.Text, End: 2, ID: "Q1", Confidence: .75, Facts: facts}, {Facts: []nlu.Fact{}}}[:rapid.IntRange(0, 2).Draw(t, "links")]
		}
		want, err := json.Marshal(p)
		if err != nil {
			t.Fatal(err)
		}
		var e encoder
		e.reply(&Reply{Item: &Item{}, Prediction: p}, false)
		if bytes.IndexByte(e.buf, '\n') != len(e.buf)-1 || !reflect.DeepEqual(decoded(t, e.buf), decoded(t, want)) {
			t.Fatalf("got  %swant %s", e.buf, want)
		}
	})
}

// lines lists what a source yields: each text, or its error.
func lines(t *testing.T, source Source) (got []string) {
	t.Helper()
	err := source(func(chunk []Item) error {
		for _, item := range chunk {
			if item.Err != nil {
				item.Text = fmt.Sprintf("%s: %.21s", item.Source, item.Err)
			}
			got = append(got, item.Text)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestLinesKeepTheirPlaces(t *testing.T) {
	longest := strings.Repeat("x", nlu.MaxTextBytes)
	for name, c := range map[string]struct {
		input, encoding string
		want            []string
	}{
		"nothing":            {"", "", nil},
		"empty and unended":  {"\na\n\n b", "", []string{"", "a", "", " b"}},
		"mark and CRLF":      {"\uFEFFa\r\nb\r\n", "", []string{"a", "b"}},
		"UTF-16 with a mark": {"\xff\xfem\x67\r\x00\n\x00b\x00", "", []string{"杭", "b"}},
		"named encoding":     {"I\xf0d\xfdr\n", "windows-1254", []string{"Iğdır"}},
		"bad bytes":          {"a\nI\xf0d\nb\x00\nc\n", "utf-8", []string{"a", "in:2: the line is not UTF-8", "in:3: the line is not UTF-8", "c"}},
		"longest line":       {longest + "\r\n", "", []string{longest}},
		"long lines":         {longest + "xxx\na\n" + longest + longest, "", []string{"in:1: the line is longer th", "a", "in:3: the line is longer th"}},
	} {
		if got := lines(t, Lines(strings.NewReader(c.input), "in", c.encoding)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %.40q, want %.40q", name, got, c.want)
		}
	}
}

func TestLongLineIsNotHeld(t *testing.T) {
	input := strings.NewReader(strings.Repeat("word ", 4<<20) + "\nnext\n")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := lines(t, Lines(input, "in", ""))
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 2<<20 || len(got) != 2 || got[1] != "next" {
		t.Errorf("allocated %d bytes and got %q", allocated, got)
	}
}

func TestResultsComeInOrder(t *testing.T) {
	numbers := func(emit func([]Item) error) error {
		for i := range 100 {
			if err := emit(make([]Item, i)); err != nil {
				return err
			}
		}
		return io.ErrUnexpectedEOF
	}
	// The first chunk cannot finish before the second.
	second := make(chan struct{})
	work := func(chunk []Item) (int, error) {
		switch len(chunk) {
		case 0:
			<-second
		case 1:
			close(second)
		}
		return len(chunk), nil
	}
	next := 0
	err := inOrder(t.Context(), 3, numbers, work, func(got int) error {
		if got != next {
			t.Errorf("got chunk %d in place %d", got, next)
		}
		next++
		return nil
	})
	if next != 100 || err != io.ErrUnexpectedEOF {
		t.Errorf("%d chunks came before the error %v", next, err)
	}
}

func TestCancelEndsABlockedRead(t *testing.T) {
	input, typist := io.Pipe()
	defer typist.Close()
	go io.WriteString(typist, "a\n")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := inOrder(ctx, 1, Lines(input, "in", ""), func([]Item) (int, error) { return 0, nil }, func(int) error {
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
