package table

import (
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// NewSheetReader reads one sheet of an xlsx workbook. Cells are read as they
// are shown, and each cell of a merged range holds its value.
func NewSheetReader(raw io.Reader, name string, opts Options) (*Reader, error) {
	file := nlu.Source{File: name}
	book, err := excelize.OpenReader(raw, excelize.Options{UnzipSizeLimit: textfile.MaxArchiveBytes})
	if err != nil {
		return nil, file.Problemf("cannot open it as a workbook (%v); save it as .xlsx without a password, or as CSV", err)
	}
	defer book.Close()

	sheets := book.GetSheetList()
	if opts.Sheet != "" {
		i := slices.IndexFunc(sheets, func(sheet string) bool { return strings.EqualFold(sheet, opts.Sheet) })
		if i < 0 {
			return nil, file.Problemf("there is no sheet %q; --sheet takes one of %q", opts.Sheet, sheets)
		}
		sheets = sheets[i : i+1]
	}
	chosen := newReader(name, nil, opts, rowsOf(nil))
	var chosenName string
	var used []string
	for _, sheet := range sheets {
		cells, err := sheetCells(book, sheet)
		if err != nil {
			return nil, file.Problemf("cannot read the sheet %q: %v", sheet, err)
		}
		sample := takeSample(rowsOf(cells), sampleRows)
		if len(sample) == 0 {
			continue
		}
		used = append(used, sheet)
		if visible, _ := book.GetSheetVisible(sheet); !visible && opts.Sheet == "" {
			continue
		}
		r := newReader(name, sample, opts, rowsOf(cells))
		if chosenName == "" || chosen.Header.Line == 0 && r.Header.Line > 0 {
			chosen, chosenName = r, sheet
		}
	}
	if len(used) > 1 {
		chosen.Warnings = append(chosen.Warnings, file.Problemf("of the sheets %q only %q was read; --sheet picks another", used, chosenName))
	}
	return chosen, nil
}

// sheetCells returns rows of equal width, so that a note beside the table is a column without a name.
func sheetCells(book *excelize.File, sheet string) ([][]string, error) {
	rows, err := book.GetRows(sheet)
	if err != nil {
		return nil, err
	}
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	for i, row := range rows {
		if len(row) > 0 {
			rows[i] = append(row, make([]string, width-len(row))...)
		}
	}
	merged, err := book.GetMergeCells(sheet, true)
	if err != nil {
		return nil, err
	}
	for _, area := range merged {
		left, top, err := excelize.CellNameToCoordinates(area.GetStartAxis())
		if err != nil {
			return nil, err
		}
		right, bottom, err := excelize.CellNameToCoordinates(area.GetEndAxis())
		if err != nil {
			return nil, err
		}
		if top > len(rows) || left > len(rows[top-1]) {
			continue
		}
		for y := top - 1; y < min(bottom, len(rows)); y++ {
			for x := left - 1; x < min(right, len(rows[y])); x++ {
				rows[y][x] = rows[top-1][left-1]
			}
		}
	}
	return rows, nil
}
