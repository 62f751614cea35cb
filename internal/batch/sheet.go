package batch

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/table"
)

// Sheet is the layout of a table of replies.
type Sheet struct {
	// Origin adds the columns file and line, and Fields the input's own columns before those.
	Origin bool
	Fields []string
	// Explained adds the deciding words.
	Explained bool
	// answered adds the answer's columns.
	answered bool
	// parted adds each intent's part of the text.
	parted bool
	// linked adds the entities that were linked.
	linked bool
}

// FieldNames reads data to its end, and lists the names of all its fields as they first appear.
// That takes a pass of its own: a table's header comes first, and the last row may bring a new field.
func FieldNames(ctx context.Context, paths []string, opts corpus.Options) ([]string, error) {
	for _, path := range paths {
		if file, err := os.Stat(path); err == nil && !file.IsDir() && !file.Mode().IsRegular() {
			return nil, fmt.Errorf("%s can be read only once, and a table takes two passes; save it to a file, or write JSON Lines", path)
		}
	}
	var names []string
	seen := map[string]bool{}
	err := Files(paths, opts)(func(chunk []Item) error {
		for i := range chunk {
			for _, field := range kept(&chunk[i].Example) {
				if !seen[field.Name] {
					seen[field.Name] = true
					names = append(names, field.Name)
				}
			}
		}
		return ctx.Err()
	})
	return names, err
}

// WriteTable writes a header and then a row for each item, and closes rows.
func (j Job) WriteTable(ctx context.Context, source Source, rows table.Writer, sheet Sheet, tally *Tally) (err error) {
	// Closing also removes the temporary files of a large workbook.
	defer func() { err = cmp.Or(err, rows.Close()) }()
	info := j.Model.Info()
	sheet.answered, sheet.parted, sheet.linked = j.Ask, info.MultipleIntents, info.KnownEntities > 0
	if err := rows.Write(sheet.header()...); err != nil {
		return err
	}
	column := map[string]int{}
	for i, name := range sheet.Fields {
		column[name] = i
	}
	return j.Each(ctx, source, func(reply *Reply) error {
		tally.Count(reply.Item)
		row := make([]any, len(sheet.Fields))
		for _, field := range kept(&reply.Example) {
			if i, ok := column[field.Name]; ok {
				row[i] = field.Value
			}
		}
		return rows.Write(sheet.appendReply(row, reply)...)
	})
}

func (s Sheet) header() []any {
	ours := []string{"text", "intent", "best_guess", "confidence", "entities", "error"}
	if s.Origin {
		ours = slices.Insert(ours, 0, "file", "line")
	}
	if s.parted {
		ours = append(ours, "parts")
	}
	if s.linked {
		ours = append(ours, "linked_entities")
	}
	if s.answered {
		ours = append(ours, "status", "reply", "answers", "rows")
	}
	if s.Explained {
		ours = append(ours, "deciding_words")
	}
	var header []any
	for _, name := range s.Fields {
		if slices.Contains(ours, strings.ToLower(name)) {
			for name = "input_" + name; slices.Contains(s.Fields, name); {
				name = "input_" + name
			}
		}
		header = append(header, name)
	}
	for _, name := range ours {
		header = append(header, name)
	}
	return header
}

func (s Sheet) appendReply(row []any, reply *Reply) []any {
	if s.Origin {
		row = append(row, reply.Source.File, LineCell(reply.Source))
	}
	p := &reply.Prediction
	var failure any
	if reply.Err != nil {
		failure = reply.Err.Error()
	}
	row = append(append(append(row, p.Text), IntentCells(p)...), EntitiesCell(p.Entities), failure)
	if s.parted {
		row = append(row, listCell(p.Intents))
	}
	if s.linked {
		row = append(row, listCell(p.Linked))
	}
	if a := reply.Answer; a != nil {
		row = append(row, string(a.Status), a.Text, FirstColumn(a), listCell(a.Rows))
	} else if s.answered {
		row = append(row, nil, nil, nil, nil)
	}
	if s.Explained {
		var words []string
		if p.Explanation != nil {
			for _, word := range p.Explanation.Words {
				words = append(words, WordCell(p, word))
			}
		}
		row = append(row, strings.Join(words, ", "))
	}
	return row
}

// WordCell names the intent of a word that speaks for another than the best guess, as a keyword may.
func WordCell(p *nlu.Prediction, word nlu.Word) string {
	if word.Intent == p.BestGuess().Name {
		return word.Text
	}
	return word.Text + " → " + word.Intent
}

// listCell is empty for an empty list.
func listCell[T any](list []T) any {
	if len(list) == 0 {
		return nil
	}
	return list
}

// FirstColumn lists what was answered: the first column's values, with lists
// unpacked and nodes by their names, or the text of an answer that needed no query.
func FirstColumn(answer *nlu.Answer) []any {
	if answer.Status == nlu.Answered && len(answer.Columns) == 0 {
		return []any{answer.Text}
	}
	values := []any{}
	for _, row := range answer.Rows {
		values = appendValues(values, row[0])
	}
	return values
}

func appendValues(values []any, value any) []any {
	switch value := value.(type) {
	case nil:
		return values
	case []any:
		for _, item := range value {
			values = appendValues(values, item)
		}
		return values
	case graph.Node:
		if name := value.Properties["name"]; name != nil {
			return append(values, name)
		}
	}
	return append(values, value)
}

// LineCell is the line's number, or empty for a whole file.
func LineCell(source nlu.Source) any {
	if source.Line == 0 {
		return nil
	}
	return source.Line
}

// IntentCells are the intent, the best guess and its confidence, or empty for a model without intents.
// Several intents are written a+b, as an example would have them.
func IntentCells(p *nlu.Prediction) []any {
	guess := p.BestGuess()
	if p.Intent.Name == "" {
		return []any{nil, nil, nil}
	}
	if all := p.Together(); len(nlu.IntentsOf(all.Name)) > 1 && len(p.Intents) > 1 {
		return []any{all.Name, all.Name, all.Confidence}
	}
	return []any{Label(p, p.Intent.Name), Label(p, guess.Name), guess.Confidence}
}

// EntitiesCell holds the entities as an example would, so that a corrected sheet can be trained on.
func EntitiesCell(entities []nlu.Entity) any {
	if len(entities) == 0 {
		return nil
	}
	plain := make([]nlu.Entity, len(entities))
	for i, e := range entities {
		plain[i] = nlu.Entity{Type: e.Type, Start: e.Start, End: e.End, Value: e.Value, Role: e.Role, Group: e.Group}
		if e.Normal != nil { // it holds for one reference time only, and would be learned as a synonym
			plain[i].Value = nil
		}
	}
	return plain
}
