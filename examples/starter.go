// Package examples holds small projects that run as they are. "niyet init" copies one of them.
package examples

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

//go:embed travel metro kargo offices
var projects embed.FS

type starter struct{ project, sentence string }

// starters holds each language's project of labelled examples, and its project with a graph.
var starters = map[string]struct{ labelled, graph starter }{
	"en": {starter{"travel", "I need a ticket from Rome to Oslo"}, starter{"offices/en", "Which teams work in Oslo?"}},
	"zh": {starter{"metro", "从西湖到火车东站怎么走"}, starter{"offices/zh", "上海都有哪些部门"}},
	"tr": {starter{"kargo", "İzmir'den Ankara'ya koli kaç lira"}, starter{"offices/tr", "Ankara'da hangi ekipler var?"}},
}

// Languages lists the languages that have a starter project.
func Languages() []string { return slices.Sorted(maps.Keys(starters)) }

// Project is what to train on and test with in a starter project, and a sentence to try.
type Project struct {
	Train    string `json:"train"`
	Test     string `json:"test"`
	Sentence string `json:"sentence"`
}

// WriteStarter copies the project for one of Languages into folder, unless one of its files exists there.
func WriteStarter(folder, language string, withGraph bool) (Project, error) {
	chosen, train, test := starters[language].labelled, "train.yml", "test.yml"
	if withGraph {
		chosen, train, test = starters[language].graph, "niyet.yaml", "test.csv"
	}
	files, err := fs.Sub(projects, chosen.project)
	if err != nil {
		return Project{}, err
	}
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return Project{}, err
	}
	for _, entry := range slices.Backward(entries) {
		path := filepath.Join(folder, entry.Name())
		if _, err := os.Lstat(path); err == nil {
			return Project{}, fmt.Errorf("%s exists, so nothing was written; name another folder", path)
		}
	}
	return Project{filepath.Join(folder, train), filepath.Join(folder, test), chosen.sentence}, os.CopyFS(folder, files)
}
