package table

import (
	"io"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// NewTextReader reads CSV or TSV from the text that textfile.Decode returned.
// The separator is the one that reveals the header or, where there is none, the
// one that splits the most rows.
func NewTextReader(text io.Reader, name string, opts Options) (*Reader, error) {
	lines := textfile.NewLines(text, name)
	var head []string
	for size := 0; len(head) < sampleRows && size < nlu.MaxTextBytes && lines.Next(); {
		head = append(head, lines.Text())
		size += len(lines.Bytes())
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	trial := func(separator byte, limit int) []Row {
		s := splitter{separator: separator, ahead: head}
		return takeSample(s.next, limit)
	}

	rows := &splitter{name: name, separator: '\t', ahead: head, lines: lines}
	var sample []Row
	best := 0
	for _, separator := range []byte(",;\t|") {
		top := trial(separator, maxTitleRows)
		if _, score := findHeader(top, opts); score > best {
			best, sample, rows.separator = score, top, separator
		}
	}
	if best == 0 {
		best = -1
		// A tab comes first, since texts hold commas more often than tabs.
		for _, separator := range []byte("\t,;|") {
			top := trial(separator, sampleRows)
			if n := countSplit(top); n > best {
				best, sample, rows.separator = n, top, separator
			}
		}
	}

	r := newReader(name, sample, opts, rows.next)
	rows.doubt = func(at nlu.Source, last int) error {
		const cause = "a double quote joins lines %d to %d into one row, though they look like rows of their own; "
		if rows.separator == '\t' {
			return BadRow{at.Problemf(cause+"remove it or, if they are one row, put quotes around each of its cells", at.Line, last)}
		}
		r.Warnings = append(r.Warnings, at.Problemf(cause+"if they are, remove it", at.Line, last))
		return nil
	}
	if len(r.Header.Cells) == 1 {
		// With one column nothing separates, so commas need no quotes.
		rows.separator = '\n'
	}
	// A value under a trailing separator shows that its row has slipped.
	for n := len(r.Header.Cells); n > 0 && r.Header.Cells[n-1] == ""; n-- {
		r.Header.Cells = r.Header.Cells[:n-1]
	}
	if width := len(r.Header.Cells); width > maxColumns {
		return nil, nlu.Source{File: name, Line: r.Header.Line}.Problemf("the table has %d columns, and the limit is %d; remove those that are not needed", width, maxColumns)
	}
	if r.Header.Line > 0 {
		rows.padded = strings.Contains(head[r.Header.Line-1], string(rows.separator)+" ")
	}
	return r, nil
}

func countSplit(rows []Row) (n int) {
	for _, row := range rows {
		if len(row.Cells) > 1 {
			n++
		}
	}
	return n
}

// splitter cuts lines into cells by RFC 4180, and takes a quote that does not
// enclose a cell as text. People type such quotes; encoding/csv either refuses
// them or, with LazyQuotes, silently swallows the rows that follow.
type splitter struct {
	name      string
	separator byte
	// padded means that the spaces after a separator belong to it.
	padded bool
	line   int
	// ahead holds the lines after line that have been read from lines, which may be nil.
	ahead []string
	lines *textfile.Lines
	// doubt, if set, judges a row that a pair of stray quotes may have made out of several.
	doubt func(at nlu.Source, lastLine int) error
}

// peek returns a line that is yet to be split: 0 is the next.
func (s *splitter) peek(i int) (string, bool) {
	if i == len(s.ahead) {
		if s.lines == nil || !s.lines.Next() {
			return "", false
		}
		s.ahead = append(s.ahead, s.lines.Text())
	}
	return s.ahead[i], true
}

func (s *splitter) skip(lines int) {
	s.line += lines
	s.ahead = s.ahead[lines:]
}

// orFailure prefers the reason why the lines ended, if they ended badly.
func (s *splitter) orFailure(err error) error {
	if s.lines != nil && s.lines.Err() != nil {
		return s.lines.Err()
	}
	return err
}

func (s *splitter) next() (Row, error) {
	rest, ok := s.peek(0)
	if !ok {
		return Row{}, s.orFailure(io.EOF)
	}
	s.skip(1)
	first := rest
	var joined []string
	unquoted := 0
	separator := string(s.separator)
	row := Row{Line: s.line, Cells: make([]string, 0, strings.Count(rest, separator)+1)}
	for more := true; more; {
		var cell string
		start := strings.TrimLeft(rest, " ")
		if s.padded && len(row.Cells) > 0 {
			rest = start
		}
		quoted := false
		if strings.HasPrefix(start, `"`) {
			var after string
			var lines int
			if cell, after, lines, quoted = s.unquote(start[1:]); quoted {
				joined = append(joined, s.ahead[:lines]...)
				s.skip(lines)
				rest, more = strings.CutPrefix(after, separator)
			} else if lines > 0 && s.separator != '\t' {
				at := nlu.Source{File: s.name, Line: s.line}
				return Row{}, s.orFailure(BadRow{at.Problemf(`a cell opens with a double quote that is not closed; close it, and write "" for a quote inside it`)})
			}
		}
		if !quoted {
			cell, rest, more = strings.Cut(rest, separator)
			unquoted++
		}
		if strings.HasPrefix(cell, "'") && startsFormula(cell) {
			cell = cell[1:]
		}
		row.Cells = append(row.Cells, cell)
	}
	// Quotes around each of several cells are no accident.
	deliberate := unquoted == 0 && len(row.Cells) > 1
	if len(joined) > 0 && !deliberate && s.doubt != nil && s.lookLikeRows(first, joined, len(row.Cells)) {
		return row, s.doubt(nlu.Source{File: s.name, Line: row.Line}, s.line)
	}
	return row, nil
}

// lookLikeRows reports whether, with quotes taken as text, the first line of a row of
// so many cells is a whole row by itself, and most of its lines are as wide.
func (s *splitter) lookLikeRows(first string, others []string, cells int) bool {
	separator := string(s.separator)
	width := func(line string) int {
		// A comma before a space or a line break is punctuation.
		if s.separator != '\t' && (strings.HasSuffix(line, separator) || !s.padded && strings.Contains(line, separator+" ")) {
			return 0
		}
		return strings.Count(line, separator) + 1
	}
	whole, lead := width(first), 1
	for _, line := range others {
		if width(line) == whole {
			lead++
		} else if strings.TrimSpace(line) != "" {
			lead--
		}
	}
	return whole >= max(2, cells) && lead > 0
}

// unquote reads on from an opening quote. It returns the cell, what follows it,
// how many more lines it looked at, and whether the cell was properly closed.
func (s *splitter) unquote(rest string) (cell, after string, lines int, closed bool) {
	var text strings.Builder
	for text.Len() < textfile.MaxLineBytes && lines < nlu.MaxTextBytes {
		part, tail, found := strings.Cut(rest, `"`)
		text.WriteString(part)
		switch {
		case !found:
			text.WriteByte('\n')
			rest, found = s.peek(lines)
			if lines++; !found {
				return "", "", lines, false
			}
		case strings.HasPrefix(tail, `"`):
			text.WriteByte('"')
			rest = tail[1:]
		default:
			after = strings.TrimLeft(tail, " ")
			return text.String(), after, lines, after == "" || after[0] == s.separator
		}
	}
	return "", "", lines, false
}
