package relational_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/knowledge"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/relational"
)

const encoder = "../checkpoint/testdata/tiny/bert"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var occupations = [][2]string{{"footballer", "a"}, {"singer", "b"}, {"chemist", "c"}}

// people returns a store, and texts whose class only the occupation of the person in them tells. The test's people are new.
func people(t *testing.T) (store string, train *niyet.Dataset, test []niyet.Example) {
	var b knowledge.Builder
	train = &niyet.Dataset{}
	firsts := strings.Fields("Anna Boris Clara Deniz Emil Fiona Gustav Hana Ivan Julia")
	for i, last := range strings.Fields("Albers Brandt Castro Demir Eklund Farkas") {
		for j, first := range firsts {
			name, job := first+" "+last, occupations[(i+j)%3]
			b.Add(knowledge.Entity{ID: name, Label: name, Types: []string{"person"}, Prominence: 50, Claims: []knowledge.Claim{{Property: "occupation", Value: job[0], Literal: true}}})
			if example := (niyet.Example{Text: "today we had a long talk with " + name, Intent: job[1]}); j < 8 {
				train.Examples = append(train.Examples, example)
			} else {
				test = append(test, example)
			}
		}
	}
	store = filepath.Join(t.TempDir(), "people.facts")
	if err := b.Store().Write(store); err != nil {
		t.Fatal(err)
	}
	return store, train, test
}

func options(store string, set ...string) niyet.TrainOptions {
	return niyet.TrainOptions{Recipe: "relational", Encoder: encoder, Set: append([]string{"facts.store=" + store, "fallback=off"}, set...)}
}

func accuracy(t *testing.T, model *niyet.Model, test []niyet.Example) float64 {
	return must(experiment.Evaluate(t.Context(), model, test, experiment.Options{})).Accuracy.Value
}

func TestFactsAloneClassifyNewPeople(t *testing.T) {
	store, train, test := people(t)
	settings := [][]string{nil}
	for _, head := range relational.Heads() {
		settings = append(settings, []string{"relational.blend=false", "relational.head=" + head})
	}
	for _, set := range settings {
		model := must(niyet.Train(t.Context(), train, options(store, set...)))
		if got := accuracy(t, model, test); got < 0.9 {
			t.Errorf("%v: accuracy %v", set, got)
		}
		path := filepath.Join(t.TempDir(), "m.niyet")
		if err := model.Save(path); err != nil {
			t.Fatal(err)
		}
		loaded := must(niyet.Load(path))
		for _, text := range []string{test[0].Text, "nobody is named here", ""} {
			if got, want := must(loaded.Parse(text, niyet.Explain())), must(model.Parse(text, niyet.Explain())); !reflect.DeepEqual(got, want) {
				t.Errorf("%v: loaded %+v, trained %+v", set, got, want)
			}
		}
		words := must(loaded.Parse(test[0].Text, niyet.Explain())).Explanation.Words
		if !slices.ContainsFunc(words, func(w nlu.Word) bool { return w.Text == "Ivan" }) {
			t.Errorf("%v: %v explain %q", set, words, test[0].Text)
		}
	}
}

func TestIgnoredFactsAreAsNone(t *testing.T) {
	store, train, test := people(t)
	ignoring, without := must(niyet.Train(t.Context(), train, options(store, "relational.facts=none"))), must(niyet.Train(t.Context(), train, options("none")))
	for _, example := range test {
		if got, want := must(ignoring.Parse(example.Text)).Ranking, must(without.Parse(example.Text)).Ranking; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v, and with no store %v", example.Text, got, want)
		}
	}
}

func TestAppendedFactsAreReadAsIfTyped(t *testing.T) {
	store, train, test := people(t)
	typed := func(e niyet.Example) niyet.Example {
		e.Text += " " + occupations[e.Intent[0]-'a'][0] + "."
		return e
	}
	// With validation data, what is held out does not depend on the texts.
	fit := func(opts niyet.TrainOptions) *niyet.Model {
		opts.Valid = train
		return must(niyet.Train(t.Context(), train, opts))
	}
	appending := fit(options(store, "relational.blend=false", "relational.facts=append"))
	for i, example := range train.Examples {
		train.Examples[i] = typed(example)
	}
	plain := fit(options("none", "relational.blend=false"))
	for _, example := range test {
		if got, want := must(appending.Parse(example.Text)).Ranking, must(plain.Parse(typed(example).Text)).Ranking; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v, and typed %v", example.Text, got, want)
		}
	}
}

func TestTheEndOfALongTextCounts(t *testing.T) {
	filler := func(n int) string { return fmt.Sprint(n, strings.Repeat(" and so on", 6), " ") }
	train := &niyet.Dataset{}
	for n := 10; n < 20; n++ {
		for _, word := range []string{"weather", "cancel"} {
			train.Examples = append(train.Examples, niyet.Example{Text: filler(n) + strings.Repeat(word+" ", 12), Intent: word})
		}
	}
	model := must(niyet.Train(t.Context(), train, options("none", "relational.blend=false", "neural.window=16", "relational.cost=100")))
	for _, word := range []string{"weather", "cancel"} {
		p := must(model.Parse(filler(21) + strings.Repeat(word+" ", 12)))
		if p.Intent.Name != word {
			t.Errorf("%s: got %+v", word, p.Intent)
		}
	}
}

func TestEachVectorIsComputedOnce(t *testing.T) {
	store, train, _ := people(t)
	candidates := must(experiment.WithAndWithoutFacts(must(experiment.Candidates([]string{"relational"}, niyet.TrainOptions{
		Encoder: encoder, Set: []string{"facts.store=" + store, "neural.training.epochs=1"},
	}))))
	ctx, cache := relational.WithCache(t.Context())
	plan := experiment.Plan{SplitOptions: experiment.SplitOptions{Folds: 2}, Timed: true}
	for _, result := range must(experiment.Compare(ctx, train, candidates, plan)).Results {
		if result.Err != nil {
			t.Fatal(result.Err)
		}
	}
	// Each text, each fact and each class's name.
	want := len(train.Examples) + 2*len(occupations)
	if computed, _ := cache.Counts(); computed != want || len(candidates) != 10 {
		t.Errorf("%d candidates computed %d vectors, want %d", len(candidates), computed, want)
	}
	// Another window makes other vectors.
	must(niyet.Train(ctx, train, options(store, "neural.window=16")))
	if computed, _ := cache.Counts(); computed != 2*want {
		t.Errorf("%d vectors after another encoder, want %d", computed, 2*want)
	}
}

func TestTimedParsingPassesTheCacheBy(t *testing.T) {
	_, train, test := people(t)
	ctx, cache := relational.WithCache(t.Context())
	job := experiment.Job{Recipe: "relational", Set: []string{"neural.encoder=" + encoder}, Train: train, Test: test, Timed: true}
	must(job.Run(ctx, nil))
	if computed, reused := cache.Counts(); computed != len(train.Examples)+len(occupations)+len(test) || reused != 0 {
		t.Errorf("computed %d and reused %d", computed, reused)
	}
}

func TestThreadsAndTheCacheChangeNothing(t *testing.T) {
	store, train, test := people(t)
	for i := range 300 {
		train.Examples = append(train.Examples, niyet.Example{Text: fmt.Sprint("talk ", i), Intent: occupations[i%3][1]})
	}
	cached, _ := relational.WithCache(t.Context())
	var want niyet.Prediction
	for i, ctx := range []context.Context{t.Context(), cached, cached} {
		opts := options(store)
		opts.Threads = 1 + i
		got := must(must(niyet.Train(ctx, train, opts)).Parse(test[0].Text))
		if i == 0 {
			want = got
		} else if !reflect.DeepEqual(got, want) {
			t.Errorf("on %d threads: %+v, want %+v", opts.Threads, got, want)
		}
	}
}

func TestEncodingCanBeCancelled(t *testing.T) {
	train := &niyet.Dataset{}
	for i := range 2000 {
		train.Examples = append(train.Examples, niyet.Example{Text: fmt.Sprint("talk ", i), Intent: occupations[i%3][1]})
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opts, reached := options("none"), 0
	opts.Threads, opts.Progress = 1, func(stage string, done, _ int) {
		if stage == "encoding the texts" {
			reached = done
			cancel()
		}
	}
	if _, err := niyet.Train(ctx, train, opts); !errors.Is(err, context.Canceled) || reached > len(train.Examples)/4 {
		t.Errorf("got %v after %d texts", err, reached)
	}
}
