package cypher

import (
	"errors"
	"strconv"
	"strings"
)

func (p *parser) expr() *expr {
	defer p.nest()()
	return p.infix(logic, func() *expr {
		return p.infix(logic, func() *expr { return p.infix(logic, p.negation, "AND") }, "XOR")
	}, "OR")
}

// infix reads operands joined by operators of one precedence, which group from the left.
func (p *parser) infix(join func(int, string, ...*expr) *expr, operand func() *expr, operators ...string) *expr {
	for e := operand(); ; {
		at, operator := p.at(), p.acceptAny(operators...)
		if operator == "" {
			return e
		}
		e = join(at, operator, e, operand())
	}
}

func (p *parser) negation() *expr {
	if at := p.at(); p.accept("NOT") {
		defer p.nest()()
		return logic(at, "NOT", p.negation())
	}
	return p.comparison()
}

func (p *parser) comparison() *expr {
	chain := &expr{op: opChain, args: []*expr{p.test()}, at: p.at()}
	for {
		operator := p.acceptAny("=", "<>", "<", "<=", ">", ">=")
		if operator == "" {
			break
		}
		chain.keys, chain.args = append(chain.keys, operator), append(chain.args, p.test())
	}
	switch len(chain.keys) {
	case 0:
		return chain.args[0]
	case 1:
		return call(chain.at, chain.keys[0], chain.args...)
	}
	return chain
}

func (p *parser) test() *expr {
	for e := p.sum(); ; {
		at := p.at()
		switch operator := p.acceptAny("IS NULL", "IS NOT NULL", "IN", "STARTS WITH", "ENDS WITH", "CONTAINS", "=~"); operator {
		case "IS NULL", "IS NOT NULL":
			e = call(at, operator, e)
		case "":
			if p.sees(0, "NOT IN") {
				fail(at, "NOT IN is not Cypher; write NOT x IN list")
			}
			return e
		default:
			e = call(at, operator, e, p.sum())
		}
	}
}

func (p *parser) sum() *expr {
	return p.infix(call, func() *expr {
		return p.infix(call, func() *expr { return p.infix(call, p.signed, "^") }, "*", "/", "%")
	}, "+", "-")
}

func (p *parser) signed() *expr {
	at, sign := p.at(), p.acceptAny("-", "+")
	switch {
	case sign == "":
		return p.postfix(p.atom())
	case p.peek(0).kind == numberToken: // the smallest integer has no positive twin
		return p.postfix(p.number(at, sign))
	}
	defer p.nest()()
	return call(at, "unary "+sign, p.signed())
}

func (p *parser) postfix(e *expr) *expr {
	for {
		switch at := p.at(); {
		case p.accept("."):
			e = property(e.at, e, p.name("a property's name"))
			if p.sees(0, "(") {
				fail(e.at, "the function %s %s", p.since(e.at), notEmbedded)
			}
		case p.accept("["):
			e = p.subscript(at, e)
			p.expect("]")
		case p.sees(0, ":"):
			return &expr{op: opHasLabels, at: at, args: []*expr{e, p.labels(false)}}
		default:
			return e
		}
	}
}

func (p *parser) subscript(at int, list *expr) *expr {
	from, to := &expr{value: int64(0)}, &expr{value: int64(1<<63 - 1)}
	if !p.sees(0, "..") {
		from = p.expr()
	}
	if !p.accept("..") {
		return call(at, "[]", list, from)
	}
	if !p.sees(0, "]") {
		to = p.expr()
	}
	return call(at, "[..]", list, from, to)
}

func (p *parser) atom() *expr {
	t := p.peek(0)
	switch {
	case t.kind == numberToken:
		return p.number(t.start, "")
	case t.kind == stringToken:
		p.next++
		return &expr{at: t.start, value: t.text}
	case t.kind == parameterToken:
		p.next++
		return &expr{op: opParameter, at: t.start, name: t.text}
	case p.accept("null"):
		return &expr{at: t.start}
	case p.acceptAny("true", "false") != "":
		return &expr{at: t.start, value: t.is("true")}
	case p.accept("CASE"):
		return p.choice(t.start)
	case t.is("["):
		return p.list()
	case t.is("{"):
		return p.mapLiteral()
	case p.seesPattern():
		return p.subquery(opPattern, t.start, "exists", &match{patterns: []*pattern{p.pattern()}})
	case p.accept("("):
		e := p.expr()
		p.expect(")")
		return e
	case p.peek(1).is("{") && (t.is("EXISTS") || t.is("COUNT") || t.is("COLLECT")):
		return p.bracedSubquery()
	case t.isName() && p.peek(1).is("("):
		return p.function()
	case t.is("RETURN") && p.peek(1).isName() && !p.peek(1).is("AS"):
		p.unexpected("an expression")
	}
	e := &expr{op: opVariable, at: t.start, name: p.name("an expression")}
	if p.accept("{") {
		return p.mapProjection(e)
	}
	return e
}

func (p *parser) number(at int, sign string) *expr {
	text := p.peek(0).text
	p.next++
	var value any
	err := strconv.ErrSyntax
	switch {
	case strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0o"):
		value, err = strconv.ParseInt(sign+text, 0, 64)
	case strings.ContainsAny(text, ".eE") && !strings.ContainsAny(text, "xX"):
		value, err = strconv.ParseFloat(sign+text, 64)
	case text == "0" || text[0] != '0':
		value, err = strconv.ParseInt(sign+text, 0, 64)
	}
	if errors.Is(err, strconv.ErrRange) {
		fail(at, "%s is too large for a 64-bit number", text)
	} else if err != nil {
		fail(at, "%s is not a number; put a string in quotes, and a name in backticks", text)
	}
	return &expr{at: at, value: value}
}

func (p *parser) choice(at int) *expr {
	e := &expr{op: opCase, at: at, args: []*expr{nil, {at: at}}}
	if !p.sees(0, "WHEN") {
		e.args[0] = p.expr()
	}
	for p.expect("WHEN"); ; {
		when := p.expr()
		p.expect("THEN")
		e.args = append(e.args, when, p.expr())
		if !p.accept("WHEN") {
			break
		}
	}
	if otherwise := p.after("ELSE"); otherwise != nil {
		e.args[1] = otherwise
	}
	p.expect("END")
	return e
}
