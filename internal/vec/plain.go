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

// Dot returns the product of b and the start of a.
func Dot(a, b []float32) float32 {
	a = a[:len(b)]
	var p, q, r, s float32
	for ; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		p, q, r, s = p+a[0]*b[0], q+a[1]*b[1], r+a[2]*b[2], s+a[3]*b[3]
	}
	for i, v := range b {
		p += a[i] * v
	}
	return p + q + r + s
}

// Dots sets products to those of x with each of six vectors of its length.
func Dots(products *[6]float32, x []Row, others *Six) {
	p, q, r, s, t, u := others.cut(len(x))
	var a, b, c, d, e, f float32
	for i := range x {
		for lane, v := range &x[i] {
			a, b, c = a+v*p[i][lane], b+v*q[i][lane], c+v*r[i][lane]
			d, e, f = d+v*s[i][lane], e+v*t[i][lane], f+v*u[i][lane]
		}
	}
	*products = [6]float32{a, b, c, d, e, f}
}

// Pull adds steps[k] × others[k] to x, and steps[k] × the old x to others[k].
func Pull(x []Row, others *Six, steps *[6]float32) {
	for i, old := range x {
		sum := &x[i]
		for k, step := range steps {
			other := &others[k][i]
			for lane, v := range other {
				other[lane], sum[lane] = v+step*old[lane], sum[lane]+step*v
			}
		}
	}
}

// Cross sets products[i][j] to the product of lane i of a and lane j of b.
func Cross(products *[Lanes]Row, a, b []Row) {
	b = b[:len(a)]
	for i := range Lanes {
		for lane := 0; lane < Lanes; lane += 8 {
			var p, q, r, s, t, u, v, w float32
			for d := range a {
				x, y := a[d][i], (*[8]float32)(b[d][lane:])
				p, q, r, s = p+x*y[0], q+x*y[1], r+x*y[2], s+x*y[3]
				t, u, v, w = t+x*y[4], u+x*y[5], v+x*y[6], w+x*y[7]
			}
			*(*[8]float32)(products[i][lane:]) = [8]float32{p, q, r, s, t, u, v, w}
		}
	}
}

// Sigmoid sets dst to the logistic function of src, to five digits. Their length is a multiple of Lanes.
func Sigmoid(dst, src []float32) {
	for i, x := range src {
		dst[i] = 1 / (1 + Exp(-x))
	}
}
