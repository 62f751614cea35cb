package augment

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func datasetOf(marked ...string) *nlu.Dataset {
	data := &nlu.Dataset{}
	for _, each := range marked {
		data.Examples = append(data.Examples, example(each))
	}
	return data
}

func TestSpeechSwapsWithinAClass(t *testing.T) {
	for _, c := range []struct{ language, text, others, want string }{
		{"zh", "在[酒店](place)吃饭", "到[超市](place)上班|不要|漂亮", "在酒店上班|在酒店吃饭"},
		{"zh", "漂亮的房间", "乾淨|三楼", "乾淨的房间|漂亮的房间"},
		{"en", "we passed the station", "they reached the [depot](place)|to the bridge|the old one|the gates|an engine|the Tower", "we passed the bridge|we passed the station|we reached the bridge|we reached the station"},
		{"en", "Waiting for a bus", "still looking|a tram|an engine|never ending", "Ending for a bus|Ending for a tram|Looking for a bus|Looking for a tram|Waiting for a bus|Waiting for a tram"},
		{"tr", "Evden [İzmir](city)'e gidiyorum", "işten geliyorum|istemiyorum|okulda", "Evden İzmir'e geliyorum|Evden İzmir'e gidiyorum|İşten İzmir'e geliyorum|İşten İzmir'e gidiyorum"},
		{"tr", "geliyor mu", "gidiyor", "geliyor mu"},
		{"de", "der ring", "das ding|der hering", "der ring"},
	} {
		a := newAugmenter(t, Settings{Kinds: Speech}, c.language, datasetOf(append(strings.Split(c.others, "|"), c.text)...))
		if got := strings.Join(outcomes(a, Speech, c.text, 0.5), "|"); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestSpeechStaysWithinAnIntentAndIsNoDefault(t *testing.T) {
	data := datasetOf("please book it", "please reserve that", "please cancel it now")
	data.Examples[0].Intent, data.Examples[1].Intent, data.Examples[2].Intent = "book", "book", "cancel"
	original := data.Examples[0]
	copies := newAugmenter(t, Settings{Copies: 9, Rate: 1, Kinds: Speech}, "en", data).Copies(original, Random(0, &original))
	if len(copies) != 1 || copies[0].Text != "please reserve it" {
		t.Errorf("got %v", copies)
	}
	if newAugmenter(t, Settings{}, "en", data).Makes(Speech) {
		t.Error("speech is among the default kinds")
	}
}

func TestMentionsComeFromAGraph(t *testing.T) {
	cities := nlu.Catalog{Name: "city", Values: []nlu.Named{{Value: "New York", Names: []string{"New York", "NYC"}}, {Names: []string{strings.Repeat("long ", 99)}}}}
	original, got := example("to [Oslo](city)"), map[string]any{}
	for _, c := range newAugmenter(t, Settings{Copies: 20, Rate: 1, Kinds: Mention}, "en", nil).From(Stock{Catalogs: []nlu.Catalog{cities}}).Copies(original, Random(0, &original)) {
		got[spanOf(c, 0)] = c.Entities[0].Value
	}
	if value, made := got["New York"]; len(got) != 2 || !made || value != nil || got["NYC"] != "New York" {
		t.Errorf("got %v", got)
	}
}

func TestSpeechLeavesEntitiesAndNumbers(t *testing.T) {
	parts := strings.Split("the | a |please | |bus|station|waiting|not|42|'da|evden|geliyorum|酒店|吃饭|图书馆|漂亮|不|三|，|😀|e\u0301|\u200d", "|")
	stock, made := datasetOf("please send the ambulance, running", "okuldan gidiyorum", "干净的火车站，上班"), 0
	augmenters := []*Augmenter{}
	for _, language := range []string{"en", "zh", "tr"} {
		augmenters = append(augmenters, newAugmenter(t, Settings{Copies: 3, Rate: 0.6, Kinds: Speech, Names: true}, language, stock))
	}
	rapid.Check(t, func(t *rapid.T) {
		original := nlu.Example{Text: strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 14).Draw(t, "text"), "")}
		length := len([]rune(original.Text))
		for range rapid.IntRange(0, 3).Draw(t, "entities") {
			start := rapid.IntRange(0, length-1).Draw(t, "start")
			original.Entities = append(original.Entities, nlu.Entity{Type: "t", Start: start, End: rapid.IntRange(start+1, length).Draw(t, "end"), Role: "r"})
		}
		for _, c := range augmenters[rapid.IntRange(0, 2).Draw(t, "language")].Copies(original, Random(1, &original)) {
			lost := func(word string) bool { return strings.Count(c.Text, word) != strings.Count(original.Text, word) }
			if made++; !spansFit(&c) || len(c.Entities) != len(original.Entities) || slices.ContainsFunc([]string{"42", "不", "三", " not "}, lost) {
				t.Fatalf("%+v became %+v", original, c)
			}
			for i, e := range c.Entities {
				if spanOf(c, i) != spanOf(original, i) || e.Value != nil || e.Role != "r" {
					t.Fatalf("%+v became %+v", original, c)
				}
			}
		}
	})
	if made < 50 {
		t.Errorf("only %d copies were checked", made)
	}
}
