package load

import (
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/table"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// tripleColumns holds the names that a header may give to the subject, the relation and the object.
var tripleColumns = [3][]string{
	{"subject", "head", "source", "from", "s", "h", "头实体", "主语", "实体1", "özne"},
	{"relation", "predicate", "relationship", "type", "p", "r", "关系", "谓语", "ilişki", "yüklem"},
	{"object", "tail", "target", "to", "o", "t", "尾实体", "宾语", "实体2", "nesne"},
}

// tripleOrder finds the subject, the relation and the object in a header that has nothing else.
func tripleOrder(cells []string) (order [3]int, ok bool) {
	for i, names := range tripleColumns {
		order[i] = slices.IndexFunc(cells, func(cell string) bool { return slices.Contains(names, strings.ToLower(strings.TrimSpace(cell))) })
	}
	return order, !slices.Contains(order[:], -1) && filled(cells) == 3
}

// relationName spares a query the backticks that a space would need.
func relationName(text string) string {
	if !strings.ContainsFunc(text, unicode.IsSpace) {
		return text
	}
	return strings.Join(strings.Fields(text), "_")
}

func (l *loader) readTriples(p *part) error {
	order := [3]int{0, 1, 2}
	if p.header != nil {
		order, _ = tripleOrder(p.header)
	} else if !p.Triples && textfile.Ext(p.Path) == ".tsv" {
		l.doubtFirstRow(p)
	}
	if err := p.checkOptions(func(string) bool { return false }); err != nil {
		return err
	}
	names := l.index("", nameProperty)
	visit := func(at nlu.Source, cells []string) (err error) {
		if filled(cells) != 3 || p.header == nil && slices.Contains(cells[:3], "") {
			return badRowf(at, "expected a subject, a relation and an object, set apart by tabs or by |, and found %.40q", cells[:min(len(cells), 6)])
		}
		var ends [2]graph.NodeID
		if slices.Contains(p.Drop[""], cells[order[0]]) || slices.Contains(p.Drop[""], cells[order[2]]) {
			return nil
		}
		for i, name := range [2]string{cells[order[0]], cells[order[2]]} {
			if ends[i], err = l.ensure(at, names, name); err != nil {
				return err
			}
			if p.Label != "" {
				l.merge(at, ends[i], []string{p.Label}, nil)
			}
		}
		l.builder.AddEdge(ends[0], ends[1], l.spelled(at, "type", relationName(cells[order[1]])))
		return nil
	}
	if p.header == nil && textfile.Ext(p.Path) == ".txt" {
		if err := l.eachBarredLine(p, visit); err != errNotBarred {
			return err
		}
	}
	return l.eachRow(p, visit)
}

var errNotBarred = errors.New("the first line has a tab")

// eachBarredLine reads s|r|o, in which a quote or a comma is just text.
func (l *loader) eachBarredLine(p *part, visit func(at nlu.Source, cells []string) error) error {
	first := true
	return l.eachLine(p, func(at nlu.Source, line string) error {
		cells := strings.Split(line, "|")
		if strings.HasPrefix(line, "#") && len(cells) != 3 && !strings.Contains(line, "\t") {
			return nil
		}
		if first && strings.Contains(line, "\t") {
			return errNotBarred
		}
		first = false
		// Quotes around every cell are a spreadsheet's.
		quoted := !slices.ContainsFunc(cells, func(cell string) bool { return len(cell) < 2 || cell[0] != '"' || cell[len(cell)-1] != '"' })
		for i, cell := range cells {
			if quoted {
				cell = strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
			}
			cells[i] = clean(cell)
		}
		if filled(cells) == 0 {
			return nil
		}
		return visit(at, cells)
	})
}

// eachLine visits the lines that are not blank.
func (l *loader) eachLine(p *part, visit func(at nlu.Source, line string) error) error {
	return p.withText(func(text io.Reader) error {
		lines := textfile.NewLines(text, p.name)
		for lines.Next() {
			// Files that were joined end to end keep their byte order marks.
			if line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\uFEFF")); line != "" {
				if err := l.excuse(p, visit(lines.At, line)); err != nil {
					return err
				}
			}
		}
		return lines.Err()
	})
}

// doubtFirstRow warns of an ordinary table of three columns, whose header shares nothing with its rows.
func (l *loader) doubtFirstRow(p *part) {
	first := p.sample[0]
	if len(p.sample) > 1 && !slices.ContainsFunc(p.sample[1:], func(row table.Row) bool {
		return slices.ContainsFunc(row.Cells, func(cell string) bool { return cell != "" && slices.Contains(first.Cells, cell) })
	}) {
		l.notes.addAll(nlu.Source{File: p.name, Line: first.Line}.Problemf(
			`read %.40q as a triple; if it is a header, map the columns in niyet.yaml, and if not, "format: triples" there ends this warning`, first.Cells))
	}
}
