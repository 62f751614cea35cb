package main

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/metric"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

const (
	dietSystem = "diet"
	servedSet  = "en-sara"
	botsMethod = "Each set is split 80:20 within each intent, with repeated texts on one side. Every system trains once, on one thread and " +
		"the same file, which has the set's lookups, regexes, synonyms and responses. Training time is the process's CPU time. " +
		"Rasa 3.6.21 runs the pipeline that `rasa init` suggests, ResponseSelector included, with JiebaTokenizer for Chinese. " +
		"Intents are the best guess, fallback aside, and a retrieval intent counts as one intent. Entities are exact spans with their type."
)

var (
	// botSets are the training data of published Rasa assistants.
	botSets = []string{"zh-faq", servedSet}
	botJobs = slices.Concat(
		recipeJobs(fastSystem, "`fast`", botSets, "fast"),
		recipeJobs(accurateSystem, "`accurate`", botSets, "accurate"),
		jobsOn(botSets, job{system: dietSystem, title: "Rasa DIET"}),
	)
)

// botFile is the one file that niyet and Rasa both train on.
func (b *bench) botFile(set string) string {
	return filepath.Join(filepath.Dir(b.splitPath(set, testSplit)), "train.yml")
}

// prepareBot writes the training side with the bot's lookups, regexes, synonyms and responses, and returns the test side.
func (b *bench) prepareBot(set string) (splits, error) {
	data, err := corpus.Read([]string{filepath.Join(b.data, "rasa", set, "data")}, corpus.Options{})
	if err != nil {
		return nil, err
	}
	var test []nlu.Example
	data.Examples, test = splitByLabel(data.Examples)
	return splits{testSplit: test}, writeData(b.botFile(set), data)
}

// splitByLabel holds out a fifth of each label's texts. Texts that differ only in case or spacing stay on one side.
func splitByLabel(examples []nlu.Example) (train, test []nlu.Example) {
	keyOf := func(e nlu.Example) string { return string(shuffleKey(strings.ToLower(e.Text))) }
	heldOut, byLabel := map[string]bool{}, map[string][]string{}
	for _, example := range examples {
		if _, seen := heldOut[keyOf(example)]; !seen {
			heldOut[keyOf(example)] = false
			byLabel[example.Label()] = append(byLabel[example.Label()], keyOf(example))
		}
	}
	for _, keys := range byLabel {
		slices.Sort(keys)
		for _, key := range keys[:(len(keys)+2)/5] {
			heldOut[key] = true
		}
	}
	for _, example := range examples {
		if heldOut[keyOf(example)] {
			test = append(test, example)
		} else {
			train = append(train, example)
		}
	}
	return train, test
}

func (b *bench) measureBots(ctx context.Context) error {
	for _, j := range botJobs {
		if !b.selects(j) {
			continue
		}
		if err := b.record(j.key(), func() (figures, error) { return b.scoreBot(ctx, j) }); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) scoreBot(ctx context.Context, j job) (f figures, err error) {
	reply, err := b.trained(ctx, j)
	if err != nil {
		return f, err
	}
	test, err := b.load(ctx, j.set, testSplit)
	if err != nil {
		return f, err
	}
	if !j.isPeer() {
		model, err := b.loadKept(j, false)
		if err != nil {
			return f, err
		}
		defer model.Close()
		if reply.Predictions, err = predict(model, test); err != nil {
			return f, err
		}
	}
	if err := checkCount(reply.Predictions, test); err != nil {
		return f, err
	}
	var tally metric.Tally
	spans := 0
	for i, gold := range test {
		tally.Add(gold.Intent, reply.Predictions[i].Intent)
		spans += len(gold.Entities)
	}
	f = reply.figures
	f.Score, f.EntityF1, f.Examples = tally.Scores().Weighted.F1, spanF1(test, reply.Predictions), len(test)
	f.Columns = map[string]float64{"macro": tally.Scores().Macro.F1, "spans": float64(spans)}
	return f, nil
}

func (b *bench) printBots(out io.Writer) {
	var rows [][]string
	for _, set := range botSets {
		diet := b.results.Figures[job{set: set, system: dietSystem}.key()]
		for _, j := range botJobs {
			f, saved := b.results.Figures[j.key()]
			if j.set != set || !saved || !b.sets.has(set) {
				continue
			}
			rows = append(rows, []string{
				set, j.title, count(f.Examples), percent(f.Score), percent(f.Columns["macro"]),
				count(int(f.Columns["spans"])), percent(f.EntityF1), trainingTime(f), unlessZero(times, diet.TrainSeconds/f.TrainSeconds),
			})
		}
	}
	printExplained(out, "Beside Rasa, on its users' data", botsMethod, []string{
		"Set", "System", "Test texts", "Intent F1, weighted (%)", "Macro (%)", "Test entities", "Entity F1 (%)", "Training", "Speed against DIET",
	}, rows)
}
