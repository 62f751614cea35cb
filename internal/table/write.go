package table

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

// Writer writes rows one by one. The first is the header.
type Writer interface {
	// Write adds a row. A string stays text in a spreadsheet, an int or a float64
	// stays a number, nil is an empty cell, and any other value is written as JSON.
	Write(cells ...any) error
	// Close ends the table, and leaves the underlying writer open.
	Close() error
}

// NewWriter starts a table in the format CSV, TSV or XLSX.
func NewWriter(w io.Writer, format string) (Writer, error) {
	switch format {
	case CSV, TSV:
		rows := csv.NewWriter(w)
		if format == TSV {
			rows.Comma = '\t'
		}
		// Without a byte order mark Excel takes UTF-8 for the local code page.
		_, err := io.WriteString(w, "\uFEFF")
		return &textWriter{out: w, rows: rows}, err
	case XLSX:
		book := excelize.NewFile()
		sheet, err := book.NewStreamWriter(book.GetSheetName(0))
		return &sheetWriter{out: w, book: book, sheet: sheet}, err
	}
	return nil, fmt.Errorf("unknown table format %q; use csv, tsv or xlsx", format)
}

type textWriter struct {
	out    io.Writer
	rows   *csv.Writer
	record []string
}

func (t *textWriter) Write(cells ...any) error {
	t.record = t.record[:0]
	for _, cell := range cells {
		text, err := cellText(cell)
		if err != nil {
			return err
		}
		if _, isText := cell.(string); isText && startsFormula(text) {
			text = "'" + text
		}
		t.record = append(t.record, text)
	}
	separator := string(t.rows.Comma)
	if slices.ContainsFunc(t.record, func(cell string) bool { return strings.Contains(cell, "\n") }) &&
		slices.ContainsFunc(t.record, func(cell string) bool { return strings.Contains(cell, separator) }) {
		return t.writeQuoted(separator)
	}
	return t.rows.Write(t.record)
}

// writeQuoted quotes every cell, which encoding/csv cannot, so that the row's lines are not taken for rows.
func (t *textWriter) writeQuoted(separator string) error {
	for i, cell := range t.record {
		t.record[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	if t.rows.Flush(); t.rows.Error() != nil {
		return t.rows.Error()
	}
	_, err := fmt.Fprintln(t.out, strings.Join(t.record, separator))
	return err
}

func (t *textWriter) Close() error {
	t.rows.Flush()
	return t.rows.Error()
}

// startsFormula reports whether a spreadsheet would run a CSV cell, which an
// apostrophe before it prevents. It looks past apostrophes and spaces, so that
// the reader can always take one apostrophe off again.
func startsFormula(cell string) bool {
	cell = strings.TrimLeft(cell, "' \t\r\n")
	return cell != "" && strings.IndexByte("=+-@", cell[0]) >= 0
}

func cellText(cell any) (string, error) {
	switch cell := cell.(type) {
	case nil:
		return "", nil
	case string:
		return cell, nil
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(cell)
	return strings.TrimSuffix(text.String(), "\n"), err
}

type sheetWriter struct {
	out   io.Writer
	book  *excelize.File
	sheet *excelize.StreamWriter
	rows  int
}

func (s *sheetWriter) Write(cells ...any) error {
	if s.rows++; s.rows > excelize.TotalRows {
		return fmt.Errorf("a sheet holds at most %d rows; write CSV or JSON Lines instead", excelize.TotalRows)
	}
	row := make([]any, len(cells))
	for i, cell := range cells {
		switch cell.(type) {
		case nil, int, float64:
			row[i] = cell
			continue
		}
		text, err := cellText(cell)
		if err != nil {
			return err
		}
		// The library would cut the text short without a word.
		if len(text) > excelize.TotalCellChars && len(utf16.Encode([]rune(text))) > excelize.TotalCellChars {
			return fmt.Errorf("row %d holds more than the %d characters that fit in a cell; write CSV or JSON Lines instead", s.rows, excelize.TotalCellChars)
		}
		row[i] = text
	}
	return s.sheet.SetRow(fmt.Sprint("A", s.rows), row)
}

func (s *sheetWriter) Close() error {
	defer s.book.Close()
	if err := s.sheet.Flush(); err != nil {
		return err
	}
	return s.book.Write(s.out)
}
