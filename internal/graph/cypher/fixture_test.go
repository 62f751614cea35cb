package cypher

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/niyet-nlu/niyet/internal/graph"
)

var ample = graph.Limits{Time: time.Minute, Rows: 1 << 20}

// twin is a property that keeps apart the equal edges of a fixture, which the store would merge.
const twin = "\x00twin"

// fixture is a graph described by CREATE statements, which only tests can run.
type fixture struct {
	nodes []graph.Node
	edges []fixtureEdge
}

type fixtureEdge struct {
	from, to node
	graph.Relationship
}

func (f *fixture) store() *graph.Store {
	b := graph.NewBuilder()
	for i, n := range f.nodes {
		id := b.Node(strconv.Itoa(i))
		for _, label := range n.Labels {
			b.AddLabel(id, label)
		}
		for name, value := range n.Properties {
			b.SetProperty(id, name, value)
		}
	}
	for i, e := range f.edges {
		var properties []graph.Property
		for name, value := range e.Properties {
			properties = append(properties, graph.Property{Name: name, Value: value})
		}
		if !b.AddEdge(graph.NodeID(e.from), graph.NodeID(e.to), e.Type, properties...) {
			b.AddEdge(graph.NodeID(e.from), graph.NodeID(e.to), e.Type, append(properties, graph.Property{Name: twin, Value: int64(i)})...)
		}
	}
	return b.Build()
}

// create runs a statement of CREATE clauses and reading ones, which see the graph as it was before.
func (f *fixture) create(text string) (err error) {
	defer catch(text, &err)
	p := &parser{text: text, tokens: lex(text)}
	c := &compiler{store: f.store(), branch: &branch{}, setting: setting{scope: scope{}}}
	for p.peek(0).kind != endToken && !p.accept(";") {
		if p.accept("CREATE") {
			p.commas(func() { f.createPattern(c, p.pattern()) })
			continue
		}
		for _, clause := range p.branch(false) {
			c.clause(clause)
		}
	}
	x := &execution{ctx: context.Background(), store: c.store, limits: ample, started: time.Now(), row: make([]any, c.slots)}
	for _, step := range c.branch.link(func(*execution) bool { return true }) {
		step(x)
	}
	return nil
}

func (f *fixture) createPattern(c *compiler, p *pattern) {
	properties := func(el *element) func(*execution) any {
		if el.properties == nil {
			el.properties = &expr{op: opMap}
		}
		for _, value := range el.properties.args {
			if value.op == opProperty && c.compile(value.args[0]).kind == aNode { // the store may not hold that node yet
				value.eval = func(x *execution) any { return f.nodes[value.args[0].eval(x).(node)].Properties[value.name] }
			}
		}
		return c.compile(el.properties).eval
	}
	for _, el := range p.nodes {
		if v, known := c.scope[el.name]; known {
			el.slot = v.slot
			continue
		}
		values := properties(el)
		el.slot = c.declare(el.name, aNode)
		c.add(assign(el.slot, func(x *execution) any {
			f.nodes = append(f.nodes, graph.Node{Labels: labelNames(el.labels), Properties: values(x).(map[string]any)})
			return node(len(f.nodes) - 1)
		}))
	}
	for i, el := range p.edges {
		from, to, values := p.nodes[i].slot, p.nodes[i+1].slot, properties(el)
		if el.direction == leftward {
			from, to = to, from
		}
		c.add(filter(func(x *execution) bool {
			f.edges = append(f.edges, fixtureEdge{x.row[from].(node), x.row[to].(node), graph.Relationship{Type: el.labels.name, Properties: values(x).(map[string]any)}})
			return true
		}))
	}
}

func labelNames(labels *expr) (names []string) {
	for _, label := range labels.split("AND") {
		names = append(names, label.name)
	}
	slices.Sort(names)
	return names
}

func run(store *graph.Store, text string, parameters map[string]any, limits graph.Limits) ([][]any, error) {
	q, err := New(store).Prepare(context.Background(), text)
	if err != nil {
		return nil, err
	}
	return q.Run(context.Background(), parameters, limits)
}

// notation writes values much as Cypher does. It may sort the items of lists.
type notation struct{ sortLists bool }

func (n notation) rows(rows [][]any) (lines []string) {
	for _, row := range rows {
		lines = append(lines, strings.Join(n.each(row), ", "))
	}
	return lines
}

func (n notation) each(values []any) (parts []string) {
	for _, value := range values {
		parts = append(parts, n.value(value))
	}
	return parts
}

func (n notation) value(value any) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case string:
		return "'" + v + "'"
	case float64:
		return toString(v + 0)
	case []any:
		parts := n.each(v)
		if n.sortLists {
			slices.Sort(parts)
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		var parts []string
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if key != twin {
				parts = append(parts, key+": "+n.value(v[key]))
			}
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case graph.Node:
		return "(:" + strings.Join(v.Labels, ":") + " " + n.value(v.Properties) + ")"
	case graph.Relationship:
		return "[:" + v.Type + " " + n.value(v.Properties) + "]"
	case graph.Path:
		text := n.value(v.Nodes[0])
		for i, r := range v.Relationships {
			text += "-" + n.value(r) + "-" + n.value(v.Nodes[i+1])
		}
		return "<" + text + ">"
	}
	return fmt.Sprint(value)
}
