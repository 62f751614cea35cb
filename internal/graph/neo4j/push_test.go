package neo4j_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/graph/neo4j"
)

func addNode(b *graph.Builder, key string, labels []string, properties map[string]any) graph.NodeID {
	node := b.Node(key)
	for _, label := range labels {
		b.AddLabel(node, label)
	}
	for name, value := range properties {
		b.SetProperty(node, name, value)
	}
	return node
}

func wantPushed(t *testing.T, store *graph.Store, want neo4j.Pushed) {
	t.Helper()
	if got := push(t, store); got != want {
		t.Errorf("pushed %+v, want %+v", got, want)
	}
}

func wantRows(t *testing.T, g graph.Graph, text string, want ...[]any) {
	t.Helper()
	if got := rows(t, g, text); !reflect.DeepEqual(got, want) {
		t.Errorf("%s: %#v, want %#v", text, got, want)
	}
}

func TestPushTwice(t *testing.T) {
	g := emptyServer(t)
	b := graph.NewBuilder()
	const count = 12000 // several batches
	hub := addNode(b, "hub", nil, nil)
	for i := range count {
		// Nodes that only their keys tell apart, and parallel edges of which one has all the other's properties.
		twin := addNode(b, fmt.Sprint("twin", i), [][]string{nil, {"Step"}}[i%2], map[string]any{"sizes": []any{int64(1), 2.5}})
		b.AddEdge(hub, twin, "HAS", graph.Property{Name: "n", Value: int64(i)})
		b.AddEdge(hub, twin, "HAS")
	}
	store, empty := b.Build(), lastChange(t)
	wantPushed(t, store, neo4j.Pushed{NodesAdded: count + 1, EdgesAdded: 2 * count})
	before := lastChange(t)
	wantPushed(t, store, neo4j.Pushed{})
	if after := lastChange(t); before == empty || after != before {
		t.Errorf("the last change is %s when empty, %s after one push and %s after two", empty, before, after)
	}
	wantRows(t, g, "MATCH ()-[r]->(n) RETURN count(r), count(DISTINCT n)", []any{int64(2 * count), int64(count)})

	properties := map[string]any{"sizes": []any{1.0, 2.5}}
	wantRows(t, g, "MATCH (n:Step) RETURN n, labels(n), keys(n), properties(n) LIMIT 1",
		[]any{graph.Node{Labels: []string{"Step"}, Properties: properties}, []any{"Step"}, []any{"sizes"}, properties})

	// As if the first push had been interrupted.
	write(t, "MATCH (n:Step) WITH n LIMIT 10 DETACH DELETE n")
	wantPushed(t, store, neo4j.Pushed{NodesAdded: 10, EdgesAdded: 20})
}

func TestPushUpdatesAndDeletesNothing(t *testing.T) {
	g := emptyServer(t)
	write(t, "CREATE (:City {name: 'Oslo', people: 1, mayor: 'Kim'})-[:LINE {km: 1}]->(:City {name: 'Bergen'}), (:City {name: 'Lund'}), (:Other {name: 'Oslo'})")
	b := graph.NewBuilder()
	oslo := addNode(b, "Oslo", []string{"City", "Capital"}, map[string]any{"name": "Oslo", "people": int64(2)})
	bergen := addNode(b, "Bergen", []string{"City"}, map[string]any{"name": "Bergen"})
	addNode(b, "Bodø", []string{"City"}, map[string]any{"name": "Bodø"})
	b.AddEdge(oslo, bergen, "LINE", graph.Property{Name: "km", Value: int64(2)})
	wantPushed(t, b.Build(), neo4j.Pushed{NodesAdded: 1, NodesUpdated: 1, EdgesAdded: 1, ExtraNodes: 1, ExtraEdges: 1})
	wantRows(t, g, "MATCH (c:Capital)-[r]->() RETURN c.people, c.mayor, r.km ORDER BY r.km", []any{int64(2), "Kim", int64(1)}, []any{int64(2), "Kim", int64(2)})
	wantRows(t, g, "MATCH (n) RETURN count(n), count(n._niyet_key)", []any{int64(5), int64(0)})
	wantRows(t, g, "SHOW RANGE INDEXES YIELD labelsOrTypes, properties, state ORDER BY labelsOrTypes",
		[]any{[]any{"Capital"}, []any{"name"}, "ONLINE"}, []any{[]any{"City"}, []any{"name"}, "ONLINE"})
}

func TestPushKeepsNamesAsText(t *testing.T) {
	for _, name := range []string{"a`) DETACH DELETE n //", `a\u0060b`, `\\u0060`, `C:\users`, "$rows", "线路 'İ'\n😀"} {
		g := emptyServer(t)
		b := graph.NewBuilder()
		properties := map[string]any{name: name}
		node := addNode(b, name, []string{name}, properties)
		b.AddEdge(node, node, name, graph.Property{Name: name, Value: name})
		store := b.Build()
		wantPushed(t, store, neo4j.Pushed{NodesAdded: 1, EdgesAdded: 1})
		wantPushed(t, store, neo4j.Pushed{})
		wantRows(t, g, "MATCH (n)-[r]->(n) RETURN n, r",
			[]any{graph.Node{Labels: []string{name}, Properties: properties}, graph.Relationship{Type: name, Properties: properties}})
		wantRows(t, g, "SHOW RANGE INDEXES YIELD labelsOrTypes, properties", []any{[]any{name}, []any{name}})
	}
}

func TestPushRefusesMixedListsBeforeConnecting(t *testing.T) {
	b := graph.NewBuilder()
	addNode(b, "a", nil, map[string]any{"codes": []any{int64(7), "A"}})
	_, err := neo4j.Push(t.Context(), newRelay(t).uri(), "", b.Build(), nil)
	wantError(t, err, `"codes" holds the list [7 A]`)
}
