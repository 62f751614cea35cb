package cypher

import (
	"maps"
	"slices"
)

// projected is an expression whose value is in a variable.
type projected struct {
	expr *expr
	variable
}

// same reports whether e, read in a scope, means what the compiled expression known does.
func same(e, known *expr, variables scope) bool {
	if e == nil || known == nil {
		return e == known
	}
	if e.op != known.op || e.name != known.name || e.value != known.value || !slices.Equal(e.keys, known.keys) {
		return false
	}
	if v, ok := variables[e.name]; e.op == opVariable && ok && !v.hidden && len(known.reads) == 1 {
		return v.slot == known.reads[0]
	}
	return slices.EqualFunc(e.args, known.args, func(e, known *expr) bool { return same(e, known, variables) })
}

// simple reports whether e is a variable or a property of one: a grouping key that an aggregating expression may use.
func (e *expr) simple() bool {
	return e.op == opVariable || e.op == opProperty && e.args[0].op == opVariable
}

// projection compiles WITH or RETURN, and returns its columns.
func (c *compiler) projection(p *projection) (columns []string) {
	items := c.expandStar(p)
	before := c.scope
	grouping := slices.ContainsFunc(items, func(it item) bool { return it.aggregates() })
	values := make([]projected, len(items))
	for i, it := range items {
		if !it.aggregates() {
			values[i] = c.project(it.expr)
		}
	}
	if grouping {
		c.group(items, values)
	}

	after := scope{}
	var slots []int
	for i, it := range items {
		if _, taken := after[it.column]; taken {
			fail(it.at, "two columns are named %q; rename one with AS", it.column)
		}
		if outer, taken := c.outer[it.column]; taken && !p.final && outer.slot != values[i].slot {
			fail(it.at, "%q is a variable of the query around this one; choose another name", it.column)
		}
		after[it.column] = values[i].variable
		columns, slots = append(columns, it.column), append(slots, values[i].slot)
	}
	if p.distinct {
		seen := c.slot()
		c.add(filter(func(x *execution) bool { return x.firstSeen(seen, slots) }))
	}

	// ORDER BY and WHERE also see the earlier variables, unless rows were merged.
	c.scope = maps.Clone(before)
	if grouping || p.distinct {
		c.scope, c.projected = c.hide(before), values
	}
	maps.Copy(c.scope, after)
	c.arrange(p, values, slots)
	c.scope, c.projected = scope{}, nil
	maps.Copy(c.scope, c.outer)
	maps.Copy(c.scope, after)
	return columns
}

func (c *compiler) expandStar(p *projection) (items []item) {
	if !p.star {
		return p.items
	}
	for _, name := range slices.Sorted(maps.Keys(c.scope)) {
		if !c.scope[name].hidden && !slices.ContainsFunc(p.items, func(it item) bool { return it.column == name }) {
			items = append(items, item{&expr{op: opVariable, at: p.at, name: name}, name})
		}
	}
	if p.final && len(c.scope) == 0 {
		fail(p.at, "RETURN * needs a variable; name a node, as in MATCH (n)")
	}
	return append(items, p.items...)
}

// project gives an expression's value a slot. A variable keeps the one that it has.
func (c *compiler) project(e *expr) projected {
	v := variable{kind: c.compile(e).kind}
	if e.op == opVariable {
		v.slot = e.reads[0]
	} else {
		v.slot = c.slot()
		c.add(assign(v.slot, e.eval))
	}
	return projected{e, v}
}

// hide marks the variables that differ within a group of rows.
func (c *compiler) hide(variables scope) scope {
	hidden := scope{}
	for name, v := range variables {
		v.hidden = v.hidden || c.outer[name] != v
		hidden[name] = v
	}
	return hidden
}

// holdBack adds a stage that must take every row before it can drain any to the next.
func (c *compiler) holdBack(take func(*execution), drain func(x *execution, next step)) {
	b := c.branch
	c.add(func(next step) step {
		b.drains = append(b.drains, func(x *execution) { drain(x, next) })
		return func(x *execution) bool {
			take(x)
			return true
		}
	})
}
