package metric

import "math"

// Spread is repeated measurements with their mean and their sample standard deviation, which is 0 for one value.
type Spread struct {
	Mean      float64   `json:"mean"`
	Deviation float64   `json:"sd"`
	Values    []float64 `json:"values"`
}

// SpreadOf needs at least one value.
func SpreadOf(values []float64) Spread {
	var sum, squares float64
	for _, value := range values {
		sum += value
	}
	mean := sum / float64(len(values))
	for _, value := range values {
		squares += (value - mean) * (value - mean)
	}
	return Spread{mean, math.Sqrt(squares / float64(max(len(values)-1, 1))), values}
}

// TTest is a two-sided paired t-test.
type TTest struct {
	// Difference is the mean over the Pairs.
	Difference float64 `json:"difference"`
	Pairs      int     `json:"pairs"`
	// T is absent if all pairs differ alike. P is then that of the sign test, or 1 if they do not differ.
	T *float64 `json:"t,omitempty"`
	P float64  `json:"p"`
}

// PairedT tests whether a differs from b, which needs two pairs or more. Folds share training data, so their
// scores vary less than independent ones would. An overlap of test size over training size makes up for that,
// as Nadeau and Bengio propose; 0 gives the plain test.
func PairedT(a, b []float64, overlap float64) TTest {
	differences := make([]float64, len(a))
	for i := range a {
		differences[i] = a[i] - b[i]
	}
	spread := SpreadOf(differences)
	test := TTest{Difference: spread.Mean, Pairs: len(a)}
	const rounding = 1e-12
	if spread.Deviation > rounding {
		test.T = new(spread.Mean / spread.Deviation / math.Sqrt(1/float64(len(a))+overlap))
		test.P = studentTails(*test.T, len(a)-1)
	} else if math.Abs(spread.Mean) < rounding {
		test.P = 1
	} else {
		// An infinite t would call two folds that each differ by one example a certainty.
		test.P = math.Ldexp(1, 1-len(a))
	}
	return test
}

// studentTails is the chance of a value beyond ±t. With whole degrees of freedom it is a finite series in the cosine of an angle.
func studentTails(t float64, degrees int) float64 {
	angle := math.Atan(math.Abs(t) / math.Sqrt(float64(degrees)))
	sin, cos := math.Sincos(angle)
	odd := degrees % 2
	sum, term := 0.0, math.Pow(cos, float64(odd))
	for power := odd; power <= degrees-2; power += 2 {
		sum += term
		term *= cos * cos * float64(power+1) / float64(power+2)
	}
	within := sin * sum
	if odd == 1 {
		within = (angle + within) * 2 / math.Pi
	}
	return max(0, 1-within)
}
