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

// Dots sets products to those of x with each of six vectors of its length.
func Dots(products *[6]float32, x []Row, others *Six) {
	p, q, r, s, t, u := others.cut(len(x))
	var a, b, c, d, e, f simd.Float32s
	for lane := 0; lane < Lanes; lane += a.Len() {
		for i := range x {
			v := simd.LoadFloat32s(x[i][lane:])
			a, b = simd.LoadFloat32s(p[i][lane:]).MulAdd(v, a), simd.LoadFloat32s(q[i][lane:]).MulAdd(v, b)
			c, d = simd.LoadFloat32s(r[i][lane:]).MulAdd(v, c), simd.LoadFloat32s(s[i][lane:]).MulAdd(v, d)
			e, f = simd.LoadFloat32s(t[i][lane:]).MulAdd(v, e), simd.LoadFloat32s(u[i][lane:]).MulAdd(v, f)
		}
	}
	products[0], products[1], products[2], products[3], products[4], products[5] = total(a), total(b), total(c), total(d), total(e), total(f)
}

// Pull adds steps[k] × others[k] to x, and steps[k] × the old x to others[k].
func Pull(x []Row, others *Six, steps *[6]float32) {
	p, q, r, s, t, u := others.cut(len(x))
	a, b, c := simd.BroadcastFloat32s(steps[0]), simd.BroadcastFloat32s(steps[1]), simd.BroadcastFloat32s(steps[2])
	d, e, f := simd.BroadcastFloat32s(steps[3]), simd.BroadcastFloat32s(steps[4]), simd.BroadcastFloat32s(steps[5])
	for lane := 0; lane < Lanes; lane += a.Len() {
		for i := range x {
			old := simd.LoadFloat32s(x[i][lane:])
			sum := old
			v := simd.LoadFloat32s(p[i][lane:])
			old.MulAdd(a, v).Store(p[i][lane:])
			sum = v.MulAdd(a, sum)
			v = simd.LoadFloat32s(q[i][lane:])
			old.MulAdd(b, v).Store(q[i][lane:])
			sum = v.MulAdd(b, sum)
			v = simd.LoadFloat32s(r[i][lane:])
			old.MulAdd(c, v).Store(r[i][lane:])
			sum = v.MulAdd(c, sum)
			v = simd.LoadFloat32s(s[i][lane:])
			old.MulAdd(d, v).Store(s[i][lane:])
			sum = v.MulAdd(d, sum)
			v = simd.LoadFloat32s(t[i][lane:])
			old.MulAdd(e, v).Store(t[i][lane:])
			sum = v.MulAdd(e, sum)
			v = simd.LoadFloat32s(u[i][lane:])
			old.MulAdd(f, v).Store(u[i][lane:])
			sum = v.MulAdd(f, sum)
			sum.Store(x[i][lane:])
		}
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

// Sigmoid sets dst to the logistic function of src, to five digits. Their length is a multiple of Lanes.
func Sigmoid(dst, src []float32) {
	one, half := simd.BroadcastFloat32s(1), simd.BroadcastFloat32s(0.5)
	scale, least := simd.BroadcastFloat32s(-1.0/32), simd.BroadcastFloat32s(-0.5)
	third, fourth, fifth := simd.BroadcastFloat32s(1.0/6), simd.BroadcastFloat32s(1.0/24), simd.BroadcastFloat32s(1.0/120)
	for i := 0; i < len(src); i += one.Len() {
		// e^-x is the 32nd power of a short Taylor series. Past ±16, the result changes no more.
		x := simd.LoadFloat32s(src[i:]).Mul(scale).Min(half).Max(least)
		e := x.MulAdd(fifth, fourth).MulAdd(x, third).MulAdd(x, half).MulAdd(x, one).MulAdd(x, one)
		for power := 1; power < 32; power *= 2 {
			e = e.Mul(e)
		}
		one.Div(one.Add(e)).Store(dst[i:])
	}
}
