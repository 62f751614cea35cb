//go:build goexperiment.simd && !amd64

package vec

import "simd"

func total(x simd.Float32s) float32 { return totalByLane(x) }
