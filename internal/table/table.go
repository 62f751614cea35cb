// Package table reads and writes the rows of CSV, TSV and xlsx files.
package table

import (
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
