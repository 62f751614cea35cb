package cluster

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// lockName is the file that a worker holds in its folder. The system frees it when the worker dies.
const lockName = "lock"

// makeFolder gives a worker its temporary folder. It first removes those of killed workers, whose caches may hold gigabytes.
func makeFolder() (folder string, remove func(), err error) {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), folderPrefix) {
			other := filepath.Join(os.TempDir(), entry.Name())
			lock := flock.New(filepath.Join(other, lockName), flock.SetFlag(os.O_RDWR))
			if abandoned, _ := lock.TryLock(); abandoned {
				lock.Unlock()
				os.RemoveAll(other)
			}
		}
	}
	if folder, err = os.MkdirTemp("", folderPrefix); err != nil {
		return "", nil, fmt.Errorf("cannot make the worker's temporary folder: %w; name a folder that it may write to in TMPDIR", err)
	}
	lock := flock.New(filepath.Join(folder, lockName))
	lock.Lock() // on a drive without locks, no folder is ever taken for abandoned
	return folder, func() { lock.Unlock(); os.RemoveAll(folder) }, nil
}
