package niyet_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
	"pgregory.net/rapid"
)

var films = map[string]string{
	"niyet.yaml": `graph:
  files: [nodes.csv, edges.csv]
slots:
  film: MATCH (f:Film) RETURN f.name, f.aliases
  person: MATCH (p:Person) RETURN p.name, p.aliases
questions: questions.yaml
`,
	"nodes.csv": `id:ID,name,aliases:string[],rating:float,:LABEL
1,Harbour Lights,The Harbour,8.1,Film
2,Harbour Lights II,,6.5,Film
3,Her,,7.9,Film
4,Night Train 7,,5.0,Film
5,Marlowe,,7.0,Film
6,Quiet Valley,,9.0,Film
a,Ada Brightwell,Ada;Brightwell,,Person
b,Tom Brightwell,Brightwell,,Person
c,Zoë Lindqvist,,,Person
d,Marlowe,,,Person
e,Robert'); DROP $x,,,Person
`,
	"edges.csv": ":START_ID,:END_ID,:TYPE,part\na,1,ACTS,Nell\nb,1,ACTS,Sam\na,2,ACTS,Nell\nc,3,ACTS,Io\nd,5,ACTS,Max\nc,5,ACTS,Eve\ne,4,ACTS,Bob\n",
	"questions.yaml": `- intent: cast
  templates: ["who acts in {film}", "who is in the cast of {film}", "which actors appear in {film}", "list the stars of {film}"]
  query: |
    MATCH (p:Person)-[r:ACTS]->(:Film {name: $film})
    RETURN p.name AS actor, r.part AS part ORDER BY actor
- intent: films
  templates: ["which films did {person} make", "what movies feature {person}", "show her films, {person}", "list the movies of {person}"]
  query: |
    MATCH (:Person {name: $person})-[:ACTS]->(f) RETURN f.name AS title ORDER BY title
  answer: "{person} is in {title}."
- intent: together
  templates: ["what did {first:person} and {second:person} make together", "films shared by {first:person} and {second:person}"]
  query: |
    MATCH (:Person {name: $first})-->(f)<--(:Person {name: $second}) RETURN f.name
- intent: rated
  templates: ["which films are rated above {min:number}", "films with a rating over {min:number}"]
  query: |
    MATCH (f:Film) WHERE f.rating > $min RETURN f.name ORDER BY f.name
- intent: thanks
  templates: [thank you, thanks a lot]
`,
}

var lines = map[string]string{
	"niyet.yaml": `graph:
  files: [kb.txt]
slots:
  线路: MATCH (l)-[:经过]->() RETURN l.name
  车站: MATCH ()-[:经过]->(s) RETURN s.name
questions:
- intent: stops
  templates: ["{线路}经过哪些站", "{线路}有哪些车站", "请问{线路}一共停哪些站"]
  query: "MATCH ({name: $线路})-->(s) RETURN s.name ORDER BY s.name"
- intent: lines
  templates: ["哪条线路到{车站}", "去{车站}坐什么线", "{车站}可以换乘什么"]
  query: "MATCH (l)-->({name: $车站}) RETURN l.name ORDER BY l.name"
`,
	"kb.txt": "1号线|经过|青石桥\n1号线|经过|望江门\n7号线|经过|望江门\n七里湾线|经过|北湖公园\n七里湾线|经过|公园\n7号线|经过|防癌中心\n",
}

// projectOf writes a project, with each old text in its files replaced by the new one after it.
func projectOf(t *testing.T, files map[string]string, oldNew ...string) string {
	folder := t.TempDir()
	for name, content := range files {
		check(t, os.WriteFile(filepath.Join(folder, name), []byte(strings.NewReplacer(oldNew...).Replace(content)), 0o666))
	}
	return folder
}

// reloaded trains a project, and returns the model from its file once the project is gone.
func reloaded(t *testing.T, folder string) *niyet.Model {
	path, _ := saved(t, train(t, read(t, folder)))
	check(t, os.RemoveAll(folder))
	model, err := niyet.Load(path)
	check(t, err)
	return model
}

func ask(t *testing.T, model *niyet.Model, question string, opts ...niyet.ParseOption) niyet.Reply {
	t.Helper()
	reply, err := model.Ask(t.Context(), question, opts...)
	check(t, err)
	return reply
}

// wantAnswers takes questions, each followed by the start of its "status: text".
func wantAnswers(t *testing.T, model *niyet.Model, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		reply := ask(t, model, pairs[i])
		if got := fmt.Sprintf("%s: %s", reply.Answer.Status, reply.Answer.Text); !strings.HasPrefix(got, pairs[i+1]) {
			t.Errorf("%q: got %q, want %q; %v", pairs[i], got, pairs[i+1], reply.Ranking)
		}
	}
}

func TestAnswers(t *testing.T) {
	wantAnswers(t, reloaded(t, projectOf(t, films)),
		"Who acts in Harbour Lights?", "answered: actor: Ada Brightwell; part: Nell\nactor: Tom Brightwell; part: Sam",
		"which movies did ADA make", "answered: Ada Brightwell is in Harbour Lights, Harbour Lights II.",
		"who acts in Her", "answered: actor: Zoë Lindqvist",
		"who acts in Marlowe", "answered: actor: Marlowe",
		"which films did Marlowe make", "answered: Marlowe is in Marlowe.",
		"what did Ada and Tom Brightwell make together", "answered: Harbour Lights",
		"films rated above eight", "answered: Harbour Lights, Quiet Valley",
		"films with a rating over 8.5", "answered: Quiet Valley",
		"which films did Robert'); DROP $x make", "answered: Robert'); DROP $x is in Night Train 7.",
		"who acts in Quiet Valley", "empty: The graph has nothing on that for Quiet Valley.",
		"who acts in it", "missing_slot: Which film do you mean? For example: Harbour Lights, ",
		"which films are rated above", "missing_slot: Which number do you mean for “min”?",
		"who acts in Solaris", "unknown_value: I know no film called “Solaris”.",
		"which films did Ada Lovelace make", "unknown_value: I know no person called “Ada Lovelace”. Did you mean Ada Brightwell?",
		"which films did Brightwell make", "ambiguous: “Brightwell” has several meanings. Do you mean Ada Brightwell or Tom Brightwell?",
		"who acts in Quiet Valley and Night Train 7", "ambiguous: I can take one film at a time",
		"who acts in Quiet Valley on Netflix", "unknown_value: ",
		"WHO ACTS IN HER", "answered: ",
		"Quiet Valley", "fallback: ",
		"thanks", "no_query: ",
		"my boiler is leaking", "fallback: I can't answer that. Try a question like “",
		"how much did Harbour Lights cost", "fallback: ",
		"", "fallback: ",
	)
}

func TestLinks(t *testing.T) {
	english, chinese := reloaded(t, projectOf(t, films)), reloaded(t, projectOf(t, lines))
	for _, c := range []struct {
		model          *niyet.Model
		question, want string
	}{
		{english, "😀 who acts in harbour lights", "{film harbour lights 14 28 Harbour Lights exact}"},
		{english, "who acts in the harbour", "{film the harbour 12 23 Harbour Lights alias}"},
		{english, "who acts in Harbour Lights 2", "{film Harbour Lights 2 12 28 Harbour Lights II spelling}"},
		{english, "who acts in night_train seven", "{film night_train seven 12 29 Night Train 7 spelling}"},
		{english, "who acts in Harbuor Light II", "{film Harbuor Light II 12 28 Harbour Lights II typo}"},
		{english, "what movies feature zoe lindqvist", "{person zoe lindqvist 20 33 Zoë Lindqvist spelling}"},
		{english, "what movies feature Ada Brigtwell", "{person Ada Brigtwell 20 33 Ada Brightwell typo}"},
		{chinese, "七號線经过哪些站", "{线路 七號線 0 3 7号线 spelling}"},
		{chinese, "请问1号线一共停哪些站", "{线路 1号线 2 5 1号线 exact}"},
		{chinese, "去清石桥坐什么线", "{车站 清石桥 1 4 青石桥 homophone}"},
		{chinese, "哪条线路到北胡公园", "{车站 北胡公园 5 9 北湖公园 homophone}"},
	} {
		if answer := ask(t, c.model, c.question).Answer; fmt.Sprint(answer.Links) != "["+c.want+"]" || answer.Status != niyet.Answered {
			t.Errorf("%q: got %+v", c.question, answer)
		}
	}
	wantEntities(t, english, "who acts in Harbuor Lights", "film 12-26 Harbour Lights", "films rated above eight", "number 18-23 8 @min")
}

func TestNumeralsAreNeverFuzzed(t *testing.T) {
	english, chinese := reloaded(t, projectOf(t, films)), reloaded(t, projectOf(t, lines))
	for _, title := range []string{"Harbour Lights III", "Harbour Lights 3", "harbour lights three", "Harbour Lights I", "Harbour Lights-3", "Harbour Lights: 3", "Harbour Lights (3)",
		"Night Train 1", "Night Train 77", "Night Train 7.5", "Night Train", "Her 2", "Marlowe IV"} {
		if answer := ask(t, english, "who acts in "+title).Answer; answer.Query != "" {
			t.Errorf("%q: got %+v", title, answer)
		}
	}
	wantDeclined(t, chinese, "哪条线路到防炎中心")
	wantDeclined(t, english, "which films did marlow jansen make", "in 1999, which films did Ada make")
	wantDeclined(t, chinese, "第三期工程里哪条线路到望江门")
	for _, line := range []string{"2号线", "17号线", "十七号线", "十一号线", "八里湾线", "S1号线"} {
		if answer := ask(t, chinese, line+"经过哪些站").Answer; answer.Query != "" || line == "2号线" && answer.Status != niyet.UnknownValue {
			t.Errorf("%q: got %+v", line, answer)
		}
	}
}

func TestFollowUps(t *testing.T) {
	model := reloaded(t, projectOf(t, films))
	for _, turns := range [][]string{
		{"who acts in it", "Solaris", "Night Train 7", "actor: Robert'); DROP $x; part: Bob"},
		{"what did Ada and Brightwell make together", "Tom Brightwell", "Harbour Lights"},
		{"which films are rated above", "8.5", "Quiet Valley"},
		{"which films did Brightwell make", "who acts in Her", "actor: Zoë Lindqvist; part: Io"},
	} {
		var reply niyet.Reply
		for _, line := range turns[:len(turns)-1] {
			reply = ask(t, model, line, niyet.After(reply))
		}
		if reply.Answer.Text != turns[len(turns)-1] {
			t.Errorf("%q: got %+v", turns, reply.Answer)
		}
	}
}

func TestAnyQuestionGetsAStatus(t *testing.T) {
	for _, files := range []map[string]string{films, lines} {
		folder := projectOf(t, files)
		trained := train(t, read(t, folder))
		loaded := reloaded(t, folder)
		word := rapid.OneOf(rapid.StringN(0, 3, -1), rapid.SampledFrom([]string{
			"who acts in ", "films shared by ", " and ", "Harbour Lights", "Brightwell", "Her", " II", "-", " ", "7", "Marlow", "号线", "望江门", "经过哪些站", "十", "."}))
		rapid.Check(t, func(r *rapid.T) {
			var previous niyet.Reply
			for range 3 {
				question := strings.Join(rapid.SliceOfN(word, 0, 7).Draw(r, "words"), "")
				reply := ask(t, trained, question, niyet.After(previous))
				if reply.Answer.Status == "" || reply.Answer.Text == "" || !reflect.DeepEqual(reply, ask(t, loaded, question, niyet.After(previous))) {
					r.Fatalf("got %+v", reply)
				}
				for _, link := range reply.Answer.Links {
					if string([]rune(question)[link.Start:link.End]) != link.Text {
						r.Fatalf("got %+v", link)
					}
				}
				previous = reply
			}
		})
	}
}

func TestGenerate(t *testing.T) {
	data, err := niyet.Generate(t.Context(), read(t, projectOf(t, films, "questions:", "per_template: 4\nquestions:")), niyet.TrainOptions{})
	check(t, err)
	perTemplate, filled := map[string]int{}, map[string]bool{}
	for _, example := range data.Examples {
		perTemplate[example.Family()]++
		template := []rune(example.Text)
		for i := len(example.Entities) - 1; i >= 0; i-- {
			e := example.Entities[i]
			filled[string(template[e.Start:e.End])] = true
			template = []rune(string(template[:e.Start]) + "{" + strings.TrimPrefix(e.Role+":", ":") + e.Type + "}" + string(template[e.End:]))
		}
		if string(template) != example.Family() {
			t.Errorf("%+v does not come from its template", example)
		}
	}
	if perTemplate["who acts in {film}"] != 2 || perTemplate["films with a rating over {min:number}"] != 4 || perTemplate["thank you"] != 1 || !filled["Her"] {
		t.Errorf("got %v and %v", perTemplate, filled)
	}

	file := func(threads int) []byte {
		model, err := niyet.Train(t.Context(), read(t, projectOf(t, films)), niyet.TrainOptions{Threads: threads})
		check(t, err)
		_, content := saved(t, model)
		return content
	}
	if !bytes.Equal(file(1), file(3)) {
		t.Error("the model depends on the threads or on the project's folder")
	}
}

func TestFaultsInAProject(t *testing.T) {
	for _, c := range [][]string{
		{"e,4,ACTS", "e,9,ACTS", "edges.csv:8"},
		{"stars of {film}", "stars of {movie}", "questions.yaml:2", "movie"},
		{"{name: $film}", "{name: $title}", "questions.yaml:4", "$title", "{film}"},
		{"f.rating > $min", "f.rating > 5", "questions.yaml:18", "{min}"},
		{"RETURN p.name AS actor", "DELETE r RETURN p.name AS actor", "questions.yaml:5", "column 5"},
		{"{title}.", "{name}.", "questions.yaml:10", "{name}", "title"},
		{"(p:Person) RETURN", "(p:Actor) RETURN", "niyet.yaml:5", "no values"},
		{"RETURN f.name, f.aliases", "RETURN f", "niyet.yaml:4", "n.name"},
	} {
		data, err := niyet.Read([]string{projectOf(t, films, c[0], c[1])}, niyet.ReadOptions{})
		if err == nil {
			_, err = niyet.Train(t.Context(), data, niyet.TrainOptions{})
		}
		wantError(t, err, c[2:]...)
	}

	_, err := reloaded(t, projectOf(t, films, "questions:", "limits: {rows: 1}\nquestions:")).Ask(t.Context(), "who acts in Harbour Lights")
	wantError(t, err, "the query of cast", "row")
	if _, err = train(t, items(t, greet)).Ask(t.Context(), "hello"); !errors.Is(err, niyet.ErrNoGraph) {
		t.Errorf("got %v", err)
	}
}
