package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/niyet-nlu/niyet/internal/knowledge"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// knowledgeBase writes pantheon and wiki27k as one store, once in a run.
func (b *bench) knowledgeBase() (path string, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	path = filepath.Join(b.work, "knowledge.facts")
	if b.prepared[path] {
		return path, nil
	}
	var builder knowledge.Builder
	entities, err := readWiki27k(&builder, filepath.Join(b.data, "wiki27k"))
	if err != nil {
		return "", missingSet("wiki27k", err)
	}
	if err := addPantheon(&builder, locate(b.data, "pantheon", "pantheon.tsv"), entities); err != nil {
		return "", missingSet("pantheon", err)
	}
	if err := builder.Store().Write(path); err != nil {
		return "", err
	}
	b.prepared[path] = true
	return path, nil
}

func (b *bench) openKnowledgeBase() (store *knowledge.Store, path string, err error) {
	if path, err = b.knowledgeBase(); err == nil {
		store, err = knowledge.Read(path)
	}
	return store, path, err
}

// wiki27k has no types, so they are told from the properties that an entity has, or is the value of.
var (
	typeOfSubject = map[string]string{
		"P19": "person", "P27": "person", "P106": "person", "P69": "person",
		"P47": "place", "P190": "place", "P1376": "place", "P36": "place", "P530": "place",
		"P159": "organization", "P749": "organization", "P113": "organization",
	}
	typeOfValue = map[string]string{
		"P17": "place", "P19": "place", "P30": "place", "P36": "place", "P47": "place", "P131": "place", "P159": "place", "P190": "place",
	}
	// peerProperties list neighbours, twin towns, embassies, memberships and parts, by the hundred. They count for prominence only.
	peerProperties = []string{"P47", "P190", "P530", "P463", "P527"}
)

// readWiki27k adds the entities with proper names, and returns them by label. The others, such as "guitar", are only values.
func readWiki27k(builder *knowledge.Builder, folder string) (map[string][]*knowledge.Entity, error) {
	rows := map[string][][]string{}
	for _, name := range []string{"entity2label", "entity2definition", "train", "valid", "test"} {
		var err error
		if rows[name], err = tabbedRows(locate(folder, name+".txt"), 2); err != nil {
			return nil, err
		}
	}
	var properties map[string]string
	data, err := contentOf(locate(folder, "relation2label.json"))
	if err := errors.Join(err, json.Unmarshal(data, &properties)); err != nil {
		return nil, err
	}
	for id, label := range properties {
		builder.Name(id, label, "")
	}
	byID := map[string]*knowledge.Entity{}
	for _, row := range rows["entity2label"] {
		byID[row[0]] = &knowledge.Entity{ID: row[0], Label: row[1]}
	}
	for _, row := range rows["entity2definition"] {
		if e := byID[row[0]]; e != nil {
			e.Description = row[1]
		}
	}
	note := func(e *knowledge.Entity, kind string) {
		if e.Prominence++; kind != "" && !slices.Contains(e.Types, kind) {
			e.Types = append(e.Types, kind)
		}
	}
	for _, row := range slices.Concat(rows["train"], rows["valid"], rows["test"]) {
		subject, property, value := byID[row[0]], row[1], byID[row[len(row)-1]]
		if subject == nil || value == nil {
			continue
		}
		note(subject, typeOfSubject[property])
		note(value, typeOfValue[property])
		if !slices.Contains(peerProperties, property) {
			subject.Claims = append(subject.Claims, knowledge.Claim{Property: property, Value: value.ID})
		}
	}
	byLabel := map[string][]*knowledge.Entity{}
	for _, e := range byID {
		if e.Label == strings.ToLower(e.Label) {
			builder.Name(e.ID, e.Label, e.Description)
			continue
		}
		// This brings a count of triples to about the scale of pantheon's count of languages.
		e.Prominence = 10 * math.Sqrt(e.Prominence)
		builder.Add(*e)
		byLabel[e.Label] = append(byLabel[e.Label], e)
	}
	return byLabel, nil
}

// addPantheon adds the people. One that wiki27k has under the same label keeps its id and facts from there.
func addPantheon(builder *knowledge.Builder, path string, known map[string][]*knowledge.Entity) error {
	const id, name, languages, country, occupation, industry, domain = 0, 1, 2, 5, 13, 14, 15
	rows, err := tabbedRows(path, domain+1)
	if err != nil {
		return err
	}
	titled := cases.Title(language.English)
	for _, row := range rows[1:] {
		e := knowledge.Entity{ID: "pantheon:" + row[id], Label: row[name]}
		// A place or a firm may have the name too, and a one-word name is mostly such.
		if same := known[e.Label]; len(same) == 1 && (slices.Contains(same[0].Types, "person") || same[0].Types == nil && strings.Contains(e.Label, " ")) {
			e = *same[0]
			delete(known, e.Label)
		}
		editions, err := strconv.ParseFloat(row[languages], 64)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		e.Types, e.Prominence = []string{"person"}, max(e.Prominence, editions)
		var claims []knowledge.Claim
		for _, fact := range [][2]string{
			{"occupation", strings.ToLower(row[occupation])}, {"industry", strings.ToLower(row[industry])},
			{"domain", strings.ToLower(row[domain])}, {"country", titled.String(row[country])},
		} {
			if fact[1] != "" && fact[1] != "Unknown" {
				claims = append(claims, knowledge.Claim{Property: fact[0], Value: fact[0] + ":" + fact[1]})
				builder.Name(fact[0]+":"+fact[1], fact[1], "")
			}
		}
		e.Claims = append(claims, e.Claims...)
		builder.Add(e)
	}
	return nil
}

func contentOf(path string) ([]byte, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// tabbedRows reads a file whose cells are never quoted, and that has rows of at least so many.
func tabbedRows(path string, cells int) (rows [][]string, err error) {
	err = eachLine(path, func(line string) error {
		row := strings.Split(line, "\t")
		if rows = append(rows, row); len(row) < cells {
			return fmt.Errorf("expected %d cells", cells)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s is empty", path)
	}
	return rows, nil
}
