package load

import (
	"fmt"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
)

// maxRowEdges bounds the product of a row's lists.
const maxRowEdges = 100_000

func (l *loader) eachMappedRow(p *part, m *mapping, visit func(at nlu.Source) error) error {
	return l.eachRow(p, func(at nlu.Source, cells []string) error {
		if err := m.read(at, cells); err != nil {
			return err
		}
		return visit(at)
	})
}

func (l *loader) indexOf(n *mappedNode) *index {
	properties := make([]string, len(n.key))
	for i, c := range n.key {
		properties[i] = c.property
	}
	return l.index(n.Label, properties...)
}

// mapAllNodes reads last the tables that identify a node by what another gives it as a property.
func (l *loader) mapAllNodes() error {
	gives := func(label, property string) bool {
		return slices.ContainsFunc(l.parts, func(p *part) bool {
			return slices.ContainsFunc(p.Nodes, func(n project.NodeMapping) bool {
				return n.Label == label && slices.ContainsFunc(n.Properties, func(c project.ColumnMapping) bool { return c.Property == property })
			})
		})
	}
	for _, late := range []bool{false, true} {
		for _, p := range l.parts {
			if len(p.Nodes) > 0 && late == slices.ContainsFunc(p.Nodes, func(n project.NodeMapping) bool { return gives(n.Label, n.Key[0].Property) }) {
				if err := l.mapNodes(p); err != nil {
					return err
				}
			}
		}
	}
	l.defined = len(l.labels)
	return nil
}

func (l *loader) mapNodes(p *part) error {
	m, err := p.bind()
	if err != nil {
		return err
	}
	for _, n := range m.nodes {
		if len(n.Key) == 1 && !slices.Contains(l.keys[n.Label], n.Key[0]) {
			l.keys[n.Label] = append(l.keys[n.Label], n.Key[0])
		}
	}
	return l.eachMappedRow(p, m, func(at nlu.Source) error {
		for _, n := range m.nodes {
			for _, key := range n.keys {
				node, err := l.ensure(at, l.indexOf(n), key...)
				if err != nil {
					return err
				}
				l.merge(at, node, nil, n.properties)
			}
		}
		return nil
	})
}

func (l *loader) mapEdges(p *part) error {
	if len(p.Edges) == 0 {
		return nil
	}
	m, err := p.bind()
	if err != nil {
		return err
	}
	for _, e := range m.edges {
		for _, end := range e.ends {
			if end.own == nil {
				l.findWays(p, e.Source, end)
			}
		}
	}
	return l.eachMappedRow(p, m, func(at nlu.Source) error {
		for _, e := range m.edges {
			if err := l.mapEdge(p, at, e); err != nil {
				return err
			}
		}
		return nil
	})
}

func (l *loader) mapEdge(p *part, at nlu.Source, e *mappedEdge) (err error) {
	from, to := e.ends[0].count(), e.ends[1].count()
	if total := from * to * len(e.kinds); total > maxRowEdges {
		return at.Problemf("the lists in this row would make %d edges, and the limit is %d a row; spread them over several rows", total, maxRowEdges)
	} else if total == 0 {
		// An empty cell beside a row's node just means that the node has no such edge.
		if len(e.properties) > 0 || from*to > 0 || from+to > 0 && len(p.Nodes) == 0 || to > 0 && e.ends[0].own != nil {
			l.notes.add("half"+e.Source.String(), at.Problemf("made no edge from %s to %s, as one of its cells is empty", e.From.Label, e.To.Label))
		}
		return nil
	}
	var ends [2][]graph.NodeID
	for i, end := range e.ends {
		if ends[i], err = l.resolve(p, at, end); err != nil {
			return err
		}
	}
	for _, kind := range e.kinds {
		for _, from := range ends[0] {
			for _, to := range ends[1] {
				l.builder.AddEdge(from, to, l.spelled(at, "type", relationName(kind.(string))), e.properties...)
			}
		}
	}
	return nil
}

func (end *mappedEnd) count() int {
	if end.own != nil {
		return len(end.own.keys)
	}
	return len(end.values)
}

// way is one thing that a column's values may be: a property of the nodes or, without an index, their import IDs.
type way struct {
	index *index
	parse parser
}

// findWays lists what the values of an end's column may be, the likeliest first.
func (l *loader) findWays(p *part, at nlu.Source, end *mappedEnd) {
	end.isNew = !slices.ContainsFunc(l.labels[:l.defined], func(labels []string) bool { return slices.Contains(labels, end.label) }) && l.keys[end.label] == nil
	if end.column.property != "" {
		end.ways = []way{{index: l.index(end.label, end.column.property)}}
		return
	}
	for _, key := range l.keys[end.label] {
		end.ways = append(end.ways, way{l.index(end.label, key.Property), parserOf(strings.ToLower(key.Type), p.Decimal)})
	}
	end.ways = append(end.ways, way{}, way{index: l.index(end.label, nameProperty)})
	for _, q := range l.parts {
		for _, n := range q.Nodes {
			if end.isNew && (strings.EqualFold(n.Label, end.label) || q != p && n.Key[0].Column == end.column.name && n.Key[0].Property != nameProperty) {
				l.notes.addAll(at.Problemf("no file defines %s, so its nodes are made from the column %s; did you mean %s?", end.label, end.column.name, n.Label))
			}
		}
	}
}

func (l *loader) resolve(p *part, at nlu.Source, end *mappedEnd) (nodes []graph.NodeID, err error) {
	if end.own != nil {
		for _, key := range end.own.keys {
			node, err := l.ensure(at, l.indexOf(end.own), key...)
			if err != nil {
				return nil, err
			}
			nodes = append(nodes, node)
		}
		return nodes, nil
	}
	for _, value := range end.values {
		node, ok, err := l.follow(at, end, value)
		if !ok && err == nil {
			if ok = end.isNew; !ok {
				ok, err = l.dangling(p, at, fmt.Sprintf("%.60q in the column %s is no %s", textOf(value), end.column.name, end.label))
			}
			if ok {
				node, err = l.create(at, end, value)
			}
		}
		if err != nil {
			return nil, err
		}
		if ok {
			nodes = append(nodes, node)
		}
	}
	return nodes, nil
}

// follow finds the node that a value names. The first way that finds a node from a file stays
// the column's only one, so that the missing ID 300 is not taken for the film of that name.
func (l *loader) follow(at nlu.Source, end *mappedEnd, value any) (node graph.NodeID, ok bool, err error) {
	for i, w := range end.ways {
		if w.index != nil {
			node, ok, err = w.index.find(at, w.typed(value))
		} else {
			ok = slices.ContainsFunc(l.spaces, func(space string) (found bool) {
				node, found = l.builder.Find(idKey(space, textOf(value)))
				return found && l.has(node, end.label)
			})
		}
		if ok && int(node) < l.defined {
			end.ways = end.ways[i : i+1]
		}
		if ok || err != nil {
			break
		}
	}
	return node, ok, err
}

func (l *loader) create(at nlu.Source, end *mappedEnd, value any) (graph.NodeID, error) {
	for _, w := range end.ways {
		if w.index != nil {
			return l.ensure(at, w.index, w.typed(value))
		}
	}
	return l.ensure(at, l.index(end.label, "id"), value)
}

// typed reads a value as the nodes' key was read, if it can be.
func (w way) typed(value any) any {
	if w.parse != nil {
		if typed, err := w.parse(textOf(value)); err == nil {
			return typed
		}
	}
	return value
}
