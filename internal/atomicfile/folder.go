package atomicfile

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
)

// WriteFolder makes a new folder with the files that fill writes into the one that
// it is given. It appears whole or not at all, and never in the place of anything.
func WriteFolder(path string, fill func(folder string) error) error {
	path = filepath.Clean(path)
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s already exists; name a new folder, or move this one away", path)
	}
	draft := filepath.Join(filepath.Dir(path), ".niyet-"+rand.Text()+".tmp")
	if err := os.MkdirAll(draft, 0o777); err != nil {
		return cannotWrite(path, err)
	}
	defer os.RemoveAll(draft)
	if err := fill(draft); err != nil {
		return err
	}
	if err := os.Rename(draft, path); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}
