package cypher

import "slices"

// query is one or more branches joined by UNION.
type query struct {
	at       int // here and below, a place in the text, in bytes
	branches [][]clause
	distinct bool
}

// clause is a *match, an *unwind or a *projection.
type clause any

type match struct {
	optional bool
	patterns []*pattern
	where    *expr
}

type unwind struct {
	list *expr
	name token
}

// projection is WITH or RETURN.
type projection struct {
	at                    int
	final, distinct, star bool
	items                 []item
	order                 []sortItem
	skip, limit, where    *expr
}

type item struct {
	*expr
	column string
}

type sortItem struct {
	*expr
	descending bool
}

// pattern is a chain: edges[i] joins nodes[i] and nodes[i+1].
type pattern struct {
	at           int
	name         string
	nodes, edges []*element
}

// element is a node or a relationship of a pattern.
type element struct {
	at                        int
	name                      string
	labels, properties, where *expr

	direction        direction
	repeated         bool
	minHops, maxHops int

	slot int // set by the compiler
}

// direction is the way an edge points, reading its pattern from left to right.
type direction int

const (
	leftward direction = iota - 1
	eitherWay
	rightward
)

type op int

const (
	opLiteral       op = iota // value
	opParameter               // name
	opVariable                // name
	opProperty                // args[0].name
	opCall                    // the function or operator name, on args
	opAggregate               // name of args; value tells whether it is DISTINCT
	opList                    // [args]
	opMap                     // {keys: args}
	opMapProjection           // args[0] {args[1]}; value tells whether it has .*
	opLogic                   // AND, OR, XOR or NOT in name, on args
	opChain                   // args[0] keys[0] args[1] keys[1] args[2] ..., as in 1 < x <= 3
	opCase                    // CASE args[0] WHEN args[2] THEN args[3] ... ELSE args[1]; args[0] may be nil
	opHasLabels               // args[0]:args[1], where args[1] is made of opLabel and opLogic
	opLabel                   // name
	opLoop                    // name(keys[0] IN args[0] WHERE args[1] | args[2]); the last two may be nil
	opReduce                  // reduce(keys[0] = args[0], keys[1] IN args[1] | args[2])
	opSubquery                // name { query }; value is its text
	opPattern                 // a pattern used as a condition, in query; value is its text
)

// expr is an expression. The compiler fills in its code.
type expr struct {
	op    op
	at    int
	name  string
	keys  []string
	value any
	args  []*expr
	query *query
	code
}

// contains reports whether e or a part of it, outside any subquery, passes test.
func (e *expr) contains(test func(*expr) bool) bool {
	return e != nil && (test(e) || slices.ContainsFunc(e.args, func(arg *expr) bool { return arg.contains(test) }))
}

func (e *expr) aggregates() bool {
	return e.contains(func(part *expr) bool { return part.op == opAggregate })
}

// alternatives reports whether a label expression has no operator but |.
func (e *expr) alternatives() bool {
	return !e.contains(func(part *expr) bool { return part.op == opLogic && part.name != "OR" })
}

// split returns the operands of a run of one logical operator.
func (e *expr) split(operator string) []*expr {
	if e == nil {
		return nil
	}
	if e.op == opLogic && e.name == operator {
		return append(e.args[0].split(operator), e.args[1].split(operator)...)
	}
	return []*expr{e}
}

func call(at int, name string, args ...*expr) *expr {
	return &expr{op: opCall, at: at, name: name, args: args}
}

func logic(at int, name string, args ...*expr) *expr {
	return &expr{op: opLogic, at: at, name: name, args: args}
}

func property(at int, owner *expr, name string) *expr {
	return &expr{op: opProperty, at: at, name: name, args: []*expr{owner}}
}
