package graph

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/bundle"
)

func sample() *Store {
	b := NewBuilder()
	city, line := b.Node("city"), b.Node("线")
	b.AddLabel(city, "Place")
	b.AddLabel(b.Node("city"), "City")
	b.AddLabel(city, "Place")
	b.SetProperty(city, "size", "big")
	b.SetProperty(city, "size", int64(-3))
	b.SetProperty(city, "size", nil)
	b.SetProperty(line, "size", -3.0)
	b.SetProperty(line, "aliases", []any{"7号线", "", true, 1.5})
	b.AddEdge(line, city, "IN", Property{"a", int64(1)}, Property{"b", false})
	b.AddEdge(line, line, "LOOP")
	b.AddEdge(line, city, "IN", Property{"b", false}, Property{"a", int64(1)})
	b.AddEdge(line, city, "IN")
	return b.Build()
}

func save(t testing.TB, s *Store) string {
	path := filepath.Join(t.TempDir(), "model")
	if err := bundle.Write(path, 0, s.Save); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(path string) (s *Store, err error) {
	err = bundle.Read(path, new(int), func(r *bundle.Reader) { s = LoadStore(r) })
	return s, err
}

func TestStoreHoldsWhatWasBuilt(t *testing.T) {
	loaded, err := load(save(t, sample()))
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range []*Store{sample(), loaded} {
		var got []any
		for id, node := range s.Nodes() {
			got = append(got, s.Key(id), node)
		}
		for id, edge := range s.Edges() {
			from, to := s.Ends(id)
			got = append(got, s.Key(from)+" to "+s.Key(to), edge)
		}
		want := []any{
			"city", Node{[]string{"City", "Place"}, map[string]any{"size": int64(-3)}},
			"线", Node{[]string{}, map[string]any{"size": -3.0, "aliases": []any{"7号线", "", true, 1.5}}},
			"线 to city", Relationship{"IN", map[string]any{"a": int64(1), "b": false}},
			"线 to 线", Relationship{"LOOP", map[string]any{}},
			"线 to city", Relationship{"IN", map[string]any{}},
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got  %v\nwant %v", got, want)
		}
		for i, test := range [][2][]uint32{
			{s.OfType(s.Outgoing(1), s.Name("IN")), {0, 2}},
			{s.OfType(s.Outgoing(1), s.Name("absent")), nil},
			{s.Incoming(1), {1}},
			{s.Labelled(s.Name("City")), {0}},
			{s.Index(s.Name("size")).Seek(-3.0), {0, 1}},
			{s.Index(s.Name("size")).Seek("-3"), nil},
			{s.Index(s.Name("absent")).Seek("a"), nil},
		} {
			if !slices.Equal(test[0], test[1]) {
				t.Errorf("look-up %d gave %v, want %v", i, test[0], test[1])
			}
		}
	}
}

func TestSaveIsDeterministic(t *testing.T) {
	first, _ := os.ReadFile(save(t, sample()))
	second, _ := os.ReadFile(save(t, sample()))
	if len(first) == 0 || !bytes.Equal(first, second) {
		t.Error("two builds of one graph differ")
	}
}

func TestEmptyStoreLoads(t *testing.T) {
	if s, err := load(save(t, NewBuilder().Build())); err != nil || s.NodeCount() != 0 {
		t.Error(s, err)
	}
}

func TestDamageIsAnError(t *testing.T) {
	for name, damage := range map[string]func(*Store){
		"edge to nowhere":   func(s *Store) { s.edges[edgeTo] = 2 },
		"unknown type":      func(s *Store) { s.edges[edgeKind] = NoName },
		"unknown set":       func(s *Store) { s.edges[edgeSet] = 9 },
		"half an edge":      func(s *Store) { s.edges = s.edges[:6] },
		"unknown label":     func(s *Store) { s.labels.items[0] = 99 },
		"unknown value":     func(s *Store) { s.properties.items[1] = 99 },
		"half a property":   func(s *Store) { s.properties.ends[0] = 1 },
		"missing node":      func(s *Store) { s.labels.ends = s.labels.ends[:1] },
		"row past the end":  func(s *Store) { s.keys.ends[0] = 99 },
		"rows without ends": func(s *Store) { s.nameText.ends = nil },
		"overlong string":   func(s *Store) { s.valueData.items[1] = 99 },
		"unknown tag":       func(s *Store) { s.valueData.items[0] = 99 },
	} {
		s := sample()
		damage(s)
		if _, err := load(save(t, s)); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func BenchmarkLoadMillionEdges(b *testing.B) {
	const nodes = 200000
	builder := NewBuilder()
	for i := range nodes {
		builder.SetProperty(builder.Node(strconv.Itoa(i)), "name", "node "+strconv.Itoa(i))
	}
	for i := range 1000000 {
		builder.AddEdge(NodeID(i%nodes), NodeID(i*7919%nodes), "T"+strconv.Itoa(i%7), Property{"weight", int64(i)})
	}
	path := save(b, builder.Build())
	b.ReportAllocs()
	for b.Loop() {
		if _, err := load(path); err != nil {
			b.Fatal(err)
		}
	}
}
