package load

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// nameProperty is where triples, and edges to a label that no file defines, put a node's text.
const nameProperty = "name"

// several stands in an index for a value that more than one node has.
const several graph.NodeID = math.MaxUint32

// nodes finds nodes by their identity, and merges what the files say of them.
type nodes struct {
	builder *graph.Builder
	notes   *notes
	labels  [][]string
	indexes []*index
	// spellings holds the labels and types so far, and plain the first of them by its bare letters.
	spellings, plain map[[2]string]string
	// lists holds the lists that have grown by merging. They reach the builder
	// at the end, as it would keep each length that they had.
	lists     map[listKey]*list
	listOrder []listKey
}

// index finds the nodes of a label, or with "" any node, by the text of some properties.
type index struct {
	label      string
	properties []string
	nodes      map[string]graph.NodeID
}

type listKey struct {
	node graph.NodeID
	name string
}

type list struct {
	items []any
	has   map[any]bool
}

func newNodes() *nodes {
	return &nodes{builder: graph.NewBuilder(), spellings: map[[2]string]string{}, plain: map[[2]string]string{}, lists: map[listKey]*list{}}
}

// spelled returns a label or type, and warns of one that a query would miss by a slip in its case or punctuation.
func (n *nodes) spelled(at nlu.Source, what, name string) string {
	if known, ok := n.spellings[[2]string{what, name}]; ok {
		return known
	}
	name = strings.Clone(name)
	n.spellings[[2]string{what, name}] = name
	key := [2]string{what, strings.ToLower(strings.TrimRight(norm.NFKC.String(name), ".,;。"))}
	if first, ok := n.plain[key]; ok {
		n.notes.addAll(at.Problemf("the %s %q is not the same as %q; if they are meant as one, spell them alike", what, name, first))
	} else {
		n.plain[key] = name
	}
	return name
}

// node returns the node with an identity, making it if there is none. The identity outlives
// the load: it is how a later push finds the node again.
func (n *nodes) node(identity ...string) graph.NodeID {
	node := n.builder.Node(strings.Join(identity, "\t"))
	if int(node) == len(n.labels) {
		n.labels = append(n.labels, nil)
	}
	return node
}

func (n *nodes) has(node graph.NodeID, label string) bool {
	return label == "" || slices.Contains(n.labels[node], label)
}

// merge adds labels and properties to a node. Lists are joined; of other values the first stays.
func (n *nodes) merge(at nlu.Source, node graph.NodeID, labels []string, properties []graph.Property) {
	for _, label := range labels {
		if !n.has(node, label) {
			n.labels[node] = append(n.labels[node], n.spelled(at, "label", label))
			n.builder.AddLabel(node, label)
		}
	}
	for _, p := range properties {
		old := n.builder.Property(node, p.Name)
		switch {
		case old == nil:
			n.builder.SetProperty(node, p.Name, p.Value)
		case isList(old) || isList(p.Value):
			n.extend(node, p)
		case textOf(old) != textOf(p.Value):
			n.notes.add("conflict\t"+p.Name, at.Problemf("this node already has the %s %.60q, so %.60q was left out; if these are two nodes, identify them by more than that",
				p.Name, textOf(old), textOf(p.Value)))
		}
	}
	for _, ix := range n.indexes {
		n.enter(ix, node)
	}
}

// extend adds values to a property, which becomes a list once it has two.
func (n *nodes) extend(node graph.NodeID, p graph.Property) {
	key := listKey{node, p.Name}
	l := n.lists[key]
	if l == nil {
		old := n.builder.Property(node, p.Name)
		if old == nil || !isList(old) && old == p.Value {
			n.builder.SetProperty(node, p.Name, p.Value)
			return
		}
		l = &list{items: asList(old), has: map[any]bool{}}
		for _, item := range l.items {
			l.has[item] = true
		}
		n.lists[key], n.listOrder = l, append(n.listOrder, key)
	}
	for _, item := range asList(p.Value) {
		if !l.has[item] {
			l.items, l.has[item] = append(l.items, item), true
		}
	}
}

func (n *nodes) build() *graph.Store {
	for _, key := range n.listOrder {
		n.builder.SetProperty(key.node, key.name, n.lists[key].items)
	}
	builder := n.builder
	*n = nodes{}
	return builder.Build()
}

// index returns an index, which merge keeps up to date.
func (n *nodes) index(label string, properties ...string) *index {
	for _, ix := range n.indexes {
		if ix.label == label && slices.Equal(ix.properties, properties) {
			return ix
		}
	}
	ix := &index{label, properties, map[string]graph.NodeID{}}
	for node := range n.labels {
		n.enter(ix, graph.NodeID(node))
	}
	n.indexes = append(n.indexes, ix)
	return ix
}

func (n *nodes) enter(ix *index, node graph.NodeID) {
	if !n.has(node, ix.label) {
		return
	}
	values := make([]any, len(ix.properties))
	for i, name := range ix.properties {
		if values[i] = n.builder.Property(node, name); values[i] == nil {
			return
		}
	}
	text := textOf(values...)
	if other, ok := ix.nodes[text]; ok && other != node {
		node = several
	}
	ix.nodes[text] = node
}

// find fails if several nodes have the values.
func (ix *index) find(at nlu.Source, values ...any) (graph.NodeID, bool, error) {
	node, ok := ix.nodes[textOf(values...)]
	if ok && node == several {
		return 0, false, at.Problemf("%s have the %s %.60q, so it is unclear which one is meant; refer to them by their ids",
			strings.TrimSpace("several "+ix.label)+" nodes", strings.Join(ix.properties, " and "), textOf(values...))
	}
	return node, ok, nil
}

// ensure returns the node that has these values in the index, making it if there is none.
func (n *nodes) ensure(at nlu.Source, ix *index, values ...any) (graph.NodeID, error) {
	node, ok, err := ix.find(at, values...)
	if ok || err != nil {
		return node, err
	}
	node = n.node(ix.label, strings.Join(ix.properties, "+"), textOf(values...))
	properties := make([]graph.Property, len(values))
	for i, value := range values {
		properties[i] = graph.Property{Name: ix.properties[i], Value: value}
	}
	n.merge(at, node, []string{ix.label}, properties)
	return node, nil
}

// textOf spells values so that the number 13 in one file is the text "13" in another.
func textOf(values ...any) string {
	if len(values) > 1 {
		return textOf(values[0]) + "\t" + textOf(values[1:]...)
	}
	if text, ok := values[0].(string); ok {
		return text
	}
	return fmt.Sprint(values[0])
}

func isList(value any) bool {
	_, ok := value.([]any)
	return ok
}

func asList(value any) []any {
	if items, ok := value.([]any); ok {
		return items
	}
	return []any{value}
}
