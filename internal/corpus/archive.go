package corpus

import (
	"archive/tar"
	"io"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/textfile"
)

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

	const blockBytes = 512
	counted := &io.LimitedReader{R: raw, N: math.MaxInt64}
	members, room := tar.NewReader(counted), int64(textfile.MaxArchiveBytes)
	for {
		before := counted.N
		header, err := members.Next()
		if err == io.EOF {
			// The tar package lets the closing blocks be absent, and gzip checks its sum only at its own end.
			if before-counted.N < blockBytes {
				err = io.ErrUnexpectedEOF
			} else if _, err = io.Copy(io.Discard, io.LimitReader(raw, room)); err == nil {
				break
			}
		}
		if err != nil {
			return nil, textfile.CannotRead(archive.path, err)
		}
		if room -= blockBytes; header.Size > room {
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
