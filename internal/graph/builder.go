package graph

import (
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"slices"
)

// Property is a name and its value: a bool, an int64, a float64, a string or an []any of those.
type Property struct {
	Name  string
	Value any
}

// Builder collects a graph. Nodes and edges keep the order in which they first came.
type Builder struct {
	keys, names, values, sets interner

	labels     [][]Name
	properties [][]uint32 // by node: pairs of a name and a value's number
	edges      []uint32   // edgeWidth numbers each
	edgeSets   ragged[uint32]
	seen       hashSet // the edges
	scratch    []byte
}

// NewBuilder starts an empty graph.
func NewBuilder() *Builder {
	return &Builder{}
}

// Node returns the node with this identity key, making it if there is none.
func (b *Builder) Node(key string) NodeID {
	node, isNew := b.keys.number([]byte(key))
	if isNew {
		b.labels = append(b.labels, nil)
		b.properties = append(b.properties, nil)
	}
	return node
}

// Find returns the node with this identity key, if there is one.
func (b *Builder) Find(key string) (NodeID, bool) {
	return b.keys.find([]byte(key))
}

// AddLabel gives a node a label, unless it has it.
func (b *Builder) AddLabel(node NodeID, label string) {
	if name := b.name(label); !slices.Contains(b.labels[node], name) {
		b.labels[node] = append(b.labels[node], name)
	}
}

// Property returns a node's property, or nil.
func (b *Builder) Property(node NodeID, name string) any {
	if number, ok := b.names.find([]byte(name)); ok {
		if at := findPair(b.properties[node], number); at >= 0 {
			value, _ := readValue(b.values.table.row(b.properties[node][at]), false)
			return value
		}
	}
	return nil
}

// SetProperty sets or replaces a node's property. A nil value changes nothing.
func (b *Builder) SetProperty(node NodeID, name string, value any) {
	b.properties[node] = b.set(b.properties[node], name, value)
}

// AddEdge adds an edge, unless one has the same ends, type and properties. It reports whether it did.
func (b *Builder) AddEdge(from, to NodeID, edgeType string, properties ...Property) bool {
	byName := func(a, b Property) int { return cmp.Compare(a.Name, b.Name) }
	if !slices.IsSortedFunc(properties, byName) {
		properties = slices.Clone(properties)
		slices.SortStableFunc(properties, byName)
	}
	pairs := make([]uint32, 0, 16)
	for _, property := range properties {
		pairs = b.set(pairs, property.Name, property.Value)
	}
	b.scratch = b.scratch[:0]
	for _, number := range pairs {
		b.scratch = binary.AppendUvarint(b.scratch, uint64(number))
	}
	set, isNew := b.sets.number(b.scratch)
	if isNew {
		b.edgeSets.add(pairs)
	}
	edge := [edgeWidth]uint32{edgeFrom: from, edgeTo: to, edgeKind: b.name(edgeType), edgeSet: set}
	hash := uint32(maphash.Comparable(hashSeed, edge))
	if _, seen := b.seen.find(hash, func(i uint32) bool { return [edgeWidth]uint32(b.edges[int(i)*edgeWidth:]) == edge }); seen {
		return false
	}
	b.seen.add(hash)
	b.edges = append(b.edges, edge[:]...)
	return true
}

// Build returns the finished store. The builder must not be used afterwards.
func (b *Builder) Build() *Store {
	t := tables{keys: b.keys.table, nameText: b.names.table, valueData: b.values.table, edges: b.edges, edgeSets: b.edgeSets}
	for node := range b.labels {
		t.labels.add(b.labels[node])
		t.properties.add(b.properties[node])
	}
	*b = Builder{}
	return newStore(t)
}

func (b *Builder) name(text string) Name {
	name, _ := b.names.number([]byte(text))
	return name
}

func (b *Builder) set(pairs []uint32, name string, value any) []uint32 {
	if value == nil {
		return pairs
	}
	b.scratch = appendValue(b.scratch[:0], value, false)
	number, _ := b.values.number(b.scratch)
	key := b.name(name)
	if at := findPair(pairs, key); at >= 0 {
		pairs[at] = number
		return pairs
	}
	return append(pairs, key, number)
}

// findPair returns the place of the named property's value in pairs, or -1.
func findPair(pairs []uint32, name Name) int {
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i] == name {
			return i + 1
		}
	}
	return -1
}
