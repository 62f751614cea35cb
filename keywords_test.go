package niyet_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
)

// planted crosses each intent's keyword with wordings that all intents share.
func planted(t *testing.T, keywords map[string]string, frames ...string) *niyet.Dataset {
	var lines []string
	for intent, keyword := range keywords {
		line := "intent: " + intent
		for i := range len(frames) * len(frames) {
			line += " | " + frames[i/len(frames)] + keyword + frames[i%len(frames)]
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return items(t, lines...)
}

func clinic(t *testing.T) *niyet.Dataset {
	return planted(t, map[string]string{"cause": "原因", "cure": "治疗", "price": "价格"}, "孩子", "咳嗽", "请问", "医生，", "感冒", "最近")
}

func small(recipe string, set ...string) niyet.TrainOptions {
	return niyet.TrainOptions{Recipe: recipe, Set: append([]string{"neural.parts.width=16", "neural.training.epochs=4", "neural.training.batch=8", "neural.training.fresh_rate=0.01"}, set...)}
}

func wantKeywords(t *testing.T, model *niyet.Model, text string, want ...string) {
	t.Helper()
	var got []string
	for _, word := range parse(t, model, text).Explanation.Words {
		if got = append(got, fmt.Sprintf("%s %d-%d %s", word.Text, word.Start, word.End, word.Intent)); !(word.Weight > 0 && word.Weight <= 1) {
			t.Errorf("%q has the weight %v", word.Text, word.Weight)
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("the keywords of %.40q are %q, want %q", text, got, want)
	}
}

func termFile(t *testing.T, terms ...string) string {
	path := filepath.Join(t.TempDir(), "terms.txt")
	check(t, os.WriteFile(path, []byte(strings.Join(terms, "\n")), 0o666))
	return path
}

func TestKeywordRecipesNameTheKeywordsOfAnyText(t *testing.T) {
	data := clinic(t)
	data.Examples = append(data.Examples, niyet.Example{Text: "谢谢", Intent: "thanks"})
	for _, recipe := range []string{"keyword-weight", "keyword-vector", "keyword-gcn"} {
		t.Run(recipe, func(t *testing.T) {
			model := savedAndLoaded(t, trainWith(t, data, small(recipe)))
			wantIntents(t, model, "🙂请问咳嗽的原因", "cause", "最近感冒，價格", "price", "ωψ ζ", niyet.FallbackIntent, "🙂", niyet.FallbackIntent)
			wantKeywords(t, model, "🙂请问咳嗽的原因", "原因 6-8 cause")
			wantKeywords(t, model, "感冒治療的价格", "价格 5-7 price", "治療 2-4 cure")
			wantKeywords(t, model, strings.Repeat("孩子咳嗽", 150)+"治疗", "治疗 600-602 cure")
			for _, text := range []string{"", "，", "🙂", "ωψ ζ", "孩子咳嗽"} {
				wantKeywords(t, model, text)
				_, err := json.Marshal(parse(t, model, text, niyet.Explain())) // which refuses NaN
				check(t, err)
			}
		})
	}
}

func TestTheSourceOfKeywordsIsASetting(t *testing.T) {
	data := planted(t, map[string]string{"lost": " kayıp ", "limit": " credit limit "}, "my card", "is", "please", "the", "about")
	model := func(source string) *niyet.Model {
		return savedAndLoaded(t, trainWith(t, data, small("keyword-gcn", "neural.keywords.source="+source)))
	}
	const text = "please, the Credit Limit is KAYIP"
	wantKeywords(t, model("frequency"), text, "Credit 12-18 limit", "KAYIP 28-33 lost", "Limit 19-24 limit")
	list := termFile(t, "credit limit", "absent")
	listed := model(list)
	wantKeywords(t, listed, text, "Credit Limit 12-24 limit")
	if _, content := saved(t, listed); bytes.Contains(content, []byte(filepath.Dir(list))) {
		t.Error("the model tells where its owner keeps the list")
	}
	if words := parse(t, model("tfidf"), text).Explanation.Words; len(words) != 2 {
		t.Errorf("TF-IDF picks %v, and not a quarter of six words", words)
	}
	if none := model("none"); parse(t, none, text).Explanation != nil || parse(t, none, "the kayıp", niyet.Explain()).Explanation.Words[0].Text != "kayıp" {
		t.Error("a model without keywords should explain on request, as other networks do")
	}
}

func TestARareListedKeywordIsFoundAndAnUnusedListIsReported(t *testing.T) {
	data := planted(t, map[string]string{"lost": " lost ", "limit": " limit "}, strings.Fields("a b c d e f g h i j k l m n o p q r s t u v w")...)
	data.Examples = append(data.Examples, niyet.Example{Text: "went missing", Intent: "lost"}, niyet.Example{Text: "x y", Intent: "limit"})
	for terms, found := range map[string]bool{"x y": true, "lost,limit": false} {
		opts, warned := small("keyword-gcn", "neural.training.epochs=1", "neural.training.batch=64", "neural.keywords.source="+termFile(t, terms)), false
		opts.Warn = func(p niyet.Problem) { warned = warned || strings.Contains(p.Message, "no example has any") }
		if words := parse(t, trainWith(t, data, opts), "a x y").Explanation.Words; len(words) == 1 != found || warned == found {
			t.Errorf("the list %q gives %v; warned: %v", terms, words, warned)
		}
	}
}

func TestANewTermIsKnownByItsDictionary(t *testing.T) {
	drugs, foods := strings.Fields("甲乙丙 丁戊己 庚辛壬 子丑寅 卯辰巳 午未申 春夏秋"), strings.Fields("东南西 北中发 梅兰竹 松柏杨 江河湖 金木水 冬雪霜")
	data := &niyet.Dataset{}
	for intent, terms := range [][]string{drugs[:6], foods[:6]} {
		for i := range 4 * len(terms) {
			data.Examples = append(data.Examples, niyet.Example{Text: terms[i/4] + []string{"能吃吗", "好吗", "怎么样", "可以吗"}[i%4], Intent: []string{"drug", "food"}[intent]})
		}
	}
	opts := small("keyword-weight", "fallback=off", "neural.training.epochs=10", "neural.words.dictionaries="+termFile(t, drugs...)+", "+filepath.Dir(termFile(t, foods...)))
	wantIntents(t, savedAndLoaded(t, trainWith(t, data, opts)), drugs[6]+"能吃吗", "drug", foods[6]+"能吃吗", "food")
}

func TestKeywordSettingsThatCannotWorkAreRefused(t *testing.T) {
	for want, opts := range map[string]niyet.TrainOptions{
		"set neural.encoder=none":        {Recipe: "rcnn", Set: []string{"neural.keywords.source=policy"}},
		`the recipe "keyword-weight"`:    {Set: []string{"neural.words.dictionaries=terms.txt"}},
		"one of: edges, vector, weight":  small("keyword-weight", "neural.keywords.use=more"),
		"policy, frequency, tfidf, none": small("keyword-weight", "neural.keywords.source=tf-idf"),
		"cannot read absent.txt":         small("keyword-gcn", "neural.words.dictionaries=absent.txt"),
	} {
		_, err := niyet.Train(t.Context(), clinic(t), opts)
		wantError(t, err, want)
	}
	_, err := niyet.Train(t.Context(), items(t, "intent: 1 | ! | !!", "intent: 2 | . | ..."), small("keyword-gcn"))
	wantError(t, err, "only punctuation")
	_, err = niyet.Train(t.Context(), clinic(t), small("keyword-gcn", "neural.words.dictionaries="+termFile(t, "\xb0\xa1")))
	if wantError(t, err, "terms.txt:1", "save the file as UTF-8"); strings.Contains(err.Error(), "--encoding") {
		t.Errorf("%v, but that flag is the data's", err)
	}
}
