// Package corpus reads, checks and writes labelled examples in the formats that people keep them in.
package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// The most that Read and Check hold in memory. Each has no such limits.
const (
	maxExamples  = 5_000_000
	maxDataBytes = 1 << 30
	maxProblems  = 100_000
)

// Options say how to read data. The zero value finds everything by name and content.
type Options struct {
	// Encoding names the character set of files that have no byte order mark. Empty means UTF-8.
	Encoding string
	// Format is one of Formats.
	Format string
	// TextColumn, IntentColumn and EntitiesColumn name a table's columns or a
	// JSON object's keys. In a table without a header they count from 1.
	TextColumn, IntentColumn, EntitiesColumn string
	// Sheet names the sheet of a workbook.
	Sheet string
	// Splits picks from data that holds several named splits. "all" takes every one.
	Splits []string
	// DefaultSplit, "train", "valid" or "test", is picked with a warning when Splits is empty.
	DefaultSplit string
	// Unlabelled accepts data without labels, plain text files and empty texts.
	Unlabelled bool
	// Documents takes a text file as one text, as in a folder, unless Format is set.
	Documents bool
	// Warn, if set, is given each warning of Each.
	Warn func(nlu.Problem)
}

// Read loads files, folders, archives and Rasa projects into one data set. It
// keeps spans that do not fit their text.
func Read(paths []string, opts Options) (*nlu.Dataset, error) {
	return (&reader{opts: opts}).readAll(paths)
}

func (r *reader) readAll(paths []string) (*nlu.Dataset, error) {
	data := new(nlu.Dataset)
	r.data = data
	r.opts.Warn = func(warning nlu.Problem) {
		if len(data.Warnings) == maxProblems {
			warning.Message = fmt.Sprintf("the warnings after the first %d are left out", maxProblems)
		}
		if len(data.Warnings) <= maxProblems {
			data.Warnings = append(data.Warnings, warning)
		}
	}
	textBytes := 0
	r.visit = func(example nlu.Example) error {
		// Neither is a nlu.Problem, which Check would go on from.
		if len(data.Examples) == maxExamples {
			return fmt.Errorf("%s: the data has more than %d examples; use a sample of it", example.Source, maxExamples)
		}
		if textBytes += len(example.Text); textBytes > maxDataBytes {
			return fmt.Errorf("%s: the data has more than %d GiB of text; use a sample of it", example.Source, maxDataBytes>>30)
		}
		// Doubling copies far less than the quarter by which append grows a long slice.
		if len(data.Examples) == cap(data.Examples) {
			data.Examples = slices.Grow(data.Examples, min(len(data.Examples), maxExamples-len(data.Examples)))
		}
		data.Examples = append(data.Examples, example)
		return nil
	}
	if err := r.readPaths(paths); err != nil {
		return nil, err
	}
	if err := r.pickRows(); err != nil {
		return nil, err
	}
	r.finishRasa()
	if len(data.Lookups)+len(data.Regexes)+len(r.faults) > 0 {
		return data, nil
	}
	if len(data.Examples) == 0 {
		return nil, nothingIn(paths, "examples", data.Warnings)
	}
	isLabelled := func(e nlu.Example) bool { return e.Intent != "" || len(e.Entities) > 0 }
	if !r.opts.Unlabelled && !slices.ContainsFunc(data.Examples, isLabelled) {
		const flags = "name the labels' column with --intent-column or --entities-column"
		at := nlu.Source{File: strings.Join(paths, ", ")}
		if other := r.choice.alternative(); other != "" {
			return nil, at.Problemf("only the split %s was read, and it has no labels; pick another, such as --split %s, or %s", strings.Join(r.choice.picked, ", "), other, flags)
		}
		return nil, at.Problemf("no text has an intent or an entity; add labels, or %s", flags)
	}
	return data, nil
}

// Each calls visit with every text in turn, labelled or not. Formats that hold
// an example to a line or a row take constant memory.
func Each(paths []string, opts Options, visit func(nlu.Example) error) error {
	opts.Unlabelled = true
	r := &reader{opts: opts, data: new(nlu.Dataset), visit: visit, verbatim: true}
	if len(opts.Splits) > 0 {
		r.visit = func(example nlu.Example) error {
			if !r.wantsRow(&example) {
				r.seen.examples--
				return nil
			}
			return visit(example)
		}
	}
	if err := r.readPaths(paths); err != nil {
		return err
	}
	if r.seen.examples == 0 {
		return nothingIn(paths, "texts", nil)
	}
	return nil
}

// nothingIn quotes the first warning, which is likely to be the cause.
func nothingIn(paths []string, what string, warnings []nlu.Problem) error {
	if len(paths) == 0 {
		return errors.New("no data was named")
	}
	message := fmt.Sprintf("found no %s in %s", what, strings.Join(paths, ", "))
	if len(warnings) > 0 {
		message += "; " + warnings[0].Error()
	}
	return errors.New(message)
}
