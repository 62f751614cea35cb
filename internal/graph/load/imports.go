package load

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

func idKey(space, id string) string { return ":ID(" + space + ")\t" + id }

// eachRecord visits the rows of an import table with their properties, which are valid until the next.
func (l *loader) eachRecord(p *part, t *layout, visit func(at nlu.Source, cells []string, properties []graph.Property) error) error {
	var properties []graph.Property
	return l.eachRow(p, func(at nlu.Source, cells []string) (err error) {
		if text := t.text("", cells); text != "" {
			l.notes.add("unnamed", at.Problemf("skipped %.60q, as its column has no name; name the column, or head it :IGNORE", text))
		}
		if properties, err = appendProperties(properties[:0], at, t.properties, cells); err != nil {
			return err
		}
		return visit(at, cells, properties)
	})
}

func (l *loader) importNodes(p *part) error {
	t, err := p.layout()
	if err != nil {
		return err
	}
	hasID := len(t.roles[roleID]) > 0
	always := splitItems(p.Label, arraySeparator)
	for _, i := range t.roles[roleID] {
		always = append(always, splitItems(t.fields[i].options["label"], arraySeparator)...)
	}
	if hasID && !slices.Contains(l.spaces, t.space(roleID)) {
		l.spaces = append(l.spaces, t.space(roleID))
	}
	return l.eachRecord(p, t, func(at nlu.Source, cells []string, properties []graph.Property) error {
		labels := slices.Clip(always)
		for _, i := range t.roles[roleLabel] {
			labels = append(labels, splitItems(cells[i], arraySeparator)...)
		}
		if !hasID {
			l.merge(at, l.node(":ROW", filepath.Base(p.name), strings.Join(cells, "\t"), strconv.Itoa(at.Line)), labels, properties)
			return nil
		}
		id := t.text(roleID, cells)
		if id == "" {
			return badRowf(at, "the node has no ID")
		}
		node := l.node(idKey(t.space(roleID), id))
		if l.isAnother(node, labels, properties, id) {
			return at.Problemf("the ID %q is already that of a %s node, and this %s has nothing in common with it; if each table counts its own IDs, give each an ID space, as in id:ID(%[3]s)",
				id, l.labels[node][0], labels[0])
		}
		l.merge(at, node, labels, properties)
		return nil
	})
}

// isAnother reports whether a row describes something else than the node that has its ID.
func (l *loader) isAnother(node graph.NodeID, labels []string, properties []graph.Property, id string) bool {
	if len(labels) == 0 || len(l.labels[node]) == 0 || slices.ContainsFunc(labels, func(label string) bool { return l.has(node, label) }) {
		return false
	}
	described := false
	for _, p := range properties {
		if text := textOf(p.Value); text != id {
			if old := l.builder.Property(node, p.Name); old != nil {
				return textOf(old) != text
			}
			described = true
		}
	}
	return described
}

func (l *loader) importEdges(p *part) error {
	t, err := p.layout()
	if err != nil {
		return err
	}
	slices.SortFunc(t.properties, func(a, b column) int { return cmp.Compare(a.property, b.property) })
	return l.eachRecord(p, t, func(at nlu.Source, cells []string, properties []graph.Property) error {
		kind := cmp.Or(t.text(roleType, cells), p.Type)
		if kind == "" || t.text(roleStart, cells) == "" || t.text(roleEnd, cells) == "" {
			return badRowf(at, "the edge lacks its :START_ID, :END_ID or :TYPE")
		}
		var ends [2]graph.NodeID
		for i, role := range [2]string{roleStart, roleEnd} {
			node, ok, err := l.importEnd(p, at, t.space(role), t.text(role, cells))
			if !ok || err != nil {
				return err
			}
			ends[i] = node
		}
		if !l.builder.AddEdge(ends[0], ends[1], l.spelled(at, "type", kind), properties...) {
			l.notes.add("repeat", at.Problemf("this edge repeats another, with the same ends, type and properties, and is kept once"))
		}
		return nil
	})
}

// importEnd finds an edge's end by its ID. A mapped label serves as an ID space too.
func (l *loader) importEnd(p *part, at nlu.Source, space, id string) (graph.NodeID, bool, error) {
	if node, ok := l.builder.Find(idKey(space, id)); ok {
		return node, true, nil
	}
	for _, key := range l.keys[space] {
		if node, ok, err := l.index(space, key.Property).find(at, id); ok || err != nil {
			return node, ok, err
		}
	}
	cause := fmt.Sprintf("no node has the ID %.60q", id)
	if space != "" {
		cause += " in the ID space " + space
	}
	for _, other := range l.spaces {
		if _, ok := l.builder.Find(idKey(other, id)); ok && !slices.Contains(l.spaces, space) {
			cause += fmt.Sprintf(" (one has it under :ID(%s), which :START_ID or :END_ID must then name too)", other)
			break
		}
	}
	if create, err := l.dangling(p, at, cause); !create {
		return 0, false, err
	}
	node := l.node(idKey(space, id))
	l.merge(at, node, []string{space}, []graph.Property{{Name: "id", Value: id}})
	return node, true, nil
}
