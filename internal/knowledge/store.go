package knowledge

import (
	"iter"
	"slices"
	"sync/atomic"

	"github.com/niyet-nlu/niyet/internal/bundle"
)

// Store is a knowledge base that does not change. It is safe for concurrent use.
type Store struct {
	// Ledger is the collector's bookkeeping. It is kept in the store's own file, and not in a model.
	Ledger []byte

	records    []byte    // the entities from the most prominent down, and then what they refer to
	ends       []uint64  // of each record
	prominence []float32 // of each entity
	prefixes   filter    // of the names' keys
	names      table     // a name's key gives entries
	words      table     // a word's key gives its traits
	info       Info

	profiles []atomic.Pointer[profile] // of the entities last met, by their numbers' low bits
}

// Info says how much a Store holds.
type Info struct {
	Entities int `json:"entities"`
	// Names counts the labels and aliases, and Facts the descriptions and the claims that have words.
	Names int `json:"names"`
	Facts int `json:"facts"`
}

// Len counts the entities.
func (s *Store) Len() int { return len(s.prominence) }

// Info returns the store's counts.
func (s *Store) Info() Info { return s.info }

// at returns record n, or an empty one if there is none.
func (s *Store) at(n uint32) cursor {
	switch {
	case uint64(n) >= uint64(len(s.ends)):
		return nil
	case n == 0:
		return s.records[:s.ends[0]]
	}
	return s.records[s.ends[n-1]:s.ends[n]]
}

func (s *Store) head(n uint32) record {
	c := s.at(n)
	return c.head()
}

// Entities yields the entities as they were added, from the most prominent down.
func (s *Store) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		var r record
		for n := range uint32(s.Len()) {
			r.read(s.at(n))
			e := Entity{ID: r.id, Label: r.label, Description: r.description, Prominence: float64(r.prominence)}
			e.Aliases = append(e.Aliases, r.aliases...)
			for _, t := range r.types {
				e.Types = append(e.Types, s.head(t).id)
			}
			for _, c := range r.claims {
				next := Claim{Property: s.head(c.property).id, Value: c.literal, Literal: c.literal != ""}
				if !next.Literal {
					next.Value = s.head(c.value).id
				}
				e.Claims = append(e.Claims, next)
			}
			if !yield(e) {
				return
			}
		}
	}
}

// Unused returns those of the properties, given by their ids, of which no entity has a claim in words.
func (s *Store) Unused(properties []string) []string {
	unused := slices.Clone(properties)
	var r record
	for n := 0; n < s.Len() && len(unused) > 0; n++ {
		r.read(s.at(uint32(n)))
		for _, c := range r.claims {
			if i := slices.Index(unused, s.head(c.property).id); i >= 0 && (c.literal != "" || s.head(c.value).label != "") {
				unused = slices.Delete(unused, i, i+1)
			}
		}
	}
	return unused
}

// Builder returns one that holds what s does.
func (s *Store) Builder() *Builder {
	b := new(Builder)
	for n := s.Len(); n < len(s.ends); n++ {
		if r := s.head(uint32(n)); r.standing == named {
			b.Name(r.id, r.label, r.description)
		}
	}
	for e := range s.Entities() {
		b.Add(e)
	}
	return b
}

// Write replaces path, whole or not at all, with the store and its Ledger.
func (s *Store) Write(path string) error {
	return bundle.Facts.Write(path, s.info, func(w *bundle.Writer) {
		s.Save(w)
		bundle.PutArray(w, "ledger", s.Ledger)
	})
}

// Read opens a file that Write made.
func Read(path string) (*Store, error) {
	var s *Store
	err := bundle.Facts.Read(path, new(Info), func(r *bundle.Reader) {
		s = Load(r)
		s.Ledger = bundle.Array[uint8](r, "ledger")
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Save adds the store to a model, in members under facts/.
func (s *Store) Save(w *bundle.Writer) {
	w.JSON("facts/info.json", s.info)
	bundle.PutArray(w, "facts/records", s.records)
	bundle.PutArray(w, "facts/ends", s.ends)
	bundle.PutArray(w, "facts/prominence", s.prominence)
	bundle.PutArray(w, "facts/prefixes", s.prefixes)
	s.names.save(w, "facts/names")
	s.words.save(w, "facts/words")
}

// Load reads what Save wrote. The result must not be used if r has failed.
func Load(r *bundle.Reader) *Store {
	s := &Store{
		records:    bundle.Array[uint8](r, "facts/records"),
		ends:       bundle.Array[uint64](r, "facts/ends"),
		prominence: bundle.Array[float32](r, "facts/prominence"),
		prefixes:   bundle.Array[uint64](r, "facts/prefixes"),
		names:      loadTable(r, "facts/names"),
		words:      loadTable(r, "facts/words"),
	}
	r.JSON("facts/info.json", &s.info)
	s.profiles = newProfiles(s.Len())
	n := len(s.ends)
	r.Require(s.Len() <= n && slices.IsSorted(s.ends) && (n == 0 || s.ends[n-1] == uint64(len(s.records))), "facts/ends")
	r.Require(!slices.ContainsFunc(s.prominence, func(p float32) bool { return !(p >= 0 && p-p == 0) }), "facts/prominence")
	r.Require(len(s.prefixes) > 0, "facts/prefixes")
	r.Require(len(s.names.values) == 0 || int(entry(slices.Max(s.names.values)).entity()) < s.Len(), "facts/names")
	return s
}
