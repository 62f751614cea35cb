package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/metric"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// A noticeSystem is a recipe with its settings.
type noticeSystem struct {
	name, recipe, set string
	// pretrained adapts the encoder to all the set's training texts first.
	pretrained bool
}

const withoutTopics = "learn_topics=false neural.parts.mix=false "

var (
	fastNotices = noticeSystem{name: "fast", recipe: "fast"}
	topicNER    = noticeSystem{name: "topic-ner", recipe: "topic-ner"}
	encoderCRF  = noticeSystem{name: "encoder-crf", recipe: "topic-ner", set: withoutTopics}
	lstmCRFs    = []noticeSystem{
		{name: "lstm-crf", recipe: "topic-ner", set: withoutTopics + "neural.encoder=none neural.parts.context=lstm neural.training.fresh_rate=0.01 neural.training.epochs=0"},
		{name: "bilstm-crf", recipe: "topic-ner", set: withoutTopics + "neural.encoder=none neural.parts.context=bilstm neural.training.fresh_rate=0.01 neural.training.epochs=0"},
	}
)

// A noticeTask is a set, or a tenth of its training texts, with the settings that keep a training within minutes.
type noticeTask struct {
	name, set string
	budget    string
	systems   []noticeSystem
}

const covidSet, tenthSet = "covid-ecr", "covid-ecr-tenth"

var tenthSystems = []noticeSystem{
	fastNotices, encoderCRF, topicNER,
	{name: "topic-ner-mention", recipe: "topic-ner", set: "augment=on noise.kinds=mention noise.rate=0.5 noise.copies=2 neural.training.epochs=4"},
	{name: "topic-ner-speech", recipe: "topic-ner", set: "augment=on noise.kinds=speech noise.copies=2 neural.training.epochs=4"},
	{name: "topic-ner-pretrained", recipe: "topic-ner", pretrained: true},
	{name: "topic-ner-both", recipe: "topic-ner", set: "learner=both neural.cascade=false"},
	{name: "topic-ner-light", recipe: "topic-ner", set: "neural.training.intent_weight=0.2"},
	{name: "topic-ner-staged", recipe: "topic-ner-staged"},
	{name: "encoder-bilstm-crf", recipe: "topic-ner", set: withoutTopics + "neural.parts.context=bilstm neural.training.fresh_rate=0.01 neural.training.epochs=20"},
}

var noticeTasks = []noticeTask{
	{covidSet, covidSet, "neural.tuned_layers=6 neural.training.epochs=3", slices.Concat([]noticeSystem{fastNotices, encoderCRF, topicNER}, lstmCRFs)},
	{tenthSet, covidSet, "neural.tuned_layers=6 neural.training.epochs=10", slices.Concat(tenthSystems, lstmCRFs)},
	{"weibo-ner", "weibo-ner", "neural.tuned_layers=6 neural.training.epochs=4", []noticeSystem{topicNER}},
	{"cluener", "cluener", "neural.tuned_layers=4 neural.training.epochs=2", []noticeSystem{fastNotices, topicNER}},
	{"turkish-wiki-ner", "turkish-wiki-ner", "neural.training.epochs=2", []noticeSystem{topicNER}},
}

func noticeSystemNames() []string {
	return namesOf(slices.Concat(tenthSystems, lstmCRFs), func(s noticeSystem) string { return s.name })
}

func (t noticeTask) key(s noticeSystem) string { return path.Join("notices", t.name, s.name) }

func (b *bench) measureNotices(ctx context.Context) error {
	for _, task := range noticeTasks {
		for _, system := range task.systems {
			if !b.sets.has(task.name) || !b.only.has(ours.name) && !b.only.has(system.name) {
				continue
			}
			if err := b.record(task.key(system), func() (figures, error) { return b.scoreNotices(ctx, task, system) }); err != nil {
				return err
			}
		}
	}
	return nil
}

const validColumn, testColumn, beijingColumn = "Span F1 (%): valid", "Test", "Beijing notices"

func (b *bench) scoreNotices(ctx context.Context, task noticeTask, system noticeSystem) (f figures, err error) {
	train, err := b.load(ctx, task.set, "train")
	if err != nil {
		return f, err
	}
	opts, scored := niyet.TrainOptions{Recipe: system.recipe, Threads: 1}, map[string][]nlu.Example{}
	if system != fastNotices {
		// The sets have no built-in values to score.
		opts.Set = strings.Fields("values=none " + task.budget + " " + system.set)
	}
	for column, split := range map[string]string{validColumn: "valid", testColumn: testSplit} {
		if _, absent := os.Stat(b.splitPath(task.set, split)); absent == nil && err == nil {
			scored[column], err = b.load(ctx, task.set, split)
		}
	}
	if system.pretrained && err == nil {
		opts.Encoder, err = b.pretrainOn(ctx, task.set)
	}
	if err != nil {
		return f, err
	}
	if task.name == tenthSet {
		var tenth []nlu.Example
		for ten := range slices.Chunk(train, 10) {
			tenth = append(tenth, ten[0])
		}
		train = tenth
	} else if system != fastNotices && scored[validColumn] != nil {
		opts.Valid = &nlu.Dataset{Examples: scored[validColumn]}
	}
	var model *niyet.Model
	if f.TrainSeconds, err = timed(func() (err error) {
		model, err = niyet.Train(ctx, &nlu.Dataset{Examples: train}, opts)
		return err
	}); err != nil {
		return f, err
	}
	f.Encoder, _, _ = strings.Cut(path.Base(model.Info().Encoder), "@")
	f.Columns = map[string]float64{}
	for column, examples := range scored {
		report, err := evaluate(ctx, model, examples)
		if err != nil {
			return f, err
		}
		f.Columns[column] = report.Entities.Micro.F1
	}
	if task.name == covidSet {
		f.Columns[beijingColumn], err = b.scoreBeijing(model)
	}
	return f, err
}

// pretrainOn keeps its encoder for the next task on the set.
func (b *bench) pretrainOn(ctx context.Context, set string) (folder string, err error) {
	folder = filepath.Join(b.work, "notices", set, "adapted-bert-base-chinese")
	if _, absent := os.Stat(folder); absent == nil && b.resume {
		return folder, nil
	}
	if err := errors.Join(b.buildProgram(ctx), os.RemoveAll(folder)); err != nil {
		return "", err
	}
	_, err = costOf(ctx, nil, b.niyet, "pretrain", b.splitPath(set, "train"), "-o", folder, "--encoder", "google-bert/bert-base-chinese", "--epochs", "2")
	return folder, err
}

// sharedTypes joins the types that covid-ecr and the Beijing notices both have.
var sharedTypes = map[string]string{
	"Date": "date", "EndDate": "date", "日期": "date",
	"Location": "place", "Spot": "place", "ResidencePlace": "place", "地点": "place", "住址": "place",
}

// scoreBeijing leaves out places that are marked as references too, such as "home": covid-ecr marks none.
func (b *bench) scoreBeijing(model *niyet.Model) (float64, error) {
	notices, err := readExamples(locate(b.data, "covid-beijing-doccano/doccano_ext.jsonl"))
	if err != nil {
		return 0, err
	}
	shared := func(entities []nlu.Entity) (spans []metric.Span) {
		for _, e := range entities {
			isReference := slices.ContainsFunc(entities, func(other nlu.Entity) bool { return other.Type == "指代" && other.Start == e.Start })
			if label := sharedTypes[e.Type]; label != "" && !isReference {
				spans = append(spans, metric.Span{Label: label, Start: e.Start, End: e.End})
			}
		}
		return spans
	}
	var tally metric.Tally
	for _, notice := range notices {
		p, err := model.Parse(notice.Text)
		if err != nil {
			return 0, err
		}
		tally.AddSpans(shared(notice.Entities), shared(p.Entities))
	}
	return tally.Scores().Micro.F1, nil
}

func (b *bench) printNotices(out io.Writer) {
	columns := []string{validColumn, testColumn, beijingColumn}
	var rows [][]string
	for _, task := range noticeTasks {
		for _, system := range task.systems {
			if f, saved := b.results.Figures[task.key(system)]; saved && b.sets.has(task.name) {
				rows = append(rows, slices.Concat([]string{fmt.Sprintf("%s, `%s`", task.name, system.name), strings.TrimPrefix(f.Encoder, ".")}, namesOf(columns, func(column string) string {
					if score, measured := f.Columns[column]; measured {
						return percent(score)
					}
					return ""
				}), []string{duration(f.TrainSeconds)}))
			}
		}
	}
	printTable(out, "`topic-ner` and its baselines", slices.Concat([]string{"Set and system", "Encoder"}, columns, []string{"Training"}), rows)
}
