//go:build cuda

package network

import cuda "github.com/gomlx/compute-cuda"

func init() { openCUDA = cuda.New }
