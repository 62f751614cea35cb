package main

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/recipe"
	"github.com/niyet-nlu/niyet/internal/segment"
)

var lstmEpoch = survey{
	name: "keywords/epoch", title: "A BiLSTM epoch on the training split, on one thread", sets: []string{"cmid"},
	columns: []column{{"niyet", fineSeconds}, {"PyTorch", fineSeconds}, {"Speed-up", func(ratio float64) string { return strconv.FormatFloat(ratio, 'f', 2, 64) + "×" }}},
	take:    (*bench).timeEpochs,
}

func fineSeconds(value float64) string { return strconv.FormatFloat(value, 'f', 2, 64) + " s" }

// timedEpochs follow a first one, which warms up. The median is kept.
const timedEpochs = 3

func (b *bench) timeEpochs(ctx context.Context, set string) ([]float64, error) {
	examples, err := b.load(ctx, set, "train")
	if err != nil {
		return nil, err
	}
	opts := biLSTM.options(b, set)
	opts.Set = append(opts.Set, "neural.training.review=1", "neural.training.epochs="+strconv.Itoa(1+timedEpochs), "neural.training.patience="+strconv.Itoa(1+timedEpochs))
	// With a few texts to validate on, an epoch is nearly all training, as the peer's is.
	valid, err := b.load(ctx, set, "valid")
	if err != nil {
		return nil, err
	}
	opts.Valid = &nlu.Dataset{Examples: valid[:min(len(valid), 50)]}
	var epochs []float64
	last := time.Now()
	opts.Epoch = func(epoch niyet.Epoch) {
		// Scaled up, should the epoch have left some texts out.
		epochs = append(epochs, time.Since(last).Seconds()*max(1, share(len(examples), epoch.Examples)))
		last = time.Now()
	}
	model, err := niyet.Train(ctx, &nlu.Dataset{Examples: examples}, opts)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	if len(epochs) <= timedEpochs {
		return nil, errors.New("the training ended before its epochs were timed")
	}
	own, peer := median(epochs[1:1+timedEpochs]), math.NaN()
	if b.only.has("pytorch") {
		peer, err = b.timePeerEpochs(ctx, examples, opts)
	}
	return []float64{own, peer, peer / own}, err
}

// timePeerEpochs hands PyTorch the same words, and the recipe's sizes.
func (b *bench) timePeerEpochs(ctx context.Context, examples []nlu.Example, opts niyet.TrainOptions) (float64, error) {
	r, err := recipe.Load(opts.Recipe, opts.Set)
	if err != nil {
		return 0, err
	}
	dictionary := segment.Chinese()
	if err := dictionary.AddLists(b.medicalTerms(), func(nlu.Problem) {}); err != nil {
		return 0, err
	}
	var texts [][]string
	for _, example := range examples {
		words := wordsOf(example.Text, dictionary)
		texts = append(texts, namesOf(words[:min(len(words), r.Neural.Window)], func(w nlu.Word) string { return w.Text }))
	}
	job := filepath.Join(b.work, "bilstm.json")
	if err := writeJSON(job, map[string]any{
		"texts": texts, "intents": namesOf(examples, func(e nlu.Example) string { return e.Intent }), "epochs": timedEpochs,
		"width": r.Neural.Parts.Width, "batch": r.Neural.Training.Batch, "dropout": r.Neural.Training.Dropout,
	}); err != nil {
		return 0, err
	}
	reply, err := b.runModule(ctx, &b.encoderPeers, "bilstm", job)
	if err != nil {
		return 0, err
	}
	var peer struct{ Seconds float64 }
	err = json.Unmarshal(reply, &peer)
	return peer.Seconds, err
}

var graphMemory = survey{
	name: "keywords/memory", title: "`niyet train --recipe keyword-gcn` on `cmid` and `kuake-qic`, enlarged", sets: []string{"cmid"},
	columns: []column{countOf("Texts"), sizeOf("Peak memory"), timeOf("Training"), sizeOf("Model")},
	take:    (*bench).watchGraphTraining,
}

const graphTexts = 30_000

func (b *bench) watchGraphTraining(ctx context.Context, set string) ([]float64, error) {
	examples, err := b.load(ctx, set, "train", "valid", "test")
	if err != nil {
		return nil, err
	}
	more, err := b.load(ctx, "kuake-qic", "train", "test")
	if err != nil {
		return nil, err
	}
	if err := b.buildProgram(ctx); err != nil {
		return nil, err
	}
	data, model := filepath.Join(b.work, "graph-texts.jsonl"), filepath.Join(b.work, "graph-texts.niyet")
	if err := writeExamples(data, toppedUp(append(examples, more...), graphTexts)); err != nil {
		return nil, err
	}
	program := []string{b.niyet, "train", data, "-o", model, "--recipe", keywordGCN.recipe}
	for _, setting := range keywordGCN.options(b, set).Set {
		program = append(program, "--set", setting)
	}
	spent, err := costOf(ctx, nil, program...)
	if err != nil {
		return nil, err
	}
	file, err := os.Stat(model)
	if err != nil {
		return nil, err
	}
	return []float64{graphTexts, float64(spent.PeakBytes), spent.Seconds, float64(file.Size())}, nil
}

// toppedUp adds texts that join the first half of one to the second half of another with its intent, until there are n.
func toppedUp(examples []nlu.Example, n int) []nlu.Example {
	g, given, byIntent := newGenerator(), len(examples), map[string][]string{}
	for _, example := range examples {
		byIntent[example.Intent] = append(byIntent[example.Intent], example.Text)
	}
	for len(examples) < n {
		first := examples[g.IntN(given)]
		kin := byIntent[first.Intent]
		head, tail := []rune(first.Text), []rune(kin[g.IntN(len(kin))])
		examples = append(examples, nlu.Example{Text: string(head[:len(head)/2]) + string(tail[len(tail)/2:]), Intent: first.Intent})
	}
	return examples[:n]
}
