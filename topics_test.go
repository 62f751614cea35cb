package niyet_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
)

// notices has documents of three sentences: about a person, about a journey, and without entities.
func notices(t *testing.T) *niyet.Dataset {
	line := "intent: notice"
	for _, name := range []string{"Ada", "Bora", "Cem", "Dina"} {
		for _, city := range []string{"Oslo", "Rome", "Lima"} {
			for _, vehicle := range []string{"bus", "train"} {
				line += fmt.Sprintf(" | The patient [%s](name) is a [cook](job). She went to [%s](city) by [%s](vehicle). Thank you all.", name, city, vehicle)
			}
		}
	}
	data := items(t, line)
	for i := range data.Examples {
		data.Examples[i].Intent = ""
	}
	return data
}

const notice = "  She went to Rome by bus.\n\nThank you all. The patient Cem is a cook."

func wantTopics(t *testing.T, model *niyet.Model, want string) {
	t.Helper()
	p := parse(t, model, notice)
	var got []string
	for _, part := range p.Intents {
		got = append(got, fmt.Sprintf("%s %d-%d", part.Name, part.Start, part.End))
	}
	if strings.Join(got, ", ") != want || p.Intent.Name != "" {
		t.Errorf("got the intent %q and the topics %q, want %s", p.Intent.Name, got, want)
	}
	if all, err := model.ParseAll([]string{"", notice}); err != nil || !reflect.DeepEqual(all[1], p) {
		t.Errorf("among other texts the reply is %+v, %v", all, err)
	}
}

func TestDocumentsAreReadBySentencesWithProposedTopics(t *testing.T) {
	quick := []string{"values=none", "neural.training.epochs=12", "neural.training.batch=8", "neural.training.review=1", "neural.training.patience=12"}
	for name, opts := range map[string]niyet.TrainOptions{
		"fast":       {Set: []string{"sentences=true"}},
		"joint":      tiny("topic-ner", "bert", quick...),
		"staged":     tiny("topic-ner-staged", "bert", quick...),
		"bilstm-crf": tiny("topic-ner", "", append(quick, "learn_topics=false", "neural.parts.context=bilstm")...),
	} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && name != "fast" {
				t.Skip("slow without vector instructions")
			}
			data := notices(t)
			model := savedAndLoaded(t, trainWith(t, data, opts))
			if got := model.Info().Topics; !maps.Equal(got, map[string]string{"name": "job", "job": "job", "city": "city", "vehicle": "city"}) {
				t.Errorf("the topics are %v", got)
			}
			wantTopics(t, model, "city 2-26, other 28-42, job 43-69")
			wantEntities(t, model, notice, "city 14-18 Rome, vehicle 22-25 bus, name 55-58 Cem, job 64-68 cook")
			if !model.TrainedOn(data.Examples[0].Text) || data.Examples[0].Intent != "" {
				t.Error("the documents were changed or forgotten")
			}
		})
	}
}

func TestTopicsComeFromTheRecipe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "notices.yaml")
	check(t, os.WriteFile(path, []byte("sentences: true\ntopics:\n  name: person\n  job: work\n  age: person\n"), 0o666))
	var warnings []string
	model := trainWith(t, notices(t), niyet.TrainOptions{Recipe: path, Set: []string{"topics.vehicle=行程"}, Warn: func(p niyet.Problem) { warnings = append(warnings, p.Message) }})
	wantTopics(t, model, "行程 2-26, other 28-42, person 43-69")
	if len(warnings) != 1 || !strings.Contains(warnings[0], `"age"`) {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestEntitiesAcrossASentenceBreakAreCounted(t *testing.T) {
	var warnings []string
	data := items(t, "intent: x | He saw [Help! Now](film). Good. It was [Stop! Go! Run](film). | Nothing here.")
	model := trainWith(t, data, niyet.TrainOptions{Set: []string{"sentences=true"}, Warn: func(p niyet.Problem) { warnings = append(warnings, p.Message) }})
	if all := strings.Join(warnings, "\n"); model.Info().Examples != 4 || !strings.Contains(all, "2 times in all") || !strings.Contains(all, "not the examples' intents") {
		t.Errorf("got %d sentences, and the warnings %q", model.Info().Examples, warnings)
	}
}

func TestTopicSettingsThatCannotWorkAreRefused(t *testing.T) {
	for want, set := range map[string]string{
		"set sentences=true": "topics.name=person", "not both": "sentences=true intents=multiple", "topics.age=person": "topics=person",
	} {
		_, err := niyet.Train(t.Context(), notices(t), niyet.TrainOptions{Set: strings.Fields(set)})
		wantError(t, err, want)
	}
	_, err := niyet.Train(t.Context(), items(t, "intent: a | One. Two."), niyet.TrainOptions{Set: []string{"sentences=true"}})
	wantError(t, err, "annotated entities")
}
