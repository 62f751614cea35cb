package neo4j_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/graph/neo4j"
	"github.com/niyet-nlu/niyet/internal/graph/neo4j/neo4jtest"
)

const password = "correct horse"

var (
	withServer = flag.Bool("neo4j", false, "start a real Neo4j, which needs Java and Maven")
	serverURI  string
	generous   = graph.Limits{Time: time.Minute, Rows: 1_000_000}
)

func TestMain(m *testing.M) {
	flag.Parse()
	// These tests empty the database, so they must never see the developer's own.
	os.Unsetenv("NEO4J_URI")
	os.Setenv("NEO4J_USERNAME", "neo4j")
	os.Setenv("NEO4J_PASSWORD", password)
	if *withServer {
		// In so short a run, Java's optimising compiler costs more than it saves.
		os.Setenv("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")
		uri, stop, err := neo4jtest.StartWithPassword(context.Background(), password)
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		defer stop()
		serverURI = uri
	}
	m.Run()
}

// emptyServer empties the database and opens it.
func emptyServer(t *testing.T) graph.Graph {
	t.Helper()
	if !*withServer {
		t.Skip("needs Neo4j: run make test-neo4j")
	}
	write(t, "MATCH (n) DETACH DELETE n")
	for _, index := range write(t, "SHOW RANGE INDEXES YIELD name") {
		write(t, fmt.Sprintf("DROP INDEX `%s`", index.Values[0]))
	}
	return open(t, serverURI)
}

func open(t *testing.T, uri string) graph.Graph {
	t.Helper()
	g, err := neo4j.Open(t.Context(), uri, "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { g.Close() })
	return g
}

// write changes the database as another program would.
func write(t *testing.T, text string) []*bolt.Record {
	t.Helper()
	records, _ := transact(t, text)
	return records
}

// lastChange names the last transaction that changed anything.
func lastChange(t *testing.T) string {
	t.Helper()
	_, bookmarks := transact(t, "MATCH (n) RETURN count(n)")
	return fmt.Sprint(bookmarks)
}

func transact(t *testing.T, text string) ([]*bolt.Record, bolt.Bookmarks) {
	t.Helper()
	driver, err := bolt.NewDriverWithContext(serverURI, bolt.BasicAuth("neo4j", password, ""))
	if err != nil {
		t.Fatal(err)
	}
	defer driver.Close(t.Context())
	session := driver.NewSession(t.Context(), bolt.SessionConfig{})
	defer session.Close(t.Context())
	result, err := session.Run(t.Context(), text, nil)
	records, err := bolt.CollectWithContext(t.Context(), result, err)
	if err != nil {
		t.Fatal(err)
	}
	return records, session.LastBookmarks()
}

func push(t *testing.T, store *graph.Store) neo4j.Pushed {
	t.Helper()
	pushed, err := neo4j.Push(t.Context(), serverURI, "", store, nil)
	if err != nil {
		t.Fatal(err)
	}
	pushed.Address = ""
	return pushed
}

func run(t *testing.T, g graph.Graph, text string, parameters map[string]any, limits graph.Limits) ([][]any, error) {
	q, err := g.Prepare(t.Context(), text)
	if err != nil {
		return nil, err
	}
	return q.Run(t.Context(), parameters, limits)
}

func rows(t *testing.T, g graph.Graph, text string) [][]any {
	t.Helper()
	found, err := run(t, g, text, nil, generous)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return found
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("error %q lacks %q", err, part)
		}
	}
	if strings.Contains(err.Error(), password) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("error %q shows a password", err)
	}
}
