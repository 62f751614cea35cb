package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// A workload measures the niyet program itself on some sets, as they are and after a change.
type workload struct {
	name, title string
	sets        []string
	// change, if set, makes the training data harder. It may alter the test texts of both runs.
	change     func(train, test []nlu.Example) *nlu.Dataset
	changeName string
}

var (
	commandLine = workload{name: "command", title: "The command line", sets: []string{"clinc150", "snips"}}
	// On clinc150 a parse is at its cheapest, and on snips the list also feeds the tagger.
	bigLookup = workload{
		name: "lookup", title: "A lookup of a million values", sets: []string{"clinc150", "snips"},
		changeName: "with the lookup",
		change:     func(train, test []nlu.Example) *nlu.Dataset { return withLookup(train, test, 1_000_000) },
	}
	tenfold = workload{
		name: "scale", title: "Ten times the data", sets: []string{"clinc150", "snips"},
		changeName: "× 10",
		change:     func(train, _ []nlu.Example) *nlu.Dataset { return enlarged(train, 10) },
	}
)

// streamLines is enough lines of standard input to make the program's start a small part of its time.
const streamLines = 100_000

func (w workload) keys(set string) (plain, changed string) {
	return path.Join(w.name, set, "plain"), path.Join(w.name, set, "changed")
}

func (w workload) measure(b *bench, ctx context.Context) error {
	for _, set := range w.sets {
		if !b.only.has(ours.name) || !b.sets.has(set) {
			continue
		}
		train, err := b.load(ctx, set, "train")
		if err != nil {
			return err
		}
		test, err := b.load(ctx, set, "test")
		if err != nil {
			return err
		}
		var harder *nlu.Dataset
		if w.change != nil {
			harder = w.change(train, test)
		}
		record := func(key string, data *nlu.Dataset) error {
			return b.record(key, func() (figures, error) { return b.runProgram(ctx, data, test) })
		}
		plain, changed := w.keys(set)
		if err := record(plain, &nlu.Dataset{Examples: train}); err != nil {
			return err
		}
		if harder != nil {
			if err := record(changed, harder); err != nil {
				return err
			}
		}
	}
	return nil
}

// runProgram measures `niyet train` on data, and `niyet parse` on the test texts.
func (b *bench) runProgram(ctx context.Context, data *nlu.Dataset, test []nlu.Example) (f figures, err error) {
	paths, err := b.writeProject(data)
	if err != nil {
		return f, err
	}
	training, modelBytes, err := b.trainProgram(ctx, paths...)
	if err != nil {
		return f, err
	}
	first, stream, err := b.streamProgram(ctx, "parse", test)
	if err != nil {
		return f, err
	}
	f = figures{
		Examples: len(data.Examples), TrainSeconds: training.Seconds, TrainPeakBytes: training.PeakBytes, ModelBytes: modelBytes,
		StartSeconds: first, LinesPerSecond: streamLines / stream.Seconds, ParsePeakBytes: stream.PeakBytes,
	}
	model, err := niyet.Load(b.modelPath())
	if err != nil {
		return f, err
	}
	if err := checkLookups(model, data.Lookups); err != nil {
		return f, err
	}
	f.TextSeconds, err = timeParse(model, test)
	return f, err
}

// trainProgram measures `niyet train`, which leaves its model at modelPath.
func (b *bench) trainProgram(ctx context.Context, paths ...string) (training cost, modelBytes int64, err error) {
	if err := b.buildProgram(ctx); err != nil {
		return training, 0, err
	}
	if training, err = costOf(ctx, nil, append([]string{b.niyet, "train", "--threads", "1", "-o", b.modelPath()}, paths...)...); err != nil {
		return training, 0, err
	}
	file, err := os.Stat(b.modelPath())
	if err != nil {
		return training, 0, err
	}
	return training, file.Size(), nil
}

// streamProgram measures `niyet parse` or `niyet ask` on one text, and on streamLines of them.
func (b *bench) streamProgram(ctx context.Context, command string, texts []nlu.Example) (firstSeconds float64, stream cost, err error) {
	firstSeconds, err = medianOfPasses(func() (float64, error) {
		start, err := costOf(ctx, nil, b.niyet, command, b.modelPath(), texts[0].Text)
		return start.Seconds, err
	})
	if err != nil {
		return 0, stream, err
	}
	var lines strings.Builder
	for i := range streamLines {
		lines.WriteString(texts[i%len(texts)].Text + "\n")
	}
	stream, err = costOf(ctx, strings.NewReader(lines.String()), b.niyet, command, b.modelPath())
	return firstSeconds, stream, err
}

func (b *bench) buildProgram(ctx context.Context) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.niyet != "" {
		return nil
	}
	program := filepath.Join(b.work, "niyet")
	if _, err := output(exec.CommandContext(ctx, "go", "build", "-trimpath", "-o", program, "./cmd/niyet")); err != nil {
		return err
	}
	b.niyet = program
	return nil
}

// writeProject writes the examples as JSON Lines, and any lookups as Rasa YAML.
func (b *bench) writeProject(data *nlu.Dataset) (paths []string, err error) {
	examples, lookups := filepath.Join(b.work, "examples.jsonl"), filepath.Join(b.work, "lookups.yml")
	if err := writeExamples(examples, data.Examples); err != nil || len(data.Lookups) == 0 {
		return []string{examples}, err
	}
	return []string{examples, lookups}, writeData(lookups, &nlu.Dataset{Lookups: data.Lookups})
}

// checkLookups guards against timing a model that has lost its lists.
func checkLookups(model *niyet.Model, lookups []nlu.Lookup) error {
	for _, lookup := range lookups {
		last := lookup.Values[len(lookup.Values)-1]
		reply, err := model.Parse(last)
		if err != nil {
			return err
		}
		if len(reply.Entities) == 0 {
			return fmt.Errorf("the model did not find the listed value %q", last)
		}
	}
	return nil
}

func (w workload) print(b *bench, out io.Writer) {
	var rows [][]string
	for _, set := range w.sets {
		plainKey, changedKey := w.keys(set)
		plain, ok := b.results.Figures[plainKey]
		if !ok || !b.sets.has(set) {
			continue
		}
		rows = append(rows, programRow(set, plain))
		if changed, ok := b.results.Figures[changedKey]; ok {
			row := programRow(set+" "+w.changeName, changed)
			row[len(row)-1] += " (" + times(changed.TextSeconds/plain.TextSeconds) + ")"
			rows = append(rows, row)
		}
	}
	printTable(out, w.title, []string{
		"Data", "Examples", "`train` time", "`train` memory", "Model file",
		"`parse` first answer", "`parse` memory", "`parse` lines a second", "`Model.Parse` per text",
	}, rows)
}

func programRow(name string, f figures) []string {
	return []string{
		name, count(f.Examples), duration(f.TrainSeconds), megabytes(f.TrainPeakBytes), megabytes(f.ModelBytes),
		duration(f.StartSeconds), megabytes(f.ParsePeakBytes), perSecond(f.LinesPerSecond), duration(f.TextSeconds),
	}
}
