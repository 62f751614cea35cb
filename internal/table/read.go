package table

import (
	"io"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

const (
	// maxTitleRows is how far down a header is looked for.
	maxTitleRows = 30
	sampleRows   = 1000
	maxColumns   = 16_384 // as in a workbook
)

// Options say how to find a table in a file.
type Options struct {
	// Score counts the column names that the caller knows in a row, or is 0 if
	// the row cannot be the header. The first row with the best score is the header.
	Score func(cells []string) int
	// Sheet names a workbook's sheet. The default is the first one with a header.
	Sheet string
}

// Row is the cells of a row, and the line on which it starts.
type Row struct {
	Line  int
	Cells []string
}

// BadRow is the error for a row that cannot be read. The rows after it still can.
type BadRow struct{ nlu.Problem }

// Reader yields the rows of a table, without the blank ones.
type Reader struct {
	// Header holds the trimmed column names. It has no cells if no row scored.
	Header Row
	// Sample holds the first rows of a table that has no header.
	Sample []Row
	// Warnings names what was passed over or is in doubt: a title, a repeated header, other sheets.
	Warnings []nlu.Problem

	name string
	next func() (Row, error)
}

// Next returns the next row, or io.EOF. Under a header, it has a cell for each column.
func (r *Reader) Next() (Row, error) {
	for {
		row, err := r.next()
		if err != nil {
			return Row{}, err
		}
		at, width := nlu.Source{File: r.name, Line: row.Line}, len(r.Header.Cells)
		switch {
		case row.Line <= r.Header.Line || filled(row.Cells) == 0:
			continue
		case width == 0:
			return row, nil
		case len(row.Cells) > width && filled(row.Cells[width:]) > 0:
			return Row{}, BadRow{at.Problemf("the row has %d cells and the header %d; put double quotes around a cell that holds the separator", len(row.Cells), width)}
		}
		row.Cells = append(row.Cells, make([]string, max(0, width-len(row.Cells)))...)[:width]
		// Files that were joined end to end repeat their header.
		if width == 1 || !slices.EqualFunc(row.Cells, r.Header.Cells, sameName) {
			return row, nil
		}
		r.Warnings = append(r.Warnings, at.Problemf("skipped a row that repeats the header"))
	}
}

func sameName(cell, name string) bool {
	return strings.TrimSpace(strings.TrimPrefix(cell, "\uFEFF")) == name
}

// newReader reads from next, whose first rows that are not blank are sample.
func newReader(name string, sample []Row, opts Options, next func() (Row, error)) *Reader {
	r := &Reader{name: name, next: next}
	index, score := findHeader(sample, opts)
	if score == 0 {
		r.Sample = sample
		return r
	}
	r.Header.Line = sample[index].Line
	for _, cell := range sample[index].Cells {
		r.Header.Cells = append(r.Header.Cells, strings.TrimSpace(cell))
	}
	if index > 0 {
		at := nlu.Source{File: name, Line: r.Header.Line}
		r.Warnings = append(r.Warnings, at.Problemf("this row is the header, so what stands above it was skipped"))
	}
	return r
}

func findHeader(sample []Row, opts Options) (index, score int) {
	widest := 0
	for i, row := range sample[:min(len(sample), maxTitleRows)] {
		width := filled(row.Cells)
		// One known name under rows that are as wide is more likely a value.
		if s := opts.Score(row.Cells); s > score && (s > 1 || width > widest || widest == 1) {
			index, score = i, s
		}
		widest = max(widest, width)
	}
	return index, score
}

// takeSample collects up to limit rows that are not blank. An error merely
// ends the sample: it comes up again when the rows are read.
func takeSample(next func() (Row, error), limit int) []Row {
	var sample []Row
	for len(sample) < limit {
		row, err := next()
		if err != nil {
			break
		}
		if filled(row.Cells) > 0 {
			sample = append(sample, row)
		}
	}
	return sample
}

func filled(cells []string) (n int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}

// rowsOf yields cells that are already in memory.
func rowsOf(cells [][]string) func() (Row, error) {
	line := 0
	return func() (Row, error) {
		if line == len(cells) {
			return Row{}, io.EOF
		}
		line++
		return Row{Line: line, Cells: cells[line-1]}, nil
	}
}
