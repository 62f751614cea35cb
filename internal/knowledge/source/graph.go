package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/niyet-nlu/niyet/internal/explore"
	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/knowledge"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

const graphName = "graph"

// Graph is a property graph. It is asked in plain Cypher, so that the embedded store and Neo4j tell the same.
type Graph struct{ graph.Graph }

// The properties that are not claims. Of several, the first that a node has counts.
var (
	idKeys         = []string{"id", "iri"}
	nameKeys       = []string{"name", "title"}
	prominenceKeys = []string{"prominence", "sitelinks"}
	ownKeys        = slices.Concat(idKeys, nameKeys, prominenceKeys, []string{"aliases", "description"})
)

func (g Graph) rows(ctx context.Context, cypher string) ([][]any, error) {
	result, err := explore.Query(ctx, g.Graph, cypher, nil, graph.Limits{Time: time.Hour, Rows: 100_000_000})
	return result.Rows, err
}

// names returns the first column of the queries, sorted.
func (g Graph) names(ctx context.Context, queries ...string) (names []string, err error) {
	for _, query := range queries {
		rows, err := g.rows(ctx, query)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			names = append(names, texts(row[0])...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// settle takes people if the graph has any, and else every node; and every property.
func (g Graph) settle(ctx context.Context, s *Settings) error {
	s.Source = graphName
	labels, err := g.names(ctx, "MATCH (n) UNWIND labels(n) AS label RETURN DISTINCT label")
	if err != nil {
		return err
	}
	if len(s.Types) == 0 {
		s.Types = slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return !strings.EqualFold(label, "Person") })
	}
	if err := checkAmong("--type", s.Types, labels); err != nil || len(s.Properties) == 0 {
		return err
	}
	properties, err := g.names(ctx, "MATCH ()-[r]->() RETURN DISTINCT type(r)", "MATCH (n) UNWIND keys(n) AS key RETURN DISTINCT key")
	if err != nil {
		return err
	}
	return checkAmong("--property", s.Properties, properties)
}

func checkAmong(flag string, given, known []string) error {
	for _, name := range given {
		if !slices.Contains(known, name) {
			return SettingError{fmt.Errorf("%s: the graph has no %q; it has %s", flag, name, cmp.Or(terminal.List(known, 20), "none"))}
		}
	}
	return nil
}

// collect starts afresh every time, as nothing tells whether a graph has changed.
func (g Graph) collect(ctx context.Context, c *collection) error {
	c.earlier = nil
	c.Progress("reading the graph", 0, 0)
	nodes, err := g.rows(ctx, "MATCH (n) RETURN elementId(n), labels(n), properties(n)")
	if err != nil {
		return err
	}
	edges, err := g.rows(ctx, "MATCH (a)-[r]->(b) RETURN elementId(a), type(r), elementId(b)")
	if err != nil {
		return err
	}
	s := &c.Settings
	byElement, ids, degrees := make(map[any]*knowledge.Entity, len(nodes)), map[string]int{}, map[any]float64{}
	for _, edge := range edges {
		degrees[edge[0]]++
		degrees[edge[2]]++
	}
	for _, node := range nodes {
		e := nodeEntity(node[2].(map[string]any), degrees[node[0]], s.Properties)
		e.Types = slices.Sorted(slices.Values(texts(node[1])))
		// Nodes of different labels may count their ids alike, and nodes without ids may share a name.
		for base := e.ID; ids[e.ID] > 0; {
			ids[base]++
			e.ID = fmt.Sprint(base, "#", ids[base])
		}
		ids[e.ID], byElement[node[0]] = 1, e
	}
	for _, edge := range edges {
		from, to := byElement[edge[0]], byElement[edge[2]]
		if property := edge[1].(string); from != nil && to != nil && to.Label != "" && allows(s.Properties, property) {
			from.Claims = append(from.Claims, knowledge.Claim{Property: property, Value: to.ID})
		}
	}
	named := map[string]bool{}
	for _, node := range nodes {
		e := byElement[node[0]]
		if !c.wants(e) || len(s.Types) > 0 && !slices.ContainsFunc(e.Types, func(t string) bool { return allows(s.Types, t) }) {
			c.builder.Name(e.ID, e.Label, e.Description)
			continue
		}
		slices.SortFunc(e.Claims, func(a, b knowledge.Claim) int {
			return cmp.Or(strings.Compare(a.Property, b.Property), strings.Compare(a.Value, b.Value))
		})
		e.Claims = slices.Compact(e.Claims)
		// The builder has one space of ids, in which a node may be called like a label or a property.
		word := func(kind, name, label string) string {
			if ids[name] > 0 {
				name = kind + ":" + name
			}
			if !named[name] {
				named[name] = true
				c.builder.Name(name, label, "")
			}
			return name
		}
		for i, claim := range e.Claims {
			e.Claims[i].Property = word("property", claim.Property, strings.ToLower(strings.ReplaceAll(claim.Property, "_", " ")))
		}
		for i, label := range e.Types {
			e.Types[i] = word("label", label, label)
		}
		c.builder.Add(*e)
	}
	if c.builder.Len() == 0 {
		return errors.New("the graph has no node to keep; a node needs a name or a title, and must pass --type, --min-prominence and --only-mentioned")
	}
	return nil
}

func allows(wanted []string, name string) bool {
	return len(wanted) == 0 || slices.Contains(wanted, name)
}

// nodeEntity takes a node's number of relationships as its prominence, unless it gives its own.
func nodeEntity(properties map[string]any, degree float64, wanted []string) *knowledge.Entity {
	first := func(keys ...string) string {
		for _, key := range keys {
			if values := texts(properties[key]); len(values) > 0 {
				return values[0]
			}
		}
		return ""
	}
	e := &knowledge.Entity{Label: first(nameKeys...), Description: first("description"), Aliases: texts(properties["aliases"]), Prominence: degree}
	e.ID = cmp.Or(first(idKeys...), e.Label, "node")
	fmt.Sscan(first(prominenceKeys...), &e.Prominence) // leaves the degree unless there is a number
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		if slices.Contains(wanted, key) || len(wanted) == 0 && !slices.Contains(ownKeys, key) {
			for _, value := range texts(properties[key]) {
				e.Claims = append(e.Claims, knowledge.Claim{Property: key, Value: value, Literal: true})
			}
		}
	}
	return e
}

// texts writes a value, or each item of a list, leaving out blanks.
func texts(value any) (all []string) {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	for _, item := range items {
		if text := strings.TrimSpace(explore.Cell(item)); item != nil && text != "" {
			all = append(all, text)
		}
	}
	return all
}
