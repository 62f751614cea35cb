package niyet_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
)

func TestListedValuesNeedNoExamples(t *testing.T) {
	model := train(t, items(t, "lookup: city | 杭州 | 广州 | Iğdır | İzmir | Oslo | York | New York | Café Town | Don | 5", "lookup: line | 杭州地铁 | 1号线",
		"synonym: New York | the big apple"))
	wantEntities(t, model,
		"请帮我查杭州的地铁线路", "city 4-6 杭州",
		"杭州地铁１號線到廣州", "line 0-4 杭州地铁, line 4-7 1号线, city 8-10 广州",
		"IĞDIR'DA hava", "city 0-5 Iğdır",
		"i\u0307zmir’e ya da IZMIR", "city 0-6 İzmir, city 15-20 İzmir",
		"😀 fly to Oslo", "city 9-13 Oslo",
		"👩‍👩‍👧 Ｏｓｌｏ!", "city 6-10 Oslo",
		"cafe\u0301  town", "city 0-11 Café Town",
		"New York and York", "city 0-8 New York, city 13-17 York",
		"to The Big Apple", "city 3-16 New York",
		"igdir, CAFE TOWN", "city 0-5 Iğdır, city 7-16 Café Town",
		"I don't know bo.oslo@oslo.no. Oslo. Don's", "city 30-34 Oslo, city 36-39 Don",
		"Oslofjord, 11号线, 3.5 and 5km", "",
	)
	reply, err := json.Marshal(parse(t, model, "hm"))
	if check(t, err); !strings.Contains(string(reply), `"intent":{"name":null,"confidence":0},"entities":[]`) {
		t.Errorf("a model without intents gives %s", reply)
	}
}

func TestEntitiesAreLearned(t *testing.T) {
	wantEntities(t, train(t, items(t, "intent: buy | 买[两](count)张去[成都](city)的票 | 买[三](count)张去[西安](city)的票 | 买[一](count)张去[哈尔滨](city)的票")),
		"买两张去成都的票", "count 1-2 两, city 4-6 成都",
		"买五张去南京的票", "count 1-2 五, city 4-6 南京")
	wantEntities(t, train(t, items(t, "intent: run | I ran [10](distance)km | ran [5](distance)km today | about [42](distance)km")),
		"we ran 21km", "distance 7-9 21")
}

func TestRegexes(t *testing.T) {
	model := train(t, items(t, "intent: ping | ping [ann@example.com](email) now | mail [bo@example.net](email) today | ping me",
		`regex: email | [\w.]+@[\w.]+\w`, `regex: booking | [A-Z]{2}\d[A-Z]\d`, `regex: number | [0-9]+`,
		`regex: order | \bA(?P<n>\d)-(?P=n)\b`, `regex: lamp | ışıkli`, `regex: tag | (?<=#)\w{,9}\Z`))
	wantEntities(t, model,
		"ping kim@example.org now", "email 5-20 kim@example.org",
		"ref KT4X9", "booking 4-9 KT4X9",
		"ref kt4x9 and Q7Q7, 12", "booking 4-9 kt4x9, number 20-22 12",
		"买１２张", "number 1-3 １２",
		"订单A7-7到了", "order 2-6 A7-7",
		"3.5 or 1,000 or 10km", "number 16-18 10",
		"IŞIKLİ", "lamp 0-6 IŞIKLİ",
		"#ığdır", "tag 1-6 ığdır",
	)
	_, err := train(t, items(t, `regex: slow | (a+)+(?=b)\1c`)).Parse(strings.Repeat("a", 60) + "b c")
	wantError(t, err, "regex slow", "backtracks")
}

func TestFeatureOnlyRulesExtractNothing(t *testing.T) {
	data := items(t, "intent: buy | one margherita | a hawaiian | get me a marinara", "intent: ask | one question | a doubt | get me a human",
		"lookup: pizzas | margherita | hawaiian | marinara | quattro")
	data.Lookups[0].FeatureOnly = true
	model := train(t, data)
	wantEntities(t, model, "a quattro", "")
	wantIntents(t, model, "one quattro", "buy")
}

func TestSynonymsBelongToAType(t *testing.T) {
	data := items(t, `intent: where | the state of [CA](state:California) | my state is [CA](state:California) | the state of [Texas](state)`+
		` | the country of [CA](country:Canada) | my country is [CA](country:Canada) | the country of [Peru](country) | [a dozen]{"entity": "count", "value": 12} eggs`)
	model := train(t, data)
	wantEntities(t, model, "the state of ca", "state 13-15 California", "the country of CA", "country 15-17 Canada", "my country is CANADA", "country 14-20 Canada")
	path, _ := saved(t, model)
	loaded, err := niyet.Load(path)
	if check(t, err); parse(t, loaded, "a dozen eggs").Entities[0].Value != json.Number("12") {
		t.Error("a number did not stay a number")
	}

	var warnings []niyet.Problem
	_, err = niyet.Train(t.Context(), items(t, greet, "synonym: California | CA", "synonym: Canada | CA"), niyet.TrainOptions{Warn: func(p niyet.Problem) { warnings = append(warnings, p) }})
	if check(t, err); len(warnings) != 1 || !strings.Contains(warnings[0].Message, "California") || warnings[0].Line == 0 {
		t.Errorf("a clash gave %v", warnings)
	}
}

func TestContextDecidesAmongTypes(t *testing.T) {
	lookups := []string{"lookup: city | Oslo | Rome | Lima | Paris", "lookup: person | Kim | Ann | Bo | Paris"}
	for _, examples := range []string{
		"intent: do | fly to [Oslo](city) | a trip to [Rome](city) | call [Kim](person) | please call [Ann](person) now",
		"intent: do | fly to Oslo | a trip to Rome | call Kim | please call Ann now",
	} {
		wantEntities(t, train(t, items(t, append(lookups, examples)...)),
			"fly to Paris", "city 7-12 Paris", "call Paris", "person 5-10 Paris", "fly to Bo", "person 7-9 Bo")
	}
	// The examples show that a number can be a party's size.
	wantEntities(t, train(t, items(t, `regex: number | \d+`, "intent: book | a table for [4](party) | table for [2](party) please | room [7](number) | to room [9](number)")),
		"a table for 6", "party 12-13 6", "room 6", "number 5-6 6")
}

func TestRolesAndGroups(t *testing.T) {
	from, to := `{"entity": "city", "role": "from"}`, `{"entity": "city", "role": "to"}`
	wantEntities(t, train(t, items(t, "lookup: city | Rome | Oslo | Lima",
		"intent: trip | from [Bern]"+from+" to [Riga]"+to+" | to [Bern]"+to+" from [Kiel]"+from+" | fly from [Riga]"+from+" | fly to [Kiel]"+to,
		"intent: weather | weather in [Bern](city) | is it cold in [Riga](city)")),
		"weather in Oslo", "city 11-15 Oslo",
		"from Rome to Oslo", "city 5-9 Rome @from, city 13-17 Oslo @to",
		"to Lima from Oslo", "city 3-7 Lima @to, city 13-17 Oslo @from")
	wantEntities(t, train(t, items(t, "lookup: city | Edirne | Muş",
		"intent: trip | [Ankara]"+from+"'dan [Bursa]"+to+"'ya bilet | [Van]"+to+"'a [Adana]"+from+"'dan bilet | [Bursa]"+from+"'dan bilet | [Adana]"+to+"'ya bilet")),
		"Edirne'ye Muş'tan bilet", "city 0-6 Edirne @to, city 10-13 Muş @from")

	pizza := func(size, topping, group string) string {
		return `a [` + size + `]{"entity": "size", "group": "` + group + `"} one with [` + topping + `]{"entity": "topping", "group": "` + group + `"}`
	}
	wantEntities(t, train(t, items(t, "intent: order | "+pizza("large", "ham", "1")+" and "+pizza("small", "egg", "2")+
		" | "+pizza("small", "egg", "1")+" and "+pizza("large", "corn", "2")+" | "+pizza("large", "corn", "1"))),
		"a small one with corn and a large one with ham", "size 2-7 small #1, topping 17-21 corn #1, size 28-33 large #2, topping 43-46 ham #2")
}
