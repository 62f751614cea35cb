package corpus

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"math"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/textfile"
)

func isArchive(path string) bool {
	ext := textfile.Ext(path)
	return ext == ".tar" || ext == ".tgz"
}

const (
	maxArchiveEntries = 1_000_000 // files and folders
	maxEntryPathBytes = 1024
	maxArchiveDepth   = 3
)

// unpacked is an archive in memory.
type unpacked struct {
	// folders are by their paths in it.
	folders map[string]*entry
	entries int
}

func newUnpacked(archive *entry) *unpacked {
	return &unpacked{folders: map[string]*entry{"/": {path: archive.path, isFolder: true, listed: true}}}
}

func (u *unpacked) add(name string, content []byte) error {
	at := u.folders["/"].whole()
	if len(name) > maxEntryPathBytes {
		return at.Problemf("the path %.40q… in the archive is longer than %d bytes; unpack it and name the folder", name, maxEntryPathBytes)
	}
	if u.place(name, &entry{content: content}); u.entries > maxArchiveEntries {
		return at.Problemf("the archive holds more than %d files and folders; unpack it and name the folder", maxArchiveEntries)
	}
	return nil
}

func (u *unpacked) place(name string, e *entry) *entry {
	u.entries++
	name = path.Clean("/" + name)
	dir := path.Dir(name)
	if u.folders[dir] == nil {
		u.folders[dir] = u.place(dir, &entry{isFolder: true, listed: true})
	}
	e.path, e.parent = u.folders["/"].path+name, u.folders[dir]
	if !isLitter(path.Base(name)) {
		e.parent.children = append(e.parent.children, e)
	}
	return e
}

// root sorts the folders, and returns the top one.
func (u *unpacked) root() *entry {
	for _, folder := range u.folders {
		slices.SortStableFunc(folder.children, func(a, b *entry) int { return strings.Compare(a.path, b.path) })
	}
	return u.folders["/"]
}

func archiveTooLarge(archive *entry) error {
	return archive.whole().Problemf("the archive unpacks to more than %d GiB; unpack it and name the folder", textfile.MaxArchiveBytes>>30)
}

// unpack reads a tar archive into memory, as a folder.
func unpack(archive *entry) (*entry, error) {
	raw, err := archive.open()
	if err != nil {
		return nil, err
	}
	defer raw.Close()
	folders := newUnpacked(archive)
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
			return nil, archiveTooLarge(archive)
		}
		room -= header.Size
		switch header.Typeflag {
		case tar.TypeReg:
			content := make([]byte, header.Size)
			if _, err := io.ReadFull(members, content); err != nil {
				return nil, textfile.CannotRead(archive.path, err)
			}
			if err := folders.add(header.Name, content); err != nil {
				return nil, err
			}
		case tar.TypeLink, tar.TypeSymlink:
			return nil, archive.whole().Problemf("%s is a link; unpack the archive and name the folder", header.Name)
		}
	}
	return folders.root(), nil
}

// unzip reads a zip archive into memory, as a folder. It returns nil if none of the members' names is wanted.
func unzip(archive *entry, wanted func(name string) bool) (*entry, error) {
	var packed io.ReaderAt = bytes.NewReader(archive.content)
	size := int64(len(archive.content))
	if archive.content == nil {
		file, err := os.Open(archive.path)
		if err != nil {
			return nil, textfile.CannotRead(archive.path, err)
		}
		defer file.Close()
		// A failure leaves the size at 0, which is no archive.
		size, _ = file.Seek(0, io.SeekEnd)
		packed = file
	}
	members, err := zip.NewReader(packed, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, notData{archive.whole().Problemf("the file is not a whole .zip archive; copy it again")}
	}
	if !slices.ContainsFunc(members.File, func(f *zip.File) bool { return wanted(zipName(f)) }) {
		return nil, nil
	}
	folders, room := newUnpacked(archive), uint64(textfile.MaxArchiveBytes)
	for _, f := range members.File {
		if f.UncompressedSize64 > room {
			return nil, archiveTooLarge(archive)
		}
		room -= f.UncompressedSize64
	}
	for _, f := range members.File {
		if strings.HasSuffix(zipName(f), "/") {
			continue
		}
		// The zip package fails on a member that is longer than it says.
		var content []byte
		member, err := f.Open()
		if err == nil {
			content, err = io.ReadAll(member)
		}
		if err != nil {
			return nil, textfile.CannotRead(archive.path, err)
		}
		if err := folders.add(zipName(f), content); err != nil {
			return nil, err
		}
	}
	return folders.root(), nil
}

// zipName undoes the backslashes that Windows PowerShell writes.
func zipName(f *zip.File) string { return strings.ReplaceAll(f.Name, `\`, "/") }
