package atomicfile

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const prefix, draftEnding, lockEnding = ".niyet-", ".tmp", ".lock"

// A draft is the hidden file or folder that becomes target. Its writer holds a lock beside
// it. The system frees the lock of a process that dies, so a draft without a holder is litter.
type draft struct {
	target, name string
	release      func()
}

func newDraft(target string) (*draft, error) {
	if old, err := os.Stat(target); err == nil && !old.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot write %s: it is a folder or a device; name a file", target)
	}
	folder := filepath.Dir(target)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, cannotWrite(target, err)
	}
	sweep(folder)
	stem := filepath.Join(folder, prefix+rand.Text())
	release, _ := hold(context.Background(), stem+lockEnding, func() {})
	return &draft{target, stem + draftEnding, release}, nil
}

func (d *draft) publish() error {
	if err := os.Rename(d.name, d.target); err != nil {
		return cannotWrite(d.target, err)
	}
	return nil
}

func (d *draft) discard() {
	os.RemoveAll(d.name)
	d.release()
}

// sweep removes what killed processes left in a folder.
func sweep(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, prefix) && regexp.MustCompile(`^\.niyet-[A-Z0-9]{26}\.lock$`).MatchString(name) {
			path := filepath.Join(folder, name)
			if release, _ := tryLock(path, os.O_RDWR); release != nil {
				os.RemoveAll(strings.TrimSuffix(path, lockEnding) + draftEnding)
				release()
			}
		}
	}
}

// Claim makes the processes that keep their progress beside path, or add to it, take
// turns. It calls waiting once if another has the turn, and fails only if ctx ends.
func Claim(ctx context.Context, path string, waiting func()) (release func(), err error) {
	folder, name := filepath.Split(resolved(filepath.Clean(path)))
	digest := sha256.Sum256([]byte(name))
	return hold(ctx, filepath.Join(folder, fmt.Sprintf("%s%X%s", prefix, digest[:13], lockEnding)), waiting)
}

// hold waits for a lock. Where none can be had, as on some network drives, the work goes on without it.
func hold(ctx context.Context, path string, waiting func()) (release func(), err error) {
	for first := true; ; first = false {
		release, err := tryLock(path, os.O_RDWR|os.O_CREATE)
		if err != nil {
			return func() { os.Remove(path) }, nil
		} else if release != nil {
			return release, nil
		} else if first {
			waiting()
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// tryLock returns nil if another holds the lock. Releasing it removes its file.
func tryLock(path string, flag int) (release func(), err error) {
	lock := flock.New(path, flock.SetFlag(flag), flock.SetPermissions(0o666))
	if locked, err := lock.TryLock(); !locked {
		return nil, err
	}
	// The last holder may have removed the file between its opening and its locking.
	held, _ := lock.Stat()
	if current, _ := os.Stat(path); !os.SameFile(held, current) {
		return nil, lock.Unlock()
	}
	return func() {
		if os.Remove(path) != nil {
			defer os.Remove(path) // Windows removes no open file
		}
		lock.Unlock()
	}, nil
}
