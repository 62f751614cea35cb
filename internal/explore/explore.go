// Package explore queries, describes and pushes a graph by itself, with no questions asked of it.
package explore

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/niyet-nlu/niyet/internal/answer"
	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/graph/cypher"
	"github.com/niyet-nlu/niyet/internal/graph/load"
	"github.com/niyet-nlu/niyet/internal/graph/neo4j"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
)

// Location is a graph as the user names it: one project, one model, or graph files and folders.
type Location struct {
	Paths    []string
	Encoding string
	Warn     func(nlu.Problem)
}

// files returns nil for a project or a model.
func (l Location) files() (files []project.GraphFile) {
	if len(l.Paths) == 1 {
		if _, isProject := project.Find(l.Paths[0]); isProject || bundle.IsFile(l.Paths[0]) {
			return nil
		}
	}
	for _, path := range l.Paths {
		files = append(files, project.GraphFile{Path: path})
	}
	return files
}

// Open returns the graph that would answer questions: for a project or a model, that may be Neo4j.
func (l Location) Open(ctx context.Context) (graph.Graph, error) {
	if files := l.files(); files != nil {
		store, err := load.Files(files, l.Encoding, l.Warn)
		if err != nil {
			return nil, err
		}
		return cypher.New(store), nil
	}
	source, err := answer.OpenGraph(ctx, l.Paths[0], l.Encoding, l.Warn)
	if err != nil {
		return nil, err
	}
	return source.Graph, nil
}

// Push sends the graph's files, or a model's embedded graph, to Neo4j. An empty uri or database is the project's.
func (l Location) Push(ctx context.Context, uri, database string, progress func(stage string, done, total int)) (neo4j.Pushed, error) {
	store, config, err := l.store(ctx)
	if err != nil {
		return neo4j.Pushed{}, err
	}
	if uri == "" {
		uri = neo4j.Address(config.Neo4j)
	}
	if uri == "" {
		return neo4j.Pushed{}, errors.New("no Neo4j server is named; pass --to bolt://HOST:7687, or set graph.neo4j in niyet.yaml")
	}
	if database == "" {
		database = config.Database
	}
	return neo4j.Push(ctx, uri, database, store, progress)
}

func (l Location) store(ctx context.Context) (*graph.Store, project.Graph, error) {
	config := project.Graph{Files: l.files()}
	if file, ok := project.Find(l.Paths[0]); ok && config.Files == nil {
		p, err := project.Read(file, l.Encoding)
		if err != nil {
			return nil, config, err
		}
		if config = p.Graph; len(config.Files) == 0 {
			return nil, config, config.Source.Problemf("there is nothing to push; list the graph's files under graph.files")
		}
	}
	if config.Files != nil {
		store, err := load.Files(config.Files, l.Encoding, l.Warn)
		return store, config, err
	}
	source, err := answer.OpenGraph(ctx, l.Paths[0], l.Encoding, l.Warn)
	if err != nil {
		return nil, config, err
	}
	defer source.Graph.Close()
	if source.Store == nil {
		return nil, config, fmt.Errorf("%s answers from Neo4j and holds no graph; push its project", l.Paths[0])
	}
	return source.Store, source.Config, nil
}

// Result is the answer to a query.
type Result struct {
	Columns []string `json:"columns"`
	Rows    [][]any  `json:"rows"`
}

// Query runs read-only Cypher, whose parameters must be just those given.
func Query(ctx context.Context, g graph.Graph, text string, parameters map[string]any, limits graph.Limits) (Result, error) {
	query, err := g.Prepare(ctx, text)
	if err != nil {
		return Result{}, err
	}
	for _, name := range query.Parameters() {
		if _, ok := parameters[name]; !ok {
			return Result{}, fmt.Errorf("the query needs $%s; pass --param %[1]s=VALUE", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(parameters)) {
		if !slices.Contains(query.Parameters(), name) {
			return Result{}, fmt.Errorf("the query has no $%s; put it in single quotes, so that the shell leaves its $ alone", name)
		}
	}
	rows, err := query.Run(ctx, parameters, limits)
	return Result{query.Columns(), append([][]any{}, rows...)}, err
}
