package niyet_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
)

// vectorFile writes a GloVe file in which the words of each group lie close together.
func vectorFile(t *testing.T, groups ...string) string {
	random := rand.New(rand.NewPCG(1, 1))
	var lines strings.Builder
	for axis, group := range groups {
		for word := range strings.FieldsSeq(group) {
			lines.WriteString(word)
			for feature := range 12 {
				value := 0.05 * random.NormFloat64()
				if feature == axis {
					value++
				}
				fmt.Fprintf(&lines, " %.4f", value)
			}
			lines.WriteByte('\n')
		}
	}
	path := filepath.Join(t.TempDir(), "vectors.txt")
	check(t, os.WriteFile(path, []byte(lines.String()), 0o666))
	return path
}

func vectorMLP(set ...string) niyet.TrainOptions {
	return niyet.TrainOptions{Recipe: "vector-mlp", Set: append([]string{"fallback=off", "neural.parts.width=16", "neural.parts.hidden=16", "neural.training.fresh_rate=0.01"}, set...)}
}

func TestVectorMLPLearnsIntentsAndEntities(t *testing.T) {
	for _, set := range []string{
		"", "neural.vectors=glove", "neural.vectors=none", "neural.parts.activation=sigmoid",
		"neural.parts.layers=2 neural.parts.activation=relu neural.training.start_search=20",
	} {
		t.Run(set, func(t *testing.T) {
			model := savedAndLoaded(t, trainWith(t, errands(t), vectorMLP(strings.Fields(set)...)))
			wantIntents(t, model, "please cancel in rome today", "cancel", "book in lima", "book", "the weather for me in oslo", "weather")
			wantEntities(t, model, "please cancel in rome today", "city 17-21 rome")
		})
	}
}

func TestGivenVectorsCarryOverToWordsThatNoExampleHas(t *testing.T) {
	path := vectorFile(t, "Book Reserve", "cancel revoke", "weather forecast", "in the for", "oslo rome")
	var models []*niyet.Model
	for _, set := range []string{"neural.tuned_layers=-1", "neural.tuned_layers=0", "neural.extra_words=1"} {
		models = append(models, trainWith(t, errands(t), vectorMLP("neural.vectors="+path, set)))
	}
	check(t, os.Remove(path))
	for _, model := range models[:2] {
		wantIntents(t, savedAndLoaded(t, model), "reserve in oslo", "book", "revoke in oslo", "cancel", "forecast in oslo", "weather")
	}
	unknown := parse(t, models[2], "zzz in oslo").Ranking
	if reflect.DeepEqual(parse(t, models[2], "reserve in oslo").Ranking, unknown) || !reflect.DeepEqual(parse(t, models[2], "revoke in oslo").Ranking, unknown) {
		t.Error("one extra word should keep the file's first, and no other")
	}
	if _, content := saved(t, models[0]); bytes.Contains(content, []byte(filepath.Dir(path))) {
		t.Error("the model tells where its owner keeps the vectors")
	}
}

func TestSearchedStartingWeightsChangeTheModelAndRepeat(t *testing.T) {
	rankings := func(set ...string) []niyet.Intent {
		return parse(t, trainWith(t, errands(t), vectorMLP(append(set, "neural.training.epochs=2")...)), "book in lima").Ranking
	}
	searched := rankings("neural.training.start_search=30")
	if reflect.DeepEqual(searched, rankings()) || !reflect.DeepEqual(searched, rankings("neural.training.start_search=30")) {
		t.Errorf("the search gave %v", searched)
	}
}

func TestVectorsThatCannotBeUsedAreRefused(t *testing.T) {
	for want, opts := range map[string]niyet.TrainOptions{
		"has no word of the examples": vectorMLP("neural.vectors=" + vectorFile(t, "kedi köpek")),
		"cannot read absent.txt":      vectorMLP("neural.vectors=absent.txt"),
		"not both":                    vectorMLP("neural.encoder=" + tinyEncoders + "bert"),
		"neural.parts.layers is 0":    vectorMLP("neural.parts.layers=0", "neural.training.start_search=5"),
	} {
		_, err := niyet.Train(t.Context(), errands(t), opts)
		wantError(t, err, want)
	}
}
