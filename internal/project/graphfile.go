package project

import (
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// GraphFile is a file or folder of graph data. Only Path is required.
type GraphFile struct {
	Path     string
	Source   nlu.Source
	Encoding string
	Sheet    string
	// Triples says that a table without a header holds triples.
	Triples bool
	// Backslash says that a backslash escapes quotes and line ends, and that \N is no value, as in MySQL's exports.
	Backslash bool
	// Decimal is ".", "," or, if numbers must be unambiguous, "".
	Decimal     string
	SkipBadRows bool
	// Dangling is "skip", "create" or, to fail at an edge whose end is no node, "".
	Dangling string
	// Split holds the separators of the columns whose cells list several values.
	Split map[string][]string
	// Drop holds what is no value, by column. The column "" stands for all.
	Drop map[string][]string
	// Label and Type stand in for the :LABEL and :TYPE columns of an import table.
	Label, Type string
	// Nodes and Edges map an ordinary table.
	Nodes []NodeMapping
	Edges []EdgeMapping
}

// Mapped reports whether the file is an ordinary table with a mapping.
func (f *GraphFile) Mapped() bool { return len(f.Nodes)+len(f.Edges) > 0 }

// graphItem is a node of niyet.yaml under graph.files.
type graphItem struct {
	*yaml.Node
	file string
}

func (g graphItem) at() nlu.Source { return nlu.Source{File: g.file, Line: g.Line} }

func (g graphItem) child(node *yaml.Node) graphItem { return graphItem{target(node), g.file} }

func (g graphItem) list() (items []graphItem) {
	for _, node := range members(g.Node) {
		items = append(items, g.child(node))
	}
	return items
}

// each visits the pairs of a map, and says what was expected of anything else.
func (g graphItem) each(example string, visit func(key, value graphItem) error) error {
	if g.Kind != yaml.MappingNode {
		return g.at().Problemf("expected something like %s", example)
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(g.Content, 2) {
		key := g.child(pair[0])
		if seen[key.Value] {
			return key.at().Problemf("%q is given twice; keep one", key.Value)
		}
		seen[key.Value] = true
		if err := visit(key, g.child(pair[1])); err != nil {
			return err
		}
	}
	return nil
}

func (g graphItem) text() (string, error) {
	if g.Kind != yaml.ScalarNode || g.Value == "" {
		return "", g.at().Problemf("expected one value here; put quotes around a value that holds a comma, a colon or brackets")
	}
	return g.Value, nil
}

func (g graphItem) oneOf(choices ...string) (string, error) {
	if !slices.Contains(choices, g.Value) {
		return "", g.at().Problemf("expected one of: '%s'", strings.Join(choices, "', '"))
	}
	return g.Value, nil
}

func (g graphItem) is(only string) (bool, error) {
	_, err := g.oneOf(only)
	return err == nil, err
}

// readGraphFile reads an item of graph.files in the niyet.yaml at file.
func readGraphFile(file string, node *yaml.Node) (GraphFile, error) {
	item := graphItem{file: file}.child(node)
	f := GraphFile{Source: item.at(), Split: map[string][]string{}, Drop: map[string][]string{}}
	var err error
	if item.Kind == yaml.ScalarNode {
		f.Path, err = item.text()
	} else {
		err = item.each("graph/ or {path: people.csv, nodes: {Person: [name, age:int]}}", f.set)
	}
	switch {
	case err != nil:
		return f, err
	case f.Path == "":
		return f, f.Source.Problemf("this graph file has no path; add one, as in path: people.csv")
	case f.Mapped() && (f.Triples || f.Label != "" || f.Type != ""):
		return f, f.Source.Problemf("format, label and type are for files without a mapping; remove them, or nodes and edges")
	}
	for _, edge := range f.Edges {
		for _, end := range []EndMapping{edge.From, edge.To} {
			if end.Column == "" && !slices.ContainsFunc(f.Nodes, func(n NodeMapping) bool { return n.Label == end.Label }) {
				return f, edge.Source.Problemf("%s is not among this file's nodes; add it there, or name its column, as in %[1]s(column)", end.Label)
			}
		}
	}
	if f.Path = filepath.FromSlash(f.Path); !filepath.IsAbs(f.Path) {
		f.Path = filepath.Join(filepath.Dir(file), f.Path)
	}
	return f, nil
}

func (f *GraphFile) set(key, value graphItem) (err error) {
	switch key.Value {
	case "path":
		f.Path, err = value.text()
	case "encoding":
		if f.Encoding, err = value.text(); err == nil && textfile.CheckEncoding(f.Encoding) != nil {
			err = value.at().Problemf("unknown encoding %q; use a name such as utf-16, gb18030, windows-1254 or latin1", f.Encoding)
		}
	case "sheet":
		f.Sheet, err = value.text()
	case "label":
		f.Label, err = value.text()
	case "type":
		f.Type, err = value.text()
	case "format":
		f.Triples, err = value.is("triples")
	case "escape":
		f.Backslash, err = value.is("backslash")
	case "bad_rows":
		f.SkipBadRows, err = value.is("skip")
	case "decimal":
		f.Decimal, err = value.oneOf(".", ",")
	case "dangling":
		f.Dangling, err = value.oneOf("skip", "create")
	case "split":
		err = value.textsByColumn(f.Split)
	case "drop":
		err = value.addTexts(f.Drop, "")
	case "nodes":
		for _, item := range value.list() {
			if err = item.each("Person: [name, age:int]", f.addNode); err != nil {
				break
			}
		}
	case "edges":
		err = f.addEdges(value)
	default:
		err = key.at().Problemf("unknown key %q; a graph file takes path, encoding, sheet, nodes, edges, split, drop, decimal, escape, bad_rows, dangling, format, label and type", key.Value)
	}
	return err
}

func (g graphItem) textsByColumn(into map[string][]string) error {
	return g.each(`{aliases: ",", tags: [";", " "]}`, func(column, value graphItem) error { return value.addTexts(into, column.Value) })
}

// addTexts takes a text or a list of them and, if they are for no column yet, maps from columns to those.
func (g graphItem) addTexts(into map[string][]string, column string) error {
	// Not list, which would pass over the words null and NULL.
	nodes := []*yaml.Node{g.Node}
	if g.Kind == yaml.SequenceNode {
		nodes = g.Content
	}
	for _, node := range nodes {
		item := g.child(node)
		text, err := item.text()
		if item.Kind == yaml.MappingNode && column == "" {
			err = item.textsByColumn(into)
		} else {
			into[column] = append(into[column], text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
