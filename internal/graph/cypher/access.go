package cypher

import (
	"slices"

	"github.com/niyet-nlu/niyet/internal/graph"
)

// access is a way to find the candidates for a node without following an edge. The
// conditions still test every candidate, so it may offer too many, but never too few.
type access struct {
	slot int
	cost float64

	labelled []graph.NodeID // the nodes with its rarest label
	hasLabel bool
	// seek gives fewer candidates than labelled, as a rule. It may be nil, or decline by reporting false.
	seek func(*execution) ([]graph.NodeID, bool)
}

// access returns the cheapest access to the node in a slot, given the slots filled so far.
func (m *matcher) access(slot int) *access {
	a := &access{slot: slot}
	isSelf := func(e *expr) bool { return e.op == opVariable && e.reads[0] == slot }
	for _, e := range m.conditions {
		if e.op != opHasLabels || !isSelf(e.args[0]) {
			continue
		}
		for _, label := range e.args[1].split("AND") {
			if nodes := m.store.Labelled(m.store.Name(label.name)); label.op == opLabel && (!a.hasLabel || len(nodes) < len(a.labelled)) {
				a.labelled, a.hasLabel = nodes, true
			}
		}
	}
	population := float64(m.store.NodeCount())
	if a.hasLabel {
		population = float64(len(a.labelled))
	}

	rows := population
	consider := func(subject, value *expr, several bool) {
		if subject.op != opProperty || !isSelf(subject.args[0]) || !m.ready(value) {
			return
		}
		index := m.store.Index(m.store.Name(subject.name))
		estimate := index.NodesPerValue()
		if several {
			estimate *= float64(max(2, len(value.args)))
		}
		if a.seek == nil || estimate < rows {
			rows, a.seek = min(rows, estimate), seekValues(index, value, several)
		}
	}
	for _, e := range m.conditions {
		if e.op == opCall && e.name == "=" {
			consider(e.args[0], e.args[1], false)
			consider(e.args[1], e.args[0], false)
		} else if e.op == opCall && e.name == "IN" {
			consider(e.args[0], e.args[1], true)
		}
	}
	for _, h := range m.hops {
		if !m.unbound[h.slot] && (h.left == slot || h.right == slot) {
			rows, a.seek = 0, seekEnds(h.slot)
		}
	}
	// The fewer nodes a label has, the more edges each is likely to have.
	a.cost = rows * (1 + float64(m.store.EdgeCount())/max(1, population))
	return a
}

func seekValues(index *graph.Index, source *expr, several bool) func(*execution) ([]graph.NodeID, bool) {
	return func(x *execution) ([]graph.NodeID, bool) {
		value := source.eval(x)
		list, isList := value.([]any)
		if !several || !isList {
			return index.Seek(value), !isList
		}
		var nodes []graph.NodeID
		for _, value := range list {
			if kindOf(value) == aList {
				return nil, false
			}
			found := index.Seek(value)
			x.tick(1)
			x.spend(len(found), slotSize)
			nodes = append(nodes, found...)
		}
		slices.Sort(nodes)
		return slices.Compact(nodes), true
	}
}

// seekEnds offers the ends of an edge that an earlier clause found.
func seekEnds(slot int) func(*execution) ([]graph.NodeID, bool) {
	return func(x *execution) ([]graph.NodeID, bool) {
		from, to := x.store.Ends(graph.EdgeID(x.row[slot].(edge)))
		return slices.Compact([]graph.NodeID{from, to}), true
	}
}

// scan is the stage that tries each candidate.
func (a *access) scan(next step) step {
	return func(x *execution) bool {
		nodes, listed := a.labelled, a.hasLabel
		if a.seek != nil {
			if found, ok := a.seek(x); ok && (!listed || len(found) < len(nodes)) {
				nodes, listed = found, true
			}
		}
		count := x.store.NodeCount()
		if listed {
			count = len(nodes)
		}
		for i := range count {
			candidate := node(i)
			if listed {
				candidate = node(nodes[i])
			}
			if x.row[a.slot] = candidate; !x.pass(next) {
				return false
			}
		}
		return true
	}
}
