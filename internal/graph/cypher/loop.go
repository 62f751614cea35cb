package cypher

// loop compiles a list comprehension, all, any, none or single.
func (c *compiler) loop(e *expr) (func(*execution) any, kind) {
	source, where, result := c.typed(e.args[0], aList), e.args[1], e.args[2]
	defer c.enter()()
	slot := c.declare(e.keys[0], anything)
	if where == nil {
		where = &expr{value: true}
	}
	if result == nil {
		result = &expr{op: opVariable, name: e.keys[0]}
	}
	c.condition(where)
	c.compile(result)
	last := c.slots
	test := func(x *execution, item any) any {
		x.tick(1)
		mark := x.used
		x.row[slot] = item
		outcome := truth(where.at, where.eval(x))
		x.release(mark)
		return outcome
	}
	if e.name != "list" {
		return overList(source, slot, last, func(x *execution, list []any) any { return quantify(x, e.name, list, test) }), aBoolean
	}
	return overList(source, slot, last, func(x *execution, list []any) any {
		x.spend(1, itemSize)
		results := []any{}
		for _, item := range list {
			if test(x, item) == true {
				x.spend(1, itemSize)
				results = append(results, result.eval(x))
			}
		}
		return results
	}), aList
}

// overList applies body to the list that source gives, or gives null for null. The slots from first up to last are body's own.
func overList(source *expr, first, last int, body func(*execution, []any) any) func(*execution) any {
	return func(x *execution) any {
		list := source.eval(x)
		if list == nil {
			return nil
		}
		result := body(x, asList(list))
		clear(x.row[first:last])
		return result
	}
}

func quantify(x *execution, name string, list []any, test func(*execution, any) any) any {
	matches, open := 0, false
	for _, item := range list {
		switch outcome := test(x, item); {
		case outcome == nil:
			open = true
		case outcome == (name != "all"):
			if matches++; name != "single" || matches > 1 {
				return name == "any"
			}
		}
	}
	switch {
	case open:
		return nil
	case name == "single":
		return matches == 1
	}
	return name != "any"
}

func (c *compiler) reduce(e *expr) func(*execution) any {
	initial, source := c.compile(e.args[0]).eval, c.typed(e.args[1], aList)
	defer c.enter()()
	total, item := c.declare(e.keys[0], anything), c.declare(e.keys[1], anything)
	next := c.compile(e.args[2]).eval
	return overList(source, total, c.slots, func(x *execution, list []any) any {
		x.row[total] = initial(x)
		for _, x.row[item] = range list {
			x.row[total] = next(x)
			x.plain(x.row[total], 0) // only here can nesting grow with the data
		}
		return x.row[total]
	})
}

// subquery compiles EXISTS, COUNT, COLLECT and the patterns that stand for them.
func (c *compiler) subquery(e *expr) (func(*execution) any, kind) {
	type tally struct {
		count  int64
		values []any
	}
	slot := c.slot()
	defer c.enter()()
	c.projected = nil
	run, columns := c.query(e.query, func(x *execution, slots []int) bool {
		t := state[tally](x, slot)
		if t.count++; e.name == "collect" {
			x.keep(1, itemSize)
			t.values = append(t.values, x.row[slots[0]])
		}
		return e.name != "exists"
	})
	result := func(x *execution) tally {
		held := state[tally](x, slot)
		used, kept := x.used, x.kept
		run(x)
		t := *held
		*held = tally{}
		if x.kept = kept; e.name != "collect" {
			x.used = used
		}
		return t
	}
	switch e.name {
	case "exists":
		return func(x *execution) any { return result(x).count > 0 }, aBoolean
	case "count":
		return func(x *execution) any { return result(x).count }, anInteger
	}
	if len(columns) != 1 {
		fail(e.at, "COLLECT must return one column; put several values in a list or a map")
	}
	return func(x *execution) any { return result(x).values }, aList
}
