package neo4j_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/niyet-nlu/niyet/internal/graph"
)

func TestPrepare(t *testing.T) {
	q, err := emptyServer(t).Prepare(t.Context(), "CALL db.labels() YIELD label WHERE label IN [$b, $城市, '$no', $b] RETURN label, size(label) AS 长 // $never")
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(q.Parameters(), []string{"b", "城市"}) || !slices.Equal(q.Columns(), []string{"label", "长"}) {
		t.Errorf("parameters %q, columns %q", q.Parameters(), q.Columns())
	}
}

func TestRefusedQueries(t *testing.T) {
	g := emptyServer(t)
	for _, c := range []struct {
		text         string
		line, column int
		message      string
	}{
		{"RETURN '😀北', x", 1, 14, "Variable `x` not defined"},
		{"MATCH (n)\r\n\tRETURN n + )", 2, 13, "Invalid input ')'"},
		{"", 1, 1, "Unexpected end of input"},
		{"RETURN 1; CREATE ()", 1, 1, "exactly one statement"},
		{"CALL nothing()", 1, 1, "no procedure"},
		{"MATCH (n) FINISH", 1, 1, "returns nothing"},
		{"PROFILE CREATE ()", 1, 1, "conflicting values"},
		{"CREATE ()", 1, 1, "may only read"},
		{"MERGE (n:A) RETURN n", 1, 1, "may only read"},
		{"MATCH (n) SET n.a = 1 RETURN n", 1, 1, "may only read"},
		{"CALL () { CREATE () } RETURN 1", 1, 1, "may only read"},
		{"CALL db.createLabel('A')", 1, 1, "may only read"},
		{"CREATE INDEX FOR (n:A) ON n.a", 1, 1, "may only read"},
		{"CREATE USER kim SET PASSWORD 'long enough'", 1, 1, "may only read"},
	} {
		_, err := g.Prepare(t.Context(), c.text)
		fault, ok := errors.AsType[*graph.QueryError](err)
		if !ok || fault.Line != c.line || fault.Column != c.column || !strings.Contains(fault.Message, c.message) || strings.Contains(fault.Message, "EXPLAIN\n") {
			t.Errorf("%q: %v, want %d:%d and %q", c.text, err, c.line, c.column, c.message)
		}
	}
	if found := rows(t, g, "MATCH (n) RETURN n"); len(found) != 0 {
		t.Errorf("a refused query wrote %v", found)
	}
}

func TestValues(t *testing.T) {
	g := emptyServer(t)
	write(t, "CREATE (a:B:A {on: date('2024-02-29')})-[:R {n: 1}]->(:C)<-[:S]-(a)")
	a := graph.Node{Labels: []string{"A", "B"}, Properties: map[string]any{"on": "2024-02-29"}}
	c := graph.Node{Labels: []string{"C"}, Properties: map[string]any{}}
	r := graph.Relationship{Type: "R", Properties: map[string]any{"n": int64(1)}}
	s := graph.Relationship{Type: "S", Properties: map[string]any{}}
	for text, want := range map[string]any{
		"RETURN [1, 1.5, 'ı', true, null, {a: []}]":               []any{int64(1), 1.5, "ı", true, nil, map[string]any{"a": []any{}}},
		"RETURN datetime('2024-01-02T03:04:05[Europe/Istanbul]')": "2024-01-02T03:04:05+03:00",
		"RETURN localdatetime('2024-01-02T03:04:05.25')":          "2024-01-02T03:04:05.25",
		"RETURN [time('03:04:05+08:00'), localtime('03:04')]":     []any{"03:04:05+08:00", "03:04:00"},
		"RETURN {took: duration('P1M2DT90S')}":                    map[string]any{"took": "P1M2DT90S"},
		"RETURN point({x: 1, y: 2})":                              map[string]any{"srid": int64(7203), "x": 1.0, "y": 2.0},
		"MATCH (a)-[r:R]->() RETURN [a, r]":                       []any{a, r},
		"MATCH p = (:A)-[:R]->()<-[:S]-() RETURN p":               graph.Path{Nodes: []graph.Node{a, c, a}, Relationships: []graph.Relationship{r, s}},
	} {
		if got := rows(t, g, text); !reflect.DeepEqual(got, [][]any{{want}}) {
			t.Errorf("%s: %#v, want %#v", text, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	g := emptyServer(t)
	const endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b "
	few := graph.Limits{Time: time.Minute, Rows: 3}
	if found, err := run(t, g, "UNWIND [1, 2, 3] AS n RETURN n", nil, few); err != nil || len(found) != 3 {
		t.Errorf("at the limit: %v, %v", found, err)
	}
	for _, text := range []string{"UNWIND [1, 2, 3, 4] AS n RETURN n", endless + "RETURN a, b"} {
		_, err := run(t, g, text, nil, few)
		wantError(t, err, "3 rows")
	}
	_, err := run(t, g, endless+"RETURN sum(a % b)", nil, graph.Limits{Time: 200 * time.Millisecond, Rows: 3})
	wantError(t, err, "200ms")
	// The server must give the query up too. If it never does, the test's own deadline fails it.
	for len(rows(t, g, "SHOW TRANSACTIONS YIELD currentQuery WHERE currentQuery STARTS WITH 'UNWIND'")) > 0 {
		time.Sleep(50 * time.Millisecond)
	}

	_, err = run(t, g, "UNWIND [1, 0] AS n RETURN 1 / n", nil, few)
	wantError(t, err, "by zero")
	q, err := g.Prepare(t.Context(), "RETURN 1")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := q.Run(ctx, nil, few); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}
