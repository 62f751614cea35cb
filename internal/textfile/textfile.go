// Package textfile is the one place where a user's file becomes text: gzip is
// undone, a byte order mark or the named encoding is obeyed, anything else must
// be UTF-8, and every line end becomes "\n".
package textfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/niyet-nlu/niyet/internal/atomicfile"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// MaxArchiveBytes is the most that an archive or a workbook, which is held in memory, may unpack to.
const MaxArchiveBytes = 1 << 30

// MaxWholeBytes is the most that is parsed in one piece: a YAML file, a JSON object, a packed workbook.
const MaxWholeBytes = 256 << 20

// ReadWhole is io.ReadAll up to MaxWholeBytes, for a file of that name.
func ReadWhole(r io.Reader, name string) ([]byte, error) {
	// Joining the pieces comes last, so that a refusal takes half the memory.
	var pieces [][]byte
	for total := 0; total <= MaxWholeBytes; {
		// A piece is given its room at once. Growing it would leave as much again in garbage.
		room := min(max(total, 4<<10), 1<<20)
		piece := bytes.NewBuffer(make([]byte, 0, room))
		read, err := piece.ReadFrom(io.LimitReader(r, int64(room-bytes.MinRead)))
		if err != nil {
			return nil, err
		} else if read == 0 {
			return bytes.Join(pieces, nil), nil
		}
		pieces, total = append(pieces, piece.Bytes()), total+piece.Len()
	}
	return nil, nlu.Source{File: name}.Problemf("the file holds more than %d MiB, the most that is read in one piece; split it, or keep examples as CSV or JSON Lines", MaxWholeBytes>>20)
}

// ReadFile returns the text of a file of settings, which is Unicode whatever the encoding of the data.
func ReadFile(path string) ([]byte, error) {
	text, err := OpenText(path, UTF8)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	return ReadWhole(text, path)
}

// Name is the lower-cased last element of path, without ".gz".
func Name(path string) string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".gz")
}

// Ext is the lower-cased extension of path, looking through ".gz".
func Ext(path string) string { return filepath.Ext(Name(path)) }

// Open returns the bytes of a file, unpacked if it is gzipped. Decode makes text of them.
func Open(path string) (io.ReadCloser, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, CannotRead(path, err)
	}
	unpacked, err := Gunzip(file)
	if err != nil {
		file.Close()
		return nil, CannotRead(path, err)
	}
	return readCloser{unpacked, file}, nil
}

// OpenText is Open and then Decode.
func OpenText(path, encoding string) (io.ReadCloser, error) {
	raw, err := Open(path)
	if err != nil {
		return nil, err
	}
	text, err := Decode(raw, path, encoding)
	if err != nil {
		raw.Close()
		return nil, err
	}
	return readCloser{text, raw}, nil
}

type readCloser struct {
	io.Reader
	io.Closer
}

// Gunzip unpacks r if it is gzipped, and otherwise passes it on.
func Gunzip(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	magic, err := buffered.Peek(2)
	if err != nil && err != io.EOF {
		return nil, err
	}
	if !bytes.Equal(magic, []byte{0x1f, 0x8b}) {
		return buffered, nil
	}
	return gzip.NewReader(buffered)
}

// CannotRead words a failure of the file system or of gzip for the user.
func CannotRead(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("cannot read %s: the file is cut short; copy or download it again", path)
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}

// Write replaces path, whole or not at all, with what fill writes. A name that ends in ".gz" is gzipped.
func Write(path string, fill func(io.Writer) error) error {
	if !strings.EqualFold(filepath.Ext(path), ".gz") {
		return atomicfile.Write(path, fill)
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		packed := gzip.NewWriter(w)
		if err := fill(packed); err != nil {
			return err
		}
		return packed.Close()
	})
}
