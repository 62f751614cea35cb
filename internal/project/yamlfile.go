package project

import (
	"cmp"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
	"github.com/niyet-nlu/niyet/internal/yamldoc"
)

// yamlFile is read node by node, so that everything keeps its line, and "no" and "007" their spelling.
type yamlFile struct {
	path      string
	lines     []string
	documents []*yaml.Node
}

const quoteRemedy = `YAML takes text that starts with { or [, or holds ": ", for a structure; put it in double quotes, or in a block under "|"`

// openYAML takes no encoding: YAML is Unicode, and may well lie beside a sheet that is not.
func openYAML(path string) (*yamlFile, error) {
	content, err := textfile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	f := &yamlFile{path: path, lines: strings.Split(string(content), "\n")}
	roots, err := yamldoc.Parse(content, path)
	if problem, ok := errors.AsType[nlu.Problem](err); ok {
		return nil, f.explain(problem)
	}
	f.documents = slices.DeleteFunc(roots, isBlank)
	return f, nil
}

// explain words the slips that people make most in these files.
func (f *yamlFile) explain(problem nlu.Problem) error {
	// A slot that starts a value and has text after it, or a colon and a space within a value.
	unquoted := regexp.MustCompile(`^\s*(?:-|\w+:)\s+(?:(?:\{[^{}\s]*\}|\[[^\[\]\s]*\])\s*[^\s#]|\{\{)|^\s*(?:answer|query):\s+[^"'].*: `)
	at := problem.Source
	if 0 < at.Line && at.Line <= len(f.lines) && unquoted.MatchString(f.lines[at.Line-1]) {
		return at.Problemf(quoteRemedy)
	}
	// The parser notices a key that lacks its colon and space only on the next line.
	for line := max(1, at.Line-1); line <= min(at.Line, len(f.lines)); line++ {
		if regexp.MustCompile(`^[\s-]*\pL+(?:：|:[\x{A0}\x{3000}])`).MatchString(f.lines[line-1]) {
			return nlu.Source{File: f.path, Line: line}.Problemf("YAML needs a plain colon and a plain space after a key; type them again")
		}
	}
	return problem
}

func (f *yamlFile) at(node *yaml.Node) nlu.Source { return nlu.Source{File: f.path, Line: node.Line} }

func isBlank(node *yaml.Node) bool { return node == nil || node.ShortTag() == "!!null" }

func target(node *yaml.Node) *yaml.Node { return cmp.Or(node.Alias, node) }

// members returns the items of a list, and takes any other value as a list of one.
func members(node *yaml.Node) (items []*yaml.Node) {
	if isBlank(node) {
		return nil
	}
	if node.Kind != yaml.SequenceNode {
		return []*yaml.Node{node}
	}
	for _, item := range node.Content {
		if !isBlank(target(item)) {
			items = append(items, target(item))
		}
	}
	return items
}

// fields returns a mapping's values by key. Each key must be a known one, and come once.
func (f *yamlFile) fields(node *yaml.Node, what string, known ...string) (map[string]*yaml.Node, error) {
	values := map[string]*yaml.Node{}
	if isBlank(node) {
		return values, nil
	}
	if node.Kind != yaml.MappingNode {
		return nil, f.at(node).Problemf("%s needs keys, each with a colon and a space after it: %s", what, strings.Join(known, ", "))
	}
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0]
		if !slices.Contains(known, key.Value) {
			return nil, f.at(key).Problemf("%s has no key %q; its keys are %s", what, key.Value, strings.Join(known, ", "))
		}
		if values[key.Value] != nil {
			return nil, f.at(key).Problemf("the key %q is repeated; keep one or, to start an item of a list, put a dash before it", key.Value)
		}
		values[key.Value] = target(pair[1])
	}
	return values, nil
}

// scalar returns a value's text, which is empty if there is no value.
func (f *yamlFile) scalar(node *yaml.Node) (written, error) {
	if isBlank(node) {
		return written{}, nil
	}
	if node.Kind != yaml.ScalarNode {
		return written{}, f.at(node).Problemf("expected text here: " + quoteRemedy)
	}
	value := written{strings.TrimSpace(node.Value), f.at(node)}
	if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		value.at.Line += 1 + len(node.Value) - len(strings.TrimLeft(node.Value, "\n"))
	}
	return value, nil
}

// cypher returns a query with the place of its text, so that a fault in it can be shown in the file.
func (f *yamlFile) cypher(node *yaml.Node) (Cypher, error) {
	value, err := f.scalar(node)
	if value.text == "" {
		return Cypher{}, err
	}
	query := Cypher{Text: value.text, Source: value.at, Indent: -1}
	lines, inFile := strings.Split(query.Text, "\n"), f.lines[min(value.at.Line-1, len(f.lines)):]
	if len(inFile) < len(lines) {
		return query, nil
	}
	start := strings.LastIndex(inFile[0], lines[0])
	for i, line := range lines {
		if start < 0 || !strings.HasPrefix(inFile[i][min(start, len(inFile[i])):], line) {
			return query, nil
		}
	}
	query.Indent = utf8.RuneCountInString(inFile[0][:start])
	return query, nil
}

// pathOf returns the path that a value names, starting from this file's folder.
func (f *yamlFile) pathOf(node *yaml.Node) (string, error) {
	name, err := f.scalar(node)
	if err != nil || filepath.IsAbs(name.text) {
		return name.text, err
	}
	if name.text == "" {
		return "", f.at(node).Problemf("the file's name is missing")
	}
	return filepath.Join(filepath.Dir(f.path), name.text), nil
}
