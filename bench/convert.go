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
	"unicode"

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
	file, err := textfile.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := textfile.Decode(file, path, "")
	if err != nil {
		return err
	}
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
	found := splits{}
	err := eachLine(path, func(line string) error {
		if strings.TrimSpace(line) == "" {
			return nil
		}
		var row struct {
			Partition string `json:"partition"`
			Intent    string `json:"intent"`
			Text      string `json:"utt"`
			Annotated string `json:"annot_utt"`
		}
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			return err
		}
		split, ok := massiveSplits[row.Partition]
		if !ok {
			return fmt.Errorf("the partition is %q; MASSIVE has train, dev and test", row.Partition)
		}
		slots, err := massiveSlots(row.Text, row.Annotated)
		if err != nil {
			return err
		}
		found[split] = append(found[split], nlu.Example{Text: row.Text, Intent: row.Intent, Entities: slots})
		return nil
	})
	return found, err
}

var massiveSlot = regexp.MustCompile(`\[(\w+) : ([^\]]*)\]`)

// massiveSlots finds in text the slots that annotated marks as "[type : words]".
// The two are matched without their spaces, which differ in Chinese.
func massiveSlots(text, annotated string) ([]nlu.Entity, error) {
	if string(unspaced(massiveSlot.ReplaceAllString(annotated, "$2"))) != string(unspaced(text)) {
		return nil, fmt.Errorf("annot_utt %q does not spell utt %q", annotated, text)
	}
	var offsets []int // in text, of each character that is not a space
	for offset, r := range []rune(text) {
		if !unicode.IsSpace(r) {
			offsets = append(offsets, offset)
		}
	}
	var slots []nlu.Entity
	read, matched := 0, 0
	for _, m := range massiveSlot.FindAllStringSubmatchIndex(annotated, -1) {
		first := matched + len(unspaced(annotated[read:m[0]]))
		read, matched = m[1], first+len(unspaced(annotated[m[4]:m[5]]))
		if matched == first {
			return nil, fmt.Errorf("annot_utt %q has an empty slot", annotated)
		}
		slots = append(slots, nlu.Entity{Type: annotated[m[2]:m[3]], Start: offsets[first], End: offsets[matched-1] + 1})
	}
	return slots, nil
}

func unspaced(text string) []rune { return []rune(strings.Join(strings.Fields(text), "")) }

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
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var line struct {
			Text  string
			Label map[string]map[string][][2]int
		}
		if err := decoder.Decode(&line); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		example := nlu.Example{Text: line.Text}
		for name, mentions := range line.Label {
			for _, span := range slices.Concat(slices.Collect(maps.Values(mentions))...) {
				example.Entities = append(example.Entities, nlu.Entity{Type: name, Start: span[0], End: span[1] + 1})
			}
		}
		slices.SortFunc(example.Entities, func(a, b nlu.Entity) int { return cmp.Or(a.Start-b.Start, cmp.Compare(a.Type, b.Type)) })
		examples = append(examples, example)
	}
	return examples, nil
}
