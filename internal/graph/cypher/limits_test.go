package cypher

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/niyet-nlu/niyet/internal/graph"
)

// league has players in clubs of 20 and in countries of 2,000, and each knows the next three.
func league(players int) *graph.Store {
	b := graph.NewBuilder()
	named := func(label string, i int) graph.NodeID {
		name := label + strconv.Itoa(i)
		n := b.Node(name)
		b.AddLabel(n, label)
		b.SetProperty(n, "name", name)
		return n
	}
	for i := range players {
		player := named("Player", i)
		b.SetProperty(player, "foot", int64(i%2))
		b.AddEdge(player, named("Club", i/20), "PLAYS_FOR")
		b.AddEdge(player, named("Country", i/2000), "FROM")
		for next := range 3 {
			b.AddEdge(player, named("Player", (i+next+1)%players), "KNOWS")
		}
	}
	return b.Build()
}

// With no time at all, a run ends at its first look at the clock: only one that does little work gets through.
func TestPlansDoLittleWork(t *testing.T) {
	store, noTime := league(20000), graph.Limits{Time: -1, Rows: 100}
	if _, err := run(store, `MATCH (p:Player) WHERE p.name ENDS WITH 'r7' RETURN p`, nil, noTime); err == nil {
		t.Fatal("a scan got through")
	}
	for query, want := range map[string]int{
		`MATCH (p:Player)-[:PLAYS_FOR]->(:Club {name: 'Club7'}) RETURN p`:              20,
		`MATCH (c)<-[:PLAYS_FOR]-(p) WHERE p.foot = 1 AND 'Player7' = p.name RETURN c`: 1,
		`MATCH (p)-[:PLAYS_FOR]->(c) WHERE c.name IN ['Club1', 'Club2'] RETURN p`:      40,
		`MATCH (:Country {name: 'Country0'})<--(p)-->(:Club {name: 'Club7'}) RETURN p`: 20,
		`UNWIND ['Player1', 'Player2'] AS name MATCH (p {name: name}) RETURN p`:        2,
		`MATCH (a {name: 'Player1'})-[r:FROM]->() WITH r MATCH (p)-[r]->(c) RETURN c`:  1,
		`MATCH (c:Country) OPTIONAL MATCH (c)-[:KNOWS]-(p) RETURN p`:                   10,
		`MATCH (c:Country) WHERE (c)<--() RETURN c`:                                    10,
		`MATCH (p {name: 'Player1'}), (c:Country) WHERE (c)<--(p) RETURN c`:            1,
		`MATCH (a), (b), (c) WITH DISTINCT a, c RETURN a LIMIT 3`:                      3,
		`MATCH (a)-[:KNOWS*1..50]->(b) RETURN b LIMIT 5`:                               5,
	} {
		if rows, err := run(store, query, nil, noTime); err != nil || len(rows) != want {
			t.Errorf("%s\n%d rows (%v), want %d", query, len(rows), err, want)
		}
	}
}

func TestRunawaysStop(t *testing.T) {
	store := league(200)
	doubled := "WITH [1] AS a " + strings.Repeat("WITH [a, a] AS a ", 60)
	for _, query := range []string{
		`MATCH (a), (b), (c), (d), (e), (f) RETURN count(*)`,
		`MATCH (a {name: 'Player1'})-[*100]-(b:Club {name: 'Club1'}) WHERE a.foot = size(b.name) RETURN b`,
		`WITH range(1, 1000) AS l RETURN any(a IN l WHERE any(b IN l WHERE any(c IN l WHERE any(d IN l WHERE false))))`,
		`RETURN reduce(s = 'a', i IN range(1, 20) | s + s) =~ '(a{1,30}){1,30}.*(a{1,900})b'`,
		doubled + "RETURN a = a",
		doubled + "RETURN a < a",
	} {
		if _, err := run(store, query, nil, graph.Limits{Time: 5 * time.Millisecond, Rows: 10}); err == nil || !strings.Contains(err.Error(), "time limit of 5ms") {
			t.Errorf("%.100s: %v", query, err)
		}
	}
	const megabyte = `WITH reduce(s = 'a', i IN range(1, 20) | s + s) AS s `
	for query, want := range map[string]string{
		`MATCH (a), (b) RETURN a, b`:                                                 "limit of 1000 rows",
		`RETURN range(-9223372036854775808, 9223372036854775807)`:                    "memory limit",
		`RETURN reduce(s = 'ab', i IN range(1, 99) | s + s)`:                         "memory limit",
		`RETURN reduce(l = [], i IN range(1, 999) | [l])`:                            "nests",
		megabyte + `RETURN replace(s, 'a', s)`:                                       "memory limit",
		megabyte + `UNWIND range(1, 999) AS i RETURN size(collect(s + i))`:           "memory limit",
		megabyte + `UNWIND range(1, 999) AS i RETURN count(DISTINCT [s, i])`:         "memory limit",
		megabyte + `UNWIND range(1, 999) AS i RETURN i ORDER BY s + i`:               "memory limit",
		megabyte + `UNWIND range(1, 999) AS i RETURN s`:                              "memory limit",
		megabyte + `RETURN size(COLLECT { UNWIND range(1, 999) AS i RETURN s + i })`: "memory limit",
	} {
		if _, err := run(store, query, nil, graph.Limits{Time: time.Minute, Rows: 1000}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", query, err, want)
		}
	}
	if rows, err := run(store, megabyte+`UNWIND range(1, 300) AS i RETURN count(s + i)`, nil, ample); err != nil || rows[0][0] != int64(300) {
		t.Errorf("rows that are done with must give their memory back: %v, %v", rows, err)
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	q, err := New(league(200)).Prepare(ctx, `MATCH (a), (b), (c), (d), (e), (f) RETURN count(*)`)
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(time.Millisecond, cancel)
	if _, err := q.Run(ctx, nil, ample); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkTwoHops(b *testing.B) {
	q, err := New(league(200000)).Prepare(b.Context(), `MATCH (p:Player)-[:KNOWS]->(:Player)-[:PLAYS_FOR]->(c:Club) WHERE p.name = $name RETURN c.name`)
	if err != nil {
		b.Fatal(err)
	}
	parameters := map[string]any{"name": "Player123456"}
	b.ReportAllocs()
	for b.Loop() {
		if rows, err := q.Run(b.Context(), parameters, ample); len(rows) != 3 {
			b.Fatal(rows, err)
		}
	}
}
