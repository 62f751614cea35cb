// Package vec holds the vector loops of the sparse learners and of word vectors. They use SIMD
// under GOEXPERIMENT=simd, and plain Go otherwise.
package vec

// Lanes is the width of a Row: one cache line.
const Lanes = 16

// Row holds one feature's weights for Lanes classes.
type Row [Lanes]float32

// Entry is one element of a sparse vector.
type Entry struct {
	Index uint32
	Value float32
}
