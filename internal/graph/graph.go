// Package graph holds the interface to a property graph, and the embedded store.
package graph

import (
	"context"
	"fmt"
	"time"
)

// Graph runs read-only Cypher. It and its queries are safe for concurrent use.
type Graph interface {
	// Prepare checks a query. One that is malformed, unsupported or writing gives a *QueryError.
	Prepare(ctx context.Context, cypher string) (Query, error)
	Close() error
}

// Query is a checked query.
type Query interface {
	// Parameters names the parameters, sorted, without their $.
	Parameters() []string
	// Columns returns the names in a slice of the caller's own.
	Columns() []string
	// Run returns the rows, or an error if they would pass the limits. A value, in
	// rows and in parameters, is nil, a bool, an int64, a float64, a string, an
	// []any or a map[string]any; rows may also hold a Node, a Relationship or a Path.
	Run(ctx context.Context, parameters map[string]any, limits Limits) ([][]any, error)
}

// Limits stops a runaway query. Both must be set.
type Limits struct {
	Time time.Duration
	Rows int
}

// QueryError is a fault at a place in a query's text. Line and Column count from 1, the column in code points.
type QueryError struct {
	Line, Column int
	Message      string
}

func (e *QueryError) Error() string {
	return fmt.Sprintf("line %d, column %d of the query: %s", e.Line, e.Column, e.Message)
}

// Node is a node in a result.
type Node struct {
	Labels     []string       `json:"labels"`
	Properties map[string]any `json:"properties"`
}

// Relationship is a relationship in a result.
type Relationship struct {
	Type       string         `json:"type"`
	Properties map[string]any `json:"properties"`
}

// Path is a path in a result.
type Path struct {
	Nodes         []Node         `json:"nodes"`
	Relationships []Relationship `json:"relationships"`
}
