package knowledge

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/niyet-nlu/niyet/internal/bundle"
)

// table gives the values that a hash has, in rising order.
type table struct {
	keys    []uint64 // sorted
	values  []uint32
	buckets []uint32 // by the top bits of a key: the first place that has them, or higher ones
}

// pair splits its key, so that it takes 12 bytes and not 16.
type pair struct{ high, low, value uint32 }

func pairOf(key uint64, value uint32) pair { return pair{uint32(key >> 32), uint32(key), value} }

func (p pair) key() uint64 { return uint64(p.high)<<32 | uint64(p.low) }

func newTable(pairs []pair) table {
	slices.SortFunc(pairs, func(x, y pair) int {
		if x.key() != y.key() {
			return cmp.Compare(x.key(), y.key())
		}
		return cmp.Compare(x.value, y.value)
	})
	t := table{keys: make([]uint64, len(pairs)), values: make([]uint32, len(pairs))}
	for i, p := range pairs {
		t.keys[i], t.values[i] = p.key(), p.value
	}
	t.fillBuckets()
	return t
}

func (t *table) bucket(key uint64) uint64 {
	bucket, _ := bits.Mul64(key, uint64(len(t.buckets)-1))
	return bucket
}

func (t *table) fillBuckets() {
	t.buckets = make([]uint32, len(t.keys)/2+2)
	for _, key := range t.keys {
		t.buckets[t.bucket(key)+1]++
	}
	for i := 1; i < len(t.buckets); i++ {
		t.buckets[i] += t.buckets[i-1]
	}
}

// get searches by halves, because thousands of namesakes may share a bucket.
func (t *table) get(key uint64) []uint32 {
	bucket := t.bucket(key)
	start, end := int(t.buckets[bucket]), int(t.buckets[bucket+1])
	from, found := slices.BinarySearch(t.keys[start:end], key)
	if !found {
		return nil
	}
	start += from
	count, _ := slices.BinarySearch(t.keys[start:end], key+1)
	return t.values[start : start+count]
}

// first is for a table with one value a key. It gives 0 for a key that is missing.
func (t *table) first(key uint64) uint32 {
	bucket := t.bucket(key)
	for i := t.buckets[bucket]; i < t.buckets[bucket+1]; i++ {
		if t.keys[i] == key {
			return t.values[i]
		}
	}
	return 0
}

func (t *table) save(w *bundle.Writer, name string) {
	bundle.PutArray(w, name+"/keys", t.keys)
	bundle.PutArray(w, name+"/values", t.values)
}

func loadTable(r *bundle.Reader, name string) table {
	t := table{keys: bundle.Array[uint64](r, name+"/keys"), values: bundle.Array[uint32](r, name+"/values")}
	r.Require(len(t.keys) == len(t.values) && slices.IsSorted(t.keys), name)
	t.fillBuckets()
	return t
}

// filter is a Bloom filter that reads one word of memory for a key. Its length is a power of two.
type filter []uint64

func newFilter(names int) filter { return make(filter, 1<<bits.Len(uint(names/2+8))) }

func (f filter) place(key uint64) (word *uint64, mask uint64) {
	return &f[(key>>18)&uint64(len(f)-1)], 1<<(key&63) | 1<<(key>>6&63) | 1<<(key>>12&63)
}

func (f filter) add(key uint64) {
	word, mask := f.place(key)
	*word |= mask
}

func (f filter) mayHave(key uint64) bool {
	word, mask := f.place(key)
	return *word&mask == mask
}
