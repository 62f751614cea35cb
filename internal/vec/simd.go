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

// Dot returns the product of b and the start of a.
func Dot(a, b []float32) float32 {
	a = a[:len(b)]
	var sums simd.Float32s
	i := 0
	for ; i+sums.Len() <= len(b); i += sums.Len() {
		sums = simd.LoadFloat32s(a[i:]).MulAdd(simd.LoadFloat32s(b[i:]), sums)
	}
	sum := total(sums)
	for ; i < len(b); i++ {
		sum += a[i] * b[i]
	}
	return sum
}

// Project sets each entry's Value to the product of x and the stretch of
// pool that starts at its Index. The length of x is a multiple of Lanes.
func Project(stretches []Entry, pool, x []float32) {
	for ; len(stretches) >= 3; stretches = stretches[3:] {
		p, q, r := pool[stretches[0].Index:][:len(x)], pool[stretches[1].Index:][:len(x)], pool[stretches[2].Index:][:len(x)]
		var a, b, c simd.Float32s
		for i, width := 0, a.Len(); i < len(x); i += width {
			v := simd.LoadFloat32s(x[i : i+width])
			a = simd.LoadFloat32s(p[i:i+width]).MulAdd(v, a)
			b = simd.LoadFloat32s(q[i:i+width]).MulAdd(v, b)
			c = simd.LoadFloat32s(r[i:i+width]).MulAdd(v, c)
		}
		stretches[0].Value, stretches[1].Value, stretches[2].Value = total(a), total(b), total(c)
	}
	for i, e := range stretches {
		stretches[i].Value = Dot(pool[e.Index:], x)
	}
}

// Cross sets products[i][j] to the product of lane i of a and lane j of b.
func Cross(products *[Lanes]Row, a, b []Row) {
	var zero simd.Float32s
	b = b[:len(a)]
	for i := 0; i < Lanes; i += 8 {
		for lane := 0; lane < Lanes; lane += zero.Len() {
			var p, q, r, s, t, u, v, w simd.Float32s
			for d := range a {
				x, y := (*[8]float32)(a[d][i:]), simd.LoadFloat32s(b[d][lane:])
				p, q = simd.BroadcastFloat32s(x[0]).MulAdd(y, p), simd.BroadcastFloat32s(x[1]).MulAdd(y, q)
				r, s = simd.BroadcastFloat32s(x[2]).MulAdd(y, r), simd.BroadcastFloat32s(x[3]).MulAdd(y, s)
				t, u = simd.BroadcastFloat32s(x[4]).MulAdd(y, t), simd.BroadcastFloat32s(x[5]).MulAdd(y, u)
				v, w = simd.BroadcastFloat32s(x[6]).MulAdd(y, v), simd.BroadcastFloat32s(x[7]).MulAdd(y, w)
			}
			p.Store(products[i][lane:])
			q.Store(products[i+1][lane:])
			r.Store(products[i+2][lane:])
			s.Store(products[i+3][lane:])
			t.Store(products[i+4][lane:])
			u.Store(products[i+5][lane:])
			v.Store(products[i+6][lane:])
			w.Store(products[i+7][lane:])
		}
	}
}

// totalByLane adds up the lanes of x, on any processor.
func totalByLane(x simd.Float32s) (sum float32) {
	var lanes Row
	x.Store(lanes[:])
	for _, v := range lanes[:x.Len()] {
		sum += v
	}
	return sum
}
