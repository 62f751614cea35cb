package cypher

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/niyet-nlu/niyet/internal/graph"
)

// equal is the = operator: true, false, or nil if a null leaves it open.
func (x *execution) equal(a, b any) any {
	if x.tick(1); a == nil || b == nil {
		return nil
	}
	var result any = true
	differs := func(a, b any) bool {
		same := x.equal(a, b)
		if same == nil {
			result = nil
		}
		return same == false
	}
	switch a := a.(type) {
	case string:
		x.tick(len(a) / itemSize)
		return a == b
	case []any:
		b, ok := b.([]any)
		if !ok || !slices.EqualFunc(a, b, func(a, b any) bool { return !differs(a, b) }) {
			return false
		}
		return result
	case map[string]any:
		b, ok := b.(map[string]any)
		if !ok || !maps.EqualFunc(a, b, func(a, b any) bool { return !differs(a, b) }) {
			return false
		}
		return result
	}
	return !isNaN(a) && x.order(a, b) == 0
}

// compare orders two values for <, <=, > and >=. It reports false where they give null.
func (x *execution) compare(a, b any) (int, bool) {
	if rank(a) != rank(b) || a == nil {
		return 0, false
	}
	if a, ok := a.([]any); ok {
		b := b.([]any)
		x.tick(1)
		for i := range min(len(a), len(b)) {
			if sign, ok := x.compare(a[i], b[i]); sign != 0 || !ok {
				return sign, ok
			}
		}
		return cmp.Compare(len(a), len(b)), true
	}
	return x.order(a, b), !isNaN(a) && !isNaN(b)
}

// rank is a value's type, with both types of number as one.
func rank(value any) kind {
	if k := kindOf(value); k != aFloat {
		return k
	}
	return anInteger
}

// order is the total order of ORDER BY, min and max.
func (x *execution) order(a, b any) int {
	x.tick(1)
	if sign := cmp.Compare(rank(a), rank(b)); sign != 0 {
		return sign
	}
	switch a := a.(type) {
	case string:
		x.tick(len(a) / itemSize)
		return cmp.Compare(a, b.(string))
	case int64, float64:
		return orderNumbers(a, b)
	case bool:
		return cmp.Compare(bit(a), bit(b.(bool)))
	case node:
		return cmp.Compare(a, b.(node))
	case edge:
		return cmp.Compare(a, b.(edge))
	case []any:
		return slices.CompareFunc(a, b.([]any), x.order)
	case path:
		return cmp.Or(x.order(a.nodes[0], b.(path).nodes[0]), x.order(a.edges, b.(path).edges))
	case map[string]any:
		b := b.(map[string]any)
		keys := x.sortedKeys(a)
		if sign := cmp.Or(cmp.Compare(len(a), len(b)), slices.Compare(keys, x.sortedKeys(b))); sign != 0 {
			return sign
		}
		return slices.CompareFunc(keys, keys, func(key, _ string) int { return x.order(a[key], b[key]) })
	}
	return 0
}

func (x *execution) sortedKeys(entries map[string]any) []string {
	x.tick(len(entries))
	return slices.Sorted(maps.Keys(entries))
}

// orderNumbers is exact even for integers that no float holds. NaN comes last.
func orderNumbers(a, b any) int {
	if sign := cmp.Compare(-asFloat(b), -asFloat(a)); sign != 0 {
		return sign
	}
	a, _ = graph.ScalarKey(a)
	b, _ = graph.ScalarKey(b)
	if i, ok := a.(int64); ok {
		if j, ok := b.(int64); ok {
			return cmp.Compare(i, j)
		}
	}
	// Where only one is left a float, it is 2^63: above every integer.
	return cmp.Compare(kindOf(a), kindOf(b))
}

// appendKey adds to x.key bytes that two values share just if DISTINCT takes them for the same.
func (x *execution) appendKey(value any) {
	if key, ok := graph.ScalarKey(value); ok {
		value = key
	}
	head := func(number uint64) {
		x.spend(1, 2*binary.MaxVarintLen64)
		x.key = binary.AppendUvarint(binary.AppendUvarint(x.key, uint64(kindOf(value))), number)
	}
	switch v := value.(type) {
	case nil:
		head(0)
	case bool:
		head(uint64(bit(v)))
	case int64:
		head(uint64(v))
	case float64:
		if v != v {
			v = math.NaN()
		}
		head(math.Float64bits(v))
	case node:
		head(uint64(v))
	case edge:
		head(uint64(v))
	case string:
		head(uint64(len(v)))
		x.spend(len(v), 2)
		x.key = append(x.key, v...)
	case path:
		head(uint64(v.nodes[0].(node)))
		x.appendKey(v.edges)
	case []any:
		head(uint64(len(v)))
		for _, item := range v {
			x.appendKey(item)
		}
	case map[string]any:
		head(uint64(len(v)))
		for _, key := range x.sortedKeys(v) {
			x.appendKey(key)
			x.appendKey(v[key])
		}
	}
}

// numbering numbers distinct combinations of values, in the order of their first appearance.
type numbering map[string]int

// number returns the number of the values in some slots.
func (n *numbering) number(x *execution, slots []int) (number int, isNew bool) {
	x.key = x.key[:0]
	for _, slot := range slots {
		x.appendKey(x.row[slot])
	}
	number, seen := (*n)[string(x.key)]
	if !seen {
		if *n == nil {
			*n = numbering{}
		}
		x.keep(1, itemSize)
		number = len(*n)
		(*n)[string(x.key)] = number
	}
	return number, !seen
}

// firstSeen reports whether the values in some slots are new to the numbering in slot seen.
func (x *execution) firstSeen(seen int, slots []int) bool {
	_, isNew := state[numbering](x, seen).number(x, slots)
	return isNew
}
