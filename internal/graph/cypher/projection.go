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

// same reports whether e, read in the current scope, means what the compiled expression known does.
func (c *compiler) same(e, known *expr) bool {
	if e == nil || known == nil {
		return e == known
	}
	if e.op != known.op || e.name != known.name || e.value != known.value || !slices.Equal(e.keys, known.keys) {
		return false
	}
	if v, ok := c.scope[e.name]; e.op == opVariable && ok && !v.hidden && len(known.reads) == 1 {
		return v.slot == known.reads[0]
	}
	return slices.EqualFunc(e.args, known.args, c.same)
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
	c.arrange(p, slots)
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

// arrange compiles ORDER BY, SKIP, LIMIT and WHERE, for rows whose columns are in slots.
func (c *compiler) arrange(p *projection, slots []int) {
	if p.where != nil {
		slots = slices.Concat(slots, c.condition(p.where).reads)
	}
	window := c.window(p)
	if p.order != nil {
		c.sort(p.order, slots, window)
	}
	if p.skip != nil || p.limit != nil {
		c.add(func(next step) step {
			return func(x *execution) bool {
				w := state[bounds](x, window)
				w.seen++
				return (w.seen <= w.skip || w.seen > w.end || next(x)) && w.seen < w.end
			}
		})
	}
	if p.where != nil {
		c.add(holds(p.where))
	}
}

// bounds is the state of SKIP and LIMIT: the rows numbered after skip, up to end, pass.
type bounds struct{ skip, end, seen int64 }

// window returns the slot of a projection's bounds.
func (c *compiler) window(p *projection) int {
	const unlimited = 1 << 61
	count := func(e *expr, absent int64) func(*execution) int64 {
		if e == nil {
			return func(*execution) int64 { return absent }
		}
		const message = "SKIP and LIMIT take an integer that is not negative and uses no variable"
		first := c.slots
		literal, _ := e.value.(int64)
		if literal < 0 || slices.ContainsFunc(c.typed(e, anInteger).reads, func(slot int) bool { return slot < first }) {
			fail(e.at, message)
		}
		return func(x *execution) int64 {
			n, ok := e.eval(x).(int64)
			if !ok || n < 0 {
				fail(e.at, message)
			}
			return min(n, unlimited)
		}
	}
	slot, skip, limit := c.slot(), count(p.skip, 0), count(p.limit, unlimited)
	if p.order != nil || p.skip != nil || p.limit != nil {
		c.branch.starts = append(c.branch.starts, func(x *execution) {
			skipped := skip(x)
			x.row[slot] = &bounds{skip: skipped, end: skipped + limit(x)}
		})
	}
	return slot
}

// sort holds rows back, and passes them on in order. Under a LIMIT it keeps only those that may pass.
func (c *compiler) sort(order []sortItem, columns []int, window int) {
	var slots []int
	all := c.projected
	for _, key := range order {
		if c.projected = all; key.aggregates() {
			c.projected = slices.DeleteFunc(slices.Clone(all), func(p projected) bool { return !p.expr.simple() && !p.expr.aggregates() })
		}
		slots = append(slots, c.project(key.expr).slot)
	}
	slots = append(slots, columns...)

	type buffer struct {
		rows [][]any
		last []any // no row that sorts after this one can pass
	}
	compare := func(x *execution, a func(key int) any, b []any) int {
		for i, key := range order {
			if sign := x.order(a(i), b[i]); sign != 0 && key.descending {
				return -sign
			} else if sign != 0 {
				return sign
			}
		}
		return 0
	}
	sortRows := func(x *execution, rows [][]any) {
		slices.SortStableFunc(rows, func(a, b []any) int { return compare(x, func(i int) any { return a[i] }, b) })
	}
	slot := c.slot()
	c.holdBack(func(x *execution) {
		b := state[buffer](x, slot)
		if b.last != nil && compare(x, func(i int) any { return x.row[slots[i]] }, b.last) >= 0 {
			return
		}
		b.rows = append(b.rows, x.save(slots))
		if end := state[bounds](x, window).end; int64(len(b.rows))/2 > end+64 {
			sortRows(x, b.rows)
			b.rows, b.last = b.rows[:end], b.rows[end]
		}
	}, func(x *execution, next step) {
		rows := state[buffer](x, slot).rows
		sortRows(x, rows)
		for _, row := range rows {
			if x.load(slots, row); !x.pass(next) {
				return
			}
		}
	})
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
