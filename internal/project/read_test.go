package project_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
)

const head = `graph: {files: [graph/]}
slots:
  city: MATCH (c:City) RETURN c.name
  team: MATCH (t:Team) RETURN t.name
  城市: MATCH (c:City) RETURN c.name
`

// write puts pairs of a name and its content into a new current folder.
func write(t *testing.T, files ...string) {
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		check(t, os.MkdirAll(filepath.Dir(files[i]), 0o777))
		check(t, os.WriteFile(files[i], []byte(files[i+1]), 0o666))
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readQuestions(t *testing.T, name, content string) (*project.Project, error) {
	write(t, "niyet.yaml", head+"questions: "+name, name, content)
	return project.Read("niyet.yaml", "")
}

// outline has a line for each question, without the places.
func outline(p *project.Project) string {
	var lines []string
	for _, q := range p.Questions {
		cells := []string{fmt.Sprint(q.Intent, " ", q.Slots)}
		for _, template := range q.Templates {
			cells = append(cells, template.Text)
		}
		answer := ""
		for _, part := range q.Answer {
			if answer += part.Text; part.Name != "" {
				answer += "<" + part.Name + ">"
			}
		}
		lines = append(lines, strings.TrimRight(strings.Join(append(cells, q.Query.Text, answer), " | "), " |"))
	}
	return strings.Join(lines, "\n")
}

func TestProject(t *testing.T) {
	write(t, "bot/more.yml", "", "bot/q/a.yaml", "- intent: 007\n  templates: [no]", "bot/niyet.yaml", `language: no
graph:
  files: graph/
  neo4j: bolt://127.0.0.1:7687
  database: rail
slots:
  city: MATCH (c:City) RETURN c.name
data: more.yml
per_template: 40
limits: {time: 200 ms}
questions:
  - q/a.yaml
  - intent: size
    templates: |

      {city}: how big?

      - size of {city}
    query: |
      MATCH (c:City {name: $city})
        RETURN c.size
  - intent: route
    slots: [from:city, to: city]
    query: >
      RETURN $from,
      $to
`)
	file, ok := project.Find("bot")
	if !ok {
		t.Fatal("found no project")
	}
	p, err := project.Read(file, "")
	check(t, err)
	at := func(line int) nlu.Source { return nlu.Source{File: file, Line: line} }
	size := p.Questions[1]
	for _, pair := range [][2]any{
		{p.Language, "no"},
		{p.Data, []string{filepath.Join("bot", "more.yml")}},
		{p.PerTemplate, 40},
		{p.Limits, project.Limits{Time: 200 * time.Millisecond, Rows: 10_000}},
		{p.Graph.Neo4j + " " + p.Graph.Database, "bolt://127.0.0.1:7687 rail"},
		{p.Graph.Files[0].Path, filepath.Join("bot", "graph")},
		{p.Slots[0].Query, project.Cypher{Text: "MATCH (c:City) RETURN c.name", Source: at(7), Indent: 8}},
		{size.Query, project.Cypher{Text: "MATCH (c:City {name: $city})\n  RETURN c.size", Source: at(20), Indent: 6}},
		{size.Templates[0], project.Template{Text: "{city}: how big?", Parts: []project.Part{{Name: "city"}, {Text: ": how big?"}}, Source: at(16)}},
		{size.Templates[1].Source, at(18)},
		{p.Questions[2].Query, project.Cypher{Text: "RETURN $from, $to", Source: at(25), Indent: -1}},
		{p.Questions[2].Slots, []project.Slot{{Name: "from", Type: "city"}, {Name: "to", Type: "city"}}},
		{p.Questions[0].Intent + " " + p.Questions[0].Templates[0].Text, "007 no"},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("got %+v, want %+v", pair[0], pair[1])
		}
	}
}

func TestFind(t *testing.T) {
	write(t, "a/niyet.yml", "", "a/niyet.neo4j.yaml", "", "b/nlu.yaml", "", "b/niyet.csv", "")
	for path, want := range map[string]string{"a": "a/niyet.yml", "a/niyet.neo4j.yaml": "a/niyet.neo4j.yaml", "b": "", "b/nlu.yaml": "", "b/niyet.csv": "", "b/niyet.yaml": ""} {
		if got, ok := project.Find(path); filepath.ToSlash(got) != want || ok != (want != "") {
			t.Errorf("Find(%q) = %q, %v; want %q", path, got, ok, want)
		}
	}
}

const duty = "duty [team city] | {team} in {city}? | {city}: {team} | RETURN $team, $city | <team>: <duty>\nhello [] | hi"

func TestForms(t *testing.T) {
	for _, c := range []struct{ name, file, content, want string }{
		{"yaml", "q.yaml", `
- intent: duty
  templates: ["{team} in {city}?", "{city}: {team}"]
  query: RETURN $team, $city
  answer: "{team}: {duty}"
---
questions:
  - {intent: hello, templates: hi}`, duty},
		{"a row a template", "q.csv", `Intent,Question Template,Slot number,Slot types,Cypher query template,Answer
duty,[ENT0] in [ENT1]?,2,"team, city","RETURN '[ENT0]', [ENT1]",[ENT0]: {duty}
hello,hi,0,-,,
Duty,[ENT1]:  [ent0],2,"team, city","RETURN '[ENT0]',  [ENT1]",`, duty},
		{"blank cells", "q.csv", "Sorular\n\nNİYET;Şablon;Sorgu;Yanıt\nduty;{team} in {city}?;RETURN $team, $city;\n;{city}: {team};;{team}: {duty}\nhello;hi;;", duty},
		{"a row an intent", "q.csv", "序号,意图,问句模板,槽位,Cypher语句,回答\n1,duty,\"【ENT0】 in 【ENT1】?\n｛city｝: { team }\",team、city,\"RETURN $ENT0, $ENT1\",{team}: {duty}\n2,hello,hi,,,", duty},
		{"several columns", "q.tsv", "intent\ttemplate 1\ttemplate 2\tslot 1\tslot 2\tquery\tanswer\nduty\t{team} in {city}?\t{city}: {team}\tteam\tcity\tRETURN \"[ENT0]\", ‘[ENT1]’\t{team}: {duty}\nhello\t\thi", duty},
		{"a repeated type", "q.csv", "intent,template,slots,query\nroute,[ENT0] to [ENT1],city city,RETURN $ENT0 + '[ENT1]'AS x",
			"route [ENT0:city ENT1:city] | {ENT0:city} to {ENT1:city} | RETURN $ENT0 + $ENT1 AS x"},
		{"not slots", "q.csv", "intent,template,slots,query\nx,[ENT] [ENTRY] {{a}},city,RETURN '$ENT0' + `[ENT3]` + $ENTRY + [ENT] // it's [ENT4]",
			"x [city] | {city} [ENTRY] {{a}} | RETURN '$ENT0' + `[ENT3]` + $ENTRY + $city // it's [ENT4]"},
		{"roles", "q.yaml", "intent: 路线\ntemplates: |\n  ｛起点｝到{终点：城市}\n  去{终点}，从{起点:城市}\nanswer: '{{{起点:城市}}} {count(*)}'",
			"路线 [起点:城市 终点:城市] | {起点:城市}到{终点:城市} | 去{终点:城市}，从{起点:城市} |  | {<起点>} <count(*)>"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p, err := readQuestions(t, c.file, c.content)
			check(t, err)
			if got := outline(p); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

func TestWorkbook(t *testing.T) {
	write(t, "niyet.yaml", head+"questions: {path: q.xlsx, sheet: Questions}")
	book := excelize.NewFile()
	check(t, book.SetSheetRow("Sheet1", "A1", &[]string{"intent", "template"}))
	_, err := book.NewSheet("Questions")
	check(t, err)
	for i, row := range [][]string{
		{"intent", "templates", "query", "answer"},
		{"duty", "{team} in {city}?", "RETURN $team, $city", "{team}: {duty}"},
		{"", "{city}: {team}\r\n"},
		{"hello", "hi"},
	} {
		check(t, book.SetSheetRow("Questions", fmt.Sprint("A", i+1), &row))
	}
	check(t, errors.Join(book.MergeCell("Questions", "A2", "A3"), book.MergeCell("Questions", "C2", "C3"), book.SaveAs("q.xlsx")))
	p, err := project.Read("niyet.yaml", "")
	check(t, err)
	if got := outline(p); got != duty || len(p.Warnings) > 0 {
		t.Errorf("got\n%s\nand %v", got, p.Warnings)
	}
}

func TestEncodingIsTheSheets(t *testing.T) {
	sheet, err := simplifiedchinese.GB18030.NewEncoder().String("意图,模板\n人口,{城市}有多少人")
	check(t, err)
	write(t, "niyet.yaml", head+"questions: q.csv", "q.csv", sheet)
	p, err := project.Read("niyet.yaml", "gb18030")
	check(t, err)
	if got := outline(p); got != "人口 [城市] | {城市}有多少人" {
		t.Error(got)
	}
}

func TestWarnings(t *testing.T) {
	p, err := readQuestions(t, "q.csv", "intent,template,notes,Cyper\nhello,hi,a,\n,hi,b,RETURN 1\n,hey,c,RETURN 1")
	check(t, err)
	got := fmt.Sprint(p.Warnings)
	if len(p.Warnings) != 2 || !strings.Contains(got, `q.csv:3: column 4, "Cyper", was not read`) || !strings.Contains(got, `q.csv:3: skipped "hi"`) || outline(p) != "hello [] | hi | hey" {
		t.Error(got, outline(p))
	}
}

func TestFaultsInQuestions(t *testing.T) {
	const a, sheet = "- intent: a\n  templates:\n", "intent,template,slots,query\n"
	for _, c := range [][2]string{
		{a + "  - in {town}", `q.yaml:3: there is no slot type "town"; use one of city, team, 城市, number`},
		{a + "  - in {city}\n  - for {team}", "q.yaml:4: the template has {team}, but the intent a has {city} on line 3"},
		{a + "  - in {city}\n  - anywhere", "q.yaml:4: the template has no slot"},
		{a + "  - in {x:city}\n  - for {x:team}", "q.yaml:4: the template has {x:team}, but the intent a has {x:city}"},
		{a + "  - from {city} to {city}", "q.yaml:3: the template has the slot city twice"},
		{a + "  - In {city}\n- intent: b\n  templates: in  {to:city}", `q.yaml:5: "in {to:city}" is also a template of the intent a at q.yaml:3`},
		{a + "  - x\n" + a + "  - y", "q.yaml:4: the intent a is already at q.yaml:1"},
		{"- intent: nlu_fallback\n  templates: x\n  query: RETURN 1", "q.yaml:3: nlu_fallback is the intent of questions that get no answer"},
		{"- intent: a\n  slots: city", "q.yaml:1: the intent a has no templates"},
		{"- templates: x", "q.yaml:1: the question has no name"},
		{"- intent: a\n  cypher: x", `q.yaml:2: a question has no key "cypher"`},
		{"intent: a\ntemplates: x\nintent: b", `q.yaml:3: the key "intent" is repeated`},
		{a + "  - in {city", "q.yaml:3: { in \"in {city\" encloses no name"},
		{a + "  - in {big city}", `q.yaml:3: "big city" is not a slot`},
		{a + "  - who is #1", `q.yaml:3: YAML drops "#1" as a comment`},
		{a + "  - {city}的人口", "q.yaml:3: YAML takes text that starts with {"},
		{a + "  - x\n  - {from:city} to {to:city}", "q.yaml:4: YAML takes text that starts with {"},
		{a + "  - [ENT] is where?", "q.yaml:3: YAML takes text that starts with {"},
		{a + "  - {city}: duties", "q.yaml:3: expected text here: YAML takes"},
		{a + "  - {city}", "q.yaml:3: expected text here: YAML takes"},
		{a + "  - duties: {city}", "q.yaml:3: expected text here: YAML takes"},
		{a + "  - x\n  answer: {city} is big", "q.yaml:4: YAML takes text"},
		{a + "  - x\n  query: MATCH (c {name: 1}) RETURN c", "q.yaml:4: YAML takes text"},
		{a + "  - caf\xe9", "q.yaml:3: byte 0xE9 is not UTF-8"},
		{"- intent:\u00a0a\n  templates: x", "q.yaml:1: YAML needs a plain colon"},
		{"- intent：a\n  templates: x", "q.yaml:1: YAML needs a plain colon"},
		{"# nothing", "q.yaml: the file holds no questions"},
		{a + "  - in {x}\n- intent: b\n  templates: in {y}", "q.yaml:5: there is no slot type \"y\""},
		{sheet + "a,in [ENT],,", "q.csv:2: [ENT] needs a type"},
		{sheet + "a,[ENT] [ENT],city team,", "q.csv:2: [ENT] could be any of 2 slots"},
		{sheet + "a,[ENT1] [ENT2],city team,", "q.csv:2: [ENT2] is past the listed slots"},
		{sheet + "a,[ENT0],city team,", "q.csv:2: the template has {city}, but the intent a has {city} and {team}"},
		{sheet + "a,[ENT],city,RETURN '.*[ENT].*'", "q.csv:2: the query has a slot inside the string '.*[ENT].*'"},
		{sheet + "a,x,,RETURN 1\n,y,,RETURN 2", `q.csv:3: the intent a has something else under "query" on line 2`},
		{sheet + ",x,,", "q.csv:2: the row has no intent"},
		{"a,x\nb,y", "q.csv: found no header"},
	} {
		name, _, _ := strings.Cut(c[1], ":")
		_, err := readQuestions(t, name, c[0])
		if _, placed := errors.AsType[nlu.Problem](err); !placed || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%q gave %v, want %s", c[0], err, c[1])
		}
	}
}

func TestFaultsInProject(t *testing.T) {
	const questions = "\nquestions: [{intent: a, templates: x, query: RETURN 1}]"
	for content, want := range map[string]string{
		"":                                     "niyet.yaml: a project is one YAML document",
		"language: en":                         "niyet.yaml: the project has no questions",
		"question: q.yaml":                     `niyet.yaml:1: a project has no key "question"`,
		"questions: q.yaml":                    "niyet.yaml:1: there is no q.yaml",
		"questions: .":                         "niyet.yaml:1: cannot read questions from .",
		questions:                              "niyet.yaml: the queries need a graph",
		"graph: graph/":                        "niyet.yaml:1: the graph needs keys",
		"graph: {neo4j: 'bolt://me:pw@host'}":  "niyet.yaml:1: the address is saved in the model",
		"graph: {database: rail}":              "niyet.yaml:1: a database is one of Neo4j's",
		"slots:\n  number: RETURN 1":           "niyet.yaml:2: the slot type number is built in",
		"slots:\n  city: [Oslo]":               "niyet.yaml:2: a slot type is a name with a query",
		"slots:\n  a: RETURN 1\n  a: RETURN 2": "niyet.yaml:3: the slot type a is repeated",
		"slots:\n  big-city: RETURN 1":         `niyet.yaml:2: "big-city" cannot name a slot type`,
		"limits: {time: 5}":                    `niyet.yaml:1: "5" is not a length of time`,
		"limits:\n  rows: 10,000":              `niyet.yaml:2: "10,000" is not a count`,
		"per_template: 0":                      `niyet.yaml:1: "0" is not a count`,
	} {
		write(t, "niyet.yaml", content)
		if _, err := project.Read("niyet.yaml", ""); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", content, err, want)
		}
	}
}
