package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedWriteLeavesTheEarlierFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "model")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, failure := range []error{errors.New("full"), nil} {
		err := Write(path, func(w io.Writer) error {
			w.Write(make([]byte, 1<<20))
			return failure
		})
		stat, _ := os.Stat(path)
		entries, _ := os.ReadDir(folder)
		if err != failure || (stat.Size() == 3) != (failure != nil) || stat.Mode().Perm() != 0o600 || len(entries) != 1 {
			t.Errorf("with %v: error %v, size %d, mode %v, %d files", failure, err, stat.Size(), stat.Mode(), len(entries))
		}
	}
}
