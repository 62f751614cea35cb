// Package atomicfile replaces a file whole or not at all.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write gives path the bytes that fill writes. If anything fails, or the
// process dies, an earlier file at path stays as it was. Missing folders are made.
func Write(path string, fill func(io.Writer) error) error {
	return WriteAll([]string{path}, func(_ int, w io.Writer) error { return fill(w) })
}

// WriteAll is Write for files that belong together. None is replaced until all are on the disk.
func WriteAll(paths []string, fill func(i int, w io.Writer) error) error {
	var drafts []*draft
	for i, path := range paths {
		d, err := newDraft(resolved(path))
		if err != nil {
			return err
		}
		defer d.discard()
		if err := d.write(func(w io.Writer) error { return fill(i, w) }); err != nil {
			return err
		}
		drafts = append(drafts, d)
	}
	for _, d := range drafts {
		if err := d.publish(); err != nil {
			return err
		}
	}
	return nil
}

// resolved is the file that a link leads to, or else path itself.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func (d *draft) write(fill func(io.Writer) error) error {
	file, err := os.OpenFile(d.name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cannotWrite(d.target, err)
	}
	defer file.Close()
	if old, err := os.Stat(d.target); err == nil {
		if err := file.Chmod(old.Mode().Perm()); err != nil {
			return cannotWrite(d.target, err)
		}
	}
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err := fill(buffered); err != nil {
		if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == d.name {
			return cannotWrite(d.target, err)
		}
		return err
	}
	for _, step := range []func() error{buffered.Flush, file.Sync, file.Close} {
		if err := step(); err != nil {
			return cannotWrite(d.target, err)
		}
	}
	return nil
}

// cannotWrite names the user's path in place of the temporary one.
func cannotWrite(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
