package corpus

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/table"
)

// looksLikeTable wants a header or tabs throughout: commas alone are just as likely prose.
func looksLikeTable(head string, opts *Options) bool {
	rows, err := table.NewTextReader(strings.NewReader(head), "", opts.table())
	return err == nil && (opts.TextColumn != "" || opts.headerScore(rows.Header.Cells) > 1 ||
		mostLines(head, func(line string) bool { return strings.Contains(strings.TrimSpace(line), "\t") }))
}

func (o *Options) table() table.Options { return table.Options{Score: o.headerScore, Sheet: o.Sheet} }

func (r *reader) readDelimited(in *input) error {
	rows, err := table.NewTextReader(in.text, in.path, r.opts.table())
	if err != nil {
		return err
	}
	return r.readRows(rows, in.path)
}

func (r *reader) readSheet(in *input) error {
	rows, err := table.NewSheetReader(in.raw, in.path, r.opts.table())
	if err != nil {
		return err
	}
	return r.readRows(rows, in.path)
}

func (r *reader) readRows(rows *table.Reader, file string) error {
	names, columns, err := r.tableLayout(rows, file)
	if err != nil {
		return err
	}
	defer func() {
		for _, warning := range rows.Warnings {
			r.warn(warning)
		}
	}()
	for {
		row, err := rows.Next()
		switch bad, isBad := err.(table.BadRow); {
		case err == io.EOF:
			return nil
		case isBad:
			err = bad.Problem
		case err != nil:
			return err
		default:
			err = r.addRow(row.Cells, names, columns, nlu.Source{File: file, Line: row.Line})
		}
		if err := r.goOn(err); err != nil {
			return err
		}
	}
}

func (r *reader) addRow(cells, names []string, columns layout, at nlu.Source) error {
	if width := usedWidth(cells); width > len(names) {
		return at.Problemf("the row has %d cells and the first has %d; put double quotes around a cell that holds the separator", width, len(names))
	}
	example, err := r.rowExample(cells, names, columns, at)
	if err != nil {
		return err
	}
	return r.add(example)
}

// usedWidth counts cells up to the last that is not blank.
func usedWidth(cells []string) int {
	n := len(cells)
	for n > 0 && strings.TrimSpace(cells[n-1]) == "" {
		n--
	}
	return n
}

// tableLayout names every column, and finds those that have a meaning.
func (r *reader) tableLayout(rows *table.Reader, file string) ([]string, layout, error) {
	names, at := slices.Clone(rows.Header.Cells), nlu.Source{File: file, Line: rows.Header.Line}
	shown, opts := names, r.opts
	if names == nil {
		if len(rows.Sample) == 0 {
			return nil, layout{}, notData{at.Problemf("the table is empty")}
		}
		first := rows.Sample[0]
		shown, at.Line = first.Cells, first.Line
		for i := range usedWidth(first.Cells) {
			names = append(names, strconv.Itoa(i+1))
		}
		if label, ok := guessLabelColumn(rows.Sample); ok && opts.given() == [columnKinds]string{} {
			opts.TextColumn, opts.IntentColumn = names[1-label], names[label]
			r.warn(at.Problemf("there is no header, so column %s was read as the text and column %s as the intent", opts.TextColumn, opts.IntentColumn))
		}
	}
	columns := findColumns(names, &opts)
	for kind, i := range columns {
		given := opts.given()[kind]
		switch {
		case i < 0 && given != "":
			return nil, columns, notData{at.Problemf("%s %q is not among the columns %.40q", columnFlags[kind], given, shown)}
		case i < 0 && kind == textColumn:
			return nil, columns, notData{at.Problemf("found no text column among %.40q; add a header such as text,intent, or pass --text-column and --intent-column a name or a number", shown)}
		case i >= 0 && slices.ContainsFunc(names[i+1:], func(name string) bool { return plainName(name) == plainName(names[i]) }):
			return nil, columns, at.Problemf("two columns are called %q; rename one", names[i])
		}
	}
	return names, columns, nil
}

// guessLabelColumn tells which of two columns holds labels, if the first row is
// clearly data: its label is a number or comes again.
func guessLabelColumn(sample []table.Row) (label int, ok bool) {
	if usedWidth(sample[0].Cells) != 2 {
		return 0, false
	}
	seen := [2]map[string]int{{}, {}}
	var size [2]int
	for _, row := range sample {
		for i, cell := range row.Cells[:min(2, len(row.Cells))] {
			seen[i][strings.TrimSpace(cell)]++
			size[i] += len(cell)
		}
	}
	if len(seen[1]) < len(seen[0]) || len(seen[1]) == len(seen[0]) && size[1] < size[0] {
		label = 1
	}
	first := strings.TrimSpace(sample[0].Cells[label])
	_, err := strconv.Atoi(first)
	return label, seen[label][first] > 1 || err == nil && len(seen[label]) < len(sample)
}

func (r *reader) rowExample(cells, names []string, columns layout, at nlu.Source) (example nlu.Example, err error) {
	cell := func(kind int) string {
		if i := columns[kind]; 0 <= i && i < len(cells) {
			return cells[i]
		}
		return ""
	}
	example = nlu.Example{Text: cell(textColumn), Intent: cell(intentColumn), ResponseKey: cell(responseKeyColumn), Source: at}
	if len(example.Text) > nlu.MaxTextBytes {
		return example, textTooLong(at)
	}
	unlabelled := columns[intentColumn] < 0 && columns[entitiesColumn] < 0
	if listed := strings.TrimSpace(cell(entitiesColumn)); listed != "" {
		// Offsets count in the cell as it stands.
		if example.Entities, err = r.decodeEntities([]byte(listed), &example); err != nil {
			return example, err
		}
	} else if !(r.verbatim && unlabelled) {
		example.Text = strings.TrimSpace(example.Text)
		if text, entities, err := parseMarkup(example.Text); err != nil {
			r.warn(at.Problemf("kept the brackets as text: %v", err))
		} else {
			example.Text, example.Entities = text, entities
			r.noteNearMiss(&example)
		}
	}
	if raw := cell(metadataColumn); raw != "" {
		example.Metadata, _ = decodeValue([]byte(raw)).(map[string]any)
	}
	for i, value := range cells[:min(len(cells), len(names))] {
		kind := slices.Index(columns[:], i)
		switch {
		case kind >= 0 && (kind != metadataColumn || example.Metadata != nil || value == ""):
		case names[i] != "":
			example.Fields = append(example.Fields, nlu.Field{Name: names[i], Value: strings.TrimSpace(value)})
		case strings.TrimSpace(value) != "":
			example.Fields = append(example.Fields, nlu.Field{Name: strconv.Itoa(i + 1), Value: strings.TrimSpace(value)})
		}
	}
	return example, nil
}
