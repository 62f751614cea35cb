package corpus

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// rasaExample is a file whose one example is on line 4.
func rasaExample(line string) files {
	return files{"a.yml": "nlu:\n- intent: no\n  examples: |\n    - " + line + "\n"}
}

func TestRasaMarkup(t *testing.T) {
	var cases []readCase
	for line, want := range map[string]string{
		`买[两](count)张去[成都](city)的票`:                                   `买两张去成都的票 <count 1 2> <city 4 6>`,
		`[Ist](city:Istanbul) [Oslo](city:Oslo)`:                      `Ist Oslo <city 0 3 "Istanbul"//> <city 4 8>`,
		`[two]{"entity": "n", "value": 2, "role": "r", "group": "1"}`: `two <n 0 3 "2"/r/1>`,
		`[x][{"entity": "a"}, {"entity": "b"}] y`:                     `x y <a 0 1> <b 0 1>`,
		`"a" # [b] (c d) [1] (2004) [e][1] [f]() [g](http://h) [i`:    `"a" # [b] (c d) [1] (2004) [e][1] [f]() [g](http://h) [i`,
		`[a [b](c)`:                             `a [b <c 0 4>`,
		`caf\u00e9 \ud83d\ude00 [x](y) \\u00e9`: `café 😀 x \\u00e9 <y 7 8>`,
		`é caf\u00e9 ${HOME}`:                   `é caf\u00e9 ${HOME}`,
	} {
		cases = append(cases, readCase{name: line, files: rasaExample(line), want: []string{"4 no: " + want}})
	}
	for _, line := range []string{`[a]{city}`, `[a]{"role": "r"}`, `[a]{'entity': 'c'}`, `[a]{"entity": "c", "rol": "r"}`, `[a]{"entity": "c", "value": true}`} {
		cases = append(cases, readCase{name: line, files: rasaExample(line), failure: "a.yml:4: after [a], {"})
	}
	runReadCases(t, append(cases, readCase{name: "quoted name", files: rasaExample(`paint it [red]("colour")`),
		want: []string{"4 no: paint it red <colour 9 12>"}, warnings: []string{`a.yml:4: the entity name "colour" was read as colour`}}))
}

func TestNearMisses(t *testing.T) {
	var cases []readCase
	for _, miss := range []string{
		`[Rome](city`, `[Bern]{"entity":"city"`, `[Oslo] (city)`, `[北京]（city）`, `【上海】(city)`, `［上海］（城市）`,
		`[Oslo] {"entity": "city"}`, `[Ist] (city:Istanbul)`, `[Rome(city)`, `[Rome](city]`, `](city)`,
	} {
		cases = append(cases, readCase{name: miss, files: rasaExample("to " + miss), want: []string{"4 no: to " + miss}, warnings: []string{"a.yml:4: kept " + miss + " as text; to mark"}})
	}
	document := "[sic] (again) " + strings.Repeat("word ", 100) + "end"
	runReadCases(t, append(cases,
		readCase{name: "before a good one", files: rasaExample("[Rome](city to [Oslo](city)"),
			want: []string{"4 no: [Rome](city to Oslo <city 15 19>"}, warnings: []string{"a.yml:4: kept [Rome](city as text"}},
		readCase{name: "once a table", files: files{"a.csv": "text,intent\n" + document + ",x\n[a] (b),x\n[c](d,x\n"},
			want: []string{"2 x: " + document, "3 x: [a] (b)", "4 x: [c](d"}, warnings: []string{"a.csv:3: kept brackets as text; " + nearMissRemedy + " (and 1 more like it)"}}))
}

func TestRasaFiles(t *testing.T) {
	runReadCases(t, []readCase{
		{name: "skips", files: files{"a.yml": "nlu:\n- intent: 007\n  examples: |\n\n    - a\n    b\n    -c\n- intent: ''\n- intent: x\n  example: y\n"},
			want:     []string{"5 007: a", "7 007: c"},
			warnings: []string{`a.yml:6: skipped "b"`, "a.yml:8: skipped an item whose intent has no name", `a.yml:10: skipped the unknown key "example"`, "a.yml:9: the intent x has no examples"}},
		{name: "newer", files: files{"a.yml": "version: '3.10'\nnlu: []"}, failure: "found no examples in a.yml; a.yml:1: skipped the file"},
		{name: "no bar", files: files{"a.yml": "nlu:\n- intent: a\n  examples:\n    - hi\n"}, failure: `a.yml:4: write "examples: |"`},
		{name: "folded", files: files{"a.yml": "nlu:\n- intent: a\n  examples: >\n    - hi\n    - yo\n"}, failure: "a.yml:3: examples are one block"},
		{name: "no dash", files: files{"a.yml": "nlu:\n- intent: a\n  examples: '- x'\n  intent: b\n"}, failure: `a.yml:4: the item has "intent" twice`},
		{name: "two slashes", files: files{"a.yml": "nlu:\n- intent: a/b/c\n  examples: '- x'\n"}, failure: "a.yml:2: the intent a/b/c"},
		{name: "tab", files: files{"a.yml": "nlu:\n- intent: a\n  examples: x\n@\n"}, failure: "a.yml:4: the YAML is not valid"},
		{name: "looping alias", files: files{"a.yml": "nlu:\n- intent: a\n  metadata: &m [*m]\n  examples: '- x'\n"}, failure: "a.yml:3: the YAML is not valid"},
		{name: "other YAML", files: files{"a.yml": "services: {}\n"}, failure: `a.yml:1: found no "nlu:" key`},
	})
}

const rasaData = `version: "3.1"
nlu:
- intent: faq/baggage
  metadata: {owner: support}
  examples:
  - text: |
      how heavy to [Oslo](city)
    metadata: [1.10, yes]
- synonym: Istanbul
  examples: |
    - Ist
- regex: code
  examples: |
    - [A-Z]{2}\d{4}
- regex: greet
  examples: |
    - hey[^\s]*
- lookup: city
  examples: |
    - Ankara
- lookup: city
  examples: |
    - 007
responses:
  utter_faq/baggage:
  - text: "Up to
  23 kg"
  utter_faq/unused:
  - text: x
`

func TestRasaProject(t *testing.T) {
	const decoy = "nlu:\n- intent: decoy\n  examples: '- x'\n"
	data := files{
		"p/data/nlu/a.yml": rasaData, "p/data/stories.yml": "stories: []", "p/config.yml": "pipeline: []", "p/endpoints.yml": "nlu:\n  url: x",
		"p/domain/a.yml": "entities:\n- code:\n    roles: [a]\nresponses:\n  utter_hi:\n  - text: hi", "p/chart/a.yaml": "{{ if }}", "p/actions/a.py": "",
		"p/tests/a.yml": decoy, "p/models/a.yml": decoy, "p/.git/a.yml": decoy, "p/env/pyvenv.cfg": "", "p/env/lib/a.yml": decoy,
	}.read(t, Options{})
	at := func(line int) nlu.Source { return nlu.Source{File: filepath.FromSlash("p/data/nlu/a.yml"), Line: line} }
	want := &nlu.Dataset{
		Examples: []nlu.Example{{
			Text: "how heavy to Oslo", Intent: "faq", ResponseKey: "baggage", Entities: []nlu.Entity{{Type: "city", Start: 13, End: 17}}, Source: at(7),
			Metadata: map[string]any{"intent": map[string]any{"owner": "support"}, "example": []any{json.Number("1.10"), "yes"}},
		}},
		Synonyms:  []nlu.Synonym{{Value: "Istanbul", Forms: []string{"Ist"}, Source: at(9)}},
		Regexes:   []nlu.Regex{{Name: "code", Pattern: `[A-Z]{2}\d{4}`, Source: at(14)}, {Name: "greet", Pattern: `hey[^\s]*`, FeatureOnly: true, Source: at(17)}},
		Lookups:   []nlu.Lookup{{Name: "city", Values: []string{"Ankara", "007"}, Source: at(18)}},
		Responses: map[string][]map[string]any{"utter_faq/baggage": {{"text": "Up to 23 kg"}}},
	}
	if !reflect.DeepEqual(data, want) {
		t.Fatalf("got  %+v\nwant %+v", data, want)
	}

	if lost, err := Write("all.yml", data, ""); err != nil || lost != nil {
		t.Fatal(lost, err)
	}
	again, err := Read([]string{"all.yml"}, Options{})
	if err != nil || !reflect.DeepEqual(withoutSources(again), withoutSources(want)) {
		t.Errorf("after writing: %+v, %v", again, err)
	}
	if alone := (files{"a.yml": rasaData}).read(t, Options{}); alone.Regexes[1].FeatureOnly {
		t.Error("without a domain, every regex should extract")
	}
}

func withoutSources(data *nlu.Dataset) *nlu.Dataset {
	for i := range data.Examples {
		data.Examples[i].Source = nlu.Source{}
	}
	for i := range data.Synonyms {
		data.Synonyms[i].Source = nlu.Source{}
	}
	for i := range data.Regexes {
		data.Regexes[i].Source = nlu.Source{}
	}
	for i := range data.Lookups {
		data.Lookups[i].Source = nlu.Source{}
	}
	return data
}

func TestExtractorsOfARasaPipelineAreNamedAsLeftBehind(t *testing.T) {
	config := "pipeline:\n- name: DucklingEntityExtractor\n# - name: SpacyEntityExtractor\n"
	warnings := files{"p/data/a.yml": "nlu:\n- intent: a\n  examples: '- x'\n", "p/config.yml": config}.read(t, Options{}).Warnings
	if len(warnings) != 1 || !strings.Contains(warnings[0].Error(), "config.yml: the pipeline's DucklingEntityExtractor is left behind") {
		t.Errorf("got %v", warnings)
	}
}
