package cypher

import "slices"

// matcher compiles one MATCH: it orders the work so that each step starts from what is known.
type matcher struct {
	*compiler
	stages     []stage
	unbound    map[int]bool // the slots that this MATCH has yet to fill
	conditions []*expr      // those not yet placed
	nodes      []int
	hops       []hop // those not yet placed
	used       []int // the slots of the edges placed so far, which no other edge may repeat
}

// hop is an edge of a pattern, between the nodes in two slots.
type hop struct {
	*element
	left, right int
}

func (c *compiler) match(clause *match) {
	m := &matcher{compiler: c, unbound: map[int]bool{}}
	first := c.slots
	paths := m.declarePatterns(clause.patterns)
	last := c.slots
	for _, p := range clause.patterns {
		for _, el := range p.nodes {
			m.constrain(el, aNode)
		}
		for _, el := range p.edges {
			m.constrain(el, anEdge)
		}
	}
	m.where(clause.where)
	m.plan()
	for i, p := range clause.patterns {
		if p.name != "" {
			m.place(assign(paths[i], buildPath(p)), paths[i])
		}
	}
	if !clause.optional {
		c.branch.stages = append(c.branch.stages, m.stages...)
		return
	}
	found := c.slot()
	c.add(func(next step) step {
		search := link(m.stages, func(x *execution) bool {
			x.row[found] = true
			return next(x)
		})
		return func(x *execution) bool {
			x.row[found] = false
			if more := search(x); x.row[found] == true {
				return more
			}
			clear(x.row[first:last])
			return next(x)
		}
	})
}

// declarePatterns gives every node, edge and path a slot, and returns those of the paths.
func (m *matcher) declarePatterns(patterns []*pattern) (paths []int) {
	for _, p := range patterns {
		for _, el := range p.nodes {
			m.declareElement(el, aNode)
			if m.nodes = append(m.nodes, el.slot); len(m.nodes) > maxMatchNodes {
				fail(el.at, "a MATCH may have at most %d nodes; split it", maxMatchNodes)
			}
		}
		for i, el := range p.edges {
			_, taken := m.scope[el.name]
			if el.repeated && taken {
				fail(el.at, "a variable-length relationship needs a new variable, and %q is taken; choose another name", el.name)
			} else if el.repeated {
				m.declareElement(el, aList)
			} else {
				m.declareElement(el, anEdge)
			}
			if slices.ContainsFunc(m.hops, func(h hop) bool { return h.slot == el.slot }) {
				fail(el.at, "a MATCH never uses one relationship twice; choose another name than %q", el.name)
			}
			m.hops = append(m.hops, hop{el, p.nodes[i].slot, p.nodes[i+1].slot})
		}
		if _, taken := m.scope[p.name]; taken {
			fail(p.at, "the variable %q is already defined; choose another name", p.name)
		}
		paths = append(paths, m.declare(p.name, aPath))
		m.unbound[paths[len(paths)-1]] = true
	}
	return paths
}

func (m *matcher) declareElement(el *element, k kind) {
	if _, known := m.scope[el.name]; !known {
		el.slot = m.declare(el.name, k)
		m.unbound[el.slot] = true
		return
	}
	v := m.lookup(el.at, el.name)
	require(el.at, v.kind, k)
	if el.slot = v.slot; !m.unbound[v.slot] {
		m.stages = append(m.stages, filter(func(x *execution) bool {
			require(el.at, kindOf(x.row[v.slot]), k)
			return x.row[v.slot] != nil
		}))
	}
}

// constrain turns what an element says of itself into conditions, so that inline and WHERE plan alike.
func (m *matcher) constrain(el *element, k kind) {
	self := &expr{op: opVariable, at: el.at, code: m.read(variable{slot: el.slot, kind: k})}
	if el.labels != nil && k == aNode {
		m.where(&expr{op: opHasLabels, at: el.at, args: []*expr{self, el.labels}})
	}
	if el.properties != nil {
		for i, value := range el.properties.args {
			if !el.repeated {
				m.where(call(value.at, "=", property(el.at, self, el.properties.keys[i]), value))
				continue
			}
			const each = "each" // value is compiled first, so this hides none of its variables
			self.kind = aList
			test := call(value.at, "=", property(el.at, &expr{op: opVariable, name: each}, el.properties.keys[i]), m.compile(value))
			m.where(&expr{op: opLoop, name: "all", keys: []string{each}, args: []*expr{self, test, nil}})
		}
	}
	m.where(el.where)
}

func (m *matcher) where(e *expr) {
	for _, conjunct := range e.split("AND") {
		m.conditions = append(m.conditions, m.condition(conjunct))
	}
}

func (m *matcher) ready(e *expr) bool {
	return !slices.ContainsFunc(e.reads, func(slot int) bool { return m.unbound[slot] })
}

// place adds a stage that fills some slots, and then the conditions that were waiting for them.
func (m *matcher) place(s stage, filled ...int) {
	m.stages = append(m.stages, s)
	for _, slot := range filled {
		delete(m.unbound, slot)
	}
	m.placeConditions()
}

func (m *matcher) placeConditions() {
	m.conditions = slices.DeleteFunc(m.conditions, func(e *expr) bool {
		ready := m.ready(e)
		if ready {
			m.stages = append(m.stages, holds(e))
		}
		return ready
	})
}

// plan follows an edge from a known node while it can, and else starts at the most selective node.
func (m *matcher) plan() {
	m.placeConditions()
	for {
		if i := m.nextHop(); i >= 0 {
			h := m.hops[i]
			m.hops = slices.Delete(m.hops, i, i+1)
			m.place(m.expand(h), h.slot, h.left, h.right)
			m.used = append(m.used, h.slot)
			continue
		}
		var best *access
		for _, slot := range m.nodes {
			if !m.unbound[slot] {
				continue
			}
			if a := m.access(slot); best == nil || a.cost < best.cost {
				best = a
			}
		}
		if best == nil {
			return
		}
		m.place(best.scan, best.slot)
	}
}

// nextHop returns the hop with a known end whose other end narrows the rows most, or -1.
func (m *matcher) nextHop() int {
	best, bestCost := -1, 0.0
	for i, h := range m.hops {
		cost := 0.0
		switch {
		case m.unbound[h.left] && m.unbound[h.right]:
			continue
		case m.unbound[h.left]:
			cost = m.access(h.left).cost
		case m.unbound[h.right]:
			cost = m.access(h.right).cost
		}
		if best < 0 || cost < bestCost {
			best, bestCost = i, cost
		}
	}
	return best
}
