package linear

import "math/bits"

// index numbers hashes in the order of their first appearance. The keys are
// well mixed already, which makes it several times faster than a map.
type index struct {
	keys  []uint64
	slots []uint32 // a key's number plus one
	shift uint8
}

func (x *index) grow() {
	width := bits.Len(uint(2*len(x.keys) + 8))
	x.shift, x.slots = uint8(64-width), make([]uint32, 1<<width)
	for id, key := range x.keys {
		x.slots[x.place(key)] = uint32(id + 1)
	}
}

func (x *index) place(key uint64) int {
	i := int(key >> (x.shift & 63))
	for x.slots[i] != 0 && x.keys[x.slots[i]-1] != key {
		i = (i + 1) & (len(x.slots) - 1)
	}
	return i
}

// number returns the number of key, and whether the key is new.
func (x *index) number(key uint64) (id uint32, fresh bool) {
	if 2*len(x.keys) >= len(x.slots) {
		x.grow()
	}
	i := x.place(key)
	if fresh = x.slots[i] == 0; fresh {
		x.keys = append(x.keys, key)
		x.slots[i] = uint32(len(x.keys))
	}
	return x.slots[i] - 1, fresh
}
