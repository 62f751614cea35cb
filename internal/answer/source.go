package answer

import (
	"context"
	"errors"
	"fmt"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/graph/cypher"
	"github.com/niyet-nlu/niyet/internal/graph/load"
	"github.com/niyet-nlu/niyet/internal/graph/neo4j"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
)

// Source is a project's graph, open for queries.
type Source struct {
	Graph  graph.Graph
	Store  *graph.Store // nil for Neo4j
	Config project.Graph
}

// OpenGraph opens the graph of a project or of a model file.
func OpenGraph(ctx context.Context, path, encoding string, warn func(nlu.Problem)) (*Source, error) {
	if file, ok := project.Find(path); ok {
		p, err := project.Read(file, encoding)
		if err != nil {
			return nil, err
		}
		return openSource(ctx, p.Graph, encoding, warn)
	}
	var stored *Stored
	if err := bundle.Read(path, new(any), func(r *bundle.Reader) { stored = Read(r) }); err != nil {
		return nil, err
	}
	if stored == nil {
		return nil, fmt.Errorf("%s: %w", path, ErrNoGraph)
	}
	return connect(ctx, stored.Project.Graph, stored.store)
}

// ErrNoGraph is the error of asking a model that was trained on examples alone.
var ErrNoGraph = errors.New(`the model has no graph; train it from a project with a niyet.yaml, such as "niyet init --graph" writes`)

func openSource(ctx context.Context, config project.Graph, encoding string, warn func(nlu.Problem)) (*Source, error) {
	if config.Neo4j != "" {
		return connect(ctx, config, nil)
	}
	store, err := load.Files(config.Files, encoding, warn)
	if err != nil {
		return nil, err
	}
	return connect(ctx, config, store)
}

func connect(ctx context.Context, config project.Graph, store *graph.Store) (*Source, error) {
	if store != nil {
		return &Source{Graph: cypher.New(store), Store: store, Config: config}, nil
	}
	server, err := neo4j.Open(ctx, config.Neo4j, config.Database)
	if err != nil {
		return nil, err
	}
	return &Source{Graph: server, Config: config}, nil
}
