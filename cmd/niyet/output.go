package main

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/atomicfile"
	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/project"
	"github.com/niyet-nlu/niyet/internal/table"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// checkOutput fails, before any long work, if path cannot be written or is one of the inputs.
func checkOutput(path string, inputs ...string) error {
	if err := checkNotInput(path, inputs); err != nil {
		return err
	}
	// A write that is given up takes every step of a real one but the last.
	if err := atomicfile.Write(path, func(io.Writer) error { return context.Canceled }); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// takeTurn waits for any other run that works on path, whose progress this one would overwrite.
func (c *console) takeTurn(ctx context.Context, path string) (release func(), err error) {
	return atomicfile.Claim(ctx, path, func() { c.note("Waiting for another run that writes %s.", path) })
}

// checkReplaceable fails if path holds something other than a model. It goes by the
// manifest at the file's start, so that a damaged or newer model may be replaced.
func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || strings.EqualFold(filepath.Ext(path), ".niyet") {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return textfile.CannotRead(path, err)
	}
	defer file.Close()
	if bundle.Resembles(file) {
		return nil
	}
	return misusef("%s is not a model and would be overwritten; name another output, such as -o model.niyet, or delete it first", path)
}

func checkNotInput(path string, inputs []string) error {
	if output, err := os.Stat(path); err == nil {
		for _, name := range inputs {
			if input, err := os.Stat(name); err == nil && os.SameFile(input, output) {
				return misusef("%s is an input and would be overwritten; name another output", path)
			}
		}
	}
	return nil
}

// sources lists the files that data came from, which may lie deep in the folders that were named.
func sources(data *niyet.Dataset) []string {
	files := map[string]bool{}
	for _, example := range data.Examples {
		files[example.Source.File] = true
	}
	for _, lookup := range data.Lookups {
		files[lookup.Source.File] = true
	}
	for _, regex := range data.Regexes {
		files[regex.Source.File] = true
	}
	for _, synonym := range data.Synonyms {
		files[synonym.Source.File] = true
	}
	if data.Project != "" {
		if p, err := project.Read(data.Project, data.Encoding); err == nil {
			return slices.AppendSeq(p.Files(), maps.Keys(files))
		}
	}
	return slices.Collect(maps.Keys(files))
}

// rowsFormat is the table format that a file's name asks for, or "" for JSON Lines.
func rowsFormat(path string) (string, error) {
	format := table.FormatOf(path)
	if ext := textfile.Ext(path); format == "" && ext != ".jsonl" && ext != ".ndjson" {
		return "", misusef("cannot tell a format from the name %s; end it in .jsonl, .csv, .tsv or .xlsx", path)
	}
	return format, nil
}
