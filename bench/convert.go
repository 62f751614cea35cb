package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

const convertUsage = `  go run ./bench convert massive LOCALE.jsonl FOLDER   write train.jsonl, valid.jsonl and test.jsonl
  go run ./bench convert weibo FILE OUT.jsonl          drop the position digit of each character`

// convert turns a data set with a layout of its own into files that niyet reads.
func convert(args []string) error {
	switch {
	case len(args) == 3 && args[0] == "massive":
		found, err := readMassive(args[1])
		if err != nil {
			return err
		}
		for split, examples := range found {
			if err := writeExamples(filepath.Join(args[2], split+".jsonl"), examples); err != nil {
				return err
			}
		}
		return nil
	case len(args) == 3 && args[0] == "weibo":
		examples, err := readWeibo(args[1])
		if err != nil {
			return err
		}
		return writeExamples(args[2], examples)
	}
	return errors.New("usage:\n" + convertUsage)
}

// eachLine visits the lines of a text file, and adds the place to an error.
func eachLine(path string, visit func(line string) error) error {
	text, err := textfile.OpenText(path, textfile.UTF8)
	if err != nil {
		return err
	}
	defer text.Close()
	lines := textfile.NewLines(text, path)
	for lines.Next() {
		if err := visit(lines.Text()); err != nil {
			return lines.At.Problemf("%v", err)
		}
	}
	return lines.Err()
}

var massiveSplits = map[string]string{"train": "train", "dev": "valid", "test": "test"}

// readMassive reads one locale of MASSIVE.
func readMassive(path string) (splits, error) {
	data, err := corpus.Read([]string{path}, corpus.Options{Format: "massive", Splits: []string{"all"}})
	if err != nil {
		return nil, err
	} else if len(data.Warnings) > 0 {
		return nil, data.Warnings[0]
	}
	found := splits{}
	for _, e := range data.Examples {
		var split string
		for _, field := range e.Fields {
			if field.Name == "partition" {
				split = massiveSplits[fmt.Sprint(field.Value)]
			}
		}
		if split == "" {
			return nil, e.Source.Problemf("the partition is none of MASSIVE's train, dev and test")
		}
		found[split] = append(found[split], nlu.Example{Text: e.Text, Intent: e.Intent, Entities: e.Entities})
	}
	return found, nil
}

// weiboLine is a character, its position in its word, and a tag. The character may itself be a digit.
// A damaged emoji is two U+FFFD, of which one is kept.
var weiboLine = regexp.MustCompile(`^(.)\x{FFFD}?\d+(\t\S+)$`)

// readWeibo reads a weiboNER_2nd_conll file, which is CoNLL once the positions are gone.
func readWeibo(path string) ([]nlu.Example, error) {
	var conll strings.Builder
	err := eachLine(path, func(line string) error {
		if strings.TrimSpace(line) != "" && !weiboLine.MatchString(line) {
			return fmt.Errorf("%q is not a character, its position, a tab and a tag", line)
		}
		conll.WriteString(weiboLine.ReplaceAllString(line, "$1$2") + "\n")
		return nil
	})
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "niyet-bench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	plain := filepath.Join(folder, filepath.Base(path)+".conll")
	if err := os.WriteFile(plain, []byte(conll.String()), 0o666); err != nil {
		return nil, err
	}
	return readExamples(plain)
}

// readCluener reads lines such as {"text": "…", "label": {"type": {"mention": [[start, last]]}}}.
func readCluener(path string) (examples []nlu.Example, err error) {
	err = eachLine(path, func(text string) error {
		if strings.TrimSpace(text) == "" {
			return nil
		}
		var line struct {
			Text  string
			Label map[string]map[string][][2]int
		}
		if err := json.Unmarshal([]byte(text), &line); err != nil {
			return err
		}
		example := nlu.Example{Text: line.Text}
		for name, mentions := range line.Label {
			for _, span := range slices.Concat(slices.Collect(maps.Values(mentions))...) {
				example.Entities = append(example.Entities, nlu.Entity{Type: name, Start: span[0], End: span[1] + 1})
			}
		}
		slices.SortFunc(example.Entities, func(a, b nlu.Entity) int { return cmp.Or(a.Start-b.Start, cmp.Compare(a.Type, b.Type)) })
		examples = append(examples, example)
		return nil
	})
	return examples, err
}
