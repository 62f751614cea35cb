package graph

import (
	"iter"
	"math"
	"slices"
	"sort"
)

type (
	// NodeID numbers a store's nodes from 0.
	NodeID = uint32
	// EdgeID numbers a store's edges from 0.
	EdgeID = uint32
	// Name numbers a store's labels, edge types and property names.
	Name = uint32
)

// NoName stands for a name that the store lacks. Nothing has it as a label, type or property.
const NoName Name = math.MaxUint32

// The numbers that make an edge.
const (
	edgeFrom = iota
	edgeTo
	edgeKind
	edgeSet
	edgeWidth
)

// tables is the part of a store that is saved.
type tables struct {
	keys, nameText, valueData ragged[byte]

	labels     ragged[Name]   // by node
	properties ragged[uint32] // by node: pairs of a name and a value's number
	edges      []uint32       // edgeWidth numbers each
	edgeSets   ragged[uint32] // the distinct sets of properties on edges, as pairs
}

// Store is a graph in memory. It never changes, and is safe for concurrent use.
// The slices and list values that it returns are its own: callers must not change them.
type Store struct {
	tables
	names    []string
	numbers  map[string]Name
	values   []any
	out, in  ragged[EdgeID] // by node, sorted by type
	labelled ragged[NodeID] // by name
	indexes  []Index        // by name
}

func newStore(t tables) *Store {
	s := &Store{tables: t, numbers: map[string]Name{}, values: make([]any, t.valueData.len()), indexes: make([]Index, t.nameText.len())}
	for name := range Name(t.nameText.len()) {
		s.names = append(s.names, string(t.nameText.row(name)))
		s.numbers[s.names[name]] = name
	}
	for i := range s.values {
		s.values[i], _ = readValue(t.valueData.row(uint32(i)), false)
	}
	s.labelled = group(len(s.names), func(put func(Name, NodeID)) {
		for node := range NodeID(s.NodeCount()) {
			for _, label := range s.Labels(node) {
				put(label, node)
			}
		}
	})
	byType := group(len(s.names), func(put func(Name, EdgeID)) {
		for edge := range EdgeID(s.EdgeCount()) {
			put(s.Type(edge), edge)
		}
	})
	byEnd := func(end int) ragged[EdgeID] {
		return group(s.NodeCount(), func(put func(NodeID, EdgeID)) {
			for _, edge := range byType.items {
				put(s.field(edge, end), edge)
			}
		})
	}
	s.out, s.in = byEnd(edgeFrom), byEnd(edgeTo)
	return s
}

func (t *tables) field(edge EdgeID, field int) uint32 { return t.edges[int(edge)*edgeWidth+field] }

// NodeCount is the number of nodes.
func (s *Store) NodeCount() int { return s.keys.len() }

// EdgeCount is the number of edges.
func (s *Store) EdgeCount() int { return len(s.edges) / edgeWidth }

// Key returns the identity key that a node was built with.
func (s *Store) Key(node NodeID) string { return string(s.keys.row(node)) }

// Ends returns the nodes that an edge leaves and enters.
func (s *Store) Ends(edge EdgeID) (from, to NodeID) {
	return s.field(edge, edgeFrom), s.field(edge, edgeTo)
}

// Node returns a copy of a node, its labels sorted.
func (s *Store) Node(node NodeID) Node {
	labels := make([]string, len(s.Labels(node)))
	for i, label := range s.Labels(node) {
		labels[i] = s.names[label]
	}
	slices.Sort(labels)
	return Node{Labels: labels, Properties: s.copyProperties(s.properties.row(node))}
}

// Relationship returns a copy of an edge.
func (s *Store) Relationship(edge EdgeID) Relationship {
	return Relationship{Type: s.names[s.Type(edge)], Properties: s.copyProperties(s.edgeSets.row(s.field(edge, edgeSet)))}
}

// Nodes yields a copy of each node. Key gives its identity.
func (s *Store) Nodes() iter.Seq2[NodeID, Node] { return numbered(s.NodeCount(), s.Node) }

// Edges yields a copy of each edge. Ends gives its nodes.
func (s *Store) Edges() iter.Seq2[EdgeID, Relationship] {
	return numbered(s.EdgeCount(), s.Relationship)
}

func numbered[T any](count int, get func(uint32) T) iter.Seq2[uint32, T] {
	return func(yield func(uint32, T) bool) {
		for i := uint32(0); int(i) < count && yield(i, get(i)); i++ {
		}
	}
}

func (s *Store) copyProperties(pairs []uint32) map[string]any {
	properties := make(map[string]any, len(pairs)/2)
	for pair := range slices.Chunk(pairs, 2) {
		value := s.values[pair[1]]
		if list, ok := value.([]any); ok {
			value = slices.Clone(list)
		}
		properties[s.names[pair[0]]] = value
	}
	return properties
}

// Name returns the number of a label, edge type or property name, or NoName.
func (s *Store) Name(text string) Name {
	if name, ok := s.numbers[text]; ok {
		return name
	}
	return NoName
}

// Text spells a name out.
func (s *Store) Text(name Name) string { return s.names[name] }

// Labels returns a node's labels.
func (s *Store) Labels(node NodeID) []Name { return s.labels.row(node) }

// Type returns an edge's type.
func (s *Store) Type(edge EdgeID) Name { return s.field(edge, edgeKind) }

// NodeProperty returns a node's property, or nil.
func (s *Store) NodeProperty(node NodeID, name Name) any {
	return s.property(s.properties.row(node), name)
}

// EdgeProperty returns an edge's property, or nil.
func (s *Store) EdgeProperty(edge EdgeID, name Name) any {
	return s.property(s.edgeSets.row(s.field(edge, edgeSet)), name)
}

func (s *Store) property(pairs []uint32, name Name) any {
	if at := findPair(pairs, name); at >= 0 {
		return s.values[pairs[at]]
	}
	return nil
}

// Outgoing returns the edges that leave a node.
func (s *Store) Outgoing(node NodeID) []EdgeID { return s.out.row(node) }

// Incoming returns the edges that enter a node.
func (s *Store) Incoming(node NodeID) []EdgeID { return s.in.row(node) }

// OfType narrows the result of Outgoing or Incoming to one type.
func (s *Store) OfType(edges []EdgeID, edgeType Name) []EdgeID {
	edges = edges[sort.Search(len(edges), func(i int) bool { return s.Type(edges[i]) >= edgeType }):]
	return edges[:sort.Search(len(edges), func(i int) bool { return s.Type(edges[i]) > edgeType })]
}

// Labelled returns the nodes that have a label.
func (s *Store) Labelled(label Name) []NodeID {
	if label == NoName {
		return nil
	}
	return s.labelled.row(label)
}

// Index returns the index of a property, building it on first use.
func (s *Store) Index(property Name) *Index {
	if property == NoName {
		return &Index{}
	}
	ix := &s.indexes[property]
	ix.build.Do(func() { ix.fill(s, property) })
	return ix
}
