package network

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/gobackend"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
)

// Device is where a network is trained. The zero value is where it is served.
type Device struct {
	// CUDA chooses the GPU.
	CUDA bool
	// Threads bounds the cores of the CPU that one step uses.
	Threads int
}

// openCUDA is set in a build with the cuda tag.
var openCUDA func(config string) (compute.Backend, error)

// Check reports why the device cannot be used.
func (d Device) Check() (err error) {
	defer caught(&err)
	if serving(); d.CUDA {
		_, err = gpu()
	}
	return err
}

// open returns a backend, and what to call when done with it.
func (d Device) open() (backend compute.Backend, done func()) {
	if d.CUDA {
		backend, err := gpu()
		must(err)
		return backend, func() {}
	}
	if d.Threads == 0 {
		return serving(), func() {}
	}
	// The arena of compute v0.1.45 grows without bound during training. Without it, the
	// backend keeps every buffer that it ever needed, so training gets one that it can close.
	backend = openCPU(fmt.Sprintf("activation_arena=false,intra_call_parallelism=%d", d.Threads))
	return backend, backend.Finalize
}

var gpu = sync.OnceValues(func() (compute.Backend, error) {
	if openCUDA == nil {
		return nil, errors.New("this niyet was built without CUDA; build it with \"make build-cuda\", or train on the CPU")
	}
	backend, err := openCUDA("")
	if err != nil {
		return nil, fmt.Errorf("cannot use a GPU (%s); check the NVIDIA driver with nvidia-smi, or train on the CPU", firstLine(err))
	}
	return backend, nil
})

// serving is shared by all models, so that together they start no more workers than there are cores.
var serving = sync.OnceValue(func() compute.Backend {
	backend := openCPU("")
	checkProducts(backend)
	return backend
})

func openCPU(options string) compute.Backend {
	// The probe would take hundreds of megabytes. The arena of constants is never given
	// back: compute v0.1.45 unmaps a part of what it mapped, which syscall.Munmap refuses.
	backend, err := gobackend.New("no_probe,constant_arena=false," + options)
	must(err)
	return backend
}

// checkProducts refuses a processor on which the kernels are wrong, as those for Arm's SME are unless its vectors have 512 bits.
func checkProducts(backend compute.Backend) {
	const n = 64
	values := make([]float32, n*n)
	for i := range values {
		values[i] = float32(i % 7)
	}
	matrix := tensors.FromFlatDataAndDimensions(values, n, n)
	for i, got := range tensors.MustCopyFlatData[float32](graph.MustExecOnce(backend, product, matrix, matrix)) {
		var want float32
		for k := range n {
			want += values[i/n*n+k] * values[i%n*n+k]
		}
		if got != want {
			panic("GoMLX multiplies wrongly on this processor; on Arm, set GOMLX_GO_SIMD_SME=0")
		}
	}
}

// caught turns a panic, which is how GoMLX reports errors, into *err.
func caught(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the neural network failed: %s", firstLine(cause))
	}
}

func firstLine(cause any) string {
	line, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
	return line
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
