package corpus

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

var (
	plainWords = []string{"fly", "Iğdır", "007", "no", "😀", "O", "a,b", "=1"}
	oddWords   = []string{"杭州", " ", "\n", "\t", "\u00a0", "\u2028", "#", "# a = b", "- ", `"`, "'", ";", "[", "]", "(x)", "{", "}", "[a](b)", `\u00e9`, "__label__x", "text"}
)

// drawExample keeps to what every format can hold, unless odd is set.
func drawExample(t *rapid.T, carried parts, odd bool) nlu.Example {
	words, names, gaps := plainWords, []string{"a", "no", "1.10", "意图"}, []string{" "}
	if odd {
		words, names, gaps = slices.Concat(words, oddWords), append(names, "a b", "a/b", "a:b", "#", "-x"), append(gaps, "")
	}
	pick := func(from []string) string { return rapid.SampledFrom(from).Draw(t, "") }
	maybe := func(part parts) bool { return carried&part != 0 && rapid.Bool().Draw(t, "") }
	var e nlu.Example
	for i := range rapid.IntRange(1, 5).Draw(t, "words") {
		if i > 0 {
			e.Text += pick(gaps)
		}
		entity := nlu.Entity{Type: pick(names), Start: utf8.RuneCountInString(e.Text)}
		e.Text += pick(words)
		entity.End = utf8.RuneCountInString(e.Text)
		if maybe(details) {
			entity.Role, entity.Group, entity.Value = pick(names), pick(names), rapid.SampledFrom([]any{nil, "v", json.Number("1.50")}).Draw(t, "")
		}
		if maybe(spans) {
			e.Entities = append(e.Entities, entity)
		}
	}
	if strings.TrimSpace(e.Text) == "" {
		e.Text += "x"
	}
	if carried&intents != 0 {
		e.Intent = pick(names)
	}
	if maybe(responseKeys) {
		e.ResponseKey = pick(names)
	}
	if maybe(metadata) {
		e.Metadata = map[string]any{"example": pick(words)}
	}
	if carried&fields != 0 {
		e.Fields = []nlu.Field{{Name: "id", Value: pick(plainWords)}}
	}
	return e
}

// Every conversion reads back the same, or says what it lost. Plain data loses nothing.
func TestRoundTrip(t *testing.T) {
	for _, f := range writtenFormats() {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "out"+append(f.endings, ".txt")[0]+".gz")
			rapid.Check(t, func(t *rapid.T) {
				odd := rapid.Bool().Draw(t, "odd")
				want := make([]nlu.Example, rapid.IntRange(1, 3).Draw(t, "examples"))
				for i := range want {
					want[i] = drawExample(t, f.carries, odd)
				}
				lost, err := Write(path, &nlu.Dataset{Examples: want}, f.name)
				if err != nil || !odd && lost != nil {
					t.Fatalf("%+v: %v, %v", want, lost, err)
				}
				if lost != nil {
					return
				}
				data, err := Read([]string{path}, Options{Format: f.name, Unlabelled: true})
				if err != nil {
					t.Fatalf("%+v: %v", want, err)
				}
				got := withoutSources(data).Examples
				if f.name == formatRasa {
					byLabel := func(a, b nlu.Example) int { return strings.Compare(a.Label(), b.Label()) }
					slices.SortStableFunc(got, byLabel)
					slices.SortStableFunc(want, byLabel)
				}
				if !reflect.DeepEqual(got, want) || data.Warnings != nil {
					t.Fatalf("got  %#v\nwant %#v\n%v", got, want, data.Warnings)
				}
			})
		})
	}
}

func TestWrittenText(t *testing.T) {
	data := files{"a.jsonl": `{"id": 1, "text": "to Oslo's <b>", "intent": "go on", "entities": [{"start": 3, "end": 7, "entity": "city", "role": "to"}]}`}.read(t, Options{})
	for format, want := range map[string]struct {
		text string
		lost int
	}{
		"jsonl":    {`{"text":"to Oslo's <b>","intent":"go on","entities":[{"entity":"city","start":3,"end":7,"role":"to"}],"id":1}` + "\n", 0},
		"csv":      {"\uFEFFtext,intent,id\n" + `"to [Oslo]{""entity"":""city"",""role"":""to""}'s <b>",go on,1` + "\n", 0},
		"rasa":     {"version: \"3.1\"\n\nnlu:\n- intent: \"go on\"\n  examples: |\n    - to [Oslo]{\"entity\":\"city\",\"role\":\"to\"}'s <b>\n", 1},
		"conll":    {"# text = to Oslo's <b>\n# intent = go on\nto\tO\nOslo\tB-city\n's\tO\n<b>\tO\n\n", 2},
		"fasttext": {"__label__go_on to Oslo's <b>\n", 3},
	} {
		var out strings.Builder
		lost, err := WriteTo(&out, data, format)
		if err != nil || out.String() != want.text || len(lost) != want.lost {
			t.Errorf("%s: got %q, %v, %v", format, out.String(), lost, err)
		}
		for _, problem := range lost {
			if problem.Source.String() != "a.jsonl:1" {
				t.Errorf("%s: %v has no place", format, problem)
			}
		}
	}
	if _, err := Write("out.txt", data, ""); err == nil {
		t.Error("a name that implies no format was accepted")
	}
}
