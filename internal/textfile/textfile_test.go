package textfile

import (
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
)

func TestReadWholeJoinsItsPieces(t *testing.T) {
	for _, count := range []int{0, 1, 512, 500_000} {
		want := strings.Repeat("abcdefg", count)
		if got, err := ReadWhole(iotest.HalfReader(strings.NewReader(want)), "f"); err != nil || string(got) != want {
			t.Errorf("got %d of %d bytes, and %v", len(got), len(want), err)
		}
	}
	if _, err := ReadWhole(io.MultiReader(strings.NewReader("a"), iotest.ErrReader(io.ErrUnexpectedEOF)), "f"); err != io.ErrUnexpectedEOF {
		t.Errorf("a file that is cut short gave %v", err)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestRefusingAFileTakesLittleMoreMemoryThanTheLimit(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := ReadWhole(endless{}, "f.yml")
	runtime.ReadMemStats(&after)
	if err == nil || !strings.Contains(err.Error(), "f.yml: the file holds more than 256 MiB") {
		t.Errorf("got %v", err)
	}
	if taken := after.TotalAlloc - before.TotalAlloc; taken > MaxWholeBytes*11/10 {
		t.Errorf("it took %d MiB", taken>>20)
	}
}
