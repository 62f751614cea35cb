package record

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/atomicfile"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/table"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Graph gathers records as import tables. Its IDs come from the content, so the tables of several runs fit together.
type Graph struct {
	records, events, entities, links [][]any
	// fields names the columns of records that came with the documents.
	fields []string
	added  map[string]bool
}

// Counts is the size of a Graph.
type Counts struct {
	Records  int `json:"records"`
	Events   int `json:"events"`
	Entities int `json:"entities"`
	Links    int `json:"links"`
}

// Counts counts the rows of each table.
func (g *Graph) Counts() Counts {
	return Counts{len(g.records), len(g.events), len(g.entities), len(g.links)}
}

// isNew is true the first time that it is given an ID.
func (g *Graph) isNew(id string) bool {
	if g.added == nil {
		g.added = map[string]bool{}
	}
	seen := g.added[id]
	g.added[id] = true
	return !seen
}

var recordColumns = []string{":ID", ":LABEL", "name", "file", "date"}

// Add adds the record of a document, unless one with the same name and text is there.
func (g *Graph) Add(document *nlu.Example, record Record) {
	name, hash := DocumentName(document), fnv.New64a()
	fmt.Fprintf(hash, "%s\x00%s", name, document.Text)
	id := fmt.Sprintf("record:%016x", hash.Sum64())
	if !g.isNew(id) {
		return
	}
	for _, entityType := range slices.Sorted(maps.Keys(record.Attributes)) {
		g.link(id, record.Attributes[entityType], "HAS_ATTRIBUTE")
	}
	var firstDate, previous string
	for i, event := range record.Events {
		eventID, date := fmt.Sprint(id, ":", i+1), ""
		if start := event.Time.Start(); start != nil {
			date = start.Time.Format(time.DateOnly)
		}
		from, until := event.Stamps()
		g.events = append(g.events, []any{eventID, "Event", i + 1, event.Topic, date, from, until, event.Sentence.Text})
		g.links = append(g.links, []any{id, eventID, "HAS_EVENT", nil})
		if previous != "" {
			g.links = append(g.links, []any{previous, eventID, "NEXT", nil})
		}
		g.link(eventID, event.Places, "AT")
		g.link(eventID, event.Entities, "INVOLVES")
		firstDate, previous = cmp.Or(firstDate, date), eventID
	}
	row := []any{id, "Record", cmp.Or(name, id), document.Source.String(), firstDate}
	for _, field := range document.Fields {
		if !slices.Contains(g.fields, field.Name) {
			g.fields = append(g.fields, field.Name)
		}
		column := len(recordColumns) + slices.Index(g.fields, field.Name)
		row = padded(row, column+1)
		row[column] = field.Value
	}
	g.records = append(g.records, row)
}

func padded(row []any, length int) []any { return append(row, make([]any, max(0, length-len(row)))...) }

// DocumentName is a document's id, or else its file's name without the ending, or its file and line.
func DocumentName(document *nlu.Example) string {
	for _, field := range document.Fields {
		if strings.EqualFold(field.Name, "id") && field.Value != nil && field.Value != "" {
			return fmt.Sprint(field.Value)
		}
	}
	at := document.Source
	if at.File == "" {
		return ""
	}
	if at.File = filepath.Base(at.File); at.Line == 0 {
		return strings.TrimSuffix(at.File, filepath.Ext(at.File))
	}
	return at.String()
}

func (g *Graph) link(from string, entities []nlu.Entity, relation string) {
	linked := map[identity]bool{}
	for _, entity := range entities {
		mention, name := identify(entity), Name(entity)
		label := labelOf(entity.Type)
		id := label + ":" + text.Fold(name)
		if g.isNew(id) {
			g.entities = append(g.entities, []any{id, label, name})
		}
		if !linked[mention] {
			linked[mention] = true
			g.links = append(g.links, []any{from, id, relation, entity.Role})
		}
	}
}

// labelOf makes "FaultKind" of "fault_kind", so that a query needs no backticks.
func labelOf(entityType string) (label string) {
	for _, word := range wordsOf(entityType) {
		runes := []rune(word)
		label += string(unicode.ToUpper(runes[0])) + string(runes[1:])
	}
	if label == "" || label == "Record" || label == "Event" {
		return label + "Entity"
	}
	return label
}

// Paths lists the files that Write makes in a folder.
func Paths(folder string) []string {
	paths := []string{"records.csv", "record-events.csv", "record-entities.csv", "record-links.csv"}
	for i, name := range paths {
		paths[i] = filepath.Join(folder, name)
	}
	return paths
}

// Write replaces the tables in a folder. All are written before any is replaced.
func (g *Graph) Write(folder string) error {
	header := slices.Clone(recordColumns)
	for _, field := range g.fields {
		name := cmp.Or(strings.Join(wordsOf(field), "_"), "field") // a colon or a brace would be read as a type
		for slices.Contains(header, name) {
			name = "input_" + name
		}
		header = append(header, name)
	}
	sheets := []sheet{
		{header, g.records},
		{[]string{":ID", ":LABEL", "order:int", "topic", "date", "time", "until", "sentence"}, g.events},
		{[]string{":ID", ":LABEL", "name"}, g.entities},
		{[]string{":START_ID", ":END_ID", ":TYPE", "role"}, g.links},
	}
	return atomicfile.WriteAll(Paths(folder), func(i int, w io.Writer) error { return sheets[i].write(w) })
}

type sheet struct {
	header []string
	rows   [][]any
}

func (s sheet) write(w io.Writer) error {
	out, err := table.NewWriter(w, table.CSV)
	if err != nil {
		return err
	}
	header := make([]any, len(s.header))
	for i, name := range s.header {
		header[i] = name
	}
	for _, row := range slices.Concat([][]any{header}, s.rows) {
		if err := out.Write(padded(row, len(header))...); err != nil {
			return err
		}
	}
	return out.Close()
}
