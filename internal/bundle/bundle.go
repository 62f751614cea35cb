// Package bundle reads and writes the model file: an uncompressed zip of a JSON
// manifest and named members, each with its CRC-32.
package bundle

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/niyet-nlu/niyet/internal/atomicfile"
)

// Version is the format that this build writes, and the newest that it reads. Version 2 added networks, and 3 facts.
const Version = 3

const manifestName = "manifest.json"

type manifest struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Model   any    `json:"model"`
}

// Kind is what a file holds, with the words that messages use of it.
type Kind struct{ format, noun, verb, command string }

// The kinds of file. Read and Write take a Model.
var (
	Model = Kind{"niyet", "model", "train", "niyet train"}
	Facts = Kind{"niyet-facts", "store of facts", "collect", "niyet facts"}
)

// Number is the element of an array member, stored little-endian.
type Number interface {
	int8 | uint8 | uint32 | uint64 | float32
}

// Writer adds members to a model file. It keeps its first error for Write to return.
type Writer struct {
	zip    *zip.Writer
	folder string
	err    error
}

// Write replaces path, whole or not at all, with the manifest and the members that fill adds.
func Write(path string, model any, fill func(*Writer)) error {
	return Model.Write(path, model, fill)
}

// Write is the function Write for any kind of file.
func (k Kind) Write(path string, model any, fill func(*Writer)) error {
	return atomicfile.Write(path, func(file io.Writer) error {
		w := &Writer{zip: zip.NewWriter(file)}
		w.JSON(manifestName, manifest{Format: k.format, Version: Version, Model: model})
		fill(w)
		if w.err != nil {
			return w.err
		}
		return w.zip.Close()
	})
}

func (w *Writer) add(name string, fill func(io.Writer) error) {
	if w.err != nil {
		return
	}
	// A fixed date keeps the bytes the same from run to run.
	member, err := w.zip.CreateHeader(&zip.FileHeader{Name: w.folder + name, Method: zip.Store, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
	if err == nil {
		err = fill(member)
	}
	w.err = err
}

// Under puts the members that fill adds in a folder, so that one model can hold another.
func (w *Writer) Under(folder string, fill func(*Writer)) {
	inner := &Writer{zip: w.zip, folder: w.folder + folder + "/", err: w.err}
	fill(inner)
	w.err = inner.err
}

// IsFile reports whether path Resembles a model, whatever its name. A pipe is none, since a look would use it up.
func IsFile(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return Resembles(file)
}

// Fail records err, unless it is nil or another came first.
func (w *Writer) Fail(err error) { w.err = cmp.Or(w.err, err) }

// JSON adds a member that holds value.
func (w *Writer) JSON(name string, value any) {
	w.add(name, func(member io.Writer) error { return json.NewEncoder(member).Encode(value) })
}

// PutArray adds a member that holds values.
func PutArray[T Number](w *Writer, name string, values []T) {
	w.add(name, func(member io.Writer) error {
		for chunk := range slices.Chunk(values, 1<<14) {
			if err := binary.Write(member, binary.LittleEndian, chunk); err != nil {
				return err
			}
		}
		return nil
	})
}

// Reader gives the members of a model file. After its first error it gives
// zero values, and Read returns that error.
type Reader struct {
	zip    *zip.Reader
	size   int64
	folder string
	err    error
}

// Read opens path, decodes its manifest into model, and calls load for the members.
func Read(path string, model any, load func(*Reader)) error {
	return Model.Read(path, model, load)
}

// Read is the function Read for any kind of file.
func (k Kind) Read(path string, model any, load func(*Reader)) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("cannot read the %s: %w", k.noun, err)
	}
	defer file.Close()
	stat, err := file.Stat()
	if err != nil {
		return err
	}
	if stat.IsDir() {
		return fmt.Errorf("%s is a folder, not a %s; name the file that %q wrote", path, k.noun, k.command)
	}
	archive, err := zip.NewReader(file, stat.Size())
	if err != nil {
		return fmt.Errorf("%s is not a niyet %s, or it is cut short; copy it again, or make one with %q", path, k.noun, k.command)
	}
	r := &Reader{zip: archive, size: stat.Size()}
	var raw json.RawMessage
	head := manifest{Model: &raw}
	r.JSON(manifestName, &head)
	for _, other := range []Kind{Model, Facts} {
		if other != k && head.Format == other.format {
			return fmt.Errorf("%s is a %s, not a %s; name the file that %q wrote", path, other.noun, k.noun, k.command)
		}
	}
	switch {
	case errors.Is(r.err, os.ErrNotExist) || r.err == nil && head.Format != k.format:
		return fmt.Errorf("%s is not a niyet %s; make one with %q", path, k.noun, k.command)
	case head.Version > Version:
		return fmt.Errorf("%s has format version %d, and this niyet reads up to %d; upgrade niyet", path, head.Version, Version)
	case r.err == nil:
		r.Fail(json.Unmarshal(raw, model))
	}
	if r.err == nil {
		load(r)
	}
	if _, whole := r.err.(refusal); whole {
		return fmt.Errorf("%s: %w", path, r.err)
	} else if r.err != nil {
		return fmt.Errorf("%s is damaged (%w); copy it again, or %s it again", path, r.err, k.verb)
	}
	return nil
}

// Resembles reports whether a file starts as a model does, even if the rest is cut off or damaged.
func Resembles(file io.Reader) bool {
	head, _ := io.ReadAll(io.LimitReader(file, 256))
	return bytes.HasPrefix(head, []byte("PK")) && bytes.Contains(head, []byte(`"format":"niyet"`))
}

// Fail records err, unless it is nil or another came first.
func (r *Reader) Fail(err error) { r.err = cmp.Or(r.err, err) }

type refusal struct{ error }

// Refuse is Fail for a file that is whole, and cannot be used here.
func (r *Reader) Refuse(err error) { r.Fail(refusal{err}) }

// Failed reports whether anything has gone wrong, after which what was read must not be used.
func (r *Reader) Failed() bool { return r.err != nil }

// Require records that the named part is damaged unless ok. It reports whether all is still well.
func (r *Reader) Require(ok bool, name string) bool {
	if !ok {
		r.Fail(fmt.Errorf("%s does not fit the rest of the model", name))
	}
	return r.err == nil
}

// Under reads what Writer.Under wrote.
func (r *Reader) Under(folder string, load func(*Reader)) {
	inner := &Reader{zip: r.zip, size: r.size, folder: r.folder + folder + "/", err: r.err}
	load(inner)
	r.err = inner.err
}

// Has reports whether the file has a member of this name.
func (r *Reader) Has(name string) bool {
	return slices.ContainsFunc(r.zip.File, func(f *zip.File) bool { return f.Name == r.folder+name })
}

// JSON decodes a member into value. Numbers in untyped places become json.Number.
func (r *Reader) JSON(name string, value any) {
	if data := Array[uint8](r, name); r.err == nil {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		r.Fail(decoder.Decode(value))
	}
}

// Array returns the values in a member.
func Array[T Number](r *Reader, name string) []T {
	if r.err != nil {
		return nil
	}
	values, err := readArray[T](r, name)
	if err != nil {
		r.Fail(fmt.Errorf("%s: %w", name, err))
	}
	return values
}

func readArray[T Number](r *Reader, name string) ([]T, error) {
	member, err := r.zip.Open(r.folder + name)
	if err != nil {
		return nil, err
	}
	defer member.Close()
	stat, err := member.Stat()
	if err != nil {
		return nil, err
	}
	// Members are stored as they are, so the file's size bounds the memory taken.
	width := int64(binary.Size(T(0)))
	if stat.Size() < 0 || stat.Size() > r.size || stat.Size()%width != 0 {
		return nil, errors.New("impossible size")
	}
	values := make([]T, stat.Size()/width)
	const chunkLength = 1 << 14
	buffer := make([]byte, min(stat.Size(), chunkLength*width))
	for chunk := range slices.Chunk(values, chunkLength) {
		data := buffer[:int64(len(chunk))*width]
		if _, err := io.ReadFull(member, data); err != nil {
			return nil, err
		}
		if _, err := binary.Decode(data, binary.LittleEndian, chunk); err != nil {
			return nil, err
		}
	}
	// The checksum is compared on reaching the end.
	if _, err := io.Copy(io.Discard, member); err != nil {
		return nil, err
	}
	return values, nil
}
