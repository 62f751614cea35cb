package graph

import (
	"bytes"
	"hash/maphash"
	"slices"
)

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

// hashSet holds numbers by the hashes of what they stand for. It has no pointers for the
// collector to follow, and grows without reading what was hashed.
type hashSet struct {
	slots []uint64 // a hash above a number plus one, or 0
	count int
}

var hashSeed = maphash.MakeSeed()

func (h *hashSet) find(hash uint32, matches func(number uint32) bool) (uint32, bool) {
	mask := uint32(len(h.slots) - 1)
	for at := hash & mask; h.count > 0 && h.slots[at] != 0; at = (at + 1) & mask {
		if slot := h.slots[at]; uint32(slot>>32) == hash && matches(uint32(slot)-1) {
			return uint32(slot) - 1, true
		}
	}
	return 0, false
}

// add gives a hash the next number.
func (h *hashSet) add(hash uint32) uint32 {
	if old := h.slots; 2*h.count >= len(old) {
		h.slots = make([]uint64, max(16, 2*len(old)))
		for _, slot := range old {
			if slot != 0 {
				h.put(slot)
			}
		}
	}
	h.count++
	h.put(uint64(hash)<<32 | uint64(h.count))
	return uint32(h.count - 1)
}

func (h *hashSet) put(slot uint64) {
	mask := uint32(len(h.slots) - 1)
	at := uint32(slot>>32) & mask
	for h.slots[at] != 0 {
		at = (at + 1) & mask
	}
	h.slots[at] = slot
}

// interner numbers strings in the order of their first appearance.
type interner struct {
	numbers hashSet
	table   ragged[byte]
}

func (in *interner) find(text []byte) (number uint32, ok bool) {
	return in.numbers.find(uint32(maphash.Bytes(hashSeed, text)), func(number uint32) bool { return bytes.Equal(in.table.row(number), text) })
}

func (in *interner) number(text []byte) (number uint32, isNew bool) {
	if number, ok := in.find(text); ok {
		return number, false
	}
	in.table.add(text)
	return in.numbers.add(uint32(maphash.Bytes(hashSeed, text))), true
}
