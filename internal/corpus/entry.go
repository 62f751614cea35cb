package corpus

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// entry is a file or a folder, on disk or in an archive.
type entry struct {
	// path is what messages call it. An archive counts as a folder.
	path     string
	isFolder bool
	parent   *entry

	// info is set for folders on disk, and content for files in an archive.
	info     fs.FileInfo
	content  []byte
	children []*entry
	listed   bool
}

func statEntry(path string) (*entry, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, textfile.CannotRead(path, err)
	}
	return &entry{path: path, isFolder: info.IsDir(), info: info}, nil
}

func (e *entry) name() string { return textfile.Name(e.path) }

func (e *entry) whole() nlu.Source { return nlu.Source{File: e.path} }

func (e *entry) open() (io.ReadCloser, error) {
	if e.content == nil {
		return textfile.Open(e.path)
	}
	raw, err := textfile.Gunzip(bytes.NewReader(e.content))
	if err != nil {
		return nil, textfile.CannotRead(e.path, err)
	}
	return io.NopCloser(raw), nil
}

// list returns what a folder holds, in the order of the names, without the litter of tools.
func (e *entry) list() ([]*entry, error) {
	if e.listed {
		return e.children, nil
	}
	items, err := os.ReadDir(e.path)
	if err != nil {
		return nil, textfile.CannotRead(e.path, err)
	}
	for _, item := range items {
		if isLitter(item.Name()) {
			continue
		}
		child := &entry{path: filepath.Join(e.path, item.Name())}
		if !item.Type().IsRegular() {
			if child, err = statEntry(child.path); err != nil {
				return nil, err
			}
			if e.isInside(child) || !child.isFolder && !child.info.Mode().IsRegular() {
				continue
			}
		}
		child.parent = e
		e.children = append(e.children, child)
	}
	e.listed = true
	return e.children, nil
}

// isInside detects a link that leads back up.
func (e *entry) isInside(folder *entry) bool {
	return e != nil && (os.SameFile(e.info, folder.info) || e.parent.isInside(folder))
}

func isLitter(name string) bool {
	switch strings.ToLower(name) {
	case "__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini":
		return true
	}
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~")
}

// child returns the member of a listed folder that has one of the names, gzipped or not.
func (e *entry) child(names ...string) *entry {
	for _, child := range e.children {
		if slices.Contains(names, child.name()) {
			return child
		}
	}
	return nil
}

// descend follows lower-case names down from a folder. It is nil if one is not there.
func (e *entry) descend(names []string) *entry {
	for _, name := range names {
		if e == nil || !e.isFolder {
			return nil
		}
		if _, err := e.list(); err != nil {
			return nil
		}
		e = e.child(name)
	}
	return e
}

// sibling returns the file of that path in the same folder, or nil.
func (e *entry) sibling(path string) *entry {
	if e.parent == nil {
		found, _ := statEntry(path)
		return found
	}
	children := e.parent.children
	if i, ok := slices.BinarySearchFunc(children, path, func(c *entry, path string) int { return strings.Compare(c.path, path) }); ok {
		return children[i]
	}
	return nil
}

// walk visits the files under a folder, but not under those that skip names.
func (e *entry) walk(skip func(*entry) bool, visit func(*entry) error) error {
	if !e.isFolder {
		return visit(e)
	}
	children, err := e.list()
	if err != nil || e.isEnvironment() {
		return err
	}
	for _, child := range children {
		if skip == nil || !skip(child) {
			if err := child.walk(skip, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

// isEnvironment reports whether a listed folder is a Python virtual environment.
func (e *entry) isEnvironment() bool { return e.child("pyvenv.cfg", "conda-meta") != nil }
