package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	mostGarbage = 256 << 20
	// leastGarbagePercent keeps the collector's work in proportion to the allocation.
	leastGarbagePercent = 10
)

// boundGarbage keeps a large training from doubling its memory, as Go would let
// it between two collections. It leaves a user's GOGC alone.
func boundGarbage() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(max(100*mostGarbage/(live[0].Value.Uint64()+1), leastGarbagePercent), 100)))
	// This runs again after the next collection.
	runtime.AddCleanup(new(*int), func(struct{}) { boundGarbage() }, struct{}{})
}
