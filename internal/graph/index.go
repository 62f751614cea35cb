package graph

import "sync"

// Index finds nodes by the value of one property. Lists are left out.
type Index struct {
	build sync.Once
	rows  map[any]uint32 // by ScalarKey
	nodes ragged[NodeID]
}

func (ix *Index) fill(s *Store, property Name) {
	ix.rows = map[any]uint32{}
	var found [][2]uint32
	for node := range NodeID(s.NodeCount()) {
		if key, ok := ScalarKey(s.NodeProperty(node, property)); ok {
			row, seen := ix.rows[key]
			if !seen {
				row = uint32(len(ix.rows))
				ix.rows[key] = row
			}
			found = append(found, [2]uint32{row, node})
		}
	}
	ix.nodes = group(len(ix.rows), func(put func(uint32, NodeID)) {
		for _, f := range found {
			put(f[0], f[1])
		}
	})
}

// Seek returns the nodes whose property equals a string, a boolean or a number.
func (ix *Index) Seek(value any) []NodeID {
	if key, ok := ScalarKey(value); ok {
		if row, ok := ix.rows[key]; ok {
			return ix.nodes.row(row)
		}
	}
	return nil
}

// NodesPerValue is the mean number of nodes that share a value.
func (ix *Index) NodesPerValue() float64 {
	return float64(len(ix.nodes.items)) / float64(max(1, len(ix.rows)))
}
