package knowledge

import (
	"cmp"
	"hash/maphash"
	"math"
	"runtime/debug"
	"slices"
)

// chunkSize is that of the blocks that hold a Builder's records. One growing slice would be copied again and again.
const chunkSize = 1 << 20

var idSeed = maphash.MakeSeed()

// Builder gathers entities for a Store. The zero value is empty and ready.
type Builder struct {
	numbers  map[uint64]uint32 // by the hash of an id
	places   []place           // by number
	chunks   [][]byte
	entities int
	encoded  []byte
}

type place struct{ chunk, offset uint32 }

// Add enters an entity that texts can be linked to, in place of whatever had its id.
func (b *Builder) Add(e Entity) {
	r := record{standing: linkable, id: e.ID, label: e.Label, description: e.Description, aliases: e.Aliases}
	if e.Prominence > 0 {
		r.prominence = float32(min(e.Prominence, math.MaxFloat32))
	}
	for _, t := range e.Types {
		r.types = append(r.types, b.refer(t))
	}
	for _, c := range e.Claims {
		switch {
		case c.Value == "":
		case c.Literal:
			r.claims = append(r.claims, claim{property: b.refer(c.Property), literal: c.Value})
		default:
			r.claims = append(r.claims, claim{property: b.refer(c.Property), value: b.refer(c.Value)})
		}
	}
	b.put(&r)
}

// Name gives the words for a property, a type or a value. An entity keeps its own.
// A claim whose value has no label gives no fact, and a property without one goes by its id.
func (b *Builder) Name(id, label, description string) {
	if !b.Has(id) {
		b.put(&record{standing: named, id: id, label: label, description: description})
	}
}

// Has reports whether an entity with this id has been added.
func (b *Builder) Has(id string) bool {
	n, ok := b.numbers[maphash.String(idSeed, id)]
	return ok && b.head(n).standing == linkable
}

// Remove takes an entity out. Claims that have it as their value keep its words.
func (b *Builder) Remove(id string) {
	if b.Has(id) {
		r := b.head(b.refer(id))
		r.standing = named
		b.put(&r)
	}
}

// Len counts the entities.
func (b *Builder) Len() int { return b.entities }

// Unnamed lists, in order, the ids of the properties, types and values in use that neither Add nor Name was given.
func (b *Builder) Unnamed() []string {
	var ids []string
	var r record
	seen := make([]bool, len(b.places))
	for n := range b.places {
		r.read(b.at(uint32(n)))
		r.renumber(func(other uint32) uint32 {
			if !seen[other] && b.head(other).standing == unnamed {
				ids = append(ids, b.head(other).id)
			}
			seen[other] = true
			return other
		})
	}
	slices.Sort(ids)
	return ids
}

// refer returns the number of an id, and gives it one if it is new.
func (b *Builder) refer(id string) uint32 {
	if n, ok := b.numbers[maphash.String(idSeed, id)]; ok {
		return n
	}
	return b.put(&record{id: id})
}

func (b *Builder) put(r *record) uint32 {
	if b.numbers == nil {
		b.numbers = map[uint64]uint32{}
	}
	key := maphash.String(idSeed, r.id)
	n, ok := b.numbers[key]
	if !ok {
		n = uint32(len(b.places))
		b.numbers[key], b.places = n, append(b.places, place{})
	} else if b.head(n).standing == linkable {
		b.entities--
	}
	if r.standing == linkable {
		b.entities++
	}
	b.encoded = r.appendTo(b.encoded[:0])
	last := len(b.chunks) - 1
	if last < 0 || len(b.chunks[last])+len(b.encoded) > cap(b.chunks[last]) {
		b.chunks, last = append(b.chunks, make([]byte, 0, max(chunkSize, len(b.encoded)))), last+1
	}
	b.places[n] = place{uint32(last), uint32(len(b.chunks[last]))}
	b.chunks[last] = append(b.chunks[last], b.encoded...)
	return n
}

func (b *Builder) at(n uint32) cursor { return b.chunks[b.places[n].chunk][b.places[n].offset:] }

func (b *Builder) head(n uint32) record {
	c := b.at(n)
	return c.head()
}

// Store returns the entities, and the words that they use, ready for linking. It does not
// depend on the order in which they came, and b can go on being used.
func (b *Builder) Store() *Store {
	order, prominence := b.byProminence()
	s := &Store{prominence: prominence, profiles: newProfiles(len(order))}
	renumbered := make([]uint32, len(b.places)) // from 1
	for i, n := range order {
		renumbered[n] = uint32(i + 1)
	}
	var r record
	encode := func(i int) []byte {
		r.read(b.at(order[i]))
		r.renumber(func(n uint32) uint32 {
			if renumbered[n] == 0 {
				order = append(order, n)
				renumbered[n] = uint32(len(order))
			}
			return renumbered[n] - 1
		})
		b.encoded = r.appendTo(b.encoded[:0])
		return b.encoded
	}
	// Measuring first spares a large store the copies of a growing slice.
	size := 0
	for i := 0; i < len(order); i++ {
		size += len(encode(i))
	}
	releaseGarbage(size)
	s.records, s.ends = make([]byte, 0, size), make([]uint64, len(order))
	for i := range order {
		s.records = append(s.records, encode(i)...)
		s.ends[i] = uint64(len(s.records))
	}
	releaseGarbage(size)
	s.index()
	return s
}

// releaseGarbage comes before the arrays of a large store, which would else be laid on top of as much
// garbage as there is data. It takes milliseconds, because records hold no pointers.
func releaseGarbage(size int) {
	if size > 32*chunkSize {
		debug.FreeOSMemory()
	}
}

// byProminence lists the entities from the most prominent down.
func (b *Builder) byProminence() (order []uint32, prominence []float32) {
	order, of := make([]uint32, 0, len(b.places)), make([]float32, len(b.places))
	var r record
	for n := range uint32(len(b.places)) {
		if r.read(b.at(n)); r.standing == linkable {
			order, of[n] = append(order, n), r.prominence
		}
	}
	id := func(n uint32) string {
		c := b.at(n)
		c.number()
		return c.words()
	}
	slices.SortFunc(order, func(x, y uint32) int {
		if of[x] != of[y] {
			return cmp.Compare(of[y], of[x])
		}
		return cmp.Compare(id(x), id(y))
	})
	prominence = make([]float32, len(order))
	for i, n := range order {
		prominence[i] = of[n]
	}
	return order, prominence
}
