package neo4j_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/graph"
)

var (
	labels    = []string{"A", "B", "城市"}
	edgeTypes = []string{"R", "S", "属于"}
	texts     = []string{"", "a", "ab", "Ab c", " b ", "a,b", "7", "-1.5", "true", "北京", "7号线", "İı", "😀a"}
)

// generator makes a graph, and queries on it whose rows Cypher fully decides.
type generator struct {
	*rand.Rand
	// scope lists the variables of each kind.
	scope map[string][]string
	names int
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// store has missing properties, nodes with no or several labels, loops, cycles and parallel edges.
func (g *generator) store() *graph.Store {
	const nodes, edges = 14, 30
	properties := func() (some []graph.Property) {
		for _, p := range []graph.Property{
			{Name: "i", Value: g.Int64N(7) - 2},
			{Name: "f", Value: float64(g.IntN(20)-6) / 4},
			{Name: "s", Value: pick(g, texts...)},
			{Name: "b", Value: g.oneIn(2)},
			{Name: "ints", Value: []any{g.Int64N(4), g.Int64N(4), g.Int64N(4)}[:g.IntN(4)]},
			{Name: "texts", Value: []any{pick(g, texts...), pick(g, texts...)}[:g.IntN(3)]},
			{Name: "mixed", Value: pick[any](g, int64(1), 2.5, "1", "a", true, []any{int64(1)})},
		} {
			if !g.oneIn(5) {
				some = append(some, p)
			}
		}
		return some
	}
	b := graph.NewBuilder()
	for id := range int64(nodes) {
		node := b.Node(fmt.Sprint(id))
		b.SetProperty(node, "id", id)
		for _, label := range labels {
			if g.oneIn(2) {
				b.AddLabel(node, label)
			}
		}
		for _, p := range properties() {
			b.SetProperty(node, p.Name, p.Value)
		}
	}
	for id := range int64(edges) {
		b.AddEdge(g.Uint32N(nodes-1), g.Uint32N(nodes-1), pick(g, edgeTypes...), append(properties(), graph.Property{Name: "id", Value: id})...)
	}
	return b.Build()
}

var placeholder = regexp.MustCompile(`‹(\w+)›`)

// expression fills in one of a kind's forms, or returns a variable of that kind.
func (g *generator) expression(kind string, depth int) string {
	if variables := g.scope[kind]; len(variables) > 0 && (leaves[kind] == nil || g.oneIn(3)) {
		return pick(g, variables...)
	}
	if kind == "element" {
		return pick(g, slices.Concat(g.scope["node"], g.scope["edge"])...)
	}
	choices := forms[kind]
	if leaves[kind] != nil && (depth <= 0 || choices == nil || g.oneIn(3)) {
		choices = leaves[kind]
	}
	for {
		if form := pick(g, choices...); g.canFill(form) {
			return g.fill(form, depth-1)
		}
	}
}

func (g *generator) fill(form string, depth int) string {
	// A form's own variable, written §, must not hide another's.
	g.names++
	form = strings.ReplaceAll(form, "§", fmt.Sprint("x", g.names))
	return placeholder.ReplaceAllStringFunc(form, func(kind string) string { return g.expression(strings.Trim(kind, "‹›"), depth) })
}

func (g *generator) canFill(form string) bool {
	return !slices.ContainsFunc(placeholder.FindAllStringSubmatch(form, -1), func(found []string) bool {
		kind := found[1]
		if kind == "element" {
			return len(g.scope["node"])+len(g.scope["edge"]) == 0
		}
		return forms[kind] == nil && leaves[kind] == nil && len(g.scope[kind]) == 0
	})
}

func (g *generator) declare(scope map[string][]string, kind string) string {
	g.names++
	name := fmt.Sprint(kind[:1], g.names)
	scope[kind] = append(scope[kind], name)
	return name
}

func (g *generator) sometimes(n int, form string, depth int) string {
	if g.oneIn(n) {
		return g.fill(form, depth)
	}
	return ""
}

func (g *generator) match(optional bool) string {
	node := func() string {
		if known := g.scope["node"]; len(known) > 0 && g.oneIn(4) {
			return "(" + pick(g, known...) + g.sometimes(5, "‹labels›", 0) + ")"
		}
		inside := g.sometimes(2, "‹labels›", 0) + g.sometimes(6, " ‹properties›", 0)
		if len(g.scope["node"]) == 0 || !g.oneIn(5) {
			name := g.declare(g.scope, "node")
			inside = name + inside + g.sometimes(12, " WHERE "+name+".i ‹comparison› ‹int›", 0)
		}
		return "(" + inside + ")"
	}
	edge := func() string {
		kind, inside := "edge", g.sometimes(2, ":‹edgeTypes›", 0)
		if g.oneIn(4) {
			kind, inside = "edges", g.sometimes(2, ":‹types›", 0)+pick(g, "*1..2", "*0..1", "*2", "*..2", "*0..2", "*2..3", "*0")
		}
		inside += g.sometimes(10, " ‹properties›", 0)
		if g.oneIn(2) {
			inside = g.declare(g.scope, kind) + inside
		}
		if inside != "" {
			inside = "[" + inside + "]"
		}
		return fmt.Sprintf(pick(g, "-%s->", "-%s->", "<-%s-", "-%s-"), inside)
	}
	// A clause that starts from a known node keeps the rows few.
	pattern, paths := "", map[string][]string{}
	if known := g.scope["node"]; len(known) > 0 && !g.oneIn(8) {
		pattern = "(" + pick(g, known...) + ")" + edge()
	}
	pattern += node()
	for range pick(g, 0, 0, 1, 1, 2) - strings.Count(pattern, "-")/2 {
		pattern += edge() + node()
	}
	if g.oneIn(5) {
		pattern = g.declare(paths, "path") + " = " + pattern
	}
	if g.oneIn(10) {
		pattern += ", (" + pick(g, g.scope["node"]...) + ")" + edge() + node()
	}
	g.scope["path"] = append(g.scope["path"], paths["path"]...)
	text := "MATCH " + pattern + g.sometimes(2, " WHERE ‹bool›", 2)
	if optional {
		text = "OPTIONAL " + text
	}
	return text
}

var valueKinds = []string{"int", "float", "text", "bool", "ints", "texts"}

// projection writes WITH or RETURN. It cuts rows only after sorting by every column, which leaves no ties to break.
func (g *generator) projection(keyword string, count int, canSort bool) (text string, sorted bool) {
	last := keyword == "RETURN"
	next, aggregates, sortable := map[string][]string{}, g.oneIn(3), true
	var items, order []string
	for i := range count {
		kind := pick(g, valueKinds...)
		var value string
		switch whole := pick(g, "node", "node", "edge", "path", "edges"); {
		case aggregates && i == count-1:
			kind = pick(g, "int", "int", "float", "text")
			if last && canSort && g.oneIn(3) {
				kind, sortable = "unordered", false
			}
			value = g.expression(kind+"Aggregate", 2)
		case len(g.scope[whole]) > 0 && (g.oneIn(4) || !last && i == 0):
			kind, value, sortable = whole, pick(g, g.scope[whole]...), false
		case last && g.oneIn(6):
			kind, value = "any", g.expression("any", 2)
		case last && g.oneIn(10):
			kind, value, sortable = "map", g.expression("map", 2), false
		default:
			value = g.expression(kind, 3)
		}
		name := g.declare(next, kind)
		if last {
			name = fmt.Sprint("c", i)
		}
		if kind == "unordered" {
			name = unorderedColumn
		}
		items, order = append(items, value+" AS "+name), append(order, name+pick(g, "", " ASC", " DESC"))
	}
	if !last && !aggregates && len(g.scope["node"]) > 0 && g.oneIn(5) {
		items, sortable = append([]string{"*"}, items...), false
		for kind, names := range g.scope {
			next[kind] = append(next[kind], names...)
		}
	}
	g.scope = next
	text = keyword + g.sometimes(4, " DISTINCT", 0) + " " + strings.Join(items, ", ")
	if sorted = canSort && sortable && g.oneIn(2); sorted {
		g.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		text += " ORDER BY " + strings.Join(order, ", ") + g.sometimes(3, " SKIP ‹count›", 0) + g.sometimes(2, " LIMIT ‹count›", 0)
	}
	if !last {
		text += g.sometimes(3, " WHERE ‹bool›", 1)
	}
	return text, sorted
}

func (g *generator) part(columns int, canSort bool) (text string, sorted bool) {
	g.scope = map[string][]string{}
	var clauses []string
	if !g.oneIn(12) {
		clauses = append(clauses, g.match(g.oneIn(10)))
	}
	for range g.IntN(3) {
		switch g.IntN(5) {
		case 0:
			kind := pick(g, "int", "text")
			clauses = append(clauses, "UNWIND "+g.expression(kind+"s", 1)+" AS "+g.declare(g.scope, kind))
		case 1, 2:
			with, _ := g.projection("WITH", 1+g.IntN(3), true)
			clauses = append(clauses, with)
		default:
			clauses = append(clauses, g.match(g.oneIn(2)))
		}
	}
	text, sorted = g.projection("RETURN", columns, canSort)
	return strings.Join(append(clauses, text), "\n"), sorted
}

// query returns a query, and whether it decides the order of its rows.
func (g *generator) query() (text string, sorted bool) {
	g.names = 0
	if g.oneIn(10) {
		g.scope = map[string][]string{}
		return g.expression("query", 2), true
	}
	columns := 1 + g.IntN(3)
	if !g.oneIn(12) {
		return g.part(columns, true)
	}
	first, _ := g.part(columns, false)
	second, _ := g.part(columns, false)
	return first + pick(g, "\nUNION\n", "\nUNION ALL\n") + second, false
}
