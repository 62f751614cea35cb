package cypher

// aggregation gathers the aggregates of one WITH or RETURN.
type aggregation struct {
	rows  setting // in which their arguments are read
	calls []aggregateCall
}

type aggregateCall struct {
	*expr
	slot int // holds the argument while rows are taken, and then the result
	seen int // the state of DISTINCT
}

// accumulator is one aggregate of one group.
type accumulator struct {
	count int64
	value any // the sum, the least, the greatest, or a *[]any of all
}

// groups is the state of an aggregation.
type groups struct {
	numbering
	keys         [][]any
	accumulators []accumulator // for each group, one for each call
}

// group compiles the items that aggregate, into values. The other items are the grouping keys, and are there already.
func (c *compiler) group(items []item, values []projected) {
	a := &aggregation{rows: c.setting}
	c.scope, c.aggregates = c.hide(c.scope), a
	var keys []int
	for _, key := range values {
		if key.expr == nil {
			continue
		}
		if keys = append(keys, key.slot); key.expr.op == opVariable {
			c.scope[key.expr.name] = key.variable
		} else if key.expr.simple() {
			c.projected = append(c.projected, key)
		}
	}
	slot, number := c.slot(), c.slot()
	add := func(x *execution, g *groups) {
		g.keys = append(g.keys, x.save(keys))
		x.keep(len(a.calls), itemSize)
		g.accumulators = append(g.accumulators, make([]accumulator, len(a.calls))...)
	}
	c.holdBack(func(x *execution) {
		g := state[groups](x, slot)
		i, isNew := 0, g.keys == nil
		if keys != nil {
			i, isNew = g.number(x, keys)
		}
		if isNew {
			add(x, g)
		}
		for j, call := range a.calls {
			value := call.args[0].eval(x)
			if value != nil && call.value == true {
				x.row[number], x.row[call.slot] = int64(i), value
				if !x.firstSeen(call.seen, []int{number, call.slot}) {
					continue
				}
			}
			g.accumulators[i*len(a.calls)+j].take(x, call.expr, value)
		}
	}, func(x *execution, next step) {
		g := state[groups](x, slot)
		if keys == nil && g.keys == nil {
			add(x, g)
		}
		for i, key := range g.keys {
			x.load(keys, key)
			for j, call := range a.calls {
				x.row[call.slot] = g.accumulators[i*len(a.calls)+j].result(call.name)
			}
			if !x.pass(next) {
				return
			}
		}
	})
	for i, it := range items {
		if values[i].expr == nil {
			values[i] = c.project(it.expr)
		}
	}
	c.setting = a.rows
}

// aggregate registers a call, and returns the variable that will hold its result.
func (c *compiler) aggregate(e *expr) variable {
	a := c.aggregates
	if a == nil {
		fail(e.at, "%s() cannot aggregate here; give it a name in WITH or RETURN, and use the name", e.name)
	}
	wanted, result := anything, anything
	switch e.name {
	case "count":
		result = anInteger
	case "collect":
		result = aList
	case "sum", "avg":
		wanted, result = aNumber, aNumber
	}
	groupSetting := c.setting
	c.setting = a.rows
	c.typed(e.args[0], wanted)
	c.setting = groupSetting
	a.calls = append(a.calls, aggregateCall{e, c.slot(), c.slot()})
	return variable{slot: a.calls[len(a.calls)-1].slot, kind: result}
}

func (a *accumulator) take(x *execution, call *expr, value any) {
	if value == nil {
		return
	}
	a.count++
	switch call.name {
	case "collect":
		if a.value == nil {
			a.value = new([]any)
		}
		x.keep(1, itemSize)
		list := a.value.(*[]any)
		*list = append(*list, value)
	case "sum", "avg":
		require(call.at, kindOf(value), aNumber)
		if call.name == "avg" {
			value = asFloat(value)
		}
		if x.at = call.at; a.value != nil {
			value = x.arithmetic('+', a.value, value)
		}
		a.value = value
	case "min", "max":
		if sign := x.order(value, a.value); a.value == nil || sign != 0 && sign < 0 == (call.name == "min") {
			x.keep(0, 0)
			a.value = value
		}
	}
}

func (a *accumulator) result(name string) any {
	switch {
	case name == "count", name == "sum" && a.count == 0:
		return a.count
	case name == "collect" && a.count == 0:
		return []any{}
	case name == "collect":
		return *a.value.(*[]any)
	case name == "avg" && a.count > 0:
		return a.value.(float64) / float64(a.count)
	}
	return a.value
}
