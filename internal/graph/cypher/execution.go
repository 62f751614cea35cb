package cypher

import (
	"context"
	"time"

	"github.com/niyet-nlu/niyet/internal/graph"
)

// execution is the state of one run.
type execution struct {
	ctx     context.Context
	store   *graph.Store
	limits  graph.Limits
	started time.Time

	row      []any // variables, temporary values and the state of clauses
	results  [][]any
	at       int // the place of the operator or function being applied
	key      []byte
	patterns map[int]lastPattern // by place

	work int // since the last look at the clock
	// Bytes are counted as values are made and given back when their row is done,
	// but never to below kept, which covers all that a clause holds on to.
	used, kept int
}

// Estimates, in bytes.
const (
	slotSize  = 16
	itemSize  = 32 // a slot and the value boxed in it
	entrySize = 96 // of a map
	mapSize   = 320
)

// workPerCheck keeps the clock out of short runs. A unit is about one row or list item.
const workPerCheck = 4096

// tick counts work, and ends a run that is late or cancelled.
func (x *execution) tick(work int) {
	if x.work += work; x.work >= workPerCheck {
		x.checkTime()
	}
}

func (x *execution) checkTime() {
	x.work = 0
	if err := x.ctx.Err(); err != nil {
		panic(fault{-1, err})
	}
	if time.Since(x.started) > x.limits.Time {
		fail(-1, "the query passed its time limit of %s", x.limits.Time)
	}
}

// spend counts memory before it is taken.
func (x *execution) spend(count, size int) {
	if count < 0 || size > 0 && count > (maxMemory-x.used)/size {
		fail(-1, "the query passed its memory limit of %d MiB", maxMemory>>20)
	}
	x.used += count * size
	x.tick(count * size / itemSize)
}

// keep counts memory that outlives the current row, along with the values made for that row.
func (x *execution) keep(count, size int) {
	x.spend(count, size)
	x.kept = x.used
}

// release gives back the memory spent since used was mark, unless it is kept.
func (x *execution) release(mark int) { x.used = max(mark, x.kept) }

// pass hands the row on, as one turn of a loop.
func (x *execution) pass(next step) bool {
	x.tick(1)
	mark := x.used
	more := next(x)
	x.release(mark)
	return more
}

// save copies slots out of the row, for load to put back.
func (x *execution) save(slots []int) []any {
	x.keep(len(slots)+1, itemSize)
	values := make([]any, len(slots))
	for i, slot := range slots {
		values[i] = x.row[slot]
	}
	return values
}

func (x *execution) load(slots []int, values []any) {
	for i, slot := range slots {
		x.row[slot] = values[i]
	}
}

// state returns what a clause holds in its slot, which is emptied whenever its query ends.
func state[T any](x *execution, slot int) *T {
	s, ok := x.row[slot].(*T)
	if !ok {
		s = new(T)
		x.row[slot] = s
	}
	return s
}

func (x *execution) output(slots []int) {
	if len(x.results) >= x.limits.Rows {
		fail(-1, "the query passed its limit of %d rows", x.limits.Rows)
	}
	row := x.save(slots)
	for i, value := range row {
		row[i] = x.export(value)
	}
	x.results = append(x.results, row)
}

// export copies a value into the form that callers get, sharing nothing that they could change.
func (x *execution) export(value any) any {
	switch v := value.(type) {
	case string:
		x.keep(len(v), 1) // shared here, but not once the caller prints it
	case node:
		n := x.store.Node(graph.NodeID(v))
		x.keepProperties(n.Properties)
		return n
	case edge:
		r := x.store.Relationship(graph.EdgeID(v))
		x.keepProperties(r.Properties)
		return r
	case path:
		p := graph.Path{Relationships: []graph.Relationship{}}
		for _, n := range v.nodes {
			p.Nodes = append(p.Nodes, x.export(n).(graph.Node))
		}
		for _, e := range v.edges {
			p.Relationships = append(p.Relationships, x.export(e).(graph.Relationship))
		}
		return p
	case []any:
		x.keep(len(v)+1, itemSize)
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = x.export(item)
		}
		return list
	case map[string]any:
		x.keep(1, mapSize+len(v)*entrySize)
		entries := make(map[string]any, len(v))
		for key, item := range v {
			entries[key] = x.export(item)
		}
		return entries
	}
	return value
}

func (x *execution) keepProperties(properties map[string]any) {
	x.spendProperties(properties)
	x.kept = x.used
}

// spendProperties counts the store's copy of a node's or an edge's properties.
func (x *execution) spendProperties(properties map[string]any) map[string]any {
	x.spend(1, mapSize)
	for _, value := range properties {
		list, _ := value.([]any)
		x.spend(1, entrySize+len(list)*slotSize)
	}
	return properties
}

// plain reports whether a value could be a parameter. It ends the run if the value nests too deep to walk safely.
func (x *execution) plain(value any, depth int) bool {
	if x.tick(1); depth > maxDepth {
		fail(-1, "a value nests more than %d deep", maxDepth)
	}
	plain := true
	switch v := value.(type) {
	case nil, bool, int64, float64, string:
	case []any:
		for _, item := range v {
			plain = x.plain(item, depth+1) && plain
		}
	case map[string]any:
		for _, item := range v {
			plain = x.plain(item, depth+1) && plain
		}
	default:
		return false
	}
	return plain
}
