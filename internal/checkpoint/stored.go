package checkpoint

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
)

var (
	errCut     = errors.New("the file is cut short")
	errDamaged = errors.New("the file is damaged")
)

// stored is a tensor in a file.
type stored struct {
	file          *os.File
	kind          string // of number, by its name in safetensors
	shape         []int
	strides       []int // in numbers; nil for row by row
	start, length int64 // in bytes; the tensor lies within them
}

// numberBytes is the size of a kind of number, or 0 for a kind that is not known.
func numberBytes(kind string) int64 {
	switch kind {
	case "F64", "I64":
		return 8
	case "F32", "I32":
		return 4
	case "F16", "BF16", "I16":
		return 2
	case "I8", "U8", "BOOL":
		return 1
	}
	return 0
}

// extent counts the tensor's numbers, and those from its first to its last in the file.
// They are floats so that a damaged shape cannot overflow.
func (s stored) extent() (count, span float64) {
	count, span = 1, 1
	for axis, size := range s.shape {
		count *= float64(size)
		if s.strides != nil {
			span += float64(size-1) * float64(s.strides[axis])
		}
	}
	if s.strides == nil {
		span = count
	}
	return count, span
}

// reader keeps its buffers from one tensor to the next, so that little memory is taken beyond the weights.
type reader struct {
	bytes   []byte
	scratch []float32
}

// convert reads a tensor of p's shape, and lays it out as ours.
func (r *reader) convert(s stored, p part) (Tensor, error) {
	if !slices.Contains([]string{"F32", "F16", "BF16", "F64"}, s.kind) {
		return Tensor{}, fmt.Errorf("its numbers are %s; use the model's unquantised weights, in float32, float16 or bfloat16", s.kind)
	}
	count, span := s.extent()
	if max(count, span)*float64(numberBytes(s.kind)) > float64(s.length) {
		return Tensor{}, errors.New("it has fewer numbers than its shape calls for; save the model again")
	}
	shape := slices.Clone(s.shape)
	if last := len(shape) - 1; p.perHead {
		shape = append(shape[:last-1], shape[last-1]*shape[last])
	}
	values := make([]float32, int(count))
	if s.strides == nil && !p.transposed {
		if err := r.read(values, s); err != nil {
			return Tensor{}, err
		}
	} else {
		r.scratch = slices.Grow(r.scratch[:0], int(max(count, span)))
		if err := r.read(r.scratch[:int(span)], s); err != nil {
			return Tensor{}, err
		}
		if s.strides != nil {
			gather(values, r.scratch[:int(span)], s.shape, s.strides)
			copy(r.scratch[:len(values)], values)
		}
		if p.transposed {
			slices.Reverse(shape)
			gather(values, r.scratch[:len(values)], shape, []int{1, shape[0]})
		}
	}
	values = values[p.skippedRows*(len(values)/shape[0]):]
	shape[0] -= p.skippedRows
	return Tensor{shape, values}, nil
}

// read fills values with the numbers at the start of s.
func (r *reader) read(values []float32, s stored) error {
	const chunk = 1 << 15 // numbers; their bytes stay in the processor's cache
	at, size := s.start, int(numberBytes(s.kind))
	for values := range slices.Chunk(values, chunk) {
		r.bytes = slices.Grow(r.bytes[:0], size*len(values))[:size*len(values)]
		if _, err := s.file.ReadAt(r.bytes, at); err != nil {
			return err
		}
		at += int64(len(r.bytes))
		decode(values, r.bytes, s.kind)
		for _, v := range values {
			if v-v != 0 {
				return fmt.Errorf("it holds %v, as after training that diverged; use another copy of the model", v)
			}
		}
	}
	return nil
}

func decode(values []float32, raw []byte, kind string) {
	switch kind {
	case "F32":
		for i := range values {
			values[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i : 4*i+4]))
		}
	case "F64":
		for i := range values {
			values[i] = float32(math.Float64frombits(binary.LittleEndian.Uint64(raw[8*i:])))
		}
	case "BF16":
		for i := range values {
			values[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(raw[2*i:])) << 16)
		}
	case "F16":
		for i := range values {
			values[i] = fromHalf(binary.LittleEndian.Uint16(raw[2*i:]))
		}
	}
}

// fromHalf moves the bits to their places in a float32, where a product corrects the exponent's bias, for subnormals too.
func fromHalf(half uint16) float32 {
	bits := uint32(half&0x8000)<<16 | uint32(half&0x7fff)<<13
	if half&0x7c00 == 0x7c00 {
		return math.Float32frombits(bits | 0x7f800000)
	}
	return math.Float32frombits(bits) * 0x1p112
}

// gather writes a strided view of from row by row.
func gather(to, from []float32, shape, strides []int) {
	if len(shape) == 1 {
		for i := range to {
			to[i] = from[i*strides[0]]
		}
		return
	}
	step := len(to) / shape[0]
	for i := range shape[0] {
		gather(to[i*step:][:step], from[i*strides[0]:], shape[1:], strides[1:])
	}
}
