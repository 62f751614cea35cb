package load

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/table"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// withText passes the part's decoded text to use.
func (p *part) withText(use func(io.Reader) error) error {
	text, err := textfile.OpenText(p.Path, p.Encoding)
	if err != nil {
		return err
	}
	defer text.Close()
	if p.Backslash {
		return use(&unescaper{lines: textfile.NewLines(text, p.name), escapes: strings.NewReplacer(`\\`, `\`, `\"`, `""`, "\\\n", "\n")})
	}
	return use(text)
}

// unescaper rewrites backslash escapes as CSV has them.
type unescaper struct {
	lines   *textfile.Lines
	escapes *strings.Replacer
	line    strings.Reader
}

func (u *unescaper) Read(p []byte) (int, error) {
	if u.line.Len() == 0 {
		if !u.lines.Next() {
			if err := u.lines.Err(); err != nil {
				return 0, err
			}
			return 0, io.EOF
		}
		u.line.Reset(u.escapes.Replace(u.lines.Text() + "\n"))
	}
	return u.line.Read(p)
}

func (p *part) withTable(use func(*table.Reader) error) error {
	opts := table.Options{Score: p.scoreHeader, Sheet: p.Sheet}
	opened := func(rows *table.Reader, err error) error {
		if err != nil {
			return err
		}
		return use(rows)
	}
	if p.book != nil {
		return opened(table.NewSheetReader(bytes.NewReader(p.book), p.name, opts))
	}
	return p.withText(func(text io.Reader) error { return opened(table.NewTextReader(text, p.name, opts)) })
}

func (p *part) scoreHeader(cells []string) int {
	switch {
	case p.Mapped():
		return p.countColumns(cells)
	case isImportHeader(cells) && !p.Triples:
		if slices.ContainsFunc(cells, cutsOptions) {
			return 1
		}
		// The right separator gives the most cells.
		return 1 + filled(cells)
	}
	if _, ok := tripleOrder(cells); ok {
		return 3
	}
	return 0
}

func (l *loader) readHeader(p *part) error {
	if extension := textfile.Ext(p.Path); (extension == ".nt" || extension == ".nq") && !p.Mapped() {
		p.kind = rdfFile
		return nil
	}
	return p.withTable(func(rows *table.Reader) error {
		p.header, p.headerAt = rows.Header.Cells, nlu.Source{File: p.name, Line: rows.Header.Line}
		p.sample = rows.Sample
		return nil
	})
}

// eachRow visits the rows, their cells cleaned. Under a header, a row has a cell for each column.
func (l *loader) eachRow(p *part, visit func(at nlu.Source, cells []string) error) error {
	defer func() { p.reread = true }()
	return p.withTable(func(rows *table.Reader) error {
		for {
			row, err := rows.Next()
			if err == io.EOF {
				if !p.reread {
					l.notes.addAll(rows.Warnings...)
				}
				return nil
			}
			if err == nil {
				at := nlu.Source{File: p.name, Line: row.Line}
				if row.Cells, err = l.cleanRow(p, at, row.Cells); err == nil {
					err = visit(at, row.Cells)
				}
			}
			if err = l.excuse(p, err); err != nil {
				return err
			}
		}
	})
}

func (l *loader) cleanRow(p *part, at nlu.Source, cells []string) ([]string, error) {
	if width := len(p.header); width > 0 && len(cells) != width {
		if len(cells) > width && filled(cells[width:]) > 0 {
			return nil, badRowf(at, "the row has %d cells and the header in %s has %d", len(cells), p.headerAt.File, width)
		}
		cells = append(cells, make([]string, max(0, width-len(cells)))...)[:width]
	}
	for i, cell := range cells {
		if strings.HasPrefix(cell, `"`) && strings.Contains(cell, `\"`) && p.book == nil && !p.Backslash {
			return nil, badRowf(at, `a quoted cell holds \"; write "" for a quote, or give this file "escape: backslash" in niyet.yaml`)
		}
		cells[i] = clean(cell)
	}
	return cells, nil
}

// clean makes names that look the same be the same.
func clean(text string) string { return norm.NFC.String(strings.TrimSpace(text)) }

func badRowf(at nlu.Source, format string, args ...any) error {
	return table.BadRow{Problem: at.Problemf(format, args...)}
}

// excuse turns a bad row into a warning, if the project says so.
func (l *loader) excuse(p *part, err error) error {
	bad, ok := errors.AsType[table.BadRow](err)
	switch {
	case !ok:
		return err
	case !p.SkipBadRows:
		bad.Message += `; to leave such rows out, give this file "bad_rows: skip" in niyet.yaml`
		return bad.Problem
	case !p.reread:
		bad.Message = "skipped the row: " + bad.Message
		l.notes.add("bad row", bad.Problem)
	}
	return nil
}

func filled(cells []string) int {
	return len(slices.DeleteFunc(slices.Clone(cells), isBlank))
}

func isBlank(cell string) bool { return strings.TrimSpace(cell) == "" }

// dangling decides on an edge whose end is no node: it fails, or says whether to make that node.
func (l *loader) dangling(p *part, at nlu.Source, cause string) (create bool, err error) {
	switch p.Dangling {
	case "create":
		return true, nil
	case "skip":
		l.notes.add("dangling", at.Problemf("skipped an edge: %s", cause))
		return false, nil
	}
	return false, at.Problemf(`%s; add the node, or give this file "dangling: skip" or "dangling: create" in niyet.yaml`, cause)
}
