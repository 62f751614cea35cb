package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// A set is a public data set, and the tasks that it is scored on.
type set struct {
	name              string
	intents, entities bool
	// unspaced text is given to the peers a character at a time.
	unspaced bool
	// extra sets had no part in choosing niyet's defaults, and stay out of the means.
	extra bool
	read  reader
}

// A reader finds a set in the data folder, and returns its examples by split.
type reader func(ctx context.Context, data string) (splits, error)

type splits map[string][]nlu.Example

var sets = []set{
	{name: "banking77", intents: true, read: files("banking77", "train.csv", "", "test.csv")},
	{name: "banking77-10shot", intents: true, read: files("banking77-fewshot", "train_10", "valid", "test")},
	{name: "clinc150", intents: true, read: clinc("clinc150/data_full.json")},
	{name: "clinc150-10shot", intents: true, read: files("clinc150-fewshot", "train_10", "valid", "test")},
	{name: "snips", intents: true, entities: true, read: files("snips", "train", "valid", "test")},
	{name: "massive-tr", intents: true, read: massive("massive/tr-TR.jsonl")},
	{name: "massive-zh", intents: true, unspaced: true, read: massive("massive/zh-CN.jsonl")},
	{name: "cmid", intents: true, unspaced: true, read: files("cmid", "train.txt", "dev.txt", "test.txt")},
	// KUAKE-QIC's test split has no labels.
	{name: "kuake-qic", intents: true, unspaced: true,
		read: files("kuake-qic", "KUAKE-QIC_train.json", "", "KUAKE-QIC_dev.json")},
	{name: "ttc-3600", intents: true, read: news("ttc-3600/TTC-3600_Orj.tar.gz")},
	{name: "bbc-news", intents: true, read: news("bbc-news/bbc.tar.gz")},
	{name: "20newsgroups", intents: true, read: newsgroups()},
	{name: "weibo-ner", entities: true, unspaced: true, read: filesOf(readWeibo, "weibo-ner",
		"weiboNER_2nd_conll.train", "weiboNER_2nd_conll.dev", "weiboNER_2nd_conll.test")},
	{name: "turkish-wiki-ner", entities: true,
		read: files("turkish-wiki-ner", "train.conll", "dev.conll", "test.conll")},

	{name: "banking77-5shot", intents: true, extra: true, read: files("banking77-fewshot", "train_5", "valid", "test")},
	{name: "clinc150-5shot", intents: true, extra: true, read: files("clinc150-fewshot", "train_5", "valid", "test")},
	{name: "cmid-13class", intents: true, unspaced: true, extra: true,
		read: filesOf(with(corpus.Options{IntentColumn: "label_class"}), "cmid-13class", "train.csv", "", "test.csv")},
	{name: "wnut17", entities: true, extra: true,
		read: files("wnut17", "wnut17train.conll", "emerging.dev.conll", "emerging.test.annotated")},

	{name: covidSet, unspaced: true, read: filesOf(with(corpus.Options{Format: "jsonl"}), covidSet, "train.txt", "valid.txt", "test.txt")},
	// CLUENER's test split has no labels.
	{name: "cluener", unspaced: true, read: filesOf(readCluener, "cluener", "train.json", "", "dev.json")},
	{name: "20newsgroups-7", read: newsgroups(sevenGroups...)},
	{name: "planted-en", read: plantedEnglish.read},
	{name: "planted-zh", unspaced: true, read: plantedChinese.read},
}

func setNamed(name string) set {
	return sets[slices.IndexFunc(sets, func(s set) bool { return s.name == name })]
}

// prepare writes the named set as JSON Lines, once in a run, so that every system reads the same files.
func (b *bench) prepare(ctx context.Context, name string) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.prepared[name] {
		return nil
	}
	var found splits
	var err error
	if slices.Contains(botSets, name) {
		found, err = b.prepareBot(name)
	} else {
		found, err = setNamed(name).read(ctx, b.data)
	}
	if err != nil {
		return missingSet(name, err)
	}
	for split, examples := range found {
		if err := writeExamples(b.splitPath(name, split), examples); err != nil {
			return err
		}
	}
	b.prepared[name] = true
	return nil
}

func missingSet(name string, err error) error {
	return fmt.Errorf("%w\nbench/README.md says where %s comes from; -data names the data folder", err, name)
}

func (b *bench) splitPath(name, split string) string {
	return filepath.Join(b.work, "sets", name, split+".jsonl")
}

// load returns the examples of some splits of a set.
func (b *bench) load(ctx context.Context, name string, splits ...string) ([]nlu.Example, error) {
	if err := b.prepare(ctx, name); err != nil {
		return nil, err
	}
	var all []nlu.Example
	for _, split := range splits {
		examples, err := readExamples(b.splitPath(name, split))
		if err != nil {
			return nil, err
		}
		all = append(all, examples...)
	}
	return all, nil
}

type fileReader func(path string) ([]nlu.Example, error)

func with(opts corpus.Options) fileReader {
	return func(path string) ([]nlu.Example, error) {
		data, err := corpus.Read([]string{path}, opts)
		if err != nil {
			return nil, err
		}
		return data.Examples, nil
	}
}

var readExamples = with(corpus.Options{})

// writeExamples writes texts and labels alone, in the format that the name of path gives.
func writeExamples(path string, examples []nlu.Example) error {
	bare := make([]nlu.Example, len(examples))
	for i, example := range examples {
		bare[i] = nlu.Example{Text: example.Text, Intent: example.Intent, Entities: example.Entities, Keywords: example.Keywords}
	}
	return writeData(path, &nlu.Dataset{Examples: bare})
}

func writeData(path string, data *nlu.Dataset) error {
	lost, err := corpus.Write(path, data, "")
	for _, problem := range lost {
		fmt.Fprintln(os.Stderr, "warning:", problem)
	}
	return err
}

// locate prefers a gzipped copy of a file, where there is one.
func locate(elements ...string) string {
	path := filepath.Join(elements...)
	if _, err := os.Stat(path + ".gz"); err == nil {
		return path + ".gz"
	}
	return path
}

func files(folder, train, valid, test string) reader {
	return filesOf(readExamples, folder, train, valid, test)
}

// filesOf reads a set that has a file or folder for each split. An empty name is a split that it lacks.
func filesOf(read fileReader, folder, train, valid, test string) reader {
	return func(_ context.Context, data string) (found splits, err error) {
		found = splits{}
		for _, split := range [][2]string{{"train", train}, {"valid", valid}, {"test", test}} {
			if split[1] == "" {
				continue
			}
			if found[split[0]], err = read(locate(data, folder, split[1])); err != nil {
				return nil, err
			}
		}
		return found, nil
	}
}

func massive(file string) reader {
	return func(_ context.Context, data string) (splits, error) { return readMassive(locate(data, file)) }
}

// clinc keeps the out-of-scope queries apart. None is trained on, so all but the test ones serve to validate.
func clinc(file string) reader {
	return func(_ context.Context, data string) (splits, error) {
		found := splits{}
		for _, names := range [][2]string{
			{"train", "train"}, {"val", "valid"}, {"test", "test"},
			{"oos_val", "oos_valid"}, {"oos_train", "oos_valid"}, {"oos_test", "oos_test"},
		} {
			examples, err := with(corpus.Options{Splits: names[:1]})(locate(data, file))
			if err != nil {
				return nil, err
			}
			for _, example := range examples {
				if example.Intent == "oos" {
					example.Intent = nlu.FallbackIntent
				}
				found[names[1]] = append(found[names[1]], example)
			}
		}
		return found, nil
	}
}
