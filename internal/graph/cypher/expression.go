package cypher

import (
	"maps"
	"slices"

	"github.com/niyet-nlu/niyet/internal/graph"
)

// compile fills in the code of e, unless it has some, and returns e.
func (c *compiler) compile(e *expr) *expr {
	if e.eval != nil {
		c.reads = append(c.reads, e.reads...)
		return e
	}
	logged := len(c.reads)
	if i := slices.IndexFunc(c.projected, func(p projected) bool { return same(e, p.expr, c.scope) }); i >= 0 {
		e.code = c.read(c.projected[i].variable)
	} else {
		e.eval, e.kind = c.translate(e)
	}
	slices.Sort(c.reads[logged:])
	e.reads = slices.Clone(slices.Compact(c.reads[logged:]))
	c.reads = append(c.reads[:logged], e.reads...)
	return e
}

// typed compiles an expression that must be able to have one of the wanted types.
func (c *compiler) typed(e *expr, wanted kind) *expr {
	require(e.at, c.compile(e).kind, wanted)
	return e
}

// condition compiles an expression that is tested for truth, which a pattern can be.
func (c *compiler) condition(e *expr) *expr {
	if e.op == opPattern && e.eval == nil {
		m := e.query.branches[0][0].(*match)
		for _, el := range slices.Concat(m.patterns[0].nodes, m.patterns[0].edges) {
			if _, ok := c.scope[el.name]; el.name != "" && !ok {
				fail(el.at, "a pattern in a condition cannot introduce %q; leave the name out, or write EXISTS { ... }", el.name)
			}
		}
		e.op = opSubquery
	}
	return c.typed(e, aBoolean)
}

// truth returns the value of a condition: true, false or null. A list is true unless it is empty.
func truth(at int, value any) any {
	if list, ok := value.([]any); ok {
		return len(list) > 0
	}
	require(at, kindOf(value), aBoolean)
	return value
}

func (c *compiler) translate(e *expr) (func(*execution) any, kind) {
	switch e.op {
	case opLiteral:
		k := kindOf(e.value)
		if k == aNull {
			k = anything
		}
		return func(*execution) any { return e.value }, k
	case opParameter:
		slot := slices.Index(c.parameters, e.name)
		return func(x *execution) any { return x.row[slot] }, anything
	case opVariable:
		v := c.read(c.lookup(e.at, e.name))
		return v.eval, v.kind
	case opProperty:
		owner, name := c.typed(e.args[0], hasProperties).eval, c.store.Name(e.name)
		return func(x *execution) any { return x.property(e.at, owner(x), e.name, name) }, anything
	case opCall:
		return c.call(e)
	case opAggregate:
		v := c.read(c.aggregate(e))
		return v.eval, v.kind
	case opList:
		return c.list(e), aList
	case opMap:
		return c.mapLiteral(e), aMap
	case opMapProjection:
		return c.mapProjection(e), aMap
	case opLogic:
		return c.logic(e), aBoolean
	case opChain:
		return c.chain(e), aBoolean
	case opCase:
		return c.choice(e), anything
	case opHasLabels:
		return c.hasLabels(e), aBoolean
	case opLoop:
		return c.loop(e)
	case opReduce:
		return c.reduce(e), anything
	case opSubquery:
		return c.subquery(e)
	}
	fail(e.at, "a pattern can only be a condition; write EXISTS { ... }, COUNT { ... } or [pattern | value]")
	return nil, 0
}

func (c *compiler) compileArgs(e *expr) {
	for _, arg := range e.args {
		c.compile(arg)
	}
}

func (c *compiler) list(e *expr) func(*execution) any {
	c.compileArgs(e)
	return func(x *execution) any {
		x.spend(len(e.args)+1, itemSize)
		list := make([]any, len(e.args))
		for i, arg := range e.args {
			list[i] = arg.eval(x)
		}
		return list
	}
}

func (c *compiler) mapLiteral(e *expr) func(*execution) any {
	c.compileArgs(e)
	return func(x *execution) any {
		x.spend(1, mapSize+len(e.args)*entrySize)
		entries := make(map[string]any, len(e.args))
		for i, arg := range e.args {
			entries[e.keys[i]] = arg.eval(x)
		}
		return entries
	}
}

func (c *compiler) mapProjection(e *expr) func(*execution) any {
	source, listed := c.typed(e.args[0], hasProperties).eval, c.compile(e.args[1]).eval
	return func(x *execution) any {
		owner := source(x)
		if require(e.at, kindOf(owner), hasProperties); owner == nil {
			return nil
		}
		if e.value == false {
			return listed(x)
		}
		entries := x.spendProperties(maps.Clone(x.properties(owner)))
		if entries == nil {
			entries = map[string]any{}
		}
		maps.Copy(entries, listed(x).(map[string]any))
		return entries
	}
}

func (c *compiler) logic(e *expr) func(*execution) any {
	left := c.condition(e.args[0])
	if e.name == "NOT" {
		return func(x *execution) any { return not(truth(left.at, left.eval(x))) }
	}
	right := c.condition(e.args[1])
	exclusive, decisive := e.name == "XOR", e.name == "OR"
	return func(x *execution) any {
		a := truth(left.at, left.eval(x))
		if a == decisive && !exclusive {
			return a
		}
		switch b := truth(right.at, right.eval(x)); {
		case b == decisive && !exclusive:
			return b
		case a == nil || b == nil:
			return nil
		case exclusive:
			return a != b
		}
		return a
	}
}

func not(value any) any {
	if value == nil {
		return nil
	}
	return value == false
}

// chain evaluates each operand of a < b < c once.
func (c *compiler) chain(e *expr) func(*execution) any {
	c.compileArgs(e)
	var tests []function
	for _, operator := range e.keys {
		tests = append(tests, operators()[operator])
	}
	return func(x *execution) any {
		var result any = true
		pair := []any{nil, e.args[0].eval(x)}
		for i, test := range tests {
			pair[0], pair[1] = pair[1], e.args[i+1].eval(x)
			if outcome := test.apply(x, pair); outcome == false {
				return false
			} else if outcome == nil {
				result = nil
			}
		}
		return result
	}
}

func (c *compiler) choice(e *expr) func(*execution) any {
	subject, otherwise, arms := e.args[0], e.args[1], e.args[2:]
	if subject != nil {
		c.compile(subject)
	}
	for i, arm := range arms {
		if i%2 == 0 && subject == nil {
			c.condition(arm)
		}
		c.compile(arm)
	}
	c.compile(otherwise)
	return func(x *execution) any {
		var wanted any = true
		if subject != nil {
			wanted = subject.eval(x)
		}
		for i := 0; i < len(arms); i += 2 {
			when := arms[i].eval(x)
			if subject == nil {
				when = truth(arms[i].at, when)
			}
			if x.equal(wanted, when) == true {
				return arms[i+1].eval(x)
			}
		}
		return otherwise.eval(x)
	}
}

func (c *compiler) hasLabels(e *expr) func(*execution) any {
	subject, test := c.typed(e.args[0], anEntity).eval, c.labelTest(e.args[1])
	return func(x *execution) any {
		switch v := subject(x).(type) {
		case node:
			return test(x.store.Labels(graph.NodeID(v)), graph.NoName)
		case edge:
			return test(nil, x.store.Type(graph.EdgeID(v)))
		default:
			require(e.at, kindOf(v), anEntity)
			return nil
		}
	}
}

// labelTest compiles a label expression to a test of a node's labels or an edge's type.
func (c *compiler) labelTest(e *expr) func(labels []graph.Name, edgeType graph.Name) bool {
	if e.op == opLabel {
		name := c.store.Name(e.name)
		return func(labels []graph.Name, edgeType graph.Name) bool {
			return name != graph.NoName && (edgeType == name || slices.Contains(labels, name))
		}
	}
	left := c.labelTest(e.args[0])
	if e.name == "NOT" {
		return func(labels []graph.Name, edgeType graph.Name) bool { return !left(labels, edgeType) }
	}
	right, decisive := c.labelTest(e.args[1]), e.name == "OR"
	return func(labels []graph.Name, edgeType graph.Name) bool {
		if left(labels, edgeType) == decisive {
			return decisive
		}
		return right(labels, edgeType)
	}
}
