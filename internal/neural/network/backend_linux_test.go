package network

import (
	"fmt"
	"os"
	"testing"
)

func TestClosedRunnersGiveTheirMemoryBack(t *testing.T) {
	mapped := func() (pages int) {
		statm, err := os.ReadFile("/proc/self/statm")
		check(t, err)
		_, err = fmt.Sscan(string(statm), &pages)
		check(t, err)
		return pages * os.Getpagesize()
	}
	n := randomNetwork(t, Parts{Context: "cnn", Width: 64, Pooling: "max", Tagger: "crf"})
	before := mapped()
	for i := range 20 {
		runner, err := NewRunner(n, Device{Threads: i % 2})
		check(t, err)
		runner.Close()
	}
	if grown := (mapped() - before) >> 20; grown > 512 {
		t.Errorf("20 closed runners left %d MB mapped", grown)
	}
}
