package graph

import (
	"slices"

	"github.com/niyet-nlu/niyet/internal/bundle"
)

// Save adds the store to a model file. The same graph, built in the same order, gives the same bytes.
func (s *Store) Save(w *bundle.Writer) {
	putRagged(w, "graph/keys", s.keys)
	putRagged(w, "graph/names", s.nameText)
	putRagged(w, "graph/values", s.valueData)
	putRagged(w, "graph/labels", s.labels)
	putRagged(w, "graph/properties", s.properties)
	putRagged(w, "graph/edge-properties", s.edgeSets)
	bundle.PutArray(w, "graph/edges", s.edges)
}

// LoadStore reads what Save wrote. On damage it returns nil, and r holds the error.
func LoadStore(r *bundle.Reader) *Store {
	t := tables{
		keys:       getRagged[byte](r, "graph/keys"),
		nameText:   getRagged[byte](r, "graph/names"),
		valueData:  getRagged[byte](r, "graph/values"),
		labels:     getRagged[Name](r, "graph/labels"),
		properties: getRagged[uint32](r, "graph/properties"),
		edgeSets:   getRagged[uint32](r, "graph/edge-properties"),
		edges:      bundle.Array[uint32](r, "graph/edges"),
	}
	if !r.Require(t.consistent(), "graph") {
		return nil
	}
	s := newStore(t)
	if !r.Require(!slices.Contains(s.values, nil), "graph/values") {
		return nil
	}
	return s
}

func putRagged[T bundle.Number](w *bundle.Writer, name string, table ragged[T]) {
	bundle.PutArray(w, name, table.items)
	bundle.PutArray(w, name+"-ends", table.ends)
}

func getRagged[T bundle.Number](r *bundle.Reader, name string) ragged[T] {
	table := ragged[T]{items: bundle.Array[T](r, name), ends: bundle.Array[uint32](r, name+"-ends")}
	r.Require(table.valid(), name)
	return table
}

// consistent reports whether every number in the tables points at something that exists.
func (t *tables) consistent() bool {
	nodes, names := t.keys.len(), t.nameText.len()
	pairs := func(table ragged[uint32]) bool {
		return !slices.ContainsFunc(table.ends, func(end uint32) bool { return end%2 != 0 }) && within(table.items, names, t.valueData.len())
	}
	return t.labels.len() == nodes && t.properties.len() == nodes &&
		within(t.labels.items, names) && pairs(t.properties) && pairs(t.edgeSets) &&
		within(t.edges, nodes, nodes, names, t.edgeSets.len())
}

// within reports whether numbers is made of whole records whose fields are below their limits.
func within(numbers []uint32, limits ...int) bool {
	for record := range slices.Chunk(numbers, len(limits)) {
		for i, number := range record {
			if uint64(number) >= uint64(limits[i]) {
				return false
			}
		}
	}
	return len(numbers)%len(limits) == 0
}
