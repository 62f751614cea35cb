package cypher

import (
	"maps"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/graph"
)

type (
	// step takes the current row, and reports whether more rows are wanted.
	step func(*execution) bool
	// stage is a step that has yet to learn which one follows it.
	stage func(next step) step
	// sink takes a query's result, whose columns are in slots.
	sink func(x *execution, slots []int) bool
)

// code is a compiled expression.
type code struct {
	eval  func(*execution) any
	kind  kind  // the types that it may have, besides null
	reads []int // the slots of the variables that it uses
}

type variable struct {
	slot   int
	kind   kind
	hidden bool // by an aggregation or DISTINCT
}

type scope map[string]variable

// setting is what surrounds the expression being compiled.
type setting struct {
	scope      scope
	outer      scope       // the variables that a subquery sees in all of its clauses
	projected  []projected // expressions that are already in slots
	aggregates *aggregation
}

type compiler struct {
	setting
	store      *graph.Store
	parameters []string
	slots      int
	reads      []int // a log of the variables' slots used so far
	branch     *branch
}

// branch is one side of a UNION, as it is compiled.
type branch struct {
	stages []stage
	starts []func(*execution) // run before the first row
	drains []func(*execution) // run after the last, by the clauses that hold rows back
}

// link returns what to run, in order, to pass all of the branch's rows to last.
func (b *branch) link(last step) []func(*execution) {
	first := link(b.stages, last)
	slices.Reverse(b.drains) // linking added them from the end
	return slices.Concat(b.starts, []func(*execution){func(x *execution) { first(x) }}, b.drains)
}

func (c *compiler) slot() int {
	c.slots++
	return c.slots - 1
}

func (c *compiler) add(s stage) { c.branch.stages = append(c.branch.stages, s) }

func link(stages []stage, last step) step {
	for _, s := range slices.Backward(stages) {
		last = s(last)
	}
	return last
}

// filter passes on the rows that test accepts.
func filter(test func(*execution) bool) stage {
	return func(next step) step {
		return func(x *execution) bool { return !test(x) || next(x) }
	}
}

func holds(condition *expr) stage {
	eval := condition.eval
	return filter(func(x *execution) bool { return truth(condition.at, eval(x)) == true })
}

// assign puts the value of eval in a slot.
func assign(slot int, eval func(*execution) any) stage {
	return func(next step) step {
		return func(x *execution) bool {
			x.row[slot] = eval(x)
			return next(x)
		}
	}
}

// enter starts an inner scope. Its result ends it.
func (c *compiler) enter() func() {
	outside := c.setting
	c.scope = scope{}
	maps.Copy(c.scope, outside.scope)
	c.aggregates = nil
	return func() { c.setting = outside }
}

func (c *compiler) declare(name string, k kind) int {
	slot := c.slot()
	if name != "" {
		c.scope[name] = variable{slot: slot, kind: k}
	}
	return slot
}

func (c *compiler) lookup(at int, name string) variable {
	v, ok := c.scope[name]
	switch {
	case !ok && len(c.scope) == 0:
		fail(at, "the variable %q is not defined; a parameter starts with $, and a string has quotes", name)
	case !ok:
		fail(at, "the variable %q is not defined; the variables here are %s", name, strings.Join(slices.Sorted(maps.Keys(c.scope)), ", "))
	case v.hidden:
		fail(at, "%q has no single value after aggregation or DISTINCT; give what is needed of it a column of its own", name)
	}
	c.reads = append(c.reads, v.slot)
	return v
}

func (c *compiler) read(v variable) code {
	c.reads = append(c.reads, v.slot)
	return code{eval: func(x *execution) any { return x.row[v.slot] }, kind: v.kind, reads: []int{v.slot}}
}

// query compiles a query that can see the current variables.
func (c *compiler) query(q *query, emit sink) (run func(*execution), columns []string) {
	defer func(outside *branch) { c.branch = outside }(c.branch)
	first := c.slots
	if seen, emitAll := c.slot(), emit; q.distinct {
		emit = func(x *execution, slots []int) bool { return !x.firstSeen(seen, slots) || emitAll(x, slots) }
	}
	var steps []func(*execution)
	for i, clauses := range q.branches {
		names, variables := c.clauses(clauses)
		if i == 0 {
			columns = names
		}
		if !slices.Equal(slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(columns))) {
			fail(q.at, "the parts of a UNION must return the same columns, not %q and %q; name them with AS", columns, names)
		}
		slots := make([]int, len(columns))
		for i, name := range columns {
			slots[i] = variables[name].slot
		}
		steps = append(steps, c.branch.link(func(x *execution) bool { return emit(x, slots) })...)
	}
	last := c.slots
	return func(x *execution) {
		x.tick(last - first)
		for _, step := range steps {
			step(x)
		}
		clear(x.row[first:last])
	}, columns
}

// clauses compiles a branch into c.branch, and returns its columns and their variables.
func (c *compiler) clauses(clauses []clause) (columns []string, variables scope) {
	outer := c.scope
	defer c.enter()()
	c.outer, c.branch = outer, &branch{}
	for _, clause := range clauses {
		columns = c.clause(clause)
	}
	return columns, c.scope
}

// clause compiles a clause, and returns its columns if it is a RETURN.
func (c *compiler) clause(clause clause) []string {
	switch clause := clause.(type) {
	case *match:
		c.match(clause)
	case *unwind:
		c.unwind(clause)
	case *projection:
		if columns := c.projection(clause); clause.final {
			return columns
		}
	}
	return nil
}

func (c *compiler) unwind(u *unwind) {
	list := c.compile(u.list).eval
	if _, taken := c.scope[u.name.text]; taken {
		fail(u.name.start, "the variable %q is already defined; choose another name", u.name.text)
	}
	slot := c.declare(u.name.text, anything)
	c.add(func(next step) step {
		return func(x *execution) bool {
			for _, item := range asList(list(x)) {
				if x.row[slot] = item; !x.pass(next) {
					return false
				}
			}
			return true
		}
	})
}

// asList takes null as no items, and any other single value as one.
func asList(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}
