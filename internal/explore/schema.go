package explore

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/graph"
)

// Schema is what a graph holds.
type Schema struct {
	NodeCount         int     `json:"node_count"`
	RelationshipCount int     `json:"relationship_count"`
	Nodes             []*Kind `json:"nodes"`
	Relationships     []*Kind `json:"relationships"`
}

// Kind is the nodes that have the same labels, or the relationships of one type between two such kinds.
type Kind struct {
	Labels     []string   `json:"labels,omitzero"`
	From       []string   `json:"from,omitzero"`
	Type       string     `json:"type,omitempty"`
	To         []string   `json:"to,omitzero"`
	Count      int        `json:"count"`
	Properties []Property `json:"properties"`
}

// Property tells how many of a kind have a property. Types are those of its least and greatest value.
type Property struct {
	Name    string   `json:"name"`
	Types   []string `json:"types"`
	Count   int      `json:"count"`
	Example any      `json:"example"`
}

// Pattern matches the kind in a query.
func (k *Kind) Pattern() string {
	if k.Type == "" {
		return "(" + Labels(k.Labels) + ")"
	}
	return "(" + Labels(k.From) + ")-[" + Labels([]string{k.Type}) + "]->(" + Labels(k.To) + ")"
}

// Describe asks in plain Cypher, so that the embedded store and Neo4j tell the same.
func Describe(ctx context.Context, g graph.Graph, limits graph.Limits) (s Schema, err error) {
	s.Nodes, s.NodeCount, err = describe(ctx, g, limits, "(x)", "labels(x)", func(row []any) *Kind {
		return &Kind{Labels: sortedNames(row[0])}
	})
	if err != nil {
		return s, err
	}
	s.Relationships, s.RelationshipCount, err = describe(ctx, g, limits, "(a)-[x]->(b)", "labels(a), type(x), labels(b)", func(row []any) *Kind {
		return &Kind{From: sortedNames(row[0]), Type: row[1].(string), To: sortedNames(row[2])}
	})
	return s, err
}

// describe groups the matches of x by the columns that kindOf reads.
func describe(ctx context.Context, g graph.Graph, limits graph.Limits, pattern, columns string, kindOf func(row []any) *Kind) (kinds []*Kind, total int, err error) {
	counts, err := Query(ctx, g, "MATCH "+pattern+" RETURN "+columns+", count(*)", nil, limits)
	if err != nil {
		return nil, 0, err
	}
	properties, err := Query(ctx, g, "MATCH "+pattern+" UNWIND keys(x) AS key RETURN "+columns+", key, min(x[key]), max(x[key]), count(*)", nil, limits)
	if err != nil {
		return nil, 0, err
	}
	// Nodes may list the same labels in different orders, so several rows can be one kind.
	kinds, byPattern := []*Kind{}, map[string]*Kind{}
	find := func(row []any) *Kind {
		kind := kindOf(row)
		if byPattern[kind.Pattern()] == nil {
			kind.Properties = []Property{}
			kinds, byPattern[kind.Pattern()] = append(kinds, kind), kind
		}
		return byPattern[kind.Pattern()]
	}
	for _, row := range counts.Rows {
		count := int(row[len(row)-1].(int64))
		find(row).Count += count
		total += count
	}
	for _, row := range properties.Rows {
		tail := row[len(row)-4:]
		find(row).add(tail[0].(string), tail[1], tail[2], int(tail[3].(int64)))
	}
	slices.SortFunc(kinds, func(a, b *Kind) int {
		return cmp.Or(strings.Compare(a.Type, b.Type), strings.Compare(a.Pattern(), b.Pattern()))
	})
	return kinds, total, nil
}

func (k *Kind) add(name string, least, greatest any, count int) {
	i, found := slices.BinarySearchFunc(k.Properties, name, func(p Property, name string) int { return strings.Compare(p.Name, name) })
	if !found {
		k.Properties = slices.Insert(k.Properties, i, Property{Name: name, Example: greatest})
	}
	p := &k.Properties[i]
	p.Count += count
	p.Types = append(p.Types, typeOf(least), typeOf(greatest))
	slices.Sort(p.Types)
	p.Types = slices.Compact(p.Types)
}

// typeOf uses the words of an import table's header.
func typeOf(value any) string {
	switch value := value.(type) {
	case string:
		return "string"
	case int64:
		return "int"
	case float64:
		return "float"
	case bool:
		return "boolean"
	case []any:
		if len(value) == 0 {
			return "[]"
		}
		return typeOf(value[0]) + "[]"
	}
	return "other"
}

func sortedNames(list any) []string {
	names := []string{}
	for _, name := range list.([]any) {
		names = append(names, name.(string))
	}
	slices.Sort(names)
	return names
}
