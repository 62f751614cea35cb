// Package neo4j answers queries from a Neo4j server, and pushes the embedded store into one.
package neo4j

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/config"
	"github.com/niyet-nlu/niyet/internal/graph"
)

// connectTime bounds the wait for a server that neither answers nor refuses.
const connectTime = 5 * time.Second

// server is a pool of connections to one database.
type server struct {
	driver   bolt.DriverWithContext
	address  string
	database string
}

// Open connects to Address(uri) and logs in with NEO4J_USERNAME and NEO4J_PASSWORD. An empty database is the user's default one.
func Open(ctx context.Context, uri, database string) (graph.Graph, error) {
	s, err := connect(ctx, Address(uri), database)
	if err != nil {
		return nil, err
	}
	return s, nil
}

func connect(ctx context.Context, uri, database string) (*server, error) {
	address, err := parseAddress(uri)
	if err != nil {
		return nil, err
	}
	token, err := credentials(address)
	if err != nil {
		return nil, err
	}
	driver, err := bolt.NewDriverWithContext(address.String(), token, func(c *config.Config) {
		c.TelemetryDisabled = true
		c.UserAgent = "niyet"
		c.ConnectionAcquisitionTimeout = connectTime
	})
	if err != nil {
		return nil, err
	}
	s := &server{driver: driver, address: address.String(), database: database}
	// Unlike the driver's own check, a query also finds a wrong database or an expired password.
	if _, err := s.explain(ctx, "RETURN 1"); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *server) Close() error { return s.driver.Close(context.Background()) }

// statement is Cypher to run in a transaction of its own.
type statement struct {
	text       string
	parameters map[string]any
	writes     bool
	// timeout is the server's own bound; 0 leaves it to the server's settings.
	timeout time.Duration
	// fetch is how many rows to ask for at a time; 0 asks for the driver's default.
	fetch int
}

// run hands the statement's result to read, which may be nil, and drops the rows that it leaves.
// An auto-commit transaction takes one round trip. The driver's managed ones take three, and retry for 30 s.
func (s *server) run(ctx context.Context, st statement, read func(bolt.ResultWithContext) error) error {
	mode := bolt.AccessModeRead
	if st.writes {
		mode = bolt.AccessModeWrite
	}
	session := s.driver.NewSession(ctx, bolt.SessionConfig{AccessMode: mode, DatabaseName: s.database, FetchSize: st.fetch})
	defer session.Close(ctx)
	start := func() (bolt.ResultWithContext, error) {
		return session.Run(ctx, st.text, st.parameters, func(c *bolt.TransactionConfig) {
			if st.timeout > 0 {
				c.Timeout = st.timeout
			}
		})
	}
	began := time.Now()
	result, err := start()
	// A pooled connection dies unnoticed when the server restarts. Its failure empties the pool, so one more try is enough.
	if bolt.IsConnectivityError(err) && !st.writes && time.Since(began) < connectTime {
		result, err = start()
	}
	if err == nil && read != nil {
		err = read(result)
	}
	if err == nil {
		_, err = result.Consume(ctx)
	}
	return s.describe(ctx, err)
}

// refusal is an error that the server sent.
type refusal struct{ code, message string }

func (r *refusal) Error() string { return fmt.Sprintf("%s (%s)", r.message, r.code) }

// describe turns the driver's error into one that names the cause and the remedy.
func (s *server) describe(ctx context.Context, err error) error {
	sent, wasSent := errors.AsType[*bolt.Neo4jError](err)
	lost, wasLost := errors.AsType[*bolt.ConnectivityError](err)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case wasLost:
		return fmt.Errorf("cannot reach Neo4j at %s: start it, or set NEO4J_URI to its Bolt address (%v)", s.address, lost.Inner)
	case !wasSent:
		return err
	case sent.Code == "Neo.ClientError.Security.Unauthorized" && os.Getenv("NEO4J_PASSWORD") == "":
		return fmt.Errorf("the Neo4j server at %s needs a password: set NEO4J_USERNAME and NEO4J_PASSWORD", s.address)
	case sent.Code == "Neo.ClientError.Security.Unauthorized":
		return fmt.Errorf("the Neo4j server at %s refused the user name or password: check NEO4J_USERNAME and NEO4J_PASSWORD", s.address)
	case sent.Code == "Neo.ClientError.Database.DatabaseNotFound":
		return fmt.Errorf("the Neo4j server at %s has no database %q: correct the project's graph.database", s.address, s.database)
	}
	return fmt.Errorf("the Neo4j server at %s says: %w", s.address, &refusal{sent.Code, strings.TrimSpace(sent.Msg)})
}
