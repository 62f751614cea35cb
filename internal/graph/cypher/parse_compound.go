package cypher

import (
	"slices"
	"strings"
)

// list reads a list, a list comprehension or a pattern comprehension.
func (p *parser) list() *expr {
	e := &expr{op: opList, at: p.at()}
	_, bar := p.enclosed()
	defer func(outer int) { p.bar = outer }(p.bar)
	p.bar = p.next + bar
	p.expect("[")
	switch {
	case p.seesLoop():
		e = p.loop(e.at, "list")
		e.args[2] = p.after("|")
	case bar > 0 && (p.sees(0, "(") || p.sees(1, "= (")):
		m := &match{patterns: []*pattern{p.pattern()}, where: p.after("WHERE")}
		p.expect("|")
		result := p.expr()
		if result.aggregates() {
			fail(result.at, "a pattern comprehension cannot aggregate; use COLLECT { } or COUNT { }")
		}
		e = p.subquery(opSubquery, e.at, "collect", m, &projection{final: true, items: []item{{expr: result}}})
	case !p.sees(0, "]"):
		p.commas(func() { e.args = append(e.args, p.expr()) })
	}
	p.expect("]")
	return e
}

func (p *parser) seesLoop() bool {
	return p.peek(0).isName() && p.peek(1).is("IN") && !slices.ContainsFunc([]string{"null", "true", "false"}, p.peek(0).is)
}

func (p *parser) loop(at int, name string) *expr {
	variable := p.name("a variable")
	p.expect("IN")
	return &expr{op: opLoop, at: at, name: name, keys: []string{variable}, args: []*expr{p.expr(), p.after("WHERE"), nil}}
}

func (p *parser) mapLiteral() *expr {
	e := &expr{op: opMap, at: p.at()}
	p.expect("{")
	p.commasUntil("}", func() { p.entry(e) })
	return e
}

func (p *parser) entry(m *expr) {
	m.keys = append(m.keys, p.name("a key"))
	p.expect(":")
	m.args = append(m.args, p.expr())
}

func (p *parser) mapProjection(owner *expr) *expr {
	entries, all := &expr{op: opMap, at: owner.at}, false
	p.commasUntil("}", func() {
		at := p.at()
		switch {
		case p.accept(". *"):
			all = true
		case p.peek(1).is(":"):
			p.entry(entries)
		default:
			dot, name := p.accept("."), p.name("a key")
			value := &expr{op: opVariable, at: at, name: name}
			if dot {
				value = property(at, owner, name)
			}
			entries.keys, entries.args = append(entries.keys, name), append(entries.args, value)
		}
	})
	return &expr{op: opMapProjection, at: owner.at, value: all, args: []*expr{owner, entries}}
}

func (p *parser) function() *expr {
	at, name := p.at(), strings.ToLower(p.name("a function"))
	p.expect("(")
	var e *expr
	switch name {
	case "all", "any", "none", "single":
		if e = p.loop(at, name); e.args[1] == nil {
			p.unexpected("WHERE")
		}
	case "reduce":
		total := p.name("a variable")
		p.expect("=")
		initial := p.expr()
		p.expect(",")
		loop := p.loop(at, name)
		if loop.args[1] != nil {
			fail(at, "reduce takes no WHERE; filter its list with [x IN list WHERE ...]")
		}
		p.expect("|")
		e = &expr{op: opReduce, at: at, keys: []string{total, loop.keys[0]}, args: []*expr{initial, loop.args[0], p.expr()}}
	case "exists":
		if e = p.expr(); e.op != opPattern {
			fail(at, "exists() takes a pattern; for a property, write IS NOT NULL")
		}
		e = logic(at, "NOT", logic(at, "NOT", e)) // a bare pattern may stand only where a condition does
	case "count", "collect", "sum", "avg", "min", "max":
		e = &expr{op: opAggregate, at: at, name: name, value: p.accept("DISTINCT")}
		if name == "count" && e.value == false && p.accept("*") {
			e.args = []*expr{{at: at, value: true}}
		} else {
			e.args = []*expr{p.expr()}
		}
	default:
		e = call(at, name)
		if !p.sees(0, ")") {
			p.commas(func() { e.args = append(e.args, p.expr()) })
		}
	}
	p.expect(")")
	return e
}

// seesPattern tells a pattern, such as (a)-->(b), from an expression in brackets.
func (p *parser) seesPattern() bool {
	if !p.sees(0, "(") {
		return false
	}
	inside := 1
	if p.peek(inside).isName() {
		inside++
	}
	if !slices.ContainsFunc([]string{")", ":", "{", "WHERE"}, p.peek(inside).is) {
		return false
	}
	closer, _ := p.enclosed()
	return slices.ContainsFunc([]string{"- [", "- - (", "- - >", "< - [", "< - -"}, func(arrow string) bool { return p.sees(closer+1, arrow) })
}

func (p *parser) subquery(kind op, at int, name string, clauses ...clause) *expr {
	return &expr{op: kind, at: at, name: name, value: p.since(at), query: &query{at: at, branches: [][]clause{clauses}}}
}

func (p *parser) bracedSubquery() *expr {
	at, name := p.at(), strings.ToLower(p.peek(0).text)
	p.next += 2
	e := p.subquery(opSubquery, at, name)
	if name != "collect" && (p.sees(0, "(") || p.peek(1).is("=")) {
		e.query.branches[0] = []clause{p.match(false)}
	} else {
		e.query = p.query(name == "collect")
	}
	p.expect("}")
	e.value = p.since(at)
	return e
}
