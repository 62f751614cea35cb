package cypher

import "strconv"

func (p *parser) query(needsReturn bool) *query {
	q := &query{at: p.at(), branches: [][]clause{p.branch(needsReturn)}}
	for at := p.at(); p.accept("UNION"); at = p.at() {
		distinct := p.acceptAny("ALL", "DISTINCT") != "ALL"
		if len(q.branches) > 1 && distinct != q.distinct {
			fail(at, "UNION and UNION ALL cannot be mixed; use one of them throughout")
		}
		q.at, q.distinct = at, distinct
		q.branches = append(q.branches, p.branch(needsReturn || distinct))
	}
	return q
}

func (p *parser) branch(needsReturn bool) (clauses []clause) {
	for {
		at := p.at()
		if p.clauses++; p.clauses > maxClauses {
			fail(at, "the query has more than %d clauses; pass long lists as parameters", maxClauses)
		}
		switch keyword := p.acceptAny("MATCH", "OPTIONAL MATCH", "UNWIND", "WITH", "RETURN"); keyword {
		case "MATCH", "OPTIONAL MATCH":
			clauses = append(clauses, p.match(keyword != "MATCH"))
		case "UNWIND":
			u := &unwind{list: p.expr()}
			p.expect("AS")
			u.name = p.peek(0)
			p.name("a variable")
			clauses = append(clauses, u)
		case "WITH":
			clauses = append(clauses, p.projection(at, false))
		case "RETURN":
			return append(clauses, p.projection(at, true))
		default:
			if needsReturn || clauses == nil {
				p.unexpected("MATCH, OPTIONAL MATCH, UNWIND, WITH or RETURN")
			}
			return clauses
		}
	}
}

func (p *parser) match(optional bool) *match {
	m := &match{optional: optional}
	p.commas(func() { m.patterns = append(m.patterns, p.pattern()) })
	m.where = p.after("WHERE")
	return m
}

// after reads the expression after one of the keywords, or returns nil if none comes next.
func (p *parser) after(keywords ...string) *expr {
	if p.acceptAny(keywords...) != "" {
		return p.expr()
	}
	return nil
}

func (p *parser) projection(at int, final bool) *projection {
	pr := &projection{at: at, final: final, distinct: p.accept("DISTINCT"), star: p.accept("*")}
	if !pr.star || p.accept(",") {
		p.commas(func() { pr.items = append(pr.items, p.item(final)) })
	}
	if p.accept("ORDER BY") {
		p.commas(func() {
			key, way := p.expr(), p.acceptAny("ASC", "ASCENDING", "DESC", "DESCENDING")
			pr.order = append(pr.order, sortItem{key, way == "DESC" || way == "DESCENDING"})
		})
	}
	pr.skip = p.after("SKIP", "OFFSET")
	pr.limit = p.after("LIMIT")
	if !final {
		pr.where = p.after("WHERE")
	}
	return pr
}

func (p *parser) item(final bool) item {
	at := p.at()
	e := p.expr()
	switch {
	case p.accept("AS"):
		return item{e, p.name("a name")}
	case e.op == opVariable:
		return item{e, e.name}
	case e.op == opMapProjection:
		return item{e, e.args[0].name}
	case !final:
		fail(at, "an expression in WITH needs a name; add AS and one")
	}
	return item{e, p.since(at)}
}

func (p *parser) pattern() *pattern {
	pt := &pattern{at: p.at()}
	if p.peek(1).is("=") {
		pt.name = p.name("a variable")
		p.next++
	}
	if p.sees(0, "shortestPath") || p.sees(0, "allShortestPaths") {
		fail(p.at(), "%s is not supported by the embedded graph; match a bounded path p, then ORDER BY length(p) LIMIT 1", p.peek(0).text)
	}
	for {
		p.expect("(")
		node := &element{at: p.at()}
		p.element(node, false)
		p.expect(")")
		pt.nodes = append(pt.nodes, node)
		if !p.sees(0, "-") && !p.sees(0, "< -") {
			return pt
		}
		pt.edges = append(pt.edges, p.edge())
	}
}

func (p *parser) edge() *element {
	edge := &element{at: p.at(), minHops: 1, maxHops: 1}
	if p.accept("<") {
		edge.direction += leftward
	}
	p.expect("-")
	if p.accept("[") {
		edge.at = p.at()
		p.element(edge, true)
		p.expect("]")
	}
	p.expect("-")
	if p.accept(">") {
		edge.direction += rightward
	}
	if p.sees(0, "{") || p.sees(0, "+") || p.sees(0, "*") {
		fail(p.at(), "a quantified relationship is not supported by the embedded graph; write its bounds as in -[:NEXT*1..3]->")
	}
	return edge
}

// element reads what stands between the brackets of a node or an edge.
func (p *parser) element(el *element, isEdge bool) {
	if p.peek(0).isName() && !p.sees(0, "WHERE") {
		el.name = p.name("a variable")
	}
	if p.sees(0, ":") {
		el.labels = p.labels(isEdge)
	}
	if at := p.at(); isEdge && p.accept("*") {
		el.repeated, el.minHops = true, p.hops()
		if el.maxHops = el.minHops; p.accept("..") {
			el.maxHops = p.hops()
		}
		if !el.labels.alternatives() {
			fail(el.labels.at, "a variable-length relationship takes only types joined by |; test the rest with all() after the pattern")
		}
		if el.minHops < 0 {
			el.minHops = 1
		}
		if el.maxHops < 0 || el.maxHops > maxHops {
			fail(at, "a variable-length relationship needs an upper bound of at most %d, as in *1..5", maxHops)
		}
	}
	if p.sees(0, "{") {
		el.properties = p.mapLiteral()
	}
	if el.where = p.after("WHERE"); el.where != nil && el.repeated {
		fail(el.where.at, "a variable-length relationship cannot hold a WHERE; test its list with all() after the pattern")
	}
}

// hops reads a bound, or returns -1 if there is none.
func (p *parser) hops() int {
	if p.peek(0).kind != numberToken {
		return -1
	}
	hops, err := strconv.Atoi(p.peek(0).text)
	if err != nil {
		p.unexpected("a whole number of hops")
	}
	p.next++
	return hops
}

// labels reads a label expression with its colon, such as :A:B or :A|(B&!C).
func (p *parser) labels(isEdge bool) *expr {
	p.expect(":")
	e := p.labelAlternatives(isEdge)
	for !isEdge && p.sees(0, ":") {
		if e.op != opLabel && e.name != "AND" {
			fail(p.at(), "a colon cannot join labels beside | or !; write &")
		}
		p.next++
		e = logic(e.at, "AND", e, p.label())
	}
	return e
}

func (p *parser) labelAlternatives(isEdge bool) *expr {
	e := p.labelConjunction()
	for p.next != p.bar && p.accept("|") {
		if isEdge {
			p.accept(":") // the older :A|:B
		}
		e = logic(e.at, "OR", e, p.labelConjunction())
	}
	return e
}

func (p *parser) labelConjunction() *expr {
	e := p.label()
	for p.accept("&") {
		e = logic(e.at, "AND", e, p.label())
	}
	return e
}

func (p *parser) label() *expr {
	defer p.nest()()
	at := p.at()
	if p.accept("!") {
		return logic(at, "NOT", p.label())
	}
	if p.accept("(") {
		e := p.labelAlternatives(false)
		p.expect(")")
		return e
	}
	return &expr{op: opLabel, at: at, name: p.name("a label or a type (in backticks, unless it is one word)")}
}
