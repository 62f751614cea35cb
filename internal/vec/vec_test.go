package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestLoopsAgainstTheirDefinitions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	noise := func(n int) []float32 {
		values := make([]float32, n)
		for i := range values {
			values[i] = random.Float32() - 0.5
		}
		return values
	}
	same := func(name string, got, want []float32) {
		t.Helper()
		if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
			t.Fatalf("%s: got %v, want %v", name, got, want)
		}
	}
	for n := range 40 {
		dst, src := noise(n+1), noise(n)
		want := slices.Clone(dst)
		for i := range src {
			want[i] += 3 * src[i]
		}
		AddScaled(dst, src, 3)
		same("AddScaled", dst, want)

		rows, x := make([]Row, n), make([]Entry, n)
		for i := range rows {
			rows[i], x[i] = Row(noise(Lanes)), Entry{uint32(n - 1 - i), random.Float32()}
		}
		sum, step := Row(noise(Lanes)), Row(noise(Lanes))
		wantSum, wantRows := sum, slices.Clone(rows)
		pool, combined := noise(n+5*Lanes), noise((1+n%5)*Lanes)
		wantCombined := make([]float32, len(combined))
		for _, e := range x {
			for lane := range Lanes {
				wantSum[lane] += 2 * e.Value * rows[e.Index][lane]
				wantRows[e.Index][lane] += 2 * e.Value * step[lane]
			}
			for i := range wantCombined {
				wantCombined[i] += e.Value * pool[int(e.Index)+i]
			}
		}
		Gather(&sum, rows, x, 2)
		same("Gather", sum[:], wantSum[:])
		Scatter(rows, x, &step, 2)
		for i := range rows {
			same("Scatter", rows[i][:], wantRows[i][:])
		}
		Combine(combined, pool, x)
		same("Combine", combined, wantCombined)
	}
}

func TestDenseLoopsAgainstTheirDefinitions(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	noise := func(n int) []Row {
		rows := make([]Row, n)
		for i := range n * Lanes {
			Flat(rows)[i] = random.Float32() - 0.5
		}
		return rows
	}
	near := func(name string, got, want float32) {
		t.Helper()
		if math.Abs(float64(got-want)) > 1e-4 {
			t.Fatalf("%s: got %v, want %v", name, got, want)
		}
	}
	for n := range 5 {
		x, others := noise(n), Six{noise(n), noise(n), noise(n), noise(n), noise(n), noise(n)}
		var sum float32
		for i, v := range Flat(others[0]) {
			near("Dot", Dot(Flat(x), Flat(others[0])[:i]), sum)
			sum += v * Flat(x)[i]
		}

		var crossed [Lanes]Row
		Cross(&crossed, x, others[0])
		for i := range Lanes * Lanes {
			var want float32
			for d := range x {
				want += x[d][i/Lanes] * others[0][d][i%Lanes]
			}
			near("Cross", crossed[i/Lanes][i%Lanes], want)
		}

		var steps [6]float32
		Dots(&steps, x, &others)
		wantX := slices.Clone(Flat(x))
		var wantOthers [6][]float32
		for k, other := range others {
			near("Dots", steps[k], Dot(Flat(x), Flat(other)))
			wantOthers[k] = slices.Clone(Flat(other))
			AddScaled(wantOthers[k], Flat(x), steps[k])
			AddScaled(wantX, Flat(other), steps[k])
		}
		Prefetch(x)
		Pull(x, &others, &steps)
		for i, want := range wantX {
			near("Pull", Flat(x)[i], want)
			for k, other := range others {
				near("Pull", Flat(other)[i], wantOthers[k][i])
			}
		}
	}
}

func TestExp(t *testing.T) {
	for x := float32(-80); x <= 80; x += 0.037 {
		if ratio := float64(Exp(x)) / math.Exp(float64(x)); math.Abs(ratio-1) > 2e-5 {
			t.Fatalf("Exp(%v) is off by %v", x, ratio)
		}
	}
}

func TestSigmoid(t *testing.T) {
	values, got := make([]float32, 100*Lanes), make([]float32, 100*Lanes)
	for i := range values {
		values[i] = float32(i-len(values)/2) / 25
	}
	values[0], values[1] = -1e30, 1e30
	Sigmoid(got, values)
	for i, x := range values {
		if want := 1 / (1 + math.Exp(-float64(x))); !(math.Abs(float64(got[i])-want) < 1e-5) {
			t.Errorf("at %v: got %v, want %v", x, got[i], want)
		}
	}
}
