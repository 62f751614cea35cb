//go:build !goexperiment.simd

package vec

// SIMD tells whether this build has vector instructions.
const SIMD = false

// AddScaled adds scale × src to the start of dst.
func AddScaled(dst, src []float32, scale float32) {
	dst = dst[:len(src)]
	for i, v := range src {
		dst[i] += scale * v
	}
}

// Gather adds scale × the product of the sparse vector x and rows to sum.
func Gather(sum *Row, rows []Row, x []Entry, scale float32) {
	// Eight lanes at a time is what fits in registers.
	for lane := 0; lane < Lanes; lane += 8 {
		var a, b, c, d, e, f, g, h float32
		for _, entry := range x {
			row, v := (*[8]float32)(rows[entry.Index][lane:]), entry.Value
			a, b, c, d = a+v*row[0], b+v*row[1], c+v*row[2], d+v*row[3]
			e, f, g, h = e+v*row[4], f+v*row[5], g+v*row[6], h+v*row[7]
		}
		AddScaled(sum[lane:], []float32{a, b, c, d, e, f, g, h}, scale)
	}
}

// Scatter adds scale × the outer product of the sparse vector x and step to rows.
func Scatter(rows []Row, x []Entry, step *Row, scale float32) {
	for lane, s := range step {
		if s == 0 {
			continue
		}
		s *= scale
		for _, e := range x {
			rows[e.Index][lane] += s * e.Value
		}
	}
}

// Combine sets dst to the sum of the stretches of pool that start at each
// entry's Index, times its Value. The length of dst is a multiple of Lanes.
func Combine(dst, pool []float32, stretches []Entry) {
	for i := 0; i < len(dst); i += 4 {
		var a, b, c, d float32
		for _, e := range stretches {
			src := (*[4]float32)(pool[int(e.Index)+i:])
			a, b, c, d = a+e.Value*src[0], b+e.Value*src[1], c+e.Value*src[2], d+e.Value*src[3]
		}
		*(*[4]float32)(dst[i:]) = [4]float32{a, b, c, d}
	}
}
