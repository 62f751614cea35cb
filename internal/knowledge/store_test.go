package knowledge

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/bundle"
)

func written(t *testing.T, s *Store) (path string, data []byte) {
	path = filepath.Join(t.TempDir(), "kb.facts")
	if err := s.Write(path); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, data
}

func TestBuilder(t *testing.T) {
	var b Builder
	b.Add(Entity{ID: "a", Label: "Old Name", Claims: []Claim{{"P1", "gone", false}}})
	b.Add(Entity{ID: "a", Label: "New Name", Types: []string{"T"}, Claims: []Claim{{"P2", "b", false}, {"P2", "c", false}, {"P2", "7", true}}})
	b.Add(Entity{ID: "b", Label: "Other Name"})
	b.Name("b", "ignored", "")
	b.Name("unused", "unused", "")
	if got := b.Unnamed(); !slices.Equal(got, []string{"P2", "T", "c"}) || b.Len() != 2 {
		t.Errorf("%d entities, and unnamed: %q", b.Len(), got)
	}
	b.Remove("b")
	s := b.Store()
	links := s.Link(nil, docOf("Old Name, New Name, Other Name"))
	if len(links) != 1 || links[0].ID != "a" || links[0].Facts[0].Value != "Other Name" || b.Has("b") {
		t.Errorf("got %+v", links)
	}
	if s.Info() != (Info{Entities: 1, Names: 1, Facts: 2}) || bytes.Contains(s.records, []byte("unused")) {
		t.Errorf("got %+v, with %q", s.Info(), s.records)
	}
}

func TestRoundTrip(t *testing.T) {
	for _, b := range []*Builder{sample(), {}} {
		s := b.Store()
		s.Ledger = []byte("asked")
		path, data := written(t, s)
		read, err := Read(path)
		if err != nil {
			t.Fatal(err)
		}
		doc := docOf("Lionel Messi met Michael Jordan in Paris.")
		if !reflect.DeepEqual(read.Link(nil, doc), s.Link(nil, doc)) || read.Info() != s.Info() {
			t.Error("the file links differently")
		}
		// The builder meets the entities in another order this time.
		rebuilt := read.Builder().Store()
		rebuilt.Ledger = read.Ledger
		if _, again := written(t, rebuilt); !bytes.Equal(again, data) {
			t.Error("rebuilding changed the file")
		}
	}
}

func TestModelOrStore(t *testing.T) {
	s := sample().Store()
	s.Ledger = []byte("private ledger")
	store, _ := written(t, s)
	model := filepath.Join(t.TempDir(), "model.niyet")
	if err := bundle.Write(model, 0, s.Save); err != nil {
		t.Fatal(err)
	}
	if data, _ := os.ReadFile(model); bytes.Contains(data, s.Ledger) {
		t.Error("the model holds the ledger")
	}
	if _, err := Read(model); err == nil || !strings.Contains(err.Error(), "is a model, not a store of facts") {
		t.Errorf("got %v", err)
	}
	if err := bundle.Read(store, new(any), func(*bundle.Reader) {}); err == nil || !strings.Contains(err.Error(), "is a store of facts, not a model") {
		t.Errorf("got %v", err)
	}
}

func TestDamagedFile(t *testing.T) {
	path, data := written(t, sample().Store())
	for _, damaged := range [][]byte{nil, data[:len(data)/2], bytes.Replace(data, []byte("Lionel"), []byte("Lyonel"), 1)} {
		if err := os.WriteFile(path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v", err)
		}
	}
}

// Here the checksums are right, so only the store's own checks stand between the damage and a panic.
func TestDamagedArrays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	refused := 0
	for round := range 60 {
		s := sample().Store()
		switch round % 6 {
		case 0:
			s.ends[random.IntN(len(s.ends))] = random.Uint64()
		case 1:
			s.names.values[random.IntN(len(s.names.values))] = random.Uint32()
		case 2:
			s.words.keys = s.words.keys[1:]
		default:
			for range 50 {
				s.records[random.IntN(len(s.records))] = byte(random.Uint32())
			}
		}
		path, _ := written(t, s)
		read, err := Read(path)
		if err != nil {
			refused++
			continue
		}
		for _, c := range linkCases {
			read.Link(nil, docOf(c[0]))
		}
		read.Builder().Store()
	}
	if refused != 30 {
		t.Errorf("%d files were refused, want the 30 whose arrays disagree", refused)
	}
}
