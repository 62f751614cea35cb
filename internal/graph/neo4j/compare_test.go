package neo4j_test

import (
	"cmp"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/graph/cypher"
	"github.com/niyet-nlu/niyet/internal/graph/load"
	"github.com/niyet-nlu/niyet/internal/graph/neo4j"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
)

var (
	seed    = flag.Uint64("seed", 1, "the seed of the generated graphs and queries")
	queries = flag.Int("queries", 3000, "how many queries to generate")
)

// unorderedColumn names a column of lists whose order Cypher leaves open.
const unorderedColumn = "unordered"

// pair is one query, prepared on both stores.
type pair struct{ embedded, server graph.Query }

func prepare(t *testing.T, embedded, server graph.Graph, text string) (p pair, err error) {
	if p.server, err = server.Prepare(t.Context(), text); err != nil {
		return p, fmt.Errorf("on Neo4j: %w", err)
	}
	if p.embedded, err = embedded.Prepare(t.Context(), text); err != nil {
		return p, fmt.Errorf("embedded: %w", err)
	}
	names := func(q graph.Query) string {
		return fmt.Sprintf("columns %q, parameters %q", q.Columns(), q.Parameters())
	}
	if names(p.embedded) != names(p.server) {
		return p, fmt.Errorf("embedded: %s\non Neo4j: %s", names(p.embedded), names(p.server))
	}
	return p, nil
}

// compare returns the rows that both stores give, or an error that shows how they differ.
func (p pair) compare(t *testing.T, parameters map[string]any, sorted bool) ([][]any, error) {
	want, err := p.server.Run(t.Context(), parameters, generous)
	if err != nil {
		return nil, fmt.Errorf("on Neo4j: %w", err)
	}
	got, err := p.embedded.Run(t.Context(), parameters, generous)
	if err != nil {
		return nil, fmt.Errorf("embedded: %w", err)
	}
	a, b := spellRows(got, p.embedded.Columns(), sorted), spellRows(want, p.embedded.Columns(), sorted)
	if slices.Equal(a, b) {
		return want, nil
	}
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	return nil, fmt.Errorf("from row %d\nembedded, of %d: %v\non Neo4j, of %d: %v", same, len(a), a[same:min(same+2, len(a))], len(b), b[same:min(same+2, len(b))])
}

func spellRows(found [][]any, columns []string, sorted bool) []string {
	lines := make([]string, len(found))
	for i, row := range found {
		cells := spellAll(row)
		if at := slices.Index(columns, unorderedColumn); at >= 0 {
			list, _ := row[at].([]any)
			cells[at] = fmt.Sprint(slices.Sorted(slices.Values(spellAll(list))))
		}
		lines[i] = fmt.Sprint(cells)
	}
	if !sorted {
		slices.Sort(lines)
	}
	return lines
}

func spellAll[T any](values []T) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = spell(value)
	}
	return texts
}

// spell keeps types apart, and rounds away what the order of additions does to a float.
func spell(value any) string {
	switch value := value.(type) {
	case string:
		return fmt.Sprintf("%q", value)
	case float64:
		return fmt.Sprintf("%.9f", value+0x1p-36)
	case []any:
		return fmt.Sprint(spellAll(value))
	case map[string]any:
		var entries []string
		for _, name := range slices.Sorted(maps.Keys(value)) {
			entries = append(entries, name+": "+spell(value[name]))
		}
		return "{" + strings.Join(entries, ", ") + "}"
	case graph.Node:
		return fmt.Sprint("node", value.Labels, spell(value.Properties))
	case graph.Relationship:
		return "edge " + value.Type + spell(value.Properties)
	case graph.Path:
		return fmt.Sprint("path", spellAll(value.Nodes), spellAll(value.Relationships))
	}
	return fmt.Sprint(value)
}

func TestGeneratedQueries(t *testing.T) {
	const perGraph = 500
	type difference struct {
		text string
		err  error
	}
	var differences []difference
	var embedded, server graph.Graph
	withRows := 0
	g := &generator{Rand: rand.New(rand.NewPCG(*seed, 0))}
	for i := range *queries {
		if i%perGraph == 0 {
			store := g.store()
			embedded, server = cypher.New(store), emptyServer(t)
			push(t, store)
		}
		text, sorted := g.query()
		found, err := compareGenerated(t, embedded, server, text, sorted)
		if err != nil {
			differences = append(differences, difference{text, err})
		}
		withRows += min(len(found), 1)
	}
	t.Logf("%d queries: %d give the same rows, %d differ, and the others give none", *queries, withRows, len(differences))
	slices.SortStableFunc(differences, func(a, b difference) int { return cmp.Compare(len(a.text), len(b.text)) })
	for _, d := range differences[:min(len(differences), 20)] {
		t.Errorf("\n%s\n%.600v", d.text, d.err)
	}
	if withRows < *queries/3 {
		t.Errorf("too few queries give rows to show that the stores agree")
	}
}

// compareGenerated has Neo4j plan the query only once, since planning is nearly all of this test's time.
func compareGenerated(t *testing.T, embedded, server graph.Graph, text string, sorted bool) ([][]any, error) {
	q, err := embedded.Prepare(t.Context(), text)
	if err != nil {
		return nil, fmt.Errorf("embedded: %w", err)
	}
	return pair{q, neo4j.Unchecked(server, text)}.compare(t, generatedParameters, sorted)
}

func TestExampleProjects(t *testing.T) {
	emptyServer(t)
	projects := 0
	err := filepath.WalkDir("../../../examples", func(path string, entry fs.DirEntry, err error) error {
		if filepath.Base(path) == "incidents" {
			return fs.SkipDir // its graph is made from its reports, and is not in the repository
		}
		if _, ok := project.Find(path); ok && err == nil && !entry.IsDir() {
			projects++
			t.Run(strings.TrimLeft(filepath.ToSlash(path), "./"), func(t *testing.T) { compareProject(t, path) })
		}
		return err
	})
	if err != nil || projects == 0 {
		t.Fatalf("found %d projects: %v", projects, err)
	}
}

func compareProject(t *testing.T, file string) {
	p, err := project.Read(file, "")
	if err != nil {
		t.Fatal(err)
	}
	store, err := load.Files(p.Graph.Files, "", func(nlu.Problem) {})
	if err != nil {
		t.Fatal(err)
	}
	embedded, server := cypher.New(store), emptyServer(t)
	wantPushed(t, store, neo4j.Pushed{NodesAdded: store.NodeCount(), EdgesAdded: store.EdgeCount()})
	wantPushed(t, store, neo4j.Pushed{})
	runs := 0
	compare := func(text string, bindings ...map[string]any) (all [][]any) {
		both, err := prepare(t, embedded, server, text)
		if err != nil {
			t.Fatalf("%s\n%v", text, err)
		}
		endsSorted := strings.LastIndex(text, "ORDER BY") > strings.LastIndex(text, "RETURN")
		for _, parameters := range bindings {
			found, err := both.compare(t, parameters, endsSorted)
			if err != nil {
				t.Errorf("%s\nwith %v: %v", text, parameters, err)
				return nil
			}
			all, runs = append(all, found...), runs+1
		}
		if len(all) == 0 {
			t.Errorf("%s\ngives no rows for any of its slots' values", text)
		}
		return all
	}
	compare("MATCH (n) OPTIONAL MATCH (n)-[r]->(m) RETURN n, size(labels(n)), size(keys(n)), r, m", nil)

	values := map[string][]any{project.NumberType: {int64(0), int64(1), int64(3), 2.5, int64(100), int64(2020)}}
	for _, slot := range p.Slots {
		for _, row := range compare(slot.Query.Text, nil) {
			values[slot.Name] = append(values[slot.Name], row[0])
		}
	}
	for _, question := range p.Questions {
		if question.Query.Text != "" {
			compare(question.Query.Text, combinations(question.Slots, values)...)
		}
	}
	t.Logf("%d runs", runs)
}

// combinations returns every way to bind the slots.
func combinations(slots []project.Slot, values map[string][]any) []map[string]any {
	if len(slots) == 0 {
		return []map[string]any{{}}
	}
	var all []map[string]any
	for _, rest := range combinations(slots[1:], values) {
		for _, value := range values[slots[0].Type] {
			binding := maps.Clone(rest)
			binding[slots[0].Name] = value
			all = append(all, binding)
		}
	}
	return all
}
