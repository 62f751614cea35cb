package neo4j

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/graph/cypher"
)

const (
	// explainPrefix has a line of its own, which keeps the columns of the query's first line.
	explainPrefix = "EXPLAIN\n"
	// planTime is long because a server that has just started takes seconds over its first plan.
	planTime = 30 * time.Second
)

type query struct {
	server              *server
	text                string
	parameters, columns []string
}

// plan is what the server tells of a query without running it.
type plan struct {
	columns  []string
	readOnly bool
}

func (s *server) explain(ctx context.Context, text string) (p plan, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, planTime, fmt.Errorf("the Neo4j server at %s gave no answer in %s", s.address, planTime))
	defer cancel()
	err = s.run(ctx, statement{text: explainPrefix + text}, func(result bolt.ResultWithContext) error {
		if p.columns, err = result.Keys(); err != nil {
			return err
		}
		summary, err := result.Consume(ctx)
		p.readOnly = err == nil && summary.StatementType() == bolt.StatementTypeReadOnly
		return err
	})
	return p, err
}

func (s *server) Prepare(ctx context.Context, text string) (graph.Query, error) {
	p, err := s.explain(ctx, text)
	if r, ok := errors.AsType[*refusal](err); ok &&
		(strings.HasPrefix(r.code, "Neo.ClientError.Statement.") || strings.HasPrefix(r.code, "Neo.ClientError.Procedure.")) {
		return nil, locate(r.message, text)
	}
	switch {
	case err != nil:
		return nil, err
	case !p.readOnly:
		return nil, &graph.QueryError{Line: 1, Column: 1, Message: "this query writes to the graph or manages the server; a query may only read"}
	case len(p.columns) == 0:
		return nil, &graph.QueryError{Line: 1, Column: 1, Message: "this query returns nothing; end it with RETURN"}
	}
	return &query{server: s, text: text, parameters: cypher.Parameters(text), columns: p.columns}, nil
}

// locate finds the place that ends the server's message. Neo4j 5 gives it nowhere else, and counts columns in UTF-16 units.
func locate(message, text string) *graph.QueryError {
	found := regexp.MustCompile(`(?s)^(.*?)\s*\(line (\d+), column (\d+) \(offset: \d+\)\)`).FindStringSubmatch(message)
	if found == nil {
		return &graph.QueryError{Line: 1, Column: 1, Message: message}
	}
	fault := &graph.QueryError{Line: 1, Column: 1, Message: found[1]}
	line, _ := strconv.Atoi(found[2])
	column, _ := strconv.Atoi(found[3])
	line -= strings.Count(explainPrefix, "\n")
	if lines := strings.Split(text, "\n"); line >= 1 && line <= len(lines) && column >= 1 {
		units := utf16.Encode([]rune(lines[line-1]))
		fault.Line, fault.Column = line, len(utf16.Decode(units[:min(column-1, len(units))]))+1
	}
	return fault
}

func (q *query) Parameters() []string { return q.parameters }

func (q *query) Columns() []string { return slices.Clone(q.columns) }

func (q *query) Run(ctx context.Context, parameters map[string]any, limits graph.Limits) ([][]any, error) {
	// The server looks at its own time-out only every 2 s, so the client keeps the time as well.
	late := fmt.Errorf("the query passed its time limit of %s", limits.Time)
	ctx, cancel := context.WithTimeoutCause(ctx, limits.Time, late)
	defer cancel()
	rows := [][]any{}
	// One row more than the limit shows, in the same round trip, whether the limit is passed.
	st := statement{text: q.text, parameters: parameters, timeout: limits.Time, fetch: limits.Rows + 1}
	err := q.server.run(ctx, st, func(result bolt.ResultWithContext) error {
		for result.Next(ctx) {
			if len(rows) == limits.Rows {
				return fmt.Errorf("the query passed its limit of %d rows", limits.Rows)
			}
			rows = append(rows, convertAll(result.Record().Values))
		}
		return result.Err()
	})
	if r, ok := errors.AsType[*refusal](err); ok && strings.HasPrefix(r.code, "Neo.ClientError.Transaction.TransactionTimedOut") {
		err = late
	}
	if err != nil {
		return nil, err
	}
	return rows, nil
}
