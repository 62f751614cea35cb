package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// WriteFolder makes a new folder with the files that fill writes into the one that
// it is given. It appears whole or not at all, and never in the place of anything.
func WriteFolder(path string, fill func(folder string) error) error {
	path = filepath.Clean(path)
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s already exists; name a new folder, or move this one away", path)
	}
	d, err := newDraft(path)
	if err != nil {
		return err
	}
	defer d.discard()
	if err := os.Mkdir(d.name, 0o777); err != nil {
		return cannotWrite(path, err)
	}
	if err := fill(d.name); err != nil {
		if strings.Contains(err.Error(), d.name) {
			return errors.New(strings.ReplaceAll(err.Error(), d.name, path))
		}
		return err
	}
	return d.publish()
}
