package corpus

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	span := func(text string, places string) string {
		return fmt.Sprintf(`{"text": %q, "intent": "go", "entities": %s}`, text, places)
	}
	data := files{
		"a.jsonl": strings.Join([]string{
			span("IĞDIR'DA 去成都", `[[0, 5, "city"], [10, 12, "city"]]`),
			span("to Rome", `[[3, 8, "city"], [2, 2, "city"]]`),
			span("to New York", `[[3, 11, "city"], [7, 11, "city"]]`),
			span("to Oslo now", `[[2, 7, "city"]]`),
			span("to Paris", `[[3, 7, "City"]]`),
			span("TO  PARIS", `[]`),
			`{"text": "hi", "intent": "go"}`,
			`{"text": "ＨＩ", "intent": "go"}`,
			`{"text": "hi", "intent": "greet"}`,
			`{"text": "", "intent": "go"}`,
		}, "\n"),
		"b.yml": `nlu:
- synonym: Istanbul
  examples: "- Ist"
- intent: go
  examples: |
    - in [CA](state:California)
    - at [CA](country:Canada)
    - on [ca](state:Carolina)
    - by [ist](city:Izmir)
`}.read(t, Options{})
	var got []string
	for _, f := range Check(data) {
		got = append(got, fmt.Sprint(f.Source, " ", f.Severity, " ", f.Kind))
	}
	want := []string{
		"a.jsonl:2 error empty_span", "a.jsonl:2 error span_out_of_range", "a.jsonl:3 warning overlapping_spans",
		"a.jsonl:4 warning span_whitespace", "a.jsonl:5 warning span_cuts_word", "a.jsonl:5 warning similar_names",
		"a.jsonl:6 warning conflicting_entities", "a.jsonl:8 warning duplicate", "a.jsonl:9 error conflicting_intents",
		"a.jsonl:9 warning thin_intent", "a.jsonl:10 warning reading", "b.yml:8 warning synonym_clash", "b.yml:9 warning synonym_clash",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}
