// Package examples holds small projects that run as they are. "niyet init" copies one of them.
package examples

import (
	"embed"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/niyet-nlu/niyet/internal/atomicfile"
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
		if isTaken(path) {
			return Project{}, fmt.Errorf("%s exists, so nothing was written; name another folder", path)
		}
	}
	return Project{filepath.Join(folder, train), filepath.Join(folder, test), chosen.sentence}, copyAll(folder, files)
}

// isTaken passes over a folder with only hidden files, which a failed copy may have left.
func isTaken(path string) bool {
	if entries, err := os.ReadDir(path); err == nil {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name()[0] != '.' })
	}
	_, err := os.Lstat(path)
	return err == nil
}

// copyAll is os.CopyFS that writes every file or none.
func copyAll(folder string, files fs.FS) error {
	var paths []string
	var contents [][]byte
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		paths, contents = append(paths, filepath.Join(folder, name)), append(contents, content)
		return err
	})
	if err != nil {
		return err
	}
	return atomicfile.WriteAll(paths, func(i int, w io.Writer) error {
		_, err := w.Write(contents[i])
		return err
	})
}
