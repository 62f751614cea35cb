package cypher

import "slices"

// arrange compiles ORDER BY, SKIP, LIMIT and WHERE, for rows whose columns are in slots.
func (c *compiler) arrange(p *projection, values []projected, slots []int) {
	if p.where != nil {
		slots = slices.Concat(slots, c.condition(p.where).reads)
	}
	window := c.window(p)
	if p.order != nil {
		c.sort(p.order, values, slots, window)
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
	// The 2 of LIMIT 2 is not the column of RETURN 2.
	defer func(all []projected) { c.projected = all }(c.projected)
	c.projected = nil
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
func (c *compiler) sort(order []sortItem, values []projected, columns []int, window int) {
	var slots []int
	all := c.projected
	for _, key := range order {
		if c.projected = all; key.aggregates() {
			c.projected = slices.DeleteFunc(slices.Clone(all), func(p projected) bool { return !p.expr.simple() && !p.expr.aggregates() })
		}
		slots = append(slots, c.sortKey(key.expr, values))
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

// sortKey returns the slot to sort by. A key written just like a column is that column, as in RETURN n.name AS n ORDER BY n.name.
func (c *compiler) sortKey(key *expr, values []projected) int {
	for _, value := range values {
		if key.op != opVariable && same(key, value.expr, nil) {
			return value.slot
		}
	}
	return c.project(key).slot
}
