package load

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
	"github.com/niyet-nlu/niyet/internal/table"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

type partKind int

const (
	nodeTable partKind = iota
	edgeTable
	mappedTable
	tripleTable
	rdfFile
)

// part is a text file or a sheet. Its Path is that of the file itself, not of a folder.
type part struct {
	project.GraphFile
	// name is the path, with the sheet of a workbook.
	name string
	kind partKind
	book []byte
	// header has no cells if there is none, and headerAt is in another file if the header is.
	header   []string
	headerAt nlu.Source
	// sample holds the first rows of a table without a header.
	sample []table.Row
	// reread is set once the part's faults have been reported.
	reread bool
}

var extensions = []string{".csv", ".tsv", ".xlsx", ".txt", ".nt", ".nq"}

func isGraphFile(path string) bool { return slices.Contains(extensions, textfile.Ext(path)) }

// findParts lists what there is to read, and learns from each header what kind it is.
func (l *loader) findParts(files []project.GraphFile) error {
	var found []*part
	for _, file := range files {
		file.Encoding = cmp.Or(file.Encoding, l.encoding)
		parts, err := l.expand(file, files)
		if err != nil {
			return err
		}
		found = append(found, parts...)
	}
	for _, p := range found {
		if err := l.readHeader(p); err != nil {
			return err
		}
	}
	lendHeaders(found)

	unread := map[*part]nlu.Problem{}
	for _, p := range found {
		if problem, ok := p.classify(); ok {
			l.parts = append(l.parts, p)
		} else {
			unread[p] = problem
		}
	}
	for _, p := range found {
		problem, ok := unread[p]
		switch {
		case !ok || p.book != nil && len(p.header)+len(p.sample) == 0:
		case p.book != nil && slices.ContainsFunc(l.parts, func(q *part) bool { return q.name == p.name }):
			// Another entry of the project reads this sheet.
		case p.book != nil && slices.ContainsFunc(l.parts, func(q *part) bool { return q.Path == p.Path && q.Source == p.Source }),
			len(p.header)+len(p.sample) == 0:
			problem.Message = "skipped it: " + problem.Message
			l.notes.addAll(problem)
		default:
			return problem
		}
	}
	return nil
}

// expand turns a file or folder into parts. A folder leaves out what the project lists by itself.
func (l *loader) expand(file project.GraphFile, listed []project.GraphFile) ([]*part, error) {
	info, err := os.Stat(file.Path)
	switch {
	case err != nil:
		return nil, file.Source.Problemf("%v", textfile.CannotRead(file.Path, err))
	case !info.IsDir() && textfile.Ext(file.Path) == ".xlsx":
		return l.sheets(file)
	case !info.IsDir() && (isGraphFile(file.Path) || file.Mapped() || file.Triples):
		if file.Sheet != "" {
			return nil, file.Source.Problemf("%s is not an .xlsx workbook, so it has no sheet %q", file.Path, file.Sheet)
		}
		return []*part{{GraphFile: file, name: file.Path}}, nil
	case !info.IsDir():
		return nil, file.Source.Problemf("cannot tell what %s holds; a graph file ends in one of %s", file.Path, strings.Join(extensions, " "))
	}
	entries, err := os.ReadDir(file.Path)
	if err != nil {
		return nil, file.Source.Problemf("%v", textfile.CannotRead(file.Path, err))
	}
	var parts []*part
	for _, entry := range entries {
		inner := file
		inner.Path = filepath.Join(file.Path, entry.Name())
		name := textfile.Name(inner.Path)
		switch {
		case strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__macosx":
		case slices.ContainsFunc(listed, func(f project.GraphFile) bool { return filepath.Clean(f.Path) == inner.Path }):
		case entry.IsDir() || isGraphFile(name) && !strings.HasPrefix(name, "readme.") && !strings.HasPrefix(name, "license."):
			more, err := l.expand(inner, listed)
			if err != nil {
				return nil, err
			}
			parts = append(parts, more...)
		default:
			l.notes.addAll(nlu.Source{File: inner.Path}.Problemf("skipped it, as it is not a table or triples (%s)", strings.Join(extensions, " ")))
		}
	}
	return parts, nil
}

// sheets makes a part of the named sheet, or of each.
func (l *loader) sheets(file project.GraphFile) (parts []*part, err error) {
	raw, err := textfile.Open(file.Path)
	if err != nil {
		return nil, err
	}
	defer raw.Close()
	at := nlu.Source{File: file.Path}
	book, content, err := table.OpenBook(raw, file.Path)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	for _, sheet := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(sheet); !visible && file.Sheet == "" {
			l.notes.addAll(at.Problemf("skipped the hidden sheet %q; to read it, name it under sheet in niyet.yaml", sheet))
		} else if file.Sheet == "" || strings.EqualFold(sheet, file.Sheet) {
			p := &part{GraphFile: file, name: file.Path + "[" + sheet + "]", book: content}
			p.Sheet = sheet
			parts = append(parts, p)
		}
	}
	if len(parts) == 0 && file.Sheet != "" {
		return nil, file.Source.Problemf("%s has no sheet %q; its sheets are %q", file.Path, file.Sheet, book.GetSheetList())
	}
	return parts, nil
}

// lendHeaders gives the header of movies_header.csv to movies.csv and movies-part1.csv beside it.
func lendHeaders(parts []*part) {
	stem := func(p *part) string { return strings.TrimSuffix(textfile.Name(p.Path), textfile.Ext(p.Path)) }
	for _, p := range parts {
		if p.header != nil || p.book != nil || p.Mapped() || textfile.Ext(p.Path) == ".txt" {
			continue
		}
		var lender *part
		for _, q := range parts {
			prefix, isHeader := strings.CutSuffix(stem(q), "header")
			prefix = strings.TrimRight(prefix, "-_. ")
			if isHeader && isImportHeader(q.header) && filepath.Dir(q.Path) == filepath.Dir(p.Path) && strings.HasPrefix(stem(p), prefix) &&
				(lender == nil || len(stem(q)) > len(stem(lender))) {
				lender = q
			}
		}
		if lender != nil {
			p.header, p.headerAt = lender.header, lender.headerAt
			p.Label, p.Type = cmp.Or(p.Label, lender.Label), cmp.Or(p.Type, lender.Type)
		}
	}
}

// classify sets the part's kind, or says why it has none.
func (p *part) classify() (problem nlu.Problem, ok bool) {
	extension := textfile.Ext(p.Path)
	switch {
	case p.kind == rdfFile:
	case len(p.header)+len(p.sample) == 0:
		return nlu.Source{File: p.name}.Problemf("it is empty"), false
	case p.Mapped():
		p.kind = mappedTable
		return p.checkColumns()
	case slices.ContainsFunc(p.header, func(cell string) bool { return parseField(cell).isEnd() }):
		p.kind = edgeTable
	case isImportHeader(p.header):
		p.kind = nodeTable
	case p.header != nil || p.Triples || extension == ".txt" || extension == ".tsv" && filled(p.sample[0].Cells) == 3:
		p.kind = tripleTable
	default:
		return nlu.Source{File: p.name, Line: p.sample[0].Line}.Problemf("cannot tell what the columns mean; map them with nodes and edges in niyet.yaml, " +
			"or use a header such as id:ID,name,:LABEL or :START_ID,:END_ID,:TYPE or subject,relation,object"), false
	}
	return nlu.Problem{}, true
}
