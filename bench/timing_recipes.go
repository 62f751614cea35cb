package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

var recipeGrowth = growth{
	name: "timing/recipes", title: "Every recipe, on a small input and on ten times as much", errands: recipeErrands(),
	note: "Each figure is of a whole process on one thread, with its start and its files; over HTTP, the server's. Networks have one epoch. " +
		"Encoders are all-MiniLM-L6-v2, on xSID's English and splices of it; word vectors are learned from SMP2019. " +
		"All three ways parse with the same model, the API and HTTP in batches of 100.",
}

// A timedRecipe is trained on size examples, and parses texts.
type timedRecipe struct {
	name        string
	data        untuned
	size, texts int
	set         []string
}

const (
	timedEncoder = "sentence-transformers/all-MiniLM-L6-v2"
	timedBatch   = 100
	apiCommand   = "api"
)

func recipeErrands() (errands []errand) {
	ofWords := []string{"neural.training.epochs=1"}
	ofEncoder := append([]string{"neural.encoder=" + timedEncoder}, ofWords...)
	recipes := []timedRecipe{{"fast", xsid, 2000, 5000, nil}}
	for _, name := range []string{"vector-mlp", "keyword-weight", "keyword-vector", "keyword-gcn"} {
		recipes = append(recipes, timedRecipe{name, smp, 240, 240, ofWords})
	}
	for _, name := range []string{"accurate", "rcnn", "topic-ner", "topic-ner-staged", "relational"} {
		recipes = append(recipes, timedRecipe{name, xsid, 120, 120, ofEncoder})
	}
	for _, r := range recipes {
		errands = append(errands,
			errand{r.name, "training, command line", r.size, "examples", r.trainByCommand},
			errand{r.name, "training, Go", r.size, "examples", r.trainByAPI},
			errand{r.name, "training, HTTP", r.size, "examples", r.trainByHTTP},
			errand{r.name, "parsing, command line", r.texts, "texts", r.parseByCommand},
			errand{r.name, "parsing, Go", r.texts, "texts", r.parseByAPI},
			errand{r.name, "parsing, HTTP", r.texts, "texts", r.parseByHTTP})
	}
	return errands
}

func (r timedRecipe) flags() []string {
	flags := []string{"--recipe", r.name}
	for _, setting := range r.set {
		flags = append(flags, "--set", setting)
	}
	return flags
}

func (r timedRecipe) model(b *bench, size int) string { return b.scratch(r.name, "-", size, ".niyet") }

func (r timedRecipe) trainByCommand(b *bench, ctx context.Context, size int) (cost, error) {
	data, err := r.data.file(b, size, ".yml")
	if err != nil {
		return cost{}, err
	}
	return b.costOfNiyet(ctx, nil, append([]string{"train", data, "-o", r.model(b, size)}, r.flags()...)...)
}

func (r timedRecipe) trainByAPI(b *bench, ctx context.Context, size int) (cost, error) {
	data, err := r.data.file(b, size, ".yml")
	if err != nil {
		return cost{}, err
	}
	return costOfAPI(ctx, nil, append([]string{b.scratch("api.niyet"), data, r.name}, r.set...)...)
}

func (r timedRecipe) trainByHTTP(b *bench, ctx context.Context, size int) (cost, error) {
	data, err := r.data.file(b, size, ".yml")
	if err != nil {
		return cost{}, err
	}
	body, err := os.ReadFile(data)
	if err != nil {
		return cost{}, err
	}
	models, err := os.MkdirTemp(b.scratch(), "models")
	if err != nil {
		return cost{}, err
	}
	defer os.RemoveAll(models)
	return b.costOfServing(ctx, append(r.flags(), models), func(s *service) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+s.address+"/model/train", bytes.NewReader(body))
		if err != nil {
			return err
		}
		return s.send(request, nil)
	})
}

// textsOf leaves out what the small model was trained on.
func (r timedRecipe) textsOf(b *bench, size int) ([]string, error) {
	examples, err := r.data.examples(b, r.size+size)
	if err != nil {
		return nil, err
	}
	return namesOf(examples[r.size:], func(e nlu.Example) string { return e.Text }), nil
}

func linesOf(texts []string) io.Reader { return strings.NewReader(strings.Join(texts, "\n")) }

func (r timedRecipe) parseByCommand(b *bench, ctx context.Context, size int) (cost, error) {
	texts, err := r.textsOf(b, size)
	if err != nil {
		return cost{}, err
	}
	return b.costOfNiyet(ctx, linesOf(texts), "parse", r.model(b, r.size))
}

func (r timedRecipe) parseByAPI(b *bench, ctx context.Context, size int) (cost, error) {
	texts, err := r.textsOf(b, size)
	if err != nil {
		return cost{}, err
	}
	return costOfAPI(ctx, linesOf(texts), r.model(b, r.size))
}

func (r timedRecipe) parseByHTTP(b *bench, ctx context.Context, size int) (cost, error) {
	texts, err := r.textsOf(b, size)
	if err != nil {
		return cost{}, err
	}
	return b.costOfServing(ctx, []string{r.model(b, r.size)}, func(s *service) error {
		for batch := range slices.Chunk(texts, timedBatch) {
			if err := s.call(ctx, http.MethodPost, "/v1/parse/batch", map[string]any{"texts": batch}, nil); err != nil {
				return err
			}
		}
		return nil
	})
}

// costOfServing is the cost of a server's life, and the wall time of the work alone. Only Linux gives its memory.
func (b *bench) costOfServing(ctx context.Context, args []string, work func(*service) error) (spent cost, err error) {
	s, err := b.startNiyet(ctx, args...)
	if err != nil {
		return spent, err
	}
	spent.Seconds, err = timed(func() error { return work(s) })
	if peak := s.memory("VmHWM"); peak > 0 {
		spent.PeakBytes = int64(peak)
	}
	s.stop()
	spent.CPUSeconds = (s.program.ProcessState.UserTime() + s.program.ProcessState.SystemTime()).Seconds()
	return spent, err
}

func costOfAPI(ctx context.Context, input io.Reader, args ...string) (cost, error) {
	self, err := os.Executable()
	if err != nil {
		return cost{}, err
	}
	return costOf(ctx, input, append([]string{self, apiCommand}, args...)...)
}

// useAPI is the other end of costOfAPI. Given a model alone, it parses standard input.
func useAPI(ctx context.Context, args []string) error {
	switch len(args) {
	case 1:
		return parseLines(args[0])
	case 0, 2:
		return errors.New(apiCommand + " needs a model and, to train it, data, a recipe and any settings")
	}
	data, err := niyet.Read(args[1:2], niyet.ReadOptions{})
	if err != nil {
		return err
	}
	model, err := niyet.Train(ctx, data, niyet.TrainOptions{Recipe: args[2], Set: args[3:]})
	if err != nil {
		return err
	}
	return model.Save(args[0])
}

func parseLines(file string) error {
	model, err := niyet.Load(file)
	if err != nil {
		return err
	}
	lines, err := io.ReadAll(os.Stdin)
	if err != nil {
		return fmt.Errorf("standard input: %w", err)
	}
	for batch := range slices.Chunk(strings.Split(string(lines), "\n"), timedBatch) {
		if _, err := model.ParseAll(batch); err != nil {
			return err
		}
	}
	return nil
}
