package main

import (
	"context"
	"errors"
	"net/http"
	"os"

	"golang.org/x/sync/errgroup"
)

const (
	swapCount       = 50
	requestsPerSwap = 20_000
)

var swaps = survey{
	name: "swaps", title: "Swapping the `fast` model under load, from 32 clients", sets: []string{servedSet},
	columns: []column{
		countOf("Requests"), countOf("Swaps"), countOf("Failed requests"),
		sizeOf("Memory at the start"), sizeOf("After 10% of the requests"), sizeOf("50%"), sizeOf("100%"), sizeOf("Peak"),
	},
	take: (*bench).swapUnderLoad,
}

// swapUnderLoad loads two copies of a model in turn, each in the middle of a stretch of requests.
func (b *bench) swapUnderLoad(ctx context.Context, set string) ([]float64, error) {
	j := job{set: set, system: fastSystem}
	texts, err := b.servedTexts(ctx)
	if err != nil {
		return nil, err
	}
	s, err := b.startKept(ctx, j.system)
	if err != nil {
		return nil, err
	}
	defer s.stop()
	files := []string{b.keptPath(j, "copy.niyet"), b.keptPath(j, modelFile)}
	model, err := os.ReadFile(files[1])
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(files[0], model, 0o666); err != nil {
		return nil, err
	}
	defer os.Remove(files[0])
	d, err := s.driverOf(ctx, parsePath, texts, 1)
	if err != nil {
		return nil, err
	}

	resident := make([]float64, swapCount+1)
	resident[0] = s.memory("VmRSS")
	var swapping errgroup.Group
	swapping.SetLimit(1)
	got := d.run(ctx, manyClients, func(number int64) bool {
		if number > swapCount*requestsPerSwap {
			return false
		}
		switch stretch := number / requestsPerSwap; number % requestsPerSwap {
		case 0:
			resident[stretch] = s.memory("VmRSS")
		case requestsPerSwap / 2:
			swapping.Go(func() error {
				return s.call(ctx, http.MethodPut, "/model", map[string]string{"model_file": files[stretch%2]}, nil)
			})
		}
		return true
	})
	return []float64{
		float64(len(got.latencies) + len(got.failures)), swapCount, float64(len(got.failures)),
		resident[0], resident[swapCount/10], resident[swapCount/2], resident[swapCount], s.memory("VmHWM"),
	}, errors.Join(swapping.Wait(), ctx.Err())
}
