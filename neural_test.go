package niyet_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/niyet-nlu/niyet"
)

const (
	travelData   = "examples/travel/train.yml"
	tinyEncoders = "internal/checkpoint/testdata/tiny/"
)

// tiny trains a recipe on a random encoder of 32 features, which needs a far higher rate than a real one.
func tiny(recipe, family string, set ...string) niyet.TrainOptions {
	opts := niyet.TrainOptions{Recipe: recipe, Encoder: "none", Set: append([]string{"neural.training.rate=0.005", "neural.training.fresh_rate=0.02", "neural.parts.width=16"}, set...)}
	if family != "" {
		opts.Encoder = tinyEncoders + family
	}
	return opts
}

func trainWith(t testing.TB, data *niyet.Dataset, opts niyet.TrainOptions) *niyet.Model {
	t.Helper()
	model, err := niyet.Train(t.Context(), data, opts)
	check(t, err)
	return model
}

func savedAndLoaded(t testing.TB, model *niyet.Model, opts ...niyet.LoadOption) *niyet.Model {
	t.Helper()
	path, _ := saved(t, model)
	loaded, err := niyet.Load(path, opts...)
	check(t, err)
	return loaded
}

// errands has three intents that one word decides, and cities to tag.
func errands(t *testing.T) *niyet.Dataset {
	var lines []string
	for intent, verb := range map[string]string{"book": "book", "cancel": "cancel", "weather": "weather"} {
		line := "intent: " + intent
		for _, city := range []string{"oslo", "rome", "paris", "lima", "kyiv"} {
			for _, frame := range []string{"%s in [%s](city)", "please %s in [%s](city) today", "the %s for me in [%s](city)"} {
				line += " | " + fmt.Sprintf(frame, verb, city)
			}
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return items(t, lines...)
}

func TestNetworksLearnIntentsAndEntities(t *testing.T) {
	for name, opts := range map[string]niyet.TrainOptions{
		"bert":               tiny("accurate", "bert", "learner=neural"),
		"partly frozen":      tiny("accurate", "roberta", "learner=neural", "neural.tuned_layers=1", "neural.parts.tagger=softmax"),
		"float32":            tiny("accurate", "albert", "learner=neural", "neural.precision=float32", "neural.training.accumulate=2", "neural.training.batch=8"),
		"the paper's rcnn":   tiny("rcnn", "xlnet"),
		"rcnn on a frozen":   tiny("rcnn", "mpnet", "neural.tuned_layers=0"),
		"rcnn on embeddings": tiny("rcnn", ""),
		"cascade":            tiny("accurate", "xlm-roberta"),
	} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && name != "cascade" {
				t.Skip("slow without vector instructions")
			}
			opts.Set = append(opts.Set, "fallback=off", "neural.training.review=1", "neural.training.patience=100")
			model := savedAndLoaded(t, trainWith(t, errands(t), opts), niyet.WithoutCascade())
			wantIntents(t, model, "please cancel in rome today", "cancel", "book in lima", "book", "the weather for me in oslo", "weather")
			wantEntities(t, model, "please cancel in rome today", "city 17-21 rome")
			curve := model.Info().Curve
			if first, last := curve[0], curve[len(curve)-1]; !(last.Loss < first.Loss/4) || first.HeldOutLoss == nil || last.HeldOutLoss != nil {
				t.Errorf("the curve runs from %+v to %+v", first, last)
			}
		})
	}
}

var travelCascade = sync.OnceValue(func() *niyet.Model {
	data, err := niyet.Read([]string{travelData}, niyet.ReadOptions{})
	if err != nil {
		panic(err)
	}
	model, err := niyet.Train(context.Background(), data, tiny("accurate", "bert", "neural.training.epochs=3"))
	if err != nil {
		panic(err)
	}
	return model
})

func TestCascadeLeavesSureTextsToTheLinearLearner(t *testing.T) {
	data := items(t, "intent: greet | hello | hello there | hello you | hi hello | well hello", "intent: leave | bye | bye now | bye then | ok bye | bye bye")
	cascade := trainWith(t, data, tiny("accurate", "bert", "neural.training.epochs=2", "neural.training.rate=0.0001", "neural.training.fresh_rate=0.001"))
	open := savedAndLoaded(t, cascade, niyet.WithoutCascade())
	if sure := "hello"; parse(t, cascade, sure).Intent.Name != "greet" || reflect.DeepEqual(parse(t, cascade, sure), parse(t, open, sure)) {
		t.Errorf("%q reached the encoder", sure)
	}
	if unsure := "hello and bye"; !reflect.DeepEqual(parse(t, cascade, unsure), parse(t, open, unsure)) {
		t.Errorf("%q did not reach the encoder", unsure)
	}
	if share := open.Info().EncoderShare; share != 1 {
		t.Errorf("without the cascade, the encoder's share is %v", share)
	}
}

func TestAnyTextsParseTheSameTogetherAloneAndReloaded(t *testing.T) {
	model := travelCascade()
	loaded := savedAndLoaded(t, model)
	word := rapid.SampledFrom([]string{"fly", "to", "Oslo", "cancel", "KT4X9Z", "北京", "İzmir'e", "[SEP]", "🙂🙂", "\u200b", "e\u0301", "", "\n", strings.Repeat("to Rome ", 30)})
	text := rapid.Map(rapid.SliceOfN(word, 0, 6), func(words []string) string { return strings.Join(words, " ") })
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(text, 0, 4).Draw(t, "texts")
		together, err := loaded.ParseAll(texts)
		if err != nil || len(together) != len(texts) {
			t.Fatal(len(together), err)
		}
		for i, text := range texts {
			alone, err := model.Parse(text)
			if err != nil || alone.Intent.Name != together[i].Intent.Name || !holds(asJSON(together[i]), asJSON(alone)) {
				t.Fatalf("%q alone: %+v, %v\ntogether: %+v", text, alone, err, together[i])
			}
		}
	})
}

func TestParseAllStopsAtABadText(t *testing.T) {
	for _, model := range []*niyet.Model{travelCascade(), train(t, read(t, travelData))} {
		predictions, err := model.ParseAll([]string{"hello", "thanks", "\xff", "bye"})
		if wantError(t, err, "UTF-8"); len(predictions) != 2 || predictions[1].Text != "thanks" {
			t.Errorf("got %+v", predictions)
		}
	}
}

func TestNetworkIsSharedBetweenGoroutines(t *testing.T) {
	model := savedAndLoaded(t, travelCascade(), niyet.WithoutCascade())
	var workers sync.WaitGroup
	for worker := range 4 {
		text := "a ticket to Oslo" + strings.Repeat(" please", worker)
		want := parse(t, model, text, niyet.Explain())
		workers.Go(func() {
			for range 10 {
				if got, err := model.Parse(text, niyet.Explain()); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("got %+v, %v; want %+v", got, err, want)
				}
			}
		})
	}
	workers.Wait()
}

func TestALongTextIsReadToItsEnd(t *testing.T) {
	if testing.Short() {
		t.Skip("slow without vector instructions")
	}
	model := trainWith(t, errands(t), tiny("accurate", "", "learner=neural", "neural.window=16", "neural.parts.pooling=max", "fallback=off", "neural.training.review=1"))
	filler := strings.Repeat("please for me today ", 200)
	for _, verb := range []string{"book", "cancel", "weather"} {
		text := filler + strings.Repeat(verb+" ", 1000) + "in kyiv"
		wantIntents(t, model, text, verb)
		wantEntities(t, model, text, fmt.Sprintf("city %d-%d kyiv", len(text)-4, len(text)))
		if words := parse(t, model, "the "+verb+" for me", niyet.Explain()).Explanation.Words; len(words) == 0 || words[0].Text != verb {
			t.Errorf("%s is explained by %+v", verb, words)
		}
	}
}

func TestTheNetworkUsesLookups(t *testing.T) {
	if testing.Short() {
		t.Skip("slow without vector instructions")
	}
	// Each name is seen once, so only its list can tell an unseen one's intent.
	var lines []string
	for _, kind := range []string{"city", "person"} {
		examples, values := "intent: about_"+kind, "lookup: "+kind
		for i := range 41 {
			name := fmt.Sprint(kind[:1], "x", i)
			if values += " | " + name; i < 40 {
				examples += " | show " + name
			}
		}
		lines = append(lines, examples, values)
	}
	model := trainWith(t, items(t, lines...), tiny("accurate", "", "learner=neural", "fallback=off", "neural.training.review=1"))
	wantIntents(t, model, "show cx40", "about_city", "show px40", "about_person")
}

func TestInterruptedTrainingResumesToTheSameModel(t *testing.T) {
	data, opts := errands(t), tiny("accurate", "bert", "neural.training.epochs=3", "neural.training.batch=8")
	opts.StateFile = filepath.Join(t.TempDir(), "state")
	_, want := saved(t, trainWith(t, data, opts))

	// Each run is stopped after a few steps, until one gets to the end.
	var warnings []string
	opts.Warn = func(p niyet.Problem) { warnings = append(warnings, p.Message) }
	var model *niyet.Model
	for runs := 0; model == nil; runs++ {
		ctx, cancel := context.WithCancel(t.Context())
		steps := 0
		opts.Progress = func(stage string, done, total int) {
			if stage == "training the network" || stage == "adding the held-out examples" {
				if steps++; steps == 4 && done < total*8/10 {
					cancel()
				}
			}
		}
		var err error
		if model, err = niyet.Train(ctx, data, opts); err != nil && !errors.Is(err, context.Canceled) || runs > 20 {
			t.Fatal(runs, err)
		}
		cancel()
	}
	if model.Save(t.TempDir()) == nil {
		t.Error("a folder was replaced")
	} else if _, err := os.Stat(opts.StateFile); err != nil {
		t.Errorf("a failure to save lost the progress: %v", err)
	}
	if _, got := saved(t, model); !bytes.Equal(got, want) {
		t.Error("the resumed model differs")
	}
	if len(warnings) < 3 || !strings.Contains(warnings[0], "resuming") {
		t.Errorf("warnings: %q", warnings)
	}
	if _, err := os.Stat(opts.StateFile); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the state file is left: %v", err)
	}
}

func TestAStateFileIsNotTakenForAnotherTraining(t *testing.T) {
	data, opts := errands(t), tiny("accurate", "bert", "neural.training.epochs=2")
	opts.StateFile = filepath.Join(t.TempDir(), "state")
	ctx, cancel := context.WithCancel(t.Context())
	opts.Progress = func(stage string, _, _ int) {
		if stage == "training the network" {
			cancel()
		}
	}
	if _, err := niyet.Train(ctx, data, opts); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	var warnings []string
	opts.Seed, opts.Warn = 7, func(p niyet.Problem) { warnings = append(warnings, p.Message) }
	if trainWith(t, data, opts); len(warnings) != 1 || !strings.Contains(warnings[0], "starts afresh") {
		t.Errorf("warnings: %q", warnings)
	}

	check(t, os.WriteFile(opts.StateFile, []byte("someone's notes"), 0o666))
	_, err := niyet.Train(t.Context(), data, opts)
	wantError(t, err, opts.StateFile, "move or delete")
}

func TestTrainingStopsEarly(t *testing.T) {
	opts := tiny("accurate", "", "neural.training.epochs=50", "neural.training.patience=2", "neural.training.fresh_rate=0")
	opts.Valid = errands(t)
	if curve := trainWith(t, errands(t), opts).Info().Curve; len(curve) != 3 {
		t.Errorf("a training that gains nothing ran %d epochs", len(curve))
	}
}

func TestADivergingLossIsAnError(t *testing.T) {
	opts := tiny("accurate", "bert", "neural.training.rate=1000", "neural.training.fresh_rate=1000", "neural.training.epochs=5")
	_, err := niyet.Train(t.Context(), errands(t), opts)
	wantError(t, err, "diverged", "lower neural.training.rate")
}

func TestExamplesOfFallbackLeaveOtherIntentsTheirEvidence(t *testing.T) {
	if testing.Short() {
		t.Skip("slow without vector instructions")
	}
	data := errands(t)
	for i := range 40 {
		data.Examples = append(data.Examples, niyet.Example{Text: fmt.Sprintf("x%d y%d z%d", i, i*7, i*13), Intent: niyet.FallbackIntent})
	}
	model := trainWith(t, data, tiny("rcnn", ""))
	wantIntents(t, model, "today please cancel", "cancel", "book for me", "book", "weather today", "weather", "q1 r2 s3", niyet.FallbackIntent)
}

func TestWordsThatTheEncoderCannotReadAreNoEvidence(t *testing.T) {
	data := items(t, "intent: greet | hello | hi | hey | hello there | hi you", "intent: like | 👍 | 👍👍 | 👍 good | so 👍", "intent: book | book a table | book a train | a ticket for the train")
	for _, family := range []string{"bert", "xlm-roberta"} {
		model := savedAndLoaded(t, trainWith(t, data, tiny("accurate", family, "neural.training.rate=0.0005")), niyet.WithoutCascade())
		wantIntents(t, model, "😡", niyet.FallbackIntent, "💩💩💩!", niyet.FallbackIntent, "ยกเลิกเที่ยวบิน", niyet.FallbackIntent, "👍", "like")
	}
}

func TestEntitiesAloneAndIntentsAlone(t *testing.T) {
	opts := tiny("accurate", "bert", "neural.training.epochs=3")
	data := errands(t)
	for i := range data.Examples {
		data.Examples[i].Intent = ""
	}
	wantEntities(t, savedAndLoaded(t, trainWith(t, data, opts), niyet.WithoutCascade()), "book in oslo", "city 8-12 oslo")
	wantIntents(t, trainWith(t, items(t, "intent: only | just this"), opts), "just this", "only")
	_, err := niyet.Train(t.Context(), items(t, "lookup: city | oslo"), opts)
	wantError(t, err, "no intents or annotated entities", "fast")
	_, err = niyet.Train(t.Context(), items(t, "intent: only | just this"), tiny("rcnn", ""))
	wantError(t, err, "one intent")
}
