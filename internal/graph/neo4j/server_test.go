package neo4j_test

import (
	"io"
	"net"
	"strings"
	"sync"
	"testing"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/graph/neo4j"
)

// relay stands between a client and the server, so that a test can take the server away.
type relay struct {
	net.Listener
	mutex       sync.Mutex
	connections []net.Conn
}

func newRelay(t *testing.T) *relay {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r := &relay{Listener: listener}
	t.Cleanup(r.stop)
	go func() {
		for {
			client, err := r.Accept()
			if err != nil {
				return
			}
			server, err := net.Dial("tcp", strings.TrimPrefix(serverURI, "bolt://"))
			if err != nil {
				client.Close()
				continue
			}
			r.mutex.Lock()
			r.connections = append(r.connections, client, server)
			r.mutex.Unlock()
			go io.Copy(client, server)
			go io.Copy(server, client)
		}
	}()
	return r
}

func (r *relay) uri() string { return "bolt://" + r.Addr().String() }

func (r *relay) cut() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, connection := range r.connections {
		connection.Close()
	}
}

func (r *relay) stop() {
	r.Close()
	r.cut()
}

func TestBadAddresses(t *testing.T) {
	r := newRelay(t)
	host := r.Addr().String()
	for uri, remedy := range map[string]string{
		"bolt://neo4j:hunter2@" + host:          "set NEO4J_USERNAME and NEO4J_PASSWORD",
		"bolt://neo4j:hunter2/%zz@" + host:      "set NEO4J_USERNAME and NEO4J_PASSWORD",
		"neo4j://" + host + "?password=hunter2": "as in bolt://127.0.0.1:7687",
		"http://" + host:                        "as in bolt://127.0.0.1:7687",
		host:                                    "as in bolt://127.0.0.1:7687",
	} {
		_, err := neo4j.Open(t.Context(), uri, "")
		wantError(t, err, remedy)
	}
}

func TestServerDown(t *testing.T) {
	r := newRelay(t)
	r.stop()
	for _, uri := range []string{r.uri(), "neo4j://" + r.Addr().String()} {
		_, err := neo4j.Open(t.Context(), uri, "")
		wantError(t, err, "cannot reach Neo4j at "+uri, "start it")
		_, err = neo4j.Push(t.Context(), uri, "", graph.NewBuilder().Build(), nil)
		wantError(t, err, "cannot reach Neo4j at "+uri)
	}
}

func TestServerGoesAway(t *testing.T) {
	emptyServer(t)
	r := newRelay(t)
	q, err := open(t, r.uri()).Prepare(t.Context(), "RETURN 1")
	if err != nil {
		t.Fatal(err)
	}
	r.cut()
	if found, err := q.Run(t.Context(), nil, generous); err != nil || len(found) != 1 {
		t.Errorf("after a restart: %v, %v", found, err)
	}
	r.stop()
	_, err = q.Run(t.Context(), nil, generous)
	wantError(t, err, "cannot reach Neo4j at "+r.uri())
}

func TestEnvironmentOverridesAddress(t *testing.T) {
	emptyServer(t)
	r := newRelay(t)
	r.stop()
	t.Setenv("NEO4J_URI", serverURI)
	open(t, r.uri())
	_, err := neo4j.Push(t.Context(), r.uri(), "", graph.NewBuilder().Build(), nil)
	wantError(t, err, "cannot reach Neo4j at "+r.uri())
}

func TestLoggingIn(t *testing.T) {
	emptyServer(t)
	_, err := neo4j.Open(t.Context(), serverURI, "trains")
	wantError(t, err, `has no database "trains"`)
	for _, uri := range []string{serverURI, strings.Replace(serverURI, "bolt", "neo4j", 1)} {
		t.Setenv("NEO4J_PASSWORD", "hunter2")
		_, err = neo4j.Open(t.Context(), uri, "")
		wantError(t, err, "refused the user name or password", "check NEO4J_USERNAME")
		t.Setenv("NEO4J_PASSWORD", "")
		_, err = neo4j.Open(t.Context(), uri, "")
		wantError(t, err, "needs a password", "set NEO4J_USERNAME")
		t.Setenv("NEO4J_PASSWORD", password)
		open(t, serverURI) // A good login resets the server's count of bad ones.
	}
}
