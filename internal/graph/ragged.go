package graph

import "slices"

// ragged is a table whose rows differ in length, in two flat arrays.
type ragged[T any] struct {
	ends  []uint32
	items []T
}

func (r *ragged[T]) len() int { return len(r.ends) }

func (r *ragged[T]) add(row []T) {
	r.items = append(r.items, row...)
	r.ends = append(r.ends, uint32(len(r.items)))
}

func (r *ragged[T]) row(i uint32) []T {
	var start uint32
	if i > 0 {
		start = r.ends[i-1]
	}
	return r.items[start:r.ends[i]:r.ends[i]]
}

func (r *ragged[T]) valid() bool {
	return slices.IsSorted(r.ends) && (len(r.ends) == 0 || int(r.ends[len(r.ends)-1]) == len(r.items))
}

// group sorts items into rows, keeping their order within a row. It calls each twice.
func group(rows int, each func(put func(row, item uint32))) ragged[uint32] {
	next := make([]uint32, rows)
	each(func(row, _ uint32) { next[row]++ })
	var total uint32
	for row, count := range next {
		next[row] = total
		total += count
	}
	items := make([]uint32, total)
	each(func(row, item uint32) {
		items[next[row]] = item
		next[row]++
	})
	return ragged[uint32]{ends: next, items: items}
}

// interner numbers strings in the order of their first appearance.
type interner struct {
	numbers map[string]uint32
	table   ragged[byte]
}

func (in *interner) number(text []byte) (number uint32, isNew bool) {
	if number, ok := in.numbers[string(text)]; ok {
		return number, false
	}
	if in.numbers == nil {
		in.numbers = map[string]uint32{}
	}
	number = uint32(in.table.len())
	in.numbers[string(text)] = number
	in.table.add(text)
	return number, true
}
