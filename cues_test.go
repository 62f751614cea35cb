package niyet_test

import (
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
)

// trips is a project with its templates left as ROUTE, DEPARTURES and SHORT.
var trips = map[string]string{
	"niyet.yaml": `graph:
  files: [graph/]
slots:
  city: MATCH (c:City) RETURN c.name
  trip: MATCH ()-[t]->() RETURN t.code
questions:
- intent: route
  templates: [ROUTE]
  query: "MATCH ({name: $from})-[t]->({name: $to}) RETURN t.code"
- intent: departures
  templates: [DEPARTURES]
  query: "MATCH ({name: $city})-[t]->() RETURN t.code ORDER BY t.code"
- intent: short
  templates: [SHORT]
  query: "MATCH ()-[t]->() WHERE t.minutes < $max RETURN t.code ORDER BY t.code"
- intent: length
  templates: [LENGTH]
  query: "MATCH ()-[t {code: $trip}]->() RETURN t.minutes"
`,
	"nodes.csv": "id:ID,name,:LABEL\n1,CITY1,City\n2,CITY2,City\n3,CITY3,City\n",
	"edges.csv": ":START_ID,:END_ID,:TYPE,code,minutes:int\n1,2,TRIP,AB12,90\n2,1,TRIP,BA21,150\n1,3,TRIP,AC13,1200\n",
}

func tripsIn(t *testing.T, cities, route, departures, short, length string, more ...string) string {
	quoted := func(templates string) string { return `"` + strings.ReplaceAll(templates, " | ", `", "`) + `"` }
	city := strings.Fields(cities)
	return projectOf(t, trips, append(more, "graph/", "nodes.csv, edges.csv", "CITY1", city[0], "CITY2", city[1], "CITY3", city[2],
		"ROUTE", quoted(route), "DEPARTURES", quoted(departures), "SHORT", quoted(short), "LENGTH", quoted(length))...)
}

func englishTrips(t *testing.T, more ...string) string {
	return tripsIn(t, "London Paris York",
		"trains from {from:city} to {to:city} | how do I get from {from:city} to {to:city}",
		"trains from {city} | which trains leave {city} | departures from {city}",
		"trips under {max:number} minutes | which trips take less than {max:number} minutes",
		"how long is {trip} | duration of {trip}", more...)
}

func wantDeclined(t *testing.T, model *niyet.Model, questions ...string) {
	t.Helper()
	for _, question := range questions {
		if answer := ask(t, model, question).Answer; answer.Query != "" {
			t.Errorf("%q was answered as %s with %v", question, answer.Intent, answer.Parameters)
		}
	}
}

func TestSmallWordsThatChangeTheQuestion(t *testing.T) {
	english := reloaded(t, englishTrips(t))
	wantAnswers(t, english,
		"trains to London from Paris", "answered: BA21",
		"trips under 1.3k minutes", "answered: AB12, AC13, BA21",
		"trips below one hundred and twenty min", "answered: AB12",
		"how long is ab 12", "answered: 90",
		"trains from london to rome", "unknown_value: I know no city called “rome”",
		"trips under half a million minutes", "unknown_value: I can't read “half a million” as a number",
		"which trips take more than 100 minutes", "ambiguous: I can't take “more” into account")
	wantDeclined(t, english, "which trains do not leave Paris", "which trains don't leave Paris", "trips over 100 minutes", "trips under 2 hours",
		"trips under one fifty minutes", "trips under 5m minutes", "trips under one and a half thousand minutes",
		"trains to London", "trains from london and rome", "trains from Paris to new york")
	if reply := ask(t, english, "to London", niyet.After(ask(t, english, "how do I get to Paris"))); reply.Answer.Query != "" {
		t.Errorf("got %+v", reply.Answer)
	}

	for _, turns := range [][2]string{{"departures from", "not Paris"}, {"trips under", "over 100"}, {"trips under", "2 hours"}} {
		first := ask(t, english, turns[0])
		if reply := ask(t, english, turns[1], niyet.After(first)); first.Answer.Needs == nil || reply.Answer.Status != niyet.Ambiguous {
			t.Errorf("%q: got %+v, then %+v", turns, first.Answer, reply.Answer)
		}
	}

	chinese := reloaded(t, tripsIn(t, "北京 上海 西安", "从{from:city}到{to:city}有哪些车 | 从{from:city}去{to:city}怎么走",
		"从{city}出发的车有哪些 | {city}有哪些始发车", "用时低于{max:number}分钟的车有哪些 | {max:number}分钟以内的车", "{trip}要开多久 | {trip}的用时"))
	wantAnswers(t, chinese, "从上海到北京有没有车", "answered: BA21", "两百分钟以内的车", "answered: AB12、BA21")
	wantDeclined(t, chinese, "不从北京出发的车有哪些", "用时高于100分钟的车有哪些", "100分钟以上的车", "2小时以内的车", "到北京的车有哪些",
		"从北京出发去广州的车有哪些", "从北京西到上海有哪些车", "从河北京山出发的车有哪些", "1万5分钟以内的车", "程守五分钟以内的车")

	turkish := reloaded(t, tripsIn(t, "Ankara İzmir Van", "{from:city}'dan {to:city}'a hangi seferler var | {from:city}'den {to:city}'e nasıl giderim",
		"{city}'dan kalkan seferler hangileri | {city}'den kalkışlar", "{max:number} dakikadan kısa seferler | süresi {max:number} dakika altında olanlar", "{trip} ne kadar sürer | {trip} süresi"))
	wantAnswers(t, turkish, "İzmir'e Ankara'dan hangi seferler var?", "answered: AB12", "ankaraya izmirden nasıl giderim", "answered: BA21",
		"ankaradan kalkan seferler hangileri", "answered: AB12, AC13", "bin beşyüz dakikadan kısa seferler", "answered: AB12, AC13, BA21")
	wantDeclined(t, turkish, "Ankara'dan kalkmayan seferler hangileri", "100 dakikadan uzun seferler", "İzmir'e giden seferler hangileri",
		"Ankara'dan adana'ya kalkan seferler hangileri")
}

func TestSynonymsInDataAreAliases(t *testing.T) {
	data := read(t, englishTrips(t))
	labelled := items(t, "intent: departures | trains from [the smoke](city:London)", "synonym: Paris | paname")
	data.Examples, data.Synonyms = labelled.Examples, labelled.Synonyms
	path, _ := saved(t, train(t, data))
	model, err := niyet.Load(path)
	check(t, err)
	wantAnswers(t, model, "trains from Paname to the smoke", "answered: BA21")
}

func TestAQueryThatFindsNothingIsNamed(t *testing.T) {
	for _, c := range [][]string{{"minutes:int", "minutes", "niyet.yaml:15"}, {"RETURN t.minutes", "RETURN t.minuets", "niyet.yaml:18"}} {
		var warnings []niyet.Problem
		_, err := niyet.Train(t.Context(), read(t, englishTrips(t, c[0], c[1])), niyet.TrainOptions{Warn: func(p niyet.Problem) { warnings = append(warnings, p) }})
		if check(t, err); len(warnings) == 0 {
			t.Fatalf("%s: no warning", c[1])
		}
		wantError(t, warnings[len(warnings)-1], c[2], "found nothing")
	}
}
