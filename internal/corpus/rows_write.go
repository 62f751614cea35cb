package corpus

import (
	"io"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/table"
)

func tableWriter(format string) func(io.Writer, *nlu.Dataset, *tally) error {
	return func(w io.Writer, data *nlu.Dataset, lost *tally) error {
		rows, err := table.NewWriter(w, format)
		if err != nil {
			return err
		}
		if err := writeRows(rows, data.Examples, lost); err != nil {
			return err
		}
		return rows.Close()
	}
}

// writeRows marks entities inline, which people can edit, if that keeps every
// example whole. Otherwise all of them go into a JSON column.
func writeRows(rows table.Writer, examples []nlu.Example, lost *tally) error {
	used := [columnKinds]bool{textColumn: true}
	var others []string
	otherIndex := map[string]int{}
	examples = withKeywordFields(examples)
	for _, example := range examples {
		used[intentColumn] = used[intentColumn] || example.Intent != ""
		used[responseKeyColumn] = used[responseKeyColumn] || example.ResponseKey != ""
		used[metadataColumn] = used[metadataColumn] || len(example.Metadata) > 0
		if marked, exact := writeMarkup(&example); !exact || marked != strings.TrimSpace(marked) || example.Intent == "" && len(example.Entities) > 0 {
			used[entitiesColumn] = true
		}
		for _, field := range example.Fields {
			if _, known := otherIndex[field.Name]; !known && !isReserved(field) {
				otherIndex[field.Name], others = len(others), append(others, field.Name)
			}
		}
	}
	write := func(known [columnKinds]any, rest []any) error {
		var cells []any
		for kind, cell := range known {
			if used[kind] {
				cells = append(cells, cell)
			}
		}
		return rows.Write(append(cells, rest...)...)
	}

	var header [columnKinds]any
	for kind, name := range writtenNames {
		header[kind] = name
	}
	rest := make([]any, len(others))
	for i, name := range others {
		rest[i] = name
	}
	if err := write(header, rest); err != nil {
		return err
	}
	for _, example := range examples {
		if strings.ContainsFunc(example.Text, func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' }) {
			lost.note(example.Source, "a control character or a carriage return may not be read back from a table")
		}
		known := [columnKinds]any{textColumn: example.Text, intentColumn: example.Intent, responseKeyColumn: example.ResponseKey}
		if used[entitiesColumn] {
			known[entitiesColumn] = append([]nlu.Entity{}, example.Entities...)
		} else {
			known[textColumn], _ = writeMarkup(&example)
		}
		if len(example.Metadata) > 0 {
			known[metadataColumn] = example.Metadata
		}
		clear(rest)
		for _, field := range keptFields(&example, lost) {
			rest[otherIndex[field.Name]] = field.Value
		}
		if err := write(known, rest); err != nil {
			return example.Source.Problemf("%v", err)
		}
	}
	return nil
}

// isReserved reports whether a field has the name of a column that has a meaning.
func isReserved(field nlu.Field) bool {
	return slices.ContainsFunc(writtenNames[:], func(name string) bool { return plainName(name) == plainName(field.Name) })
}

// keptFields returns the fields that can be written beside the labels.
func keptFields(example *nlu.Example, lost *tally) []nlu.Field {
	var kept []nlu.Field
	taken := map[string]bool{}
	for _, field := range example.Fields {
		if isReserved(field) || field.Name == keywordsName && example.Keywords != nil || taken[field.Name] {
			lost.note(example.Source, "left out a column whose name is already taken")
		} else {
			kept, taken[field.Name] = append(kept, field), true
		}
	}
	return kept
}
