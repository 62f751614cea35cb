package vec

import "math"

// Exp returns e^x to five digits, several times faster than math.Exp. It holds x within ±80.
func Exp(x float32) float32 {
	if x < -80 {
		x = -80
	} else if x > 80 {
		x = 80
	}
	// e^x = 2^whole × e^rest, with rest small enough for a short Taylor series.
	biased := int32(x*math.Log2E + 127.5)
	rest := x - float32(biased-127)*math.Ln2
	series := 1 + rest*(1+rest*(1.0/2+rest*(1.0/6+rest*(1.0/24+rest*(1.0/120)))))
	return series * math.Float32frombits(uint32(biased)<<23)
}
