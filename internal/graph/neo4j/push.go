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
	for _, step := range []func(context.Context) error{p.pushNodes, p.pushEdges, p.createIndexes} {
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

func (p *pusher) pushNodes(ctx context.Context) error {
	identities := make([]identity, p.store.NodeCount())
	for id, node := range p.store.Nodes() {
		identities[id] = identify(p.store, id, node)
	}
	outdated, err := p.findNodes(ctx, identities)
	if err != nil {
		return err
	}
	additions, updates := map[string][]uint32{}, map[string][]uint32{}
	for id, node := range p.store.Nodes() {
		labels := quoteLabels(node.Labels)
		if p.elements[id] == "" {
			text := "CREATE (n" + labels + ") SET n = row[2] RETURN row[0], elementId(n)"
			additions[text] = append(additions[text], id)
		} else if outdated[id] {
			text := "MATCH (n) WHERE elementId(n) = row[1] SET n += row[2]"
			if labels != "" {
				text += ", n" + labels
			}
			updates[text] = append(updates[text], id)
		}
	}
	row := func(id graph.NodeID) []any {
		properties := p.store.Node(id).Properties
		if identities[id].property == keyProperty {
			properties[keyProperty] = identities[id].value
		}
		return []any{int64(id), p.elements[id], properties}
	}
	p.NodesAdded, err = p.send(ctx, "adding nodes", additions, row, func(row []any) { p.elements[row[0].(int64)] = row[1].(string) })
	if err != nil {
		return err
	}
	p.NodesUpdated, err = p.send(ctx, "updating nodes", updates, row, nil)
	return err
}

// findNodes fills in the elements that Neo4j has already, and returns the nodes that differ there.
func (p *pusher) findNodes(ctx context.Context, identities []identity) (outdated map[graph.NodeID]bool, err error) {
	wanted, labels := map[identity]graph.NodeID{}, map[string]bool{}
	for id, identity := range identities {
		wanted[identity], labels[identity.label] = graph.NodeID(id), true
	}
	outdated = map[graph.NodeID]bool{}
	matched, found := map[string]bool{}, 0 // by element, for all that were seen
	for _, label := range slices.Sorted(maps.Keys(labels)) {
		text := "MATCH (n:" + quote(label) + ") RETURN n"
		if label == "" {
			text = "MATCH (n) WHERE labels(n) = [] RETURN n"
		}
		err := p.exchange(ctx, text, nil, func(row []any) {
			there := row[0].(bolt.Node)
			taken := matched[there.ElementId]
			for _, name := range slices.Sorted(maps.Keys(there.Props)) {
				value, _ := graph.ScalarKey(there.Props[name])
				if id, ok := wanted[identity{label, name, value}]; ok && !taken && p.elements[id] == "" {
					p.elements[id], outdated[id], taken = there.ElementId, !covers(there, p.store.Node(id)), true
					found++
				}
			}
			matched[there.ElementId] = taken
			p.progress("comparing nodes", found, len(identities))
		})
		if err != nil {
			return nil, err
		}
	}
	p.ExtraNodes = len(matched) - found
	return outdated, nil
}

// covers reports whether a node in Neo4j has all the labels and properties of one in the store.
func covers(there bolt.Node, node graph.Node) bool {
	for name, value := range node.Properties {
		if spell(there.Props[name]) != spell(value) {
			return false
		}
	}
	return !slices.ContainsFunc(node.Labels, func(label string) bool { return !slices.Contains(there.Labels, label) })
}

func (p *pusher) pushEdges(ctx context.Context) (err error) {
	byType := map[string][]graph.EdgeID{}
	for id := range graph.EdgeID(p.store.EdgeCount()) {
		edgeType := p.store.Text(p.store.Type(id))
		byType[edgeType] = append(byType[edgeType], id)
	}
	additions := map[string][]uint32{}
	for edgeType, edges := range byType {
		text := "MATCH (a) WHERE elementId(a) = row[0] MATCH (b) WHERE elementId(b) = row[1] CREATE (a)-[r:" + quote(edgeType) + "]->(b) SET r = row[2]"
		if additions[text], err = p.missingEdges(ctx, edgeType, edges); err != nil {
			return err
		}
	}
	p.EdgesAdded, err = p.send(ctx, "adding edges", additions, p.edgeRow, nil)
	return err
}

func (p *pusher) edgeRow(id graph.EdgeID) []any {
	from, to := p.store.Ends(id)
	return []any{p.elements[from], p.elements[to], p.store.Relationship(id).Properties}
}

// missingEdges returns those edges of one type that Neo4j lacks. As in the store, an edge is its ends, type and properties.
func (p *pusher) missingEdges(ctx context.Context, edgeType string, edges []graph.EdgeID) ([]graph.EdgeID, error) {
	key := func(row []any) [3]string { return [3]string{row[0].(string), row[1].(string), spell(row[2])} }
	there := map[[3]string]int{}
	err := p.exchange(ctx, "MATCH (a)-[r:"+quote(edgeType)+"]->(b) RETURN elementId(a), elementId(b), properties(r)", nil, func(row []any) {
		there[key(row)]++
		p.ExtraEdges++
	})
	return slices.DeleteFunc(edges, func(id graph.EdgeID) bool {
		edge := key(p.edgeRow(id))
		if there[edge] == 0 {
			return false
		}
		there[edge]--
		p.ExtraEdges--
		return true
	}), err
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
