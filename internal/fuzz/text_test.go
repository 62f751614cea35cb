package fuzz

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/entity"
	"github.com/niyet-nlu/niyet/internal/entity/values"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

var texts = []string{
	"",
	"I need a ticket from Rome to Oslo tomorrow at 3:30 pm, and cancel booking KT4X9Z",
	"😀 İzmir'den 25 Mart'ta 1.250,5 lira. Dr. Öz e\u0301 ＡＢ ﬁ 👩‍🚒 [MASK] <s>",
	"后天下午三点从西湖到火车东站，两百五十元。第二天呢？",
	"Which teams work in Oslo? Tell me about Lionel Messi\r\nand Ada Lovelace",
}

// wantSpan checks that the code points from start to end are in a text and, if it is given, spell covered.
func wantSpan(t *testing.T, text string, start, end int, covered string) {
	t.Helper()
	if runes := []rune(text); start < 0 || end < start || end > len(runes) || covered != "" && covered != string(runes[start:end]) {
		t.Fatalf("%q has no %q from %d to %d", text, covered, start, end)
	}
}

func wantSpans(t *testing.T, p *niyet.Prediction) {
	t.Helper()
	for _, e := range p.Entities {
		wantSpan(t, p.Text, e.Start, e.End, e.Text)
	}
	for _, span := range append(p.ImpossibleDates, p.Tokens...) {
		wantSpan(t, p.Text, span[0], span[1], "")
	}
	for _, part := range p.Intents {
		wantSpan(t, p.Text, part.Start, part.End, "")
	}
	for _, link := range p.Linked {
		wantSpan(t, p.Text, link.Start, link.End, link.Text)
	}
	for i := 0; p.Explanation != nil && i < len(p.Explanation.Words); i++ {
		word := p.Explanation.Words[i]
		wantSpan(t, p.Text, word.Start, word.End, word.Text)
	}
}

// jumble splices a text with words of others.
func jumble(written, dice string, others []string) string {
	if dice != "" {
		r := roll(dice)
		for range r.IntN(5) {
			runes, other := []rune(written), []rune(pick(r, others))
			from := r.IntN(len(other) + 1)
			at := pick(r, []int{0, len(runes), r.IntN(len(runes) + 1)})
			written = string(runes[:at]) + pick(r, []string{"", " "}) + string(other[pick(r, []int{0, from}):]) + pick(r, []string{"", " "}) + string(runes[at:])
		}
		written = string(damage(r, []byte(written)))
	}
	return strings.ToValidUTF8(written, "")
}

// FuzzParse checks that every span of a reply indexes the text as given, and that reloading a model changes no reply.
func FuzzParse(f *testing.F) {
	paths, _ := storedModels()
	var trained, loaded []*niyet.Model
	add := func(model *niyet.Model) {
		path := filepath.Join(f.TempDir(), "model.niyet")
		if err := model.Save(path); err != nil {
			f.Fatal(err)
		}
		trained, loaded = append(trained, model), append(loaded, must(niyet.Load(path)))
	}
	for _, path := range paths {
		add(must(niyet.Load(path)))
	}
	store := sampleStore(f)
	for _, folder := range []string{"travel", "metro", "kargo"} {
		data := must(niyet.Read([]string{"../../examples/" + folder + "/train.yml"}, niyet.ReadOptions{}))
		add(must(niyet.Train(f.Context(), data, niyet.TrainOptions{Set: []string{"values=all", "intents=multiple", "facts.store=" + store}})))
	}
	for i := range 300 {
		f.Add(texts[i%len(texts)], fmt.Sprint(i))
	}
	now := niyet.At(values.AnyTime().Now)
	f.Fuzz(func(t *testing.T, written, dice string) {
		written = jumble(written, dice, texts)
		i := roll(dice).IntN(len(trained))
		model := trained[i]
		p, err := model.Parse(written, niyet.Explain(), now)
		again, _ := loaded[i].Parse(written, niyet.Explain(), now)
		if _, unwritable := json.Marshal(p); err != nil || unwritable != nil || p.Text != written || !reflect.DeepEqual(p, again) {
			t.Fatalf("%q gave %+v (%v, %v), and reloaded %+v", written, p, err, unwritable, again)
		}
		wantSpans(t, &p)
		reply, _ := model.Ask(t.Context(), written, now)
		for _, link := range reply.Answer.Links {
			wantSpan(t, written, link.Start, link.End, link.Text)
		}
		model.Record(written, niyet.RecordOptions{}, now)
	})
}

// FuzzValues covers the tokenizer, numerals, and the grammar of dates and amounts.
func FuzzValues(f *testing.F) {
	var phrases []string
	for line := range strings.Lines(string(must(os.ReadFile("../entity/values/testdata/cases.txt")))) {
		phrase, _, _ := strings.Cut(line, " =>")
		phrases = append(phrases, phrase)
		f.Add(phrase, phrase)
	}
	zones := []*time.Location{time.UTC, time.FixedZone("", -11*3600)}
	f.Fuzz(func(t *testing.T, written, dice string) {
		var doc text.Doc
		doc.Reset(jumble(written, dice, phrases))
		for _, token := range doc.Tokens {
			wantSpan(t, doc.Text, int(token.Start), int(token.End), doc.Text[token.ByteStart:token.ByteEnd])
		}
		r := roll(dice)
		reference := values.Reference{Now: time.Unix(r.Int64N(1<<32), 0).In(pick(r, zones)), Past: r.IntN(2) == 0}
		for _, language := range []string{"en", "zh", "tr", "und"} {
			end := 0
			for _, found := range values.For(language).Find(nil, &doc, nlu.AllKinds, reference) {
				if _, err := json.Marshal(found.Value); err != nil || found.From < end || found.To <= found.From || found.To > len(doc.Tokens) {
					t.Fatalf("%q in %s gave %+v: %v", doc.Text, language, found, err)
				}
				end = found.To
			}
		}
	})
}

// FuzzRegex covers the translation from Python's dialect.
func FuzzRegex(f *testing.F) {
	for _, pattern := range []string{`\b\d{,5}\Z`, `(?P<a>\w+) (?P=a)`, `(?aiu)[a-z-[x]]\_\é`, `(?<=to )[A-Zı]\w*?(?!\.)`} {
		f.Add(pattern, "")
		f.Add(pattern, pattern)
	}
	f.Fuzz(func(t *testing.T, pattern, dice string) {
		data := &nlu.Dataset{Regexes: []nlu.Regex{{Name: "r", Pattern: jumble(pattern, dice, symbols)}}}
		rules, err := entity.NewRules(data, nil, "en", nil)
		if err != nil {
			return
		}
		var in nlu.Input
		in.Reset("to Oslo Oslo İI 西湖 12")
		rules.Match(&in, new(entity.Reading))
		for _, match := range in.Matches {
			if match.From >= match.To || match.To > len(in.Tokens) {
				t.Fatalf("%q matched %+v", data.Regexes[0].Pattern, match)
			}
		}
	})
}
