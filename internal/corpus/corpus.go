// Package corpus reads, checks and writes labelled examples in the formats that people keep them in.
package corpus

import (
	"errors"
	"io"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Options say how to read data. The zero value finds everything by name and content.
type Options struct {
	// Encoding names the character set of files that have no byte order mark. Empty means UTF-8.
	Encoding string
	// Format is one of Formats.
	Format string
	// TextColumn, IntentColumn and EntitiesColumn name a table's columns or a JSON object's keys.
	TextColumn, IntentColumn, EntitiesColumn string
	// Sheet names the sheet of a workbook.
	Sheet string
	// Splits picks from data that holds several named splits.
	Splits []string
	// DefaultSplit, "train" or "test", is picked with a warning when Splits is empty.
	DefaultSplit string
	// Unlabelled accepts texts that have no labels, and plain text files.
	Unlabelled bool
	// Warn, if set, is given each warning of Each.
	Warn func(nlu.Problem)
}

// Finding is one fault that Check found.
type Finding struct {
	nlu.Problem
	Kind     string `json:"kind"`
	Severity string `json:"severity"`
}

// The severities of a finding. Training refuses data that has an error.
const (
	SeverityError   = "error"
	SeverityWarning = "warning"
)

func Read(paths []string, opts Options) (*nlu.Dataset, error) { return nil, errors.ErrUnsupported }
func Each(paths []string, opts Options, visit func(nlu.Example) error) error {
	return errors.ErrUnsupported
}
func Write(path string, data *nlu.Dataset, format string) ([]nlu.Problem, error) {
	return nil, errors.ErrUnsupported
}
func WriteTo(w io.Writer, data *nlu.Dataset, format string) ([]nlu.Problem, error) {
	return nil, errors.ErrUnsupported
}
func Formats() []string                 { return nil }
func Check(data *nlu.Dataset) []Finding { return nil }
