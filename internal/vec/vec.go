// Package vec holds the vector loops of the sparse learners and of word vectors. They use SIMD
// under GOEXPERIMENT=simd, and plain Go otherwise.
package vec

import "unsafe"

// Lanes is the width of a Row: one cache line.
const Lanes = 16

// Padded rounds a length up to a multiple of Lanes.
func Padded(n int) int { return (n + Lanes - 1) / Lanes * Lanes }

// Row holds one feature's weights for Lanes classes.
type Row [Lanes]float32

// Entry is one element of a sparse vector.
type Entry struct {
	Index uint32
	Value float32
}

// Six holds as many long vectors as one loop can keep in registers beside another.
type Six [6][]Row

// cut gives them all one length, which spares the loops their bounds checks.
func (v *Six) cut(n int) (p, q, r, s, t, u []Row) {
	return v[0][:n], v[1][:n], v[2][:n], v[3][:n], v[4][:n], v[5][:n]
}

// Flat returns the numbers of rows, in the same memory.
func Flat(rows []Row) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(rows))), len(rows)*Lanes)
}

// Scale multiplies in place.
func Scale(values []float32, factor float32) {
	for i := range values {
		values[i] *= factor
	}
}

// Share adds an equal part of sum to each value.
func Share(values []float32, sum float32) {
	for i := range values {
		values[i] += sum / float32(len(values))
	}
}
