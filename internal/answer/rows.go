package answer

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
)

// rows words an answer. Rows that differ in one column read as a list in one sentence, and others as a line each.
func (p *phrases) rows(wording []project.Part, answer *nlu.Answer) string {
	rows := slices.DeleteFunc(slices.Clone(answer.Rows), func(row []any) bool { return isBlank(row) })
	varying, count := 0, 0
	for column, name := range answer.Columns {
		shown := wording == nil || slices.ContainsFunc(wording, func(part project.Part) bool { return part.Name == name })
		first := Written(rows[0][column], p.comma)
		if shown && slices.ContainsFunc(rows[1:], func(row []any) bool { return Written(row[column], p.comma) != first }) {
			varying, count = column, count+1
		}
	}
	if count <= 1 && (wording != nil || len(answer.Columns) == 1) {
		merged := slices.Clone(rows[0])
		if count == 1 {
			merged[varying] = p.list(rows, varying)
		}
		rows = [][]any{merged}
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = p.worded(wording, answer, row)
	}
	return strings.Join(lines, "\n")
}

// list names each of a column's values once. Values that hold commas are parted by semicolons.
func (p *phrases) list(rows [][]any, column int) string {
	items, seen, mark := make([]string, 0, len(rows)), make(map[string]bool, len(rows)), p.comma
	for _, row := range rows {
		if item := Written(row[column], p.comma); item != "" && !seen[item] {
			if seen[item], items = true, append(items, item); strings.ContainsAny(item, ",，、") {
				mark = p.semicolon
			}
		}
	}
	return strings.Join(items, mark)
}

// worded fills in a question's wording of one row. Without one, it names the columns if there are several.
func (p *phrases) worded(wording []project.Part, answer *nlu.Answer, row []any) string {
	if wording == nil && len(row) == 1 {
		return Written(row[0], p.comma)
	}
	var out strings.Builder
	if wording == nil {
		for column, value := range row {
			if column > 0 {
				out.WriteString(p.semicolon)
			}
			out.WriteString(answer.Columns[column] + ": " + Written(value, p.comma))
		}
	}
	for _, part := range wording {
		value := answer.Parameters[part.Name]
		if column := slices.Index(answer.Columns, part.Name); column >= 0 {
			value = row[column]
		}
		out.WriteString(part.Text + Written(value, p.comma))
	}
	return out.String()
}

// Written is a value as a person reads it, with comma between the items of a list.
func Written(value any, comma string) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case float64:
		// Twelve digits hide the binary residue of an average.
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 12, 64), 64)
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = Written(item, comma)
		}
		return strings.Join(items, comma)
	case graph.Node:
		if name, ok := value.Properties["name"].(string); ok {
			return name
		}
	}
	encoded, _ := json.Marshal(value)
	return string(encoded)
}
