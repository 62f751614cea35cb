package linear

import (
	"os"
	"strconv"
)

func K(name string, d float32) float32 {
	if s := os.Getenv(name); s != "" {
		v, _ := strconv.ParseFloat(s, 32)
		return float32(v)
	}
	return d
}
