package neo4j

import "github.com/niyet-nlu/niyet/internal/graph"

// Unchecked returns a query that can run, without asking the server to explain it.
func Unchecked(g graph.Graph, text string) graph.Query {
	return &query{server: g.(*server), text: text}
}
