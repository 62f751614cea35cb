package niyet_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
)

const multiple = "intents=multiple"

func assistant(t *testing.T, more ...string) *niyet.Dataset {
	return items(t, append([]string{
		"intent: book | book a table for two | reserve a table in [Oslo](venue) | book a table in [Rome](venue) for me | i need a table for tonight | get me a table at a restaurant | please reserve a restaurant in [Lima](venue) | can you book a restaurant for four",
		"intent: weather | what is the weather in [Oslo](city) | will it rain tomorrow | how is the weather in [Rome](city) | is it cold outside | tell me the forecast for [Lima](city) | will it be sunny today | what is the forecast",
		"intent: music | play some jazz | play a song by queen | put on some music | i want to hear a song | play my playlist | can you play the new album | start the music",
	}, more...)...)
}

// wantParts takes texts, each followed by its parts as "intent: text", parted by " | ".
func wantParts(t *testing.T, model *niyet.Model, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := partsOf(parse(t, model, pairs[i])); got != pairs[i+1] {
			t.Errorf("%q: got %q, want %q", pairs[i], got, pairs[i+1])
		}
	}
}

func partsOf(p niyet.Prediction) string {
	var parts []string
	for _, part := range p.Intents {
		parts = append(parts, part.Name+": "+string([]rune(p.Text)[part.Start:part.End]))
	}
	return strings.Join(parts, " | ")
}

func TestEveryRequestIsListed(t *testing.T) {
	wantParts(t, savedAndLoaded(t, train(t, assistant(t), multiple)),
		"play some rock and then book a table for six", "music: play some rock | book: book a table for six",
		"will it rain today play a song", "weather: will it rain today | music: play a song",
		"Reserve a table, play some music and also tell me the weather", "book: Reserve a table | music: play some music | weather: tell me the weather",
		"book a table for me and my wife", "book: book a table for me and my wife",
		"play some rock and roll", "music: play some rock and roll",
		"will it be cold and sunny tomorrow", "weather: will it be cold and sunny tomorrow",
		"play some jazz and who invented algebra", "music: play some jazz and who invented algebra",
		"who invented algebra and why", "", "and , and", "", "", "")
	wantParts(t, train(t, items(t,
		"intent: 天气 | 今天天气怎么样 | 明天会下雨吗 | 北京的天气如何 | 外面冷不冷 | 查一下天气预报 | 周末会下雪吗",
		"intent: 音乐 | 播放一首歌 | 我想听音乐 | 放点爵士乐 | 播放我的歌单 | 来一首老歌 | 给我放首歌",
		"intent: 闹钟 | 定一个七点的闹钟 | 帮我设个闹钟 | 六点叫我起床 | 设置早上的闹钟 | 把闹钟定在八点"), multiple),
		"明天天气怎么样，然后播放一首老歌", "天气: 明天天气怎么样 | 音乐: 播放一首老歌",
		"帮我定个闹钟我想听爵士乐", "闹钟: 帮我定个闹钟 | 音乐: 我想听爵士乐",
		"北京和上海的天气如何", "天气: 北京和上海的天气如何")
	wantParts(t, train(t, items(t,
		"intent: hava | bugün hava nasıl | yarın yağmur yağacak mı | İzmir'de hava nasıl olacak | dışarısı soğuk mu | hava durumunu söyle",
		"intent: müzik | bir şarkı çal | biraz müzik aç | çalma listemi başlat | caz dinlemek istiyorum | yeni albümü çal",
		"intent: alarm | yediye alarm kur | beni sabah uyandır | yarın için alarm kur | bir alarm ayarla | alarmı sekize ayarla"), multiple),
		"altıya alarm kur ve biraz müzik çal", "alarm: altıya alarm kur | müzik: biraz müzik çal",
		"Ankara ve İzmir'de hava nasıl", "hava: Ankara ve İzmir'de hava nasıl")
}

func TestEachPartHasItsOwnEntitiesAndWords(t *testing.T) {
	const text = "🙂 how is the weather in Oslo and please reserve a nice table in Rome"
	model := train(t, assistant(t), multiple)
	wantEntities(t, model, text, "city 24-28 Oslo, venue 64-68 Rome")
	p := parse(t, model, text, niyet.Explain())
	explained := map[string]string{}
	for _, word := range p.Explanation.Words {
		explained[string([]rune(text)[word.Start:word.End])] = word.Intent
	}
	if explained["weather"] != "weather" || explained["table"] != "book" {
		t.Errorf("the deciding words are %v", p.Explanation.Words)
	}
	if p = parse(t, model, "play some jazz and book a table for two"); p.Intent.Name != "book" || p.Ranking[0] != p.Intent {
		t.Errorf("the longest part should lead: %v", p.Ranking)
	}
	p = parse(t, model, "play some jazz, book a table for two and what is the forecast", niyet.OnlyIntents("music", "weather"))
	if got := partsOf(p); got != "music: play some jazz | weather: what is the forecast" {
		t.Errorf("with two intents allowed: %s", got)
	}
}

func TestEachPartHasItsOwnResponse(t *testing.T) {
	model := train(t, assistant(t,
		"intent: faq/hours | when do you open | what are your opening hours | when do you close | are you open on sunday",
		"intent: faq/parking | where can i park | do you have parking | is there a car park | where do i leave my car"), multiple)
	var keys []string
	for _, part := range parse(t, model, "when do you open and where can i park").Intents {
		keys = append(keys, part.Response.Key)
	}
	if got := fmt.Sprint(keys); got != "[faq/hours faq/parking]" {
		t.Error(got)
	}
}

func TestLabelsOfSeveralIntentsAreLearnedAndListed(t *testing.T) {
	model := train(t, assistant(t,
		"intent: music+book | a dinner concert please | dinner with a live band",
		"intent: book+music | find a dinner concert | a live band over dinner",
		"intent: c++ | compile my program | fix this template error"), multiple)
	wantParts(t, model,
		"dinner concert", "music: dinner concert | book: dinner concert",
		"compile my template", "c++: compile my template",
		"play a song and will it rain tomorrow", "music: play a song | weather: will it rain tomorrow")
	if got := fmt.Sprint(model.Info().Intents); got != "[book c++ music music+book weather]" {
		t.Error(got)
	}
}

func TestAskAnswersTheLongestPart(t *testing.T) {
	model := train(t, read(t, projectOf(t, films)), multiple)
	const text = "who acts in Her and which films did Ada Brightwell make"
	wantParts(t, model, text, "cast: who acts in Her | films: which films did Ada Brightwell make")
	wantAnswers(t, model, text, "answered: Ada Brightwell is in Harbour Lights",
		"what did Ada Brightwell and Tom Brightwell make together", "answered: Harbour Lights")
	if links := ask(t, model, text).Answer.Links; len(links) != 1 || text[links[0].Start:links[0].End] != "Ada Brightwell" {
		t.Errorf("the links are %v", links)
	}
}

func TestNetworksListIntentsToo(t *testing.T) {
	texts := []string{"play some jazz and book a table for two", "will it rain tomorrow", ""}
	for _, recipe := range []string{"accurate", "rcnn"} {
		model := savedAndLoaded(t, trainWith(t, assistant(t), tiny(recipe, "bert", multiple)))
		wantParts(t, model, texts[0], "music: play some jazz | book: book a table for two")
		together, err := model.ParseAll(texts)
		check(t, err)
		for i, text := range texts {
			if alone := parse(t, model, text); partsOf(alone) != partsOf(together[i]) {
				t.Errorf("%s, %q: %v alone and %v together", recipe, text, alone.Intents, together[i].Intents)
			}
		}
	}
}

func TestSplittingTakesAnyDataAndText(t *testing.T) {
	model := train(t, assistant(t), multiple)
	if p := parse(t, model, strings.Repeat("play some jazz and book a table, ", niyet.MaxTextBytes/40)); len(p.Intents) == 0 || len(p.Intents) > 8 {
		t.Errorf("a long text has %d parts", len(p.Intents))
	}
	_, first := saved(t, model)
	if _, again := saved(t, train(t, assistant(t), multiple)); !bytes.Equal(first, again) {
		t.Error("the same seed gave another model")
	}
	if p := parse(t, train(t, assistant(t)), "play some jazz and book a table"); p.Intents != nil {
		t.Errorf("without the setting: %v", p.Intents)
	}
	wantParts(t, savedAndLoaded(t, train(t, items(t, "intent: greet | hello | hi there"), multiple)), "hello", "greet: hello")
	wantParts(t, train(t, items(t, "intent: greet | hello", "intent: doubt | ?"), multiple), "hello", "greet: hello")
	_, err := niyet.Train(t.Context(), assistant(t), niyet.TrainOptions{Set: []string{"intents=many"}})
	wantError(t, err, "single or multiple")
}
