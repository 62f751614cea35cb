package main

import (
	"archive/zip"
	"embed"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/niyet-nlu/niyet/internal/textfile"
)

// A graphSet is a set for question answering. Its write makes what a user would, in folder, from the set's files in source.
type graphSet struct {
	name  string
	write func(source, folder string) error
}

const (
	football = "wc2014"
	people   = "pathquestion"
	metaQA   = "metaqa"
	movies   = "zh-movie-kg"
	diseases = "zh-medical-kg"
	railEn   = "rail-en"
	railZh   = "rail-zh"
)

var rail = []string{railEn, railZh}

var graphSets = []graphSet{
	{football, footballPaths.write},
	{people, peoplePaths.write},
	{metaQA, writeMetaQA},
	{movies, writeMovies},
	{diseases, writeDiseases},
}

// exampleFolders holds the folders of the projects that come with niyet.
var exampleFolders = map[string]string{railEn: "examples/rail/en", railZh: "examples/rail/zh"}

// folderOf returns the folder of a set's project, which it writes once in a run.
func (b *bench) folderOf(name string) (string, error) {
	if folder, ok := exampleFolders[name]; ok {
		return folder, nil
	}
	folder := filepath.Join(b.work, "kg", name)
	if b.prepared[name] {
		return folder, nil
	}
	set := graphSets[slices.IndexFunc(graphSets, func(s graphSet) bool { return s.name == name })]
	if err := set.write(filepath.Join(b.data, name), folder); err != nil {
		return "", missingSet(name, err)
	}
	b.prepared[name] = true
	return folder, nil
}

//go:embed projects
var projects embed.FS

func writeMovies(source, folder string) error {
	tables, err := zip.OpenReader(filepath.Join(source, "import.zip"))
	if err != nil {
		return err
	}
	defer tables.Close()
	if err := copyFiles(tables, ".", folder); err != nil {
		return err
	}
	return copyFiles(projects, path.Join("projects", movies), folder)
}

func writeDiseases(source, folder string) error {
	if err := copyUnpacked(source, "disease.csv", folder); err != nil {
		return err
	}
	return copyFiles(projects, path.Join("projects", diseases), folder)
}

func copyFiles(files fs.FS, from, to string) error {
	entries, err := fs.ReadDir(files, from)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		content, err := fs.ReadFile(files, path.Join(from, entry.Name()))
		if err != nil {
			return err
		}
		if err := writeText(filepath.Join(to, entry.Name()), string(content)); err != nil {
			return err
		}
	}
	return nil
}

// copyUnpacked copies a file of a set, without gzip.
func copyUnpacked(source, name, folder string) error {
	file, err := textfile.Open(locate(source, name))
	if err != nil {
		return err
	}
	defer file.Close()
	return textfile.Write(filepath.Join(folder, name), func(w io.Writer) error {
		_, err := io.Copy(w, file)
		return err
	})
}

func writeText(path, text string) error {
	return textfile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}
