//go:build goexperiment.simd

package vec

import (
	"simd"
	"simd/archsimd"
)

// total adds up the lanes of x, which the portable package has no operation for.
func total(x simd.Float32s) float32 {
	var half archsimd.Float32x8
	switch wide := x.ToArch().(type) {
	case archsimd.Float32x16:
		half = wide.GetLo().Add(wide.GetHi())
	case archsimd.Float32x8:
		half = wide
	default:
		return totalByLane(x)
	}
	quarter := half.GetLo().Add(half.GetHi())
	quarter = quarter.ConcatAddPairs(quarter)
	return quarter.ConcatAddPairs(quarter).GetElem(0)
}
