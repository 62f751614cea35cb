package corpus

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	span := func(text string, places string) string {
		return fmt.Sprintf(`{"text": %q, "intent": "go", "entities": %s}`, text, places)
	}
	paths := files{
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
`}.create(t)
	_, findings, err := Check(paths, Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range findings {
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

func TestCheckGoesOn(t *testing.T) {
	const good = `{"text": "ok", "intent": "a"}` + "\n"
	for name, c := range map[string]struct {
		files    files
		examples int
		faults   string
	}{
		"csv":       {files{"a.csv": "text,intent,entities\nhi, you,a,[]\nok,a\nx,a,[1\n\"open,a\nfine,a\n"}, 2, "a.csv:2 a.csv:4 a.csv:5"},
		"no header": {files{"a.tsv": "one\ta\ntwo\ta\tb\n\"x\ta\n12\"\ta\nthree\ta\n"}, 2, "a.tsv:2 a.tsv:3"},
		"all bad":   {files{"a.csv": "text,intent\nhi, there,greet\n"}, 0, "a.csv:2"},
		"jsonl": {files{"a.jsonl": "{'text': 1}\n" + good + `{"txt": "x"}` + "\n\noops\n" + `{"text": "x", "entities": [[0, 1, ""]]}` + "\n" + good + `{"text": `},
			2, "a.jsonl:1 a.jsonl:3 a.jsonl:5 a.jsonl:6 a.jsonl:8"},
		"json":  {files{"a.json": "[\n" + `{"text": "x", "entities": 3},` + "\n" + `["y", "a"], ["z"],` + "\n" + good + "]"}, 2, "a.json:2 a.json:3"},
		"rasa":  {files{"a.yml": "nlu:\n- intent: a\n  examples: |\n    - [x]{y}\n    - ok\n- intent: a/b/c\n  examples: '- x'\n- intent: b\n  examples:\n  - bare\n  - text: fine\n"}, 2, "a.yml:4 a.yml:6 a.yml:10"},
		"conll": {files{"a.conll": "a O\nb\nc O\nd O\n\ne PER\n\nf B-x\n\ng O\nh\n\ni O\n"}, 2, "a.conll:2 a.conll:6 a.conll:11"},
		"seq":   {files{"d/seq.in": "a b\nc\nd\n", "d/seq.out": "O\nB-x\nX\n"}, 1, "d/seq.out:1 d/seq.out:3"},
		"files": {files{"d/a.yml": "nlu:\n- a: b\n@", "d/b.csv": "text,intent\nok,a\nx,y,z"}, 1, "d/a.yml:3 d/b.csv:3"},
	} {
		examples, findings, err := Check(c.files.create(t), Options{})
		var faults []string
		for _, f := range findings {
			if f.Kind == "unreadable" && f.Severity == SeverityError {
				faults = append(faults, filepath.ToSlash(f.Source.String()))
			}
		}
		if err != nil || examples != c.examples || strings.Join(faults, " ") != c.faults {
			t.Errorf("%s: got %d examples, %v, %v", name, examples, findings, err)
		}
	}
}
