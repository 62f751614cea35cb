package niyet_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
)

const (
	greet  = "intent: greet | hello | hi there | good morning | hey, how is it going | hello my friend"
	affirm = "intent: affirm | yes | that is right | sure | it is correct | yes please"
	order  = "intent: order | I want a pizza | order two burgers | bring me some noodles | I'd like to order a salad | one large pizza please"
)

func TestUnknownTextsFallBack(t *testing.T) {
	for _, lines := range [][]string{{greet}, {greet, affirm}, {greet, affirm, order}} {
		model := train(t, items(t, lines...))
		wantIntents(t, model, "hello there", "greet", "helo", "greet")
		for _, text := range []string{"qzxvk wjpf", "my boiler is leaking", "锅炉漏水了", "", "  ", "?!", "?", ","} {
			p := parse(t, model, text)
			if !p.Fallback() || p.Ranking[0] != p.Intent || p.BestGuess().Name == "" || p.BestGuess().Confidence > 0.5 {
				t.Errorf("%d intents, %q: got %v", len(lines), text, p.Ranking)
			}
		}
	}
}

func TestFallbackExamplesTeachIt(t *testing.T) {
	const text = "order a taxi"
	wantIntents(t, train(t, items(t, greet, order)), text, "order")
	taught := items(t, greet, order, "intent: nlu_fallback | order me a taxi | I want a taxi | book a taxi now", "intent: out_of_scope | tell me a joke | know any jokes")
	wantIntents(t, train(t, taught), text, niyet.FallbackIntent, "order a pizza", "order", "a joke please", "out_of_scope")
}

func TestFallbackCanBeTurnedOff(t *testing.T) {
	model := train(t, items(t, greet, affirm), "fallback=off")
	if p := parse(t, model, "qzxvk wjpf"); p.Fallback() || p.Intent.Confidence > 0.5 || model.Info().Fallback {
		t.Errorf("got %v", p.Ranking)
	}
}

func TestOnlyIntents(t *testing.T) {
	model := train(t, items(t, greet, affirm, order))
	if p := parse(t, model, "hello, yes", niyet.OnlyIntents("affirm", "order")); p.Intent.Name != "affirm" || len(p.Ranking) != 2 {
		t.Errorf("got %v", p.Ranking)
	}
	if p := parse(t, model, "hello", niyet.OnlyIntents("order")); !p.Fallback() || p.BestGuess().Name != "order" {
		t.Errorf("got %v", p.Ranking)
	}
	_, err := model.Parse("hello", niyet.OnlyIntents("gret"))
	wantError(t, err, `"gret"`, "affirm, greet, order")
}

func TestSpellingsThatMeanTheSame(t *testing.T) {
	model := train(t, items(t,
		"intent: a | şifremi unuttum | şifre sıfırlama | parolamı değiştir", "intent: b | ışıkları aç | ışığı yak | lambayı aç",
		"intent: c | 查询账户余额 | 我的余额是多少", "intent: d | 办理转账 | 我要汇款", "intent: e | wifi is down | no wifi"))
	wantIntents(t, model, "ŞİFREMİ UNUTTUM", "a", "sifremi unuttum", "a", "IŞIKLARI AÇ", "b", "查詢賬戶餘額", "c", "我想轉賬", "d", "ＷＩＦＩ", "e")
}

// invented makes texts of a topic's own words among common ones. A share of noise has another topic's words.
func invented(random *rand.Rand, topic, topics, words int, noise float64) string {
	var text []string
	if random.Float64() < noise {
		topic = random.IntN(topics)
	}
	word := func(n int) string {
		r := rand.New(rand.NewPCG(uint64(n), 1))
		return string([]rune{'a' + r.Int32N(26), 'a' + r.Int32N(26), 'a' + r.Int32N(26), 'a' + r.Int32N(26), 'a' + r.Int32N(26)})
	}
	for i := range words {
		if i%3 == 0 {
			text = append(text, word(1000+topic*100+random.IntN(8)))
		} else {
			text = append(text, word(random.IntN(60)))
		}
	}
	return strings.Join(text, " ")
}

func inventedData(random *rand.Rand, words int, noise float64, sizes ...int) *niyet.Dataset {
	data := &niyet.Dataset{}
	for topic, size := range sizes {
		for range size {
			data.Examples = append(data.Examples, niyet.Example{Text: invented(random, topic, len(sizes), words, noise), Intent: fmt.Sprint(topic)})
		}
	}
	return data
}

func accuracy(t *testing.T, model *niyet.Model, examples []niyet.Example) (right, confidence float64) {
	for _, example := range examples {
		p := parse(t, model, example.Text)
		if p.BestGuess().Name == example.Intent {
			right++
		}
		confidence += p.BestGuess().Confidence
	}
	return right / float64(len(examples)), confidence / float64(len(examples))
}

func TestRareClassBesideHugeOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	model := train(t, inventedData(random, 8, 0, 5000, 5))
	if right, _ := accuracy(t, model, inventedData(random, 8, 0, 200).Examples); right < 0.99 {
		t.Errorf("the huge class has a recall of %.2f", right)
	}
	for _, offTopic := range inventedData(random, 8, 0, 0, 0, 20).Examples {
		wantIntents(t, model, offTopic.Text, niyet.FallbackIntent)
	}
	if right, _ := accuracy(t, model, inventedData(random, 8, 0, 0, 200).Examples); right < 0.9 {
		t.Errorf("the rare class has a recall of %.2f", right)
	}
}

func TestConfidenceMatchesAccuracyUnderLabelNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	sizes := slices.Repeat([]int{200}, 20)
	right, confidence := accuracy(t, train(t, inventedData(random, 8, 0.3, sizes...)), inventedData(random, 8, 0.3, sizes...).Examples)
	if right < 0.6 || math.Abs(right-confidence) > 0.04 {
		t.Errorf("accuracy %.3f, mean confidence %.3f", right, confidence)
	}
}

func TestDocumentsHaveNoFallback(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	model := train(t, inventedData(random, 400, 0, 10, 10, 10))
	if right, _ := accuracy(t, model, inventedData(random, 400, 0, 10, 10, 10).Examples); right < 1 || model.Info().Fallback {
		t.Errorf("accuracy %.2f, %+v", right, model.Info())
	}
}

func TestValidationDataIsNotLearned(t *testing.T) {
	var warnings []niyet.Problem
	valid := items(t, "intent: greet | howdy partner | hello you", "intent: bye | see you")
	model, err := niyet.Train(t.Context(), items(t, greet, affirm), niyet.TrainOptions{Valid: valid, Warn: func(p niyet.Problem) { warnings = append(warnings, p) }})
	check(t, err)
	wantIntents(t, model, "howdy partner", niyet.FallbackIntent)
	if info := model.Info(); info.HeldOut != 2 || info.Examples != 10 || model.TrainedOn("hello you") || !model.TrainedOn("Hi  THERE") {
		t.Errorf("got %+v", info)
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0].Message, `"bye"`) {
		t.Errorf("warnings: %v", warnings)
	}
}

func TestRetrievalIntents(t *testing.T) {
	data := items(t, greet, "intent: faq/bags | how heavy can my bag be | bag weight limit", "intent: faq/pets | can I bring my dog | are pets allowed")
	data.Responses = map[string][]map[string]any{"utter_faq/pets": {{"text": "Small ones."}}}
	p := parse(t, train(t, data), "is my dog allowed")
	response := p.Retrieval.Selections["faq"].Response
	if p.Intent.Name != "faq" || response.Key != "faq/pets" || response.Responses[0]["text"] != "Small ones." {
		t.Errorf("got %v and %+v", p.Intent, response)
	}
	reply, err := json.Marshal(p)
	if check(t, err); !strings.Contains(string(reply), `"response_selector":{"all_retrieval_intents":["faq"],"faq":{"response":{"intent_response_key":"faq/pets"`) {
		t.Errorf("got %s", reply)
	}
}

func TestExplain(t *testing.T) {
	data := items(t, greet, affirm, order)
	explanation := parse(t, train(t, data, "keep_examples=true"), "😀 tonight a large pizza", niyet.Explain()).Explanation
	if word := explanation.Words[0]; word.Text != "pizza" || word.Start != 18 || word.End != 23 || word.Intent != "order" {
		t.Errorf("words: %+v", explanation.Words)
	}
	if nearest := explanation.Examples[0]; nearest.Text != "one large pizza please" || nearest.Intent != "order" {
		t.Errorf("examples: %+v", explanation.Examples)
	}
	if _, content := saved(t, train(t, data)); strings.Contains(string(content), "pizza") {
		t.Error("the model holds training text without keep_examples")
	}
}

func TestLanguageIsInferred(t *testing.T) {
	for folder, want := range map[string]string{"travel": "en", "metro": "zh", "kargo": "tr"} {
		if got := train(t, read(t, "examples/"+folder+"/train.yml")).Info().Language; got != want {
			t.Errorf("%s: got %s", folder, got)
		}
	}
	german := train(t, items(t, "intent: a | guten Morgen zusammen | hallo", "intent: b | auf Wiedersehen | bis später"))
	if got := german.Info().Language; got != "und" {
		t.Errorf("German: got %s", got)
	}
}

func TestBadInput(t *testing.T) {
	_, err := niyet.Train(t.Context(), &niyet.Dataset{}, niyet.TrainOptions{})
	wantError(t, err, "no intents, entities, lookups or regexes")
	_, err = niyet.Train(t.Context(), &niyet.Dataset{Examples: []niyet.Example{{Text: "😀 Oslo", Entities: []niyet.Entity{{Type: "city", Start: 3, End: 7}}}}}, niyet.TrainOptions{})
	wantError(t, err, "example 1", "3 to 7", "6 characters", "code points")
	_, err = niyet.Train(t.Context(), items(t, greet, "regex: code | (unclosed"), niyet.TrainOptions{})
	wantError(t, err, "nlu.yml:11", "regex code")
	for _, opts := range []niyet.TrainOptions{{Recipe: "slow"}, {Set: []string{"fallback=maybe"}}, {Set: []string{"linear.intent.cost=0"}}, {Language: "Türkçe"}} {
		if _, err = niyet.Train(t.Context(), items(t, greet), opts); !errors.Is(err, niyet.ErrSetting) {
			t.Errorf("%+v: got %v", opts, err)
		}
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err = niyet.Train(cancelled, items(t, greet), niyet.TrainOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}

	model := train(t, read(t, "examples/travel/train.yml"))
	_, err = model.Parse("caf\xe9")
	wantError(t, err, "UTF-8")
	_, err = model.Parse(strings.Repeat("a", 10<<20))
	wantError(t, err, "limit is 1048576")
	if p := parse(t, model, strings.Repeat("to Oslo ", niyet.MaxTextBytes/8)); len(p.Entities) != niyet.MaxTextBytes/8 {
		t.Errorf("the longest text has %d entities", len(p.Entities))
	}
}

func TestManyResponsesDoNotDrawOtherTexts(t *testing.T) {
	lines := []string{"intent: greet | hello | hello there | good morning", "intent: bye | goodbye | see you later | bye now"}
	for i := range 60 {
		lines = append(lines, fmt.Sprintf("intent: faq/key%d | explain topic%d | topic%d details", i, i, i))
	}
	wantIntents(t, train(t, items(t, lines...)), "qzxvk wjpf", niyet.FallbackIntent, "morning all", "greet", "explain topic7", "faq")
}
