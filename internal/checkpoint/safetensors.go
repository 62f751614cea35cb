package checkpoint

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"os"
)

// maxHeaderBytes limits a list of tensors, as safetensors itself does.
const maxHeaderBytes = 100_000_000

type safetensorsEntry struct {
	Kind    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// listSafetensors reads the header: its length in 8 bytes, then JSON that places each tensor in the data after it.
func listSafetensors(file *os.File, size int64) (map[string]stored, error) {
	var length uint64
	if err := binary.Read(file, binary.LittleEndian, &length); err == io.EOF || err == io.ErrUnexpectedEOF {
		return nil, errCut
	} else if err != nil {
		return nil, err
	}
	if length > maxHeaderBytes {
		return nil, fmt.Errorf("%w, or is not in the safetensors format", errDamaged)
	}
	data := 8 + int64(length)
	if data > size {
		return nil, errCut
	}
	var header map[string]json.RawMessage
	if err := json.NewDecoder(io.LimitReader(file, int64(length))).Decode(&header); err != nil {
		return nil, fmt.Errorf("%w: %v", errDamaged, err)
	}
	delete(header, "__metadata__")
	tensors := make(map[string]stored, len(header))
	for name, raw := range header {
		var entry safetensorsEntry
		err := json.Unmarshal(raw, &entry)
		begin, end := entry.Offsets[0], entry.Offsets[1]
		if err != nil || begin < 0 || end < begin {
			return nil, fmt.Errorf("%w at the tensor %q", errDamaged, name)
		}
		if end > size-data {
			return nil, errCut
		}
		tensors[name] = stored{file: file, kind: entry.Kind, shape: entry.Shape, start: data + begin, length: end - begin}
	}
	return tensors, nil
}
