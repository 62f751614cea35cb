package niyet_test

import (
	"archive/zip"
	"bytes"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/niyet-nlu/niyet"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.nofailfile", "true")
	m.Run()
}

func TestSameBytesOnAnyThreads(t *testing.T) {
	data := read(t, "examples/travel/train.yml")
	data.Examples = append(data.Examples, inventedData(rand.New(rand.NewPCG(1, 1)), 8, 0.1, slices.Repeat([]int{20}, 50)...).Examples...)
	file := func(seed uint64, threads int) []byte {
		model, err := niyet.Train(t.Context(), data, niyet.TrainOptions{Seed: seed, Threads: threads})
		check(t, err)
		_, content := saved(t, model)
		return content
	}
	first := file(0, 1)
	if !bytes.Equal(first, file(0, 2)) || !bytes.Equal(first, file(0, 7)) {
		t.Error("the model depends on the number of threads")
	}
	if bytes.Equal(first, file(1, 1)) {
		t.Error("the seed has no effect")
	}
}

func TestAnyTextParsesTheSameAfterReloading(t *testing.T) {
	for _, folder := range []string{"travel", "metro", "kargo"} {
		data := read(t, "examples/"+folder+"/train.yml")
		model := train(t, data, "keep_examples=true")
		path, _ := saved(t, model)
		loaded, err := niyet.Load(path)
		check(t, err)
		piece := rapid.OneOf(rapid.StringN(0, 4, -1), rapid.Map(rapid.SampledFrom(data.Examples), func(e niyet.Example) string { return e.Text }))
		rapid.Check(t, func(r *rapid.T) {
			text := strings.Join(rapid.SliceOfN(piece, 0, 4).Draw(r, "pieces"), "")
			p := parse(t, model, text, niyet.Explain())
			if again := parse(t, loaded, text, niyet.Explain()); !reflect.DeepEqual(p, again) {
				r.Fatalf("%+v, reloaded %+v", p, again)
			}
			end := 0
			for _, e := range p.Entities {
				if e.Start < end || e.End <= e.Start || e.End > len([]rune(text)) {
					r.Fatalf("entities: %+v", p.Entities)
				}
				if end = e.End; e.Extractor == "learned" && e.Processors == nil && e.Value != string([]rune(text)[e.Start:e.End]) {
					r.Fatalf("entity: %+v", e)
				}
			}
			guesses, sum := slices.DeleteFunc(p.Ranking, func(i niyet.Intent) bool { return i.Name == niyet.FallbackIntent }), 0.0
			for i, guess := range guesses {
				if sum += guess.Confidence; !(guess.Confidence >= 0 && sum < 1.001) || i > 0 && guess.Confidence > guesses[i-1].Confidence {
					r.Fatalf("ranking: %v", guesses)
				}
			}
		})
	}
}

func TestConcurrentParses(t *testing.T) {
	data := read(t, "examples/travel/train.yml")
	model := train(t, data)
	var want []niyet.Prediction
	for _, example := range data.Examples {
		want = append(want, parse(t, model, example.Text))
	}
	var parsers sync.WaitGroup
	for range 8 {
		parsers.Go(func() {
			for _, p := range want {
				if got, _ := model.Parse(p.Text); !reflect.DeepEqual(got, p) {
					t.Errorf("got %+v, want %+v", got, p)
				}
			}
		})
	}
	parsers.Wait()
}

func TestParseAllocatesOnlyItsResult(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which runs with -short, empties pools at random")
	}
	model := train(t, items(t, greet, affirm, order))
	if n := testing.AllocsPerRun(1000, func() { model.Parse("I would like a calzone") }); n > 2 {
		t.Errorf("%v allocations", n)
	}
}

func TestBadModelFiles(t *testing.T) {
	model := train(t, read(t, "examples/travel/train.yml"))
	path, whole := saved(t, model)
	load := func(content []byte) (*niyet.Model, error) {
		check(t, os.WriteFile(path, content, 0o666))
		return niyet.Load(path)
	}
	zipped := func(name, content string) []byte {
		var file bytes.Buffer
		archive := zip.NewWriter(&file)
		member, _ := archive.Create(name)
		member.Write([]byte(content))
		archive.Close()
		return file.Bytes()
	}
	for _, c := range []struct {
		content []byte
		want    string
	}{
		{nil, "not a niyet model"},
		{whole[:len(whole)/2], "cut short"},
		{whole[:len(whole)-1], "cut short"},
		{zipped("other.txt", "hi"), "not a niyet model"},
		{zipped("manifest.json", `{"format": "niyet", "version": 99, "model": []}`), "upgrade niyet"},
		{zipped("manifest.json", `{"format": "niyet", "version": 1, "model": {}}`), "damaged"},
	} {
		_, err := load(c.content)
		wantError(t, err, path, c.want)
	}

	// A changed bit is an error, unless it is in a part of the zip that means nothing.
	const text = "from Lisbon to NYC tomorrow"
	random, want := rand.New(rand.NewPCG(1, 1)), parse(t, model, text)
	for i := range 300 {
		changed, place := slices.Clone(whole), random.IntN(len(whole))
		if i%2 == 0 {
			place = len(whole) - 1 - random.IntN(1500)
		}
		changed[place] ^= 1 << random.IntN(8)
		if loaded, err := load(changed); err != nil {
			wantError(t, err, path)
		} else if !reflect.DeepEqual(parse(t, loaded, text), want) {
			t.Errorf("a change at byte %d went unnoticed", place)
		}
	}
	_, err := niyet.Load(filepath.Dir(path))
	wantError(t, err, "folder")
}
