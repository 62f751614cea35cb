// Package table reads and writes the rows of CSV, TSV and xlsx files.
package table

import (
	"io"
	"strings"

	"github.com/niyet-nlu/niyet/internal/textfile"
)

// The formats of a table.
const (
	CSV  = "csv"
	TSV  = "tsv"
	XLSX = "xlsx"
)

// FormatOf is the format that a file's name implies, or "" if it is not a table's.
func FormatOf(path string) string {
	switch format := strings.TrimPrefix(textfile.Ext(path), "."); format {
	case CSV, TSV, XLSX:
		return format
	}
	return ""
}

// NewReader reads the bytes of a file as a workbook if its name says so, and else as CSV or TSV.
func NewReader(raw io.Reader, path, encoding string, opts Options) (*Reader, error) {
	if FormatOf(path) == XLSX {
		return NewSheetReader(raw, path, opts)
	}
	decoded, err := textfile.Decode(raw, path, encoding)
	if err != nil {
		return nil, err
	}
	return NewTextReader(decoded, path, opts)
}
