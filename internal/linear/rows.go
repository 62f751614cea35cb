package linear

import (
	"math"
	"math/bits"
	"slices"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// rows maps a feature's hash to its weights. It is the same in memory and in
// the model file, so that loading is a copy.
type rows struct {
	// slots is an open-addressed table. A slot is the hash's low half above the row's place in pool.
	slots []uint64
	// pool holds each row as a header and its weights. A row with as many
	// weights as columns is dense; in any other, the weights are packed.
	pool []float32
}

const (
	maxColumns = 1 << 16
	columnMask = maxColumns - 1
)

// pack keeps 8 bits of a weight's precision, and puts its column in place of the rest.
func pack(weight float32, column int) float32 {
	b := math.Float32bits(weight) - uint32(column) + maxColumns/2
	return math.Float32frombits(b&^columnMask | uint32(column))
}

func columnOf(packed float32) uint32 { return math.Float32bits(packed) & columnMask }

// row is a place in the pool, and 0 for no row. There a header packs the
// feature's squared norm with the count of the weights that follow.
type row uint32

func (r *rows) squaredNorm(at row) float32 { return r.pool[at] }
func (r *rows) weights(at row) []float32   { return r.pool[at+1:][:columnOf(r.pool[at])] }

// addTo adds scale × a row to dst, whose length is the number of columns.
func (r *rows) addTo(dst []float32, at row, scale float32) {
	weights := r.weights(at)
	if len(weights) == len(dst) {
		vec.AddScaled(dst, weights, scale)
		return
	}
	for _, w := range weights {
		if column := int(columnOf(w)); column < len(dst) {
			dst[column] += scale * w
		}
	}
}

func newRows(count int) *rows {
	return &rows{slots: make([]uint64, 2*count+1), pool: []float32{0}}
}

func (r *rows) home(key uint64) int {
	slot, _ := bits.Mul64(key, uint64(len(r.slots)))
	return int(slot)
}

func (r *rows) find(key uint64) row {
	for i := r.home(key); ; {
		slot := r.slots[i]
		if slot == 0 || uint32(slot>>32) == uint32(key) {
			return row(slot)
		}
		if i++; i == len(r.slots) {
			i = 0
		}
	}
}

// Adding a whole row is the faster way if it is short or a quarter full.
func isSparse(weights, columns int) bool { return weights*4+8 < columns }

// rowSize is what a row takes of the pool.
func rowSize(weights, columns int) int {
	if isSparse(weights, columns) {
		return 1 + weights
	}
	return 1 + columns
}

// add stores packed weights, each of another column, under a new key.
func (r *rows) add(key uint64, squaredNorm float32, packed []float32, columns int) {
	i := r.home(key)
	for r.slots[i] != 0 {
		i = (i + 1) % len(r.slots)
	}
	r.slots[i] = key<<32 | uint64(len(r.pool))
	squaredNorm = max(squaredNorm, 1e-6)
	if isSparse(len(packed), columns) {
		r.pool = append(append(r.pool, pack(squaredNorm, len(packed))), packed...)
		return
	}
	r.pool = append(r.pool, pack(squaredNorm, columns))
	start := uint32(len(r.pool))
	r.pool = append(r.pool, make([]float32, columns)...)
	for _, w := range packed {
		r.pool[start+columnOf(w)] = w
	}
}

// seal pads the pool, so that whole vectors can be read from the last row.
func (r *rows) seal() *rows {
	r.pool = append(r.pool, make([]float32, vec.Lanes)...)
	return r
}

func (r *rows) save(w *bundle.Writer, name string) {
	bundle.PutArray(w, name+".slots", r.slots)
	bundle.PutArray(w, name+".weights", r.pool)
}

func loadRows(b *bundle.Reader, name string) *rows {
	r := &rows{slots: bundle.Array[uint64](b, name+".slots"), pool: bundle.Array[float32](b, name+".weights")}
	hasGap, inside := false, true
	for _, slot := range r.slots {
		if start := int(uint32(slot)); slot == 0 {
			hasGap = true
		} else if start >= len(r.pool) || start+int(columnOf(r.pool[start]))+vec.Lanes >= len(r.pool) {
			inside = false
		}
	}
	b.Require(hasGap && inside && areWeights(r.pool), name)
	return r
}

// areWeights is false for NaN, and for numbers so large that their sums could become it.
func areWeights(values []float32) bool {
	return !slices.ContainsFunc(values, func(v float32) bool { return !(-1e15 < v && v < 1e15) })
}
