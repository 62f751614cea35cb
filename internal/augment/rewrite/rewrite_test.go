package rewrite

import (
	"net/http"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/niyet-nlu/niyet/internal/llm"
	"github.com/niyet-nlu/niyet/internal/llm/llmtest"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

func trip(from, to string) nlu.Example {
	a, b := len([]rune(from)), len([]rune(to))
	return nlu.Example{Text: "from " + from + " to " + to, Intent: "book", Entities: []nlu.Entity{
		{Type: "city", Role: "from", Start: 5, End: 5 + a, Value: "v"},
		{Type: "city", Role: "to", Start: 9 + a, End: 9 + a + b},
	}}
}

func clientOf(t *testing.T, endpoint, model string) *llm.Client {
	client, err := llm.New(llm.Settings{Endpoint: endpoint, Model: model, Cache: t.TempDir(), Batch: 4, Parallel: 1, Timeout: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func scripted(t *testing.T, answers map[string]any) (*llm.Client, *llmtest.Server) {
	server := llmtest.New(func(w http.ResponseWriter, r llmtest.Request) {
		r.Answer(w, func(text string) any { return answers[text] })
	})
	t.Cleanup(server.Close)
	return clientOf(t, server.URL+"/v1", "m"), server
}

func TestATemplateIsRewrittenOnce(t *testing.T) {
	client, server := scripted(t, map[string]any{"from {from_city} to {to_city}": []string{
		"😀 {to_city}, leaving {from_city}",
		"From {from_city} to {to_city}",
		"to {to_city}",
		"{from_city} {to_city} {to_city}",
		"{from_city} {to_city} on {date}",
		"2 from {from_city} to {to_city}",
		"{{from_city}} {to_city}",
	}})
	copies, report, err := Examples(t.Context(), client, []nlu.Example{trip("Rome", "Oslo"), trip("İzmir", "北京")}, Options{Kinds: []string{Paraphrase}, Copies: 7})
	if err != nil || *report != (Report{Usage: llm.Usage{Answered: 1}, Broken: 5, Duplicates: 2}) || len(server.Requests()) != 1 {
		t.Fatalf("got %+v, %v", report, err)
	}
	want := []nlu.Entity{{Type: "city", Role: "to", Start: 2, End: 4}, {Type: "city", Role: "from", Start: 14, End: 19, Value: "v"}}
	if got := copies[1][0]; len(copies[1]) != 1 || got.Text != "😀 北京, leaving İzmir" || got.Intent != "book" || got.Family() == "" || !reflect.DeepEqual(got.Entities, want) {
		t.Errorf("got %+v", copies[1])
	}
}

func TestBackTranslationGoesThereAndBack(t *testing.T) {
	client, server := scripted(t, map[string]any{
		"from {from_city} to {to_city}": []string{"从{from_city}到{to_city}", "从{出发地}到{to_city}"},
		"从{from_city}到{to_city}":        "between {from_city} and {to_city}",
	})
	copies, report, err := Examples(t.Context(), client, []nlu.Example{trip("Rome", "Oslo")}, Options{Kinds: []string{Backtranslate}, Copies: 2, Language: "en", Via: "zh"})
	if err != nil || report.Broken != 1 || len(copies[0]) != 1 || copies[0][0].Text != "between Rome and Oslo" {
		t.Fatalf("got %+v, %+v, %v", copies, report, err)
	}
	if sent := server.Requests(); !strings.Contains(sent[0].Instruction, "into Chinese") || !strings.Contains(sent[1].Instruction, "into English") || len(sent[1].Texts) != 1 {
		t.Errorf("sent %+v", sent)
	}
}

func TestMaskingSurvivesOverlapsAndBraces(t *testing.T) {
	original := nlu.Example{Text: "{city} New York Zoo or Rome", Entities: []nlu.Entity{
		{Type: "city", Start: 7, End: 15}, {Type: "place", Start: 11, End: 19}, {Type: "city", Start: 23, End: 27},
	}}
	m := mask(&original)
	if m.text != "{city} {city_2} or {city_3}" || !reflect.DeepEqual(m.fill(m.text), original) {
		t.Errorf("masked as %q, and filled as %+v", m.text, m.fill(m.text))
	}
}

// TestRealServer asks the server that NIYET_TEST_ENDPOINT and NIYET_TEST_MODEL name, such as llama.cpp's.
// It checks the protocol and the labels, which must hold however weak the model is.
func TestRealServer(t *testing.T) {
	endpoint := os.Getenv("NIYET_TEST_ENDPOINT")
	if endpoint == "" {
		t.Skip("NIYET_TEST_ENDPOINT is not set")
	}
	client := clientOf(t, endpoint, os.Getenv("NIYET_TEST_MODEL"))
	examples := []nlu.Example{trip("Rome", "Oslo"), {Text: "I want my money back"}, {Text: "where is my parcel"}}
	for _, kind := range Kinds {
		copies, report, err := Examples(t.Context(), client, examples, Options{Kinds: []string{kind}, Copies: 2, Language: "en"})
		if err != nil || report.Answered == 0 {
			t.Fatalf("%s: %+v, %v", kind, report, err)
		}
		t.Logf("%s: %+v", kind, *report)
		for i := range copies {
			for _, c := range copies[i] {
				t.Logf("%q became %q", examples[i].Text, c.Text)
				for _, e := range c.Entities {
					if got := string([]rune(c.Text)[e.Start:e.End]); got != map[string]string{"from": "Rome", "to": "Oslo"}[e.Role] {
						t.Errorf("the role %s is on %q", e.Role, got)
					}
				}
			}
		}
	}
	labelling, err := client.Label(t.Context(), examples, []llm.Intent{{Name: "refund"}, {Name: "delivery"}})
	if err != nil || labelling.Kept != 1 || labelling.Labelled == 0 {
		t.Errorf("%+v, %v", labelling, err)
	}
	t.Logf("%+v: %s, %s", labelling, examples[1].Intent, examples[2].Intent)
}
