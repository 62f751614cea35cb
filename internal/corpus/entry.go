package corpus

import (
	"archive/tar"
	"bytes"
	"io"
	"io/fs"
	"os"
	"path"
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

func isArchive(path string) bool {
	ext := textfile.Ext(path)
	return ext == ".tar" || ext == ".tgz"
}

// unpack reads a tar archive into memory, as a folder.
func unpack(archive *entry) (*entry, error) {
	raw, err := archive.open()
	if err != nil {
		return nil, err
	}
	defer raw.Close()
	root := &entry{path: archive.path, isFolder: true, listed: true}
	folders := map[string]*entry{"/": root}
	var place func(name string, e *entry) *entry
	place = func(name string, e *entry) *entry {
		dir := path.Dir(name)
		if folders[dir] == nil {
			folders[dir] = place(dir, &entry{isFolder: true, listed: true})
		}
		e.path, e.parent = archive.path+name, folders[dir]
		if !isLitter(path.Base(name)) {
			e.parent.children = append(e.parent.children, e)
		}
		return e
	}

	const headerBytes = 512
	members, room := tar.NewReader(raw), int64(textfile.MaxArchiveBytes)
	for {
		header, err := members.Next()
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, textfile.CannotRead(archive.path, err)
		}
		if room -= headerBytes; header.Size > room {
			return nil, archive.whole().Problemf("the archive unpacks to more than %d GiB; unpack it and name the folder", textfile.MaxArchiveBytes>>30)
		}
		room -= header.Size
		name := path.Clean("/" + header.Name)
		switch header.Typeflag {
		case tar.TypeReg:
			content := make([]byte, header.Size)
			if _, err := io.ReadFull(members, content); err != nil {
				return nil, textfile.CannotRead(archive.path, err)
			}
			place(name, &entry{content: content})
		case tar.TypeLink, tar.TypeSymlink:
			return nil, archive.whole().Problemf("%s is a link; unpack the archive and name the folder", header.Name)
		}
	}
	for _, folder := range folders {
		slices.SortStableFunc(folder.children, func(a, b *entry) int { return strings.Compare(a.path, b.path) })
	}
	return root, nil
}
