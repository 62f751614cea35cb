package table

import (
	"archive/zip"
	"bufio"
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// maxSheetCells counts the empty cells too, up to the last column that any row uses.
const maxSheetCells = 30_000_000

// OpenBook opens an xlsx workbook, which the caller must close. It also returns the file's bytes.
func OpenBook(raw io.Reader, name string) (book *excelize.File, packed []byte, err error) {
	packed, err = textfile.ReadWhole(raw, name)
	if _, worded := err.(nlu.Problem); worded {
		return nil, nil, err
	} else if err != nil {
		return nil, nil, textfile.CannotRead(name, err)
	}
	book, err = excelize.OpenReader(bytes.NewReader(packed), excelize.Options{UnzipSizeLimit: textfile.MaxArchiveBytes})
	if err != nil {
		return nil, nil, nlu.Source{File: name}.Problemf("cannot open it as a workbook (%v); save it as .xlsx without a password, or as CSV", err)
	}
	return book, packed, nil
}

// NewSheetReader reads one sheet of an xlsx workbook. Cells are read as they
// are shown, and each cell of a merged range holds its value.
func NewSheetReader(raw io.Reader, name string, opts Options) (*Reader, error) {
	file := nlu.Source{File: name}
	book, packed, err := OpenBook(raw, name)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	merges := mayHaveMerges(packed)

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
		cells, err := sheetCells(book, sheet, merges)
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
func sheetCells(book *excelize.File, sheet string, merges bool) ([][]string, error) {
	rows, width, err := sheetRows(book, sheet)
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		if len(row) > 0 {
			rows[i] = append(row, make([]string, width-len(row))...)
		}
	}
	if !merges {
		return rows, nil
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

// mayHaveMerges spares most workbooks the library's GetMergeCells, which builds
// a whole sheet in memory, at many times the size of its cells.
func mayHaveMerges(packed []byte) bool {
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	return err != nil || slices.ContainsFunc(archive.File, func(member *zip.File) bool {
		content, err := member.Open()
		if err != nil {
			return true
		}
		defer content.Close()
		const element = "mergeCell"
		for text := bufio.NewReader(content); ; text.Discard(text.Size() - len(element)) {
			window, err := text.Peek(text.Size())
			if found := bytes.Contains(window, []byte(element)); found || err != nil {
				return found || err != io.EOF
			}
		}
	})
}

// sheetRows is the library's GetRows with a limit. That one also takes a damaged row for the sheet's end.
func sheetRows(book *excelize.File, sheet string) (rows [][]string, width int, err error) {
	next, err := book.Rows(sheet)
	if err != nil {
		return nil, 0, err
	}
	defer next.Close()
	for line, used, widest := 1, 0, 0; next.Next(); line++ {
		row, err := next.Columns()
		if err != nil {
			return nil, 0, err
		} else if len(row) == 0 {
			continue
		}
		if len(row) > width {
			width, widest = len(row), line
		}
		if used++; used*width > maxSheetCells {
			cell, _ := excelize.CoordinatesToCellName(width, widest)
			return nil, 0, fmt.Errorf("it spans more than %d cells; clear %s if that is a stray one, or save the sheet as CSV", maxSheetCells, cell)
		}
		rows = append(append(rows, make([][]string, line-1-len(rows))...), row)
	}
	return rows, width, next.Error()
}
