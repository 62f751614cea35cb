//go:build goexperiment.simd

package vec

import "simd"

// SIMD tells whether this build has vector instructions.
const SIMD = true

// AddScaled adds scale × src to the start of dst.
func AddScaled(dst, src []float32, scale float32) {
	dst = dst[:len(src)]
	s := simd.BroadcastFloat32s(scale)
	i := 0
	for ; i+s.Len() <= len(src); i += s.Len() {
		simd.LoadFloat32s(src[i:]).MulAdd(s, simd.LoadFloat32s(dst[i:])).Store(dst[i:])
	}
	for ; i < len(src); i++ {
		dst[i] += scale * src[i]
	}
}

// Gather adds scale × the product of the sparse vector x and rows to sum.
func Gather(sum *Row, rows []Row, x []Entry, scale float32) {
	s := simd.BroadcastFloat32s(scale)
	for lane := 0; lane < Lanes; lane += s.Len() {
		// Two sums, so that one addition need not wait for the last.
		var even, odd simd.Float32s
		i := 0
		for ; i+1 < len(x); i += 2 {
			even = simd.LoadFloat32s(rows[x[i].Index][lane:]).MulAdd(simd.BroadcastFloat32s(x[i].Value), even)
			odd = simd.LoadFloat32s(rows[x[i+1].Index][lane:]).MulAdd(simd.BroadcastFloat32s(x[i+1].Value), odd)
		}
		if i < len(x) {
			even = simd.LoadFloat32s(rows[x[i].Index][lane:]).MulAdd(simd.BroadcastFloat32s(x[i].Value), even)
		}
		even.Add(odd).MulAdd(s, simd.LoadFloat32s(sum[lane:])).Store(sum[lane:])
	}
}

// Scatter adds scale × the outer product of the sparse vector x and step to rows.
func Scatter(rows []Row, x []Entry, step *Row, scale float32) {
	s := simd.BroadcastFloat32s(scale)
	for lane := 0; lane < Lanes; lane += s.Len() {
		scaled := simd.LoadFloat32s(step[lane:]).Mul(s)
		for _, e := range x {
			row := rows[e.Index][lane:]
			scaled.MulAdd(simd.BroadcastFloat32s(e.Value), simd.LoadFloat32s(row)).Store(row)
		}
	}
}

// Combine sets dst to the sum of the stretches of pool that start at each
// entry's Index, times its Value. The length of dst is a multiple of Lanes.
func Combine(dst, pool []float32, stretches []Entry) {
	var zero simd.Float32s
	width := zero.Len()
	i := 0
	for ; i+2*width <= len(dst); i += 2 * width {
		var a, b simd.Float32s
		for _, e := range stretches {
			src, scale := pool[int(e.Index)+i:], simd.BroadcastFloat32s(e.Value)
			a, b = simd.LoadFloat32s(src).MulAdd(scale, a), simd.LoadFloat32s(src[width:]).MulAdd(scale, b)
		}
		a.Store(dst[i:])
		b.Store(dst[i+width:])
	}
	if i < len(dst) {
		var sum simd.Float32s
		for _, e := range stretches {
			sum = simd.LoadFloat32s(pool[int(e.Index)+i:]).MulAdd(simd.BroadcastFloat32s(e.Value), sum)
		}
		sum.Store(dst[i:])
	}
}
