package niyet_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/knowledge"
)

var athletes, musicians = []string{"Lionel Messi", "Serena Williams", "Roger Federer", "Steffi Graf", "Arda Güler"},
	[]string{"Nina Simone", "Freddie Mercury", "Clara Schumann", "Miles Davis", "Sezen Aksu"}

// people returns texts that name all but the last of each kind, and the setting for a store that knows them all.
func people(t *testing.T) (data *niyet.Dataset, store string) {
	data = &niyet.Dataset{}
	var builder knowledge.Builder
	builder.Name("P106", "occupation", "")
	builder.Name("sport", "player", "plays a game")
	builder.Name("music", "singer", "makes music")
	for intent, names := range [][]string{athletes, musicians} {
		intent := []string{"sport", "music"}[intent]
		for i, name := range names {
			builder.Add(knowledge.Entity{ID: strings.ToLower(name), Label: name, Types: []string{"person"}, Prominence: 50, Claims: []knowledge.Claim{{Property: "P106", Value: intent}}})
			for _, before := range []string{"Tell me about ", "I met ", "A book on "} {
				if start := len(before); i < len(names)-1 {
					data.Examples = append(data.Examples, niyet.Example{Text: before + name, Intent: intent, Entities: []niyet.Entity{{Type: "person", Start: start, End: start + len(name)}}})
				}
			}
		}
	}
	path := filepath.Join(t.TempDir(), "people.facts")
	check(t, builder.Store().Write(path))
	return data, "facts.store=" + path
}

func TestFactsClassifyUnseenPeople(t *testing.T) {
	data, store := people(t)
	finder, _ := saved(t, train(t, data))
	for name, opts := range map[string]niyet.TrainOptions{
		"fast":         {},
		"finder":       {Set: []string{"facts.mentions=" + finder}},
		"preprocessed": {Set: []string{"preprocess.stop_words=auto", "preprocess.stem=true", "preprocess.clean=true"}},
		"multiple":     {Set: []string{"intents=multiple"}},
		"network":      tiny("accurate", "bert", "learner=neural", "neural.window=24"),
		"accurate":     tiny("accurate", "bert"),
	} {
		t.Run(name, func(t *testing.T) {
			opts.Set = append(opts.Set, store)
			path, content := saved(t, trainWith(t, data, opts))
			if strings.Contains(string(content), os.TempDir()) {
				t.Error("the model tells where its files were")
			}
			model, err := niyet.Load(path)
			check(t, err)
			wantIntents(t, model, "Tell me about Arda Güler", "sport", "Tell me about Sezen Aksu", "music")
			p := parse(t, model, "I met Sezen Aksu", niyet.Explain())
			want := []niyet.Fact{{Property: "occupation", Value: "singer", ID: "music", Description: "makes music"}}
			if len(p.Linked) != 1 || p.Linked[0].Start != 6 || p.Linked[0].End != 16 || !reflect.DeepEqual(p.Linked[0].Facts, want) {
				t.Fatalf("linked %+v", p.Linked)
			}
			if words := p.Explanation.Words; len(words) == 0 || words[0].Start < 6 {
				t.Errorf("the explanation does not credit the name: %+v", words)
			}
			for _, text := range []string{"", "nobody at all", strings.Repeat("I met Sezen Aksu and Arda Güler. ", 40)} {
				if p := parse(t, model, text, niyet.Explain()); p.Linked == nil || len(p.Linked) != 2*strings.Count(text, "Aksu") && name != "finder" {
					t.Errorf("%.20q has the links %v", text, p.Linked)
				}
			}
		})
	}
}

func TestFactsAreRefusedWhereTheyCannotWork(t *testing.T) {
	data, store := people(t)
	classifier, _ := saved(t, train(t, items(t, "intent: a | one", "intent: b | two")))
	for want, opts := range map[string]niyet.TrainOptions{
		"cannot read facts":    {Recipe: "vector-mlp", Set: []string{store}},
		"finds no entities":    {Set: []string{store, "facts.mentions=" + classifier}},
		"niyet facts":          {Set: []string{"facts.store=" + classifier}},
		"would change nothing": {Set: []string{"relational.head=mlp"}},
	} {
		_, err := niyet.Train(t.Context(), data, opts)
		wantError(t, err, want)
	}
}
