package cypher

import (
	"maps"
	"slices"
	"strings"
)

// function is a built-in function or operator.
type function struct {
	params   []kind
	optional int // how many of the last params may be left out
	result   kind
	// apply gets arguments of the types in params. A null argument makes the result
	// null without a call, unless its param includes aNull.
	apply func(x *execution, args []any) any
}

func takes(params ...kind) []kind { return params }

func (c *compiler) call(e *expr) (func(*execution) any, kind) {
	if e.name == "coalesce" {
		return c.coalesce(e), anything
	}
	f := findFunction(e)
	for i, arg := range e.args {
		c.typed(arg, f.params[i])
	}
	switch e.name {
	case "IN": // a property that turns out to hold one value is taken for a list of one
		c.typed(e.args[1], aList)
	case "=~":
		if pattern, ok := e.args[1].value.(string); ok && e.args[1].op == opLiteral {
			f.apply = matchesFixed(compilePattern(e.args[1].at, pattern))
		}
	}
	// The arguments have slots of their own, so that a call allocates nothing.
	first := c.slots
	c.slots += len(e.args)
	return func(x *execution) any {
		args, null := x.row[first:first+len(e.args)], false
		for i, arg := range e.args {
			args[i] = arg.eval(x)
			if k := kindOf(args[i]); k&f.params[i] == 0 {
				require(arg.at, k, f.params[i])
				null = true
			} else if k == aString {
				x.tick(len(args[i].(string)) / slotSize)
			}
		}
		var result any
		if x.tick(1); !null {
			x.at = e.at
			result = f.apply(x, args)
		}
		clear(args) // a slot must not hold on to memory that is counted as given back
		return result
	}, f.result
}

func findFunction(e *expr) function {
	f, found := operators()[e.name]
	for name, candidate := range functions() {
		if !found && strings.EqualFold(name, e.name) {
			f, found = candidate, true
		}
	}
	if !found {
		names := slices.AppendSeq(strings.Fields("all any avg coalesce collect count exists max min none reduce single sum"), maps.Keys(functions()))
		slices.Sort(names)
		fail(e.at, "the embedded graph has no function %q; it has %s", e.name, strings.Join(names, ", "))
	}
	if least := len(f.params) - f.optional; len(e.args) < least || len(e.args) > len(f.params) {
		parts := make([]string, len(f.params))
		for i, param := range f.params {
			if parts[i] = (param &^ aNull).String(); param&anything == anything {
				parts[i] = "any value"
			}
			if i >= least {
				parts[i] = "optionally " + parts[i]
			}
		}
		fail(e.at, "wrong number of arguments; %s() takes %s", e.name, strings.Join(parts, ", then "))
	}
	return f
}

func (c *compiler) coalesce(e *expr) func(*execution) any {
	if len(e.args) == 0 {
		fail(e.at, "coalesce() needs an argument")
	}
	c.compileArgs(e)
	return func(x *execution) any {
		for _, arg := range e.args {
			if value := arg.eval(x); value != nil {
				return value
			}
		}
		return nil
	}
}
