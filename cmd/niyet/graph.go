package main

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/explore"
	"github.com/niyet-nlu/niyet/internal/graph"
)

const graphHelp = "GRAPH is a project, a model, or graph files and folders."

type explorer struct {
	*console
	encoding     string
	limits       graph.Limits
	parameters   map[string]any
	to, database string
}

func graphCommand(ui *console) *cobra.Command {
	e := &explorer{console: ui, parameters: map[string]any{}}
	cmd := &cobra.Command{
		Use:   "graph",
		Short: "Query a graph, show its schema, or push it into Neo4j",
		Long:  "Query a graph, show its schema, or push it into Neo4j.\n" + graphHelp,
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return errors.New("missing query, schema or push") },
	}
	encodingFlag(cmd.PersistentFlags(), &e.encoding)
	query := &cobra.Command{
		Use:     "query GRAPH... CYPHER",
		Short:   "Run a read-only Cypher query",
		Long:    "Run a read-only Cypher query. " + graphHelp,
		Example: `  niyet graph query graph/ 'MATCH (c:City {name: $city})--(x) RETURN x.name' --param city=Oslo`,
		Args:    needs("GRAPH", "CYPHER"),
		RunE:    action(e.query),
	}
	query.Flags().Func("param", "a parameter as `NAME=VALUE`; the value is JSON, or else text", func(pair string) error {
		name, value, ok := strings.Cut(pair, "=")
		if !ok {
			return errors.New("use NAME=VALUE")
		}
		e.parameters[strings.TrimPrefix(name, "$")] = explore.ParseValue(value)
		return nil
	})
	schema := &cobra.Command{
		Use:     "schema GRAPH...",
		Short:   "Show the labels, relationships and properties",
		Long:    "Show the labels, relationships and properties, with their counts.\n" + graphHelp,
		Example: "  niyet graph schema graph/",
		Args:    needs("GRAPH"),
		RunE:    action(e.schema),
	}
	for _, reader := range []*cobra.Command{query, schema} {
		reader.Flags().DurationVar(&e.limits.Time, "timeout", time.Minute, "the longest `time` that a query may take")
		reader.Flags().IntVar(&e.limits.Rows, "max-rows", 100_000, "the largest `number` of rows that a query may give")
	}
	push := &cobra.Command{
		Use:     "push GRAPH...",
		Short:   "Copy a graph into Neo4j",
		Long:    "Add to Neo4j what it lacks of a graph. Nothing is deleted, and a second push changes\nnothing. NEO4J_USERNAME and NEO4J_PASSWORD give the login.\n" + graphHelp,
		Example: "  niyet graph push graph/ --to bolt://127.0.0.1:7687",
		Args:    needs("GRAPH"),
		RunE:    action(e.push),
	}
	push.Flags().StringVar(&e.to, "to", "", "the server's `URI` (default: NEO4J_URI, or the project's)")
	push.Flags().StringVar(&e.database, "database", "", "the database's `name` (default: the project's, or the server's)")
	cmd.AddCommand(query, schema, push)
	return cmd
}

func (e *explorer) locate(paths []string) explore.Location {
	return explore.Location{Paths: paths, Encoding: e.encoding, Warn: e.warn}
}

func (e *explorer) open(paths []string) (graph.Graph, error) {
	if e.limits.Time <= 0 || e.limits.Rows <= 0 {
		return nil, misusef("--timeout and --max-rows must be more than 0")
	}
	return e.locate(paths).Open(context.Background())
}

func (e *explorer) query(args []string) error {
	g, err := e.open(args[:len(args)-1])
	if err != nil {
		return err
	}
	defer g.Close()
	result, err := explore.Query(context.Background(), g, args[len(args)-1], e.parameters, e.limits)
	if err != nil {
		return err
	}
	return e.result(result, func() { e.printRows(result) })
}

func (e *explorer) schema(paths []string) error {
	g, err := e.open(paths)
	if err != nil {
		return err
	}
	defer g.Close()
	schema, err := explore.Describe(context.Background(), g, e.limits)
	if err != nil {
		return err
	}
	return e.result(schema, func() { e.printSchema(schema) })
}

func (e *explorer) push(paths []string) error {
	pushed, err := e.locate(paths).Push(context.Background(), e.to, e.database, e.progress.Update)
	if err != nil {
		return err
	}
	return e.result(pushed, func() { e.printPushed(pushed) })
}
