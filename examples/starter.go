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

//go:embed travel metro kargo
var projects embed.FS

var starters = map[string]struct{ project, sentence string }{
	"en": {"travel", "I need a ticket from Rome to Oslo"},
	"zh": {"metro", "从西湖到火车东站怎么走"},
	"tr": {"kargo", "İzmir'den Ankara'ya koli kaç lira"},
}

// Languages lists the languages that have a starter project.
func Languages() []string { return slices.Sorted(maps.Keys(starters)) }

// Project is the files of a starter project, and a sentence to try.
type Project struct {
	Train    string `json:"train"`
	Test     string `json:"test"`
	Sentence string `json:"sentence"`
}

// WriteStarter copies the project for one of Languages into folder, unless one of its files exists there.
func WriteStarter(folder, language string) (Project, error) {
	starter := starters[language]
	project := Project{filepath.Join(folder, "train.yml"), filepath.Join(folder, "test.yml"), starter.sentence}
	for _, path := range []string{project.Train, project.Test} {
		if _, err := os.Lstat(path); err == nil {
			return Project{}, fmt.Errorf("%s exists, so nothing was written; name another folder", path)
		}
	}
	files, err := fs.Sub(projects, starter.project)
	if err != nil {
		return Project{}, err
	}
	return project, os.CopyFS(folder, files)
}
