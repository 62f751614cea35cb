package corpus

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func (f files) zip(prefix string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		member, _ := archive.Create(strings.TrimPrefix(name, prefix))
		member.Write([]byte(f[name]))
	}
	archive.Close()
	return out.String()
}

// checkRules compares all but the examples. A question mark follows the name of a mere feature.
func checkRules(t *testing.T, f files, want ...string) {
	t.Helper()
	data, mark := f.read(t, Options{DefaultSplit: "train"}), map[bool]string{true: "?"}
	var got []string
	for _, l := range data.Lookups {
		got = append(got, fmt.Sprintf("lookup %s%s: %s", l.Name, mark[l.FeatureOnly], strings.Join(l.Values, "|")))
	}
	for _, r := range data.Regexes {
		got = append(got, fmt.Sprintf("regex %s%s: %s", r.Name, mark[r.FeatureOnly], r.Pattern))
	}
	for _, s := range data.Synonyms {
		got = append(got, fmt.Sprintf("synonym %s/%s: %s", s.Type, s.Value, strings.Join(s.Forms, "|")))
	}
	for name, variations := range data.Responses {
		got = append(got, fmt.Sprint(name, variations))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestOlderRasa(t *testing.T) {
	project := files{
		"p/config.yml": "pipeline: []",
		"p/data/nlu.md": "<!-- old\n## intent:gone\n-->\n## intent: go\n- to [Ist](city:Istanbul) <!-- short -->\n* and/or\nstray\n## intent:faq/bag\n+ bags?\n" +
			"## synonym:Istanbul\n- Stamboul\n## regex:greet\n- hey\\w*\n## lookup:city\ndata/lists/Cities.txt\n- Oslo\n## lookup:secret\n../outside.txt\n",
		"p/data/lists/Cities.txt": "Rome\n\nBern\n",
		"p/data/responses.md":     "## bags\n* faq/bag\n  - Up to 23 kg.\n",
	}
	older := files{"a.json": `{"rasa_nlu_data": {"common_examples": [
{"text": "😀 Ist", "intent": "faq/go", "entities": [{"start": 2, "end": 5, "entity": "city", "value": "Istanbul", "role": "to"}]}],
"regex_features": [{"name": "zip", "pattern": "\\d{5}"}], "lookup_tables": [{"name": "city", "elements": ["Oslo"]}],
"entity_synonyms": [{"value": "Oslo", "synonyms": ["OSL"]}]}}`}
	runReadCases(t, []readCase{
		{name: "project", files: project, want: []string{`5 go: to Ist <city 3 6 "Istanbul"//>`, "6 go: and/or", "9 faq/bag: bags?"},
			warnings: []string{"p/data/nlu.md:18: skipped the lookup secret", "p/data/nlu.md:7: skipped a line"}},
		{name: "nameless", files: files{"a.md": "## intent:\n- hi"}, failure: "a.md:1: the intent has no name"},
		{name: "JSON", files: older, want: []string{`2 faq/go: 😀 Ist <city 2 5 "Istanbul"/to/>`}},
		{name: "misshapen", files: files{"a.json": "{\"rasa_nlu_data\": {\"common_examples\": [\n{\"text\": 7}]}}"}, failure: `a.json:2: "text" does not hold`},
	})
	checkRules(t, project, "lookup city: Rome|Bern|Oslo", `regex greet?: hey\w*`, "synonym /Istanbul: Stamboul", "utter_faq/bag[map[text:Up to 23 kg.]]")
	checkRules(t, older, "lookup city: Oslo", `regex zip?: \d{5}`, "synonym /Oslo: OSL")
}

func TestSnips(t *testing.T) {
	dataset := files{"a.json": `{"language": "en", "intents": {"go": {"utterances": [
{"data": [{"text": "去"}, {"text": " Oslo ", "entity": "city", "slot_name": "to"}, {"text": "now", "entity": "snips/datetime", "slot_name": "when"}]}]}},
"entities": {"snips/datetime": {}, "city": {"use_synonyms": true, "data": [{"value": "Oslo", "synonyms": ["OSL"]}]},
"seat": {"use_synonyms": false, "data": [{"value": "aisle", "synonyms": ["side"]}]}}}`}
	spread := files{
		"d/a.yaml": "type: intent\nname: go\nslots:\n- {name: to, entity: city}\nutterances:\n- from [from:city](Bern) to [to]\n- '[to] at [hour]'\n- No\n",
		"d/b.yaml": "---\ntype: entity\nname: city\nautomatically_extensible: no\nvalues:\n- [Oslo, OSL]\n",
	}
	benchmark := files{
		"d/train_Go.json":    `{"Go": [{"data": [{"text": "to "}, {"text": "Oslo", "entity": "city"}]}]}`,
		"d/validate_Go.json": `{"Go": [{"data": [{"text": "away"}]}]}`,
	}
	runReadCases(t, []readCase{
		{name: "data set", files: dataset, want: []string{"2 go: 去 Oslo now <city 2 6 <nil>/to/> <snips/datetime 7 10 <nil>/when/>"},
			warnings: []string{"a.json:2: the prebuilt entity snips/datetime"}},
		{name: "YAML", files: spread, want: []string{"8 go: No", "6 go: from Bern to Bern <city 5 9 <nil>/from/> <city 13 17 <nil>/to/>", "7 go: Oslo at hour <city 0 4 <nil>/to/>"},
			warnings: []string{"d/b.yaml:2: an entity that is not automatically extensible", "d/a.yaml:7: a slot has no text"}},
		{name: "unquoted", files: files{"a.yaml": "type: intent\nname: go\nutterances:\n- [to]\n"}, failure: "a.yaml:4: the utterance is not text"},
		{name: "benchmark", files: benchmark, opts: Options{Splits: []string{"train"}}, want: []string{"1 Go: to Oslo <city 3 7> split=train"}},
	})
	checkRules(t, dataset, "lookup city: Oslo|OSL", "lookup seat: aisle", "synonym city/Oslo: OSL")
	checkRules(t, spread, "lookup city: Oslo|OSL", "synonym city/Oslo: OSL")
}

func TestLUISAndCLU(t *testing.T) {
	luis := files{"a.json": `{"utterances": [
{"text": "😀 big tea", "intent": "Order", "entities": [{"entity": "Drink", "startPos": 3, "endPos": 9, "children": [{"entity": "Size", "startPos": 3.0, "endPos": "5"}]}]},
{"text": "a to b", "intent": "None", "entities": [{"entity": "Drink", "startPos": 0, "endPos": 5}, {"entity": "Place::From", "startPos": 0, "endPos": 0}, {"entity": "Place", "role": "To", "startPos": 5, "endPos": 5}]}],
"entities": [{"name": "Place", "children": ["From"]}, {"name": "Drink", "children": [{"name": "Size", "features": [{"modelName": "Sizes", "isRequired": true}]}]}],
"closedLists": [{"name": "Sizes", "subLists": [{"canonicalForm": "large", "list": ["big"]}]}],
"regex_entities": [{"name": "Code", "regexPattern": "t-\\d"}], "phraselists": [{"name": "Size", "words": "huge, tiny", "activated": true}],
"prebuiltEntities": [{"name": "number"}], "patterns": [{"pattern": "{Drink}"}, {"pattern": "a {Drink}"}], "luis_schema_version": "7.0.0"}`}
	clu := files{"a.json": `{"projectFileVersion": "2023-04-01", "stringIndexType": "Utf16CodeUnit", "assets": {"utterances": [
{"text": "😀 new york", "intent": "Go", "entities": [{"category": "Town", "offset": 7, "length": 4}, {"category": "City", "offset": 3, "length": 8}]},
{"text": "hm", "intent": "None", "dataset": "Test"}],
"entities": [{"category": "City", "list": {"sublists": [{"listKey": "NYC", "synonyms": [{"values": ["new york"]}]}]}, "regex": {"expressions": [{"regexPattern": "[A-Z]{3}"}]}}]}}`}
	const nested = "a.json:2: left out an entity that lies in or across another"
	runReadCases(t, []readCase{
		{name: "LUIS", files: luis, want: []string{"2 Order: 😀 big tea <Size 2 5>", "3 nlu_fallback: a to b <Place 0 1 <nil>/From/> <Place 5 6 <nil>/To/>"},
			warnings: []string{"a.json:7: the prebuilt entity number", "a.json:7: left out a pattern; add examples that are worded like it (and 1 more", "a.json:2: left out an entity that is made of others, and kept its parts (and 1 more"}},
		{name: "CLU", files: clu, opts: Options{Splits: []string{"train"}}, want: []string{"2 Go: 😀 new york <City 2 10> split=train"}, warnings: []string{nested}},
		{name: "CLU's test set", files: clu, opts: Options{Format: "clu", Splits: []string{"test"}}, want: []string{"3 nlu_fallback: hm split=test"}, warnings: []string{nested}},
		{name: "no offset", files: files{"a.json": `{"luis_schema_version": "7.0.0", "utterances": [{"text": "a b", "entities": [{"entity": "x", "endPos": 2}]}]}`}, want: []string{"1 : a b <x -1 3>"}},
		{name: "another format", files: clu, opts: Options{Format: "luis"}, failure: "a.json:1: this is not laid out as the format luis is"},
	})
	checkRules(t, luis, "lookup Size: large|big", "lookup Size_phrases?: huge|tiny", `regex Code: (?i)t-\d`, "synonym Size/large: big")
	checkRules(t, clu, "lookup City: new york", "regex City: [A-Z]{3}", "synonym City/NYC: new york")
}

func TestDialogflow(t *testing.T) {
	agent := files{
		"d/agent.json":                    `{"language": "en"}`,
		"d/intents/Go.json":               `{"name": "Go/Now", "contexts": ["trip"]}`,
		"d/intents/Go_usersays_en.json":   `[{"data": [{"text": "to ", "meta": "@sys.ignore"}, {"text": "OSL", "meta": "@city", "alias": "to"}]},` + "\n" + `{"isTemplate": true, "data": [{"text": "to @city"}]}]`,
		"d/intents/Go_usersays_tr.json":   `[{"data": [{"text": "üç", "meta": "@sys.number", "alias": "seats"}]}]`,
		"d/intents/Other.json":            `{"name": "Default Fallback Intent", "fallbackIntent": true, "userSays": [{"data": [{"text": "hm"}]}]}`,
		"d/entities/city.json":            `{"name": "city"}`,
		"d/entities/city_entries_en.json": `[{"value": "Oslo", "synonyms": ["Oslo", "OSL"]}]`,
		"d/entities/city_entries_tr.json": `[{"value": "Roma", "synonyms": ["Roma"]}]`,
		"d/entities/code.json":            `{"name": "code", "isRegexp": true}`,
		"d/entities/code_entries_en.json": `[{"value": "\\d{4}", "synonyms": ["\\d{4}"]}]`,
	}
	want := []string{"1 Go/Now: to OSL <city 3 6 <nil>/to/>", "1 nlu_fallback: hm"}
	warnings := func(root string) []string {
		return []string{root + ": the agent has several languages (en, tr), and only en", root + "/intents/Go.json: left out an intent's contexts", root + "/intents/Go_usersays_en.json:2: left out a phrase in template"}
	}
	runReadCases(t, []readCase{
		{name: "folder", files: agent, opts: Options{DefaultSplit: "train"}, want: want, warnings: warnings("d")},
		{name: "zip", files: files{"a.zip": agent.zip("d/")}, want: want, warnings: warnings("a.zip")},
		{name: "zipped again", files: files{"a.zip": agent.zip("")}, want: want, warnings: warnings("a.zip/d")},
		{name: "another language", files: agent, opts: Options{Splits: []string{"tr"}}, want: []string{"1 Go/Now: üç <sys.number 0 2 <nil>/seats/>"},
			warnings: []string{"d/intents/Go_usersays_tr.json:1: the prebuilt entity sys.number", "d/intents/Go.json: left out"}},
		{name: "other zips are not data", files: files{"d/a.ft": "__label__x hi", "d/old.zip": files{"a.ft": "__label__x yo"}.zip("")},
			want: []string{"1 x: hi"}, warnings: []string{"d/old.zip: skipped: a .zip archive is read only if"}},
		{name: "cut", files: files{"a.zip": agent.zip("d/")[:300]}, failure: "a.zip: the file is not a whole .zip"},
	})
	checkRules(t, agent, "lookup city: Oslo|OSL", `regex code: \d{4}`, "synonym city/Oslo: OSL")
}

func TestMassive(t *testing.T) {
	rows := files{"a.jsonl": `{"intent": "go", "utt": "后天去 new york玩", "annot_utt": "[date : 后天] 去 [place : new york] 玩"}
{"intent": "call", "utt": "ışıl değil ışıl'ı", "annot_utt": "ışıl değil [person : ışıl] 'ı"}
{"intent": "call", "utt": "call me", "annot_utt": "call [person : us]"}`}
	var got []string
	data := rows.read(t, Options{})
	for _, example := range data.Examples {
		example.Fields = nil
		got = append(got, show(example))
	}
	want := []string{"1 go: 后天去 new york玩 <date 0 2> <place 4 12>", "2 call: ışıl değil ışıl'ı <person 11 15>", "3 call: call me"}
	if !slices.Equal(got, want) || len(data.Warnings) != 1 || data.Warnings[0].Line != 3 {
		t.Errorf("got %q, %v", got, data.Warnings)
	}
	if plain := rows.read(t, Options{Format: "jsonl"}); plain.Examples[0].Entities != nil {
		t.Errorf("as JSON Lines, got %v", plain.Examples[0])
	}
}

func TestAnnotationTools(t *testing.T) {
	span := func(start, end int, text string) string {
		return fmt.Sprintf(`{"type": "labels", "value": {"start": %d, "end": %d, "text": %q, "labels": ["city"]}}`, start, end, text)
	}
	tasks := `[{"id": 1, "data": {"n": 1, "said": "😀 Oslo"}, "annotations": [{"result": []}, {"result": [` + span(2, 6, "Oslo") + `, {"type": "choices", "value": {"choices": ["go"]}}, {"type": "relation"}]}]},
{"id": 2, "data": {"text": "😀 Oslo!"}, "annotations": [{"result": [` + span(3, 7, "Oslo") + `, ` + span(0, 4, "Rome") + `]}]},
{"id": 3, "data": {"text": "later"}, "annotations": [{"was_cancelled": true, "result": []}]}]`
	brat := files{
		"d/a.txt": "go\r\nto New York\r\n", "d/a.ann": "T1\tcity 7 15\tNew York\nT2\tname 11 15\tYork\nT3\tx 0 2;4 6\tgo to\nA1\tSure T1\nA2\tSure T2\n",
		"d/b.txt": "later", "d/b.ann": "", "d/annotation.conf": "[entities]\ncity\n",
	}
	inBrat := func(root string) []string {
		return []string{root + "/a.ann:3: left out an entity that is in several", root + "/a.ann:4: left out an attribute (and 1 more", root + "/a.txt: left out an entity that lies in", root + "/b.ann: left out a text"}
	}
	runReadCases(t, []readCase{
		{name: "doccano", files: files{"a.jsonl": `{"id": 1, "text": "😀 Oslo now", "label": [[3, 7, "city"]]}
{"id": 2, "data": "😀 Oslo now", "label": [[2, 6, "city"]]}
{"id": 3, "text": "Oslo", "cats": ["go"], "entities": [[0, 4, "city"]]}
{"id": 4, "text": "Oslo", "entities": [{"label": "city", "start_offset": 0, "end_offset": 4}], "relations": [1, 2]}`},
			want:     []string{"1 : 😀 Oslo now <city 2 6> id=1", "2 : 😀 Oslo now <city 2 6> id=2", "3 go: Oslo <city 0 4> id=3", "4 : Oslo <city 0 4> id=4 relations=[1 2]"},
			warnings: []string{"a.jsonl:4: a relation is not learned (and 1 more"}},
		{name: "a plain row with a task's keys", files: files{"a.jsonl": `{"text": "hi", "intent": "x", "data": {}, "annotations": []}`}, want: []string{"1 x: hi data=map[] annotations=[]"}},
		{name: "Label Studio", files: files{"a.json": tasks}, want: []string{"1 go: 😀 Oslo <city 2 6> id=1", "2 : 😀 Oslo! <city 2 6> id=2"},
			warnings: []string{"a.json:1: a task has several", "a.json:1: a relation", "a.json:2: left out an entity whose offsets", "a.json:3: left out a task"}},
		{name: "brat", files: brat, want: []string{"0 : go\nto New York\n <city 6 14>"}, warnings: inBrat("d")},
		{name: "brat in an archive", files: files{"a.tar": brat.tar()}, want: []string{"0 : go\nto New York\n <city 6 14>"}, warnings: inBrat("a.tar/d")},
		{name: "brat without its text", files: files{"a.ann": "T1\tx 0 1\ta"}, failure: "a.ann: brat's annotations are"},
	})
}

func TestImportedFormatsAreNotWritten(t *testing.T) {
	if _, err := WriteTo(new(bytes.Buffer), new(nlu.Dataset), "luis"); err == nil || !strings.Contains(err.Error(), "read but not written") {
		t.Errorf("got %v", err)
	}
}
