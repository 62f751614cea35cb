package main

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// writeMetaQA writes the 1-hop questions as labelled examples. The dev split is the training data, and gives the lookups.
func writeMetaQA(source, folder string) error {
	for split, file := range map[string]string{"dev": "train.jsonl", "test": "test.jsonl"} {
		questions, err := readPublished(filepath.Join(source, "1hop"), split)
		if err != nil {
			return err
		}
		examples := make([]nlu.Example, len(questions))
		for i, q := range questions {
			if examples[i], err = q.unbracketed(); err != nil {
				return err
			}
		}
		if err := writeExamples(filepath.Join(folder, file), examples); err != nil {
			return err
		}
		if split == "dev" {
			if err := writeData(filepath.Join(folder, "lookups.yml"), &nlu.Dataset{Lookups: metaQALookups(questions)}); err != nil {
				return err
			}
		}
	}
	return nil
}

// metaQATypes gives the entity type of each end of a question type such as "actor_to_movie", where that end can be asked about.
var metaQATypes = map[string]string{
	"actor": "person", "director": "person", "writer": "person", "movie": "movie", "tag": "tag", "tags": "tag",
}

// cut splits a MetaQA question around the entity in its brackets.
func (q publishedQuestion) cut() (before, name, after string) {
	before, rest, _ := strings.Cut(q.text, "[")
	name, after, _ = strings.Cut(rest, "]")
	return before, name, after
}

func (q publishedQuestion) unbracketed() (nlu.Example, error) {
	before, name, after := q.cut()
	asked, _, _ := strings.Cut(q.kind, "_to_")
	if name == "" || metaQATypes[asked] == "" {
		return nlu.Example{}, errors.New(q.text + ": expected an entity in brackets, and a type such as actor_to_movie")
	}
	start := utf8.RuneCountInString(before)
	entity := nlu.Entity{Type: metaQATypes[asked], Start: start, End: start + utf8.RuneCountInString(name)}
	return nlu.Example{Text: before + name + after, Intent: q.kind, Entities: []nlu.Entity{entity}}, nil
}

// metaQALookups lists the names in the questions and in their answers, which stand in for the graph.
func metaQALookups(questions []publishedQuestion) (lookups []nlu.Lookup) {
	names := map[string][]string{}
	for _, q := range questions {
		_, name, _ := q.cut()
		asked, answered, _ := strings.Cut(q.kind, "_to_")
		names[metaQATypes[asked]] = append(names[metaQATypes[asked]], name)
		if kind, listed := metaQATypes[answered]; listed {
			names[kind] = append(names[kind], q.answers...)
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(names)) {
		slices.Sort(names[kind])
		lookups = append(lookups, nlu.Lookup{Name: kind, Values: slices.Compact(names[kind])})
	}
	return lookups
}
