package neo4j

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/niyet-nlu/niyet/internal/graph"
)

// batchSize rows make a transaction small enough for a server with a small heap.
const batchSize = 5000

// Pushed tells what Push changed.
type Pushed struct {
	Address      string `json:"address"`
	NodesAdded   int    `json:"nodes_added"`
	NodesUpdated int    `json:"nodes_updated"`
	EdgesAdded   int    `json:"edges_added"`
	// ExtraNodes and ExtraEdges have the store's labels and types, but only Neo4j holds them. Answers will show them.
	ExtraNodes int `json:"extra_nodes"`
	ExtraEdges int `json:"extra_edges"`
}

// pusher compares the store with the server in one pass and sends what is missing.
// MERGE would do neither: it takes an edge for any that has more properties, and is quadratic on nodes without labels.
type pusher struct {
	*server
	Pushed
	store    *graph.Store
	progress func(stage string, done, total int)
	// elements holds Neo4j's id of each node of the store.
	elements []string
}

// Push adds to the database what it lacks of the store, and deletes nothing. After a failure, running it again finishes the work.
// It writes to uri itself, or to NEO4J_URI if uri is empty: pass a project's address through Address. progress may be nil.
func Push(ctx context.Context, uri, database string, store *graph.Store, progress func(stage string, done, total int)) (Pushed, error) {
	if err := checkLists(store); err != nil {
		return Pushed{}, err
	}
	s, err := connect(ctx, cmp.Or(uri, Address("")), database)
	if err != nil {
		return Pushed{}, err
	}
	defer s.Close()
	if progress == nil {
		progress = func(string, int, int) {}
	}
	p := &pusher{server: s, Pushed: Pushed{Address: s.address}, store: store, progress: progress, elements: make([]string, store.NodeCount())}
	for _, step := range []func(context.Context) error{p.createLabels, p.pushNodes, p.pushEdges, p.createIndexes} {
		if err := step(ctx); err != nil {
			return p.Pushed, err
		}
	}
	return p.Pushed, nil
}

// exchange runs a statement and hands each row to each, which may be nil.
// Reads also go to the writer, since a cluster's other members may not have seen the last batch.
func (p *pusher) exchange(ctx context.Context, text string, rows []any, each func(row []any)) error {
	return p.run(ctx, statement{text: text, parameters: map[string]any{"rows": rows}, writes: true, fetch: bolt.FetchAll},
		func(result bolt.ResultWithContext) error {
			for each != nil && result.Next(ctx) {
				each(result.Record().Values)
			}
			return result.Err()
		})
}

// send runs each statement on its nodes or edges, a batch at a time. It returns how many there were.
func (p *pusher) send(ctx context.Context, stage string, work map[string][]uint32, row func(uint32) []any, each func(row []any)) (int, error) {
	done, total := 0, 0
	for _, ids := range work {
		total += len(ids)
	}
	for _, text := range slices.Sorted(maps.Keys(work)) {
		for batch := range slices.Chunk(work[text], batchSize) {
			rows := make([]any, len(batch))
			for i, id := range batch {
				rows[i] = row(id)
			}
			if err := p.exchange(ctx, "UNWIND $rows AS row "+text, rows, each); err != nil {
				return done, err
			}
			done += len(batch)
			p.progress(stage, done, total)
		}
	}
	return done, nil
}

// checkLists finds, before anything is written, the one kind of value that the store holds and Neo4j cannot.
func checkLists(store *graph.Store) error {
	kind := func(value any) reflect.Type {
		if _, ok := value.(int64); ok {
			value = 0.0
		}
		return reflect.TypeOf(value)
	}
	check := func(properties map[string]any) error {
		for name, value := range properties {
			if list, _ := value.([]any); slices.ContainsFunc(list, func(item any) bool { return kind(item) != kind(list[0]) }) {
				return fmt.Errorf("the property %q holds the list %v, which Neo4j cannot store: make its items all text, all numbers or all booleans", name, list)
			}
		}
		return nil
	}
	for _, node := range store.Nodes() {
		if err := check(node.Properties); err != nil {
			return err
		}
	}
	for _, edge := range store.Edges() {
		if err := check(edge.Properties); err != nil {
			return err
		}
	}
	return nil
}
