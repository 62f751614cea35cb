package cypher

import (
	"slices"

	"github.com/niyet-nlu/niyet/internal/graph"
)

// walk follows one edge of a pattern, from the node in one slot to the node in another.
type walk struct {
	*element
	from, to           int
	backwards          bool // from right to left in the pattern
	knownEnd, knownWay bool // the far node, or the edge, is in its slot already
	used               []int
	types              []graph.Name // the types allowed, if they are a plain list
	typeTest           func([]graph.Name, graph.Name) bool
	next               step
}

// expand returns the stage for a hop that has a known end.
func (m *matcher) expand(h hop) stage {
	w := walk{element: h.element, from: h.left, to: h.right, knownWay: !m.unbound[h.slot], used: slices.Clone(m.used)}
	w.knownEnd = !m.unbound[h.left] && !m.unbound[h.right]
	if h.labels.alternatives() {
		for _, label := range h.labels.split("OR") {
			w.types = append(w.types, m.store.Name(label.name))
		}
		slices.Sort(w.types)
		w.types = slices.Compact(w.types)
	} else {
		w.typeTest = m.labelTest(h.labels)
	}
	back := w
	back.from, back.to, back.backwards = h.right, h.left, true
	fromRight := m.unbound[h.left]
	return func(next step) step {
		w.next, back.next = next, next
		switch {
		case fromRight:
			return back.start
		case !w.knownEnd:
			return w.start
		}
		return func(x *execution) bool {
			if back.degree(x) < w.degree(x) {
				return back.start(x)
			}
			return w.start(x)
		}
	}
}

// sides returns the edges by which the walk may leave a node.
func (w *walk) sides(x *execution, at node) (outgoing, incoming []graph.EdgeID) {
	if w.direction == eitherWay || w.direction == rightward != w.backwards {
		outgoing = x.store.Outgoing(graph.NodeID(at))
	}
	if w.direction == eitherWay || w.direction == leftward != w.backwards {
		incoming = x.store.Incoming(graph.NodeID(at))
	}
	return outgoing, incoming
}

func (w *walk) degree(x *execution) int {
	outgoing, incoming := w.sides(x, x.row[w.from].(node))
	return len(outgoing) + len(incoming)
}

func (w *walk) start(x *execution) bool {
	var trail [8]edge
	return w.visit(x, x.row[w.from].(node), trail[:0])
}

// visit offers the trail that led to a node, if it is long enough, and then each longer one.
func (w *walk) visit(x *execution, at node, trail []edge) bool {
	if len(trail) >= w.minHops && (!w.knownEnd || x.row[w.to] == at) && !w.arrive(x, at, trail) {
		return false
	}
	if len(trail) >= w.maxHops {
		return true
	}
	outgoing, incoming := w.sides(x, at)
	for side, edges := range [...][]graph.EdgeID{outgoing, incoming} {
		for i := range max(1, len(w.types)) {
			candidates := edges
			if x.tick(1); w.types != nil {
				candidates = x.store.OfType(edges, w.types[i])
			}
			for _, id := range candidates {
				e, other := edge(id), x.otherEnd(edge(id), at)
				loopAgain := side == 1 && other == at && w.direction == eitherWay
				if x.tick(1); !loopAgain && w.allows(x, e) && !slices.Contains(trail, e) && !w.visit(x, other, append(trail, e)) {
					return false
				}
			}
		}
	}
	return true
}

func (w *walk) allows(x *execution, e edge) bool {
	if w.knownWay && x.row[w.slot] != e || w.typeTest != nil && !w.typeTest(nil, x.store.Type(graph.EdgeID(e))) {
		return false
	}
	for _, slot := range w.used {
		list, _ := x.row[slot].([]any)
		if x.row[slot] == any(e) || slices.Contains(list, any(e)) {
			return false
		}
	}
	return true
}

func (w *walk) arrive(x *execution, at node, trail []edge) bool {
	if !w.repeated {
		x.row[w.to], x.row[w.slot] = at, trail[0]
		return x.pass(w.next)
	}
	mark := x.used
	x.spend(len(trail)+1, itemSize)
	edges := make([]any, len(trail))
	for i, e := range trail {
		edges[i] = e
	}
	if w.backwards {
		slices.Reverse(edges)
	}
	x.row[w.to], x.row[w.slot] = at, edges
	more := w.next(x)
	x.release(mark)
	return more
}

func (x *execution) otherEnd(e edge, end node) node {
	from, to := x.store.Ends(graph.EdgeID(e))
	if node(from) == end {
		return node(to)
	}
	return node(from)
}

// buildPath returns the code that makes the path of a matched pattern.
func buildPath(p *pattern) func(*execution) any {
	return func(x *execution) any {
		at := x.row[p.nodes[0].slot].(node)
		built := path{nodes: []any{at}, edges: []any{}}
		for _, el := range p.edges {
			for _, e := range asList(x.row[el.slot]) {
				at = x.otherEnd(e.(edge), at)
				built.nodes, built.edges = append(built.nodes, at), append(built.edges, e)
			}
		}
		x.spend(len(built.nodes), 2*itemSize)
		return built
	}
}
