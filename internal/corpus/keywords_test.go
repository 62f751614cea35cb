package corpus

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestKeywordsAreFoundInTheirText(t *testing.T) {
	for _, c := range []struct {
		text, list string
		spans      [][2]int
		marked     bool
		warnings   int
	}{
		{"😀 Check  IN, or checkin", `["check in"]`, [][2]int{{2, 11}, {16, 23}}, true, 0},
		{"İLAÇ'ı ver", `["ilaç"]`, [][2]int{{0, 4}}, true, 0},
		{"怎麼治療", `["治疗", "怎么 治疗"]`, [][2]int{{0, 4}}, true, 0},
		{"a cure", `[{"start": 2.0, "end": "6", "text": "Cure"}]`, [][2]int{{2, 6}}, true, 0},
		{"a cure", `[]`, nil, true, 0},
		{"secure", `["cure", ""]`, nil, true, 1},
		{"a cure", `[{"start": 2, "end": 7}, {"start": -1, "end": 1}, {"start": 0, "end": 1, "text": "cure"}]`, nil, true, 1},
		{"a cure", `null`, nil, false, 0},
		{"a cure", `"cure"`, nil, false, 0},
		{"a cure", `[{"term": "cure", "score": 1}]`, nil, false, 0},
		{"a cure", `[1, 2]`, nil, false, 0},
	} {
		path := filepath.Join(t.TempDir(), "a.jsonl")
		if err := os.WriteFile(path, []byte(`{"text": "`+c.text+`", "intent": "a", "keywords": `+c.list+`}`), 0o600); err != nil {
			t.Fatal(err)
		}
		data, err := Read([]string{path}, Options{})
		if err != nil {
			t.Fatal(err)
		}
		e := data.Examples[0]
		spans, _ := e.KeywordSpans()
		if !slices.Equal(spans, c.spans) || (e.Keywords != nil) != c.marked || (len(e.Fields) == 0) != c.marked || len(data.Warnings) != c.warnings {
			t.Errorf("%s in %q: got %v from %+v, with %v", c.list, c.text, spans, e, data.Warnings)
		}
	}
}
