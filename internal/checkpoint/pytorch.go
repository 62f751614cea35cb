package checkpoint

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"strings"

	"github.com/nlpodyssey/gopickle/types"
)

// listPyTorch reads what torch.save wrote: a pickle of views, and the storages that they look into.
func listPyTorch(file *os.File, size int64) (map[string]stored, error) {
	u := unpickler{storages: map[string]*storage{}}
	read := u.readLegacy
	if startsWith(file, "PK") {
		read = u.readZip
	}
	state, err := read(file, size)
	if err != nil {
		return nil, err
	}
	tensors := map[string]stored{}
	for name, v := range views(state) {
		if !v.storage.placed || v.offset > v.storage.count {
			return nil, fmt.Errorf("%w at the tensor %q", errDamaged, name)
		}
		width := numberBytes(v.storage.kind)
		tensors[name] = stored{
			file: file, kind: v.storage.kind, shape: v.shape, strides: v.strides,
			start: v.storage.start + int64(v.offset)*width, length: int64(v.storage.count-v.offset) * width,
		}
	}
	if len(tensors) == 0 {
		return nil, errors.New("it is not a dictionary of tensors; " + saveAgain)
	}
	return tensors, nil
}

// readZip reads the layout of PyTorch 1.6 and later: one folder, with data.pkl and a file for each storage.
func (u *unpickler) readZip(file *os.File, size int64) (any, error) {
	zipped, err := zip.NewReader(file, size)
	if err != nil {
		return nil, errCut // The list of a zip's files is at its end.
	}
	entries := map[string]*zip.File{}
	for _, entry := range zipped.File {
		_, name, _ := strings.Cut(entry.Name, "/")
		entries[name] = entry
	}
	if entries["data.pkl"] == nil {
		return nil, errors.New("it is a zip file that PyTorch did not write; unpack it, or " + saveAgain)
	}
	pickled, err := readEntry(entries["data.pkl"])
	if err != nil {
		return nil, fmt.Errorf("%w: %v", errDamaged, err)
	}
	state, err := u.load(bufio.NewReader(bytes.NewReader(pickled)))
	if err != nil {
		return nil, err
	}
	for key, s := range u.storages {
		entry := entries["data/"+key]
		if entry == nil {
			continue
		}
		if entry.Method != zip.Store {
			return nil, errors.New("it was compressed after PyTorch wrote it; " + saveAgain)
		}
		start, err := entry.DataOffset()
		if err != nil || !s.place(start, min(int64(entry.UncompressedSize64), size-start)) {
			return nil, errDamaged
		}
	}
	return state, nil
}

// readEntry reads to the end, where the entry's checksum is compared.
func readEntry(entry *zip.File) ([]byte, error) {
	r, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(io.LimitReader(r, maxHeaderBytes))
}

// readLegacy reads the older layout: five pickles in a row, and then each storage after its length.
func (u *unpickler) readLegacy(file *os.File, size int64) (any, error) {
	if size > 0 && !startsWith(file, "\x80") {
		return nil, fmt.Errorf("%w, or was not written by PyTorch", errDamaged)
	}
	buffered := bufio.NewReader(file)
	var magic, version, system, state, order any
	for _, value := range []*any{&magic, &version, &system, &state, &order} {
		var err error
		if *value, err = u.load(buffered); err != nil {
			return nil, err
		}
		if number, _ := magic.(*big.Int); number.String() != "119547037146038801333356" {
			return nil, errors.New("it is a pickle that PyTorch did not write; " + saveAgain)
		}
	}
	keys, ok := order.(*types.List)
	if !ok {
		return nil, errDamaged
	}
	at, err := file.Seek(-int64(buffered.Buffered()), io.SeekCurrent)
	if err != nil {
		return nil, err
	}
	for _, key := range *keys {
		name, _ := key.(string)
		s := u.storages[name]
		if s == nil {
			return nil, errDamaged
		}
		var count [8]byte
		if _, err := file.ReadAt(count[:], at); err != nil || !s.place(at+8, size-at-8) {
			return nil, errCut
		}
		if binary.LittleEndian.Uint64(count[:]) != uint64(s.count) {
			return nil, errDamaged
		}
		at = s.start + int64(s.count)*numberBytes(s.kind)
	}
	return state, nil
}
