package checkpoint

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
	"maps"
	"math"
	"path/filepath"
	"slices"

	"github.com/niyet-nlu/niyet/internal/atomicfile"
)

// Write makes a new folder in Hugging Face's layout, in float32. Changed holds
// the weights that replace the checkpoint's, and the head if the checkpoint has none.
func (m *Masked) Write(ctx context.Context, folder string, changed map[string]Tensor) error {
	tensors := map[string]Tensor{}
	for _, some := range []map[string]Tensor{m.Weights, m.spare, m.Head, changed} {
		maps.Copy(tensors, some)
	}
	files := maps.Clone(m.files)
	var err error
	if files["config.json"], err = m.newConfig(); err != nil {
		return err
	}
	return atomicfile.WriteFolder(folder, func(folder string) error {
		for name, data := range files {
			if err := atomicfile.Write(filepath.Join(folder, name), func(w io.Writer) error { _, err := w.Write(data); return err }); err != nil {
				return err
			}
		}
		return atomicfile.Write(filepath.Join(folder, formats[0].file), func(w io.Writer) error { return writeSafetensors(ctx, w, m.parts, tensors) })
	})
}

func (m *Masked) newConfig() ([]byte, error) {
	config := map[string]any{}
	for key, value := range m.config {
		config[key] = value
	}
	// It may be a path on somebody's machine.
	delete(config, "_name_or_path")
	names, _ := maskedHeadOf(m.Config.Family)
	config["architectures"], config["tie_word_embeddings"] = []string{names.class + "ForMaskedLM"}, true
	config["dtype"], config["torch_dtype"] = "float32", "float32" // transformers 5 and 4
	text, err := json.MarshalIndent(config, "", "  ")
	return append(text, '\n'), err
}

// writeSafetensors is for parts that are stored as we hold them, which all but XLNet's are.
func writeSafetensors(ctx context.Context, w io.Writer, parts []part, tensors map[string]Tensor) error {
	entries, end := map[string]any{"__metadata__": map[string]string{"format": "pt"}}, int64(0)
	for _, p := range parts {
		begin := end
		end += 4 * int64(len(tensors[p.ours].Values))
		entries[p.theirs] = safetensorsEntry{"F32", tensors[p.ours].Shape, [2]int64{begin, end}}
	}
	header, err := json.Marshal(entries)
	if err != nil {
		return err
	}
	// Readers map the file, and want its numbers aligned.
	for len(header)%8 != 0 {
		header = append(header, ' ')
	}
	buffer := append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...)
	for _, p := range parts {
		for values := range slices.Chunk(tensors[p.ours].Values, 1<<15) {
			for _, value := range values {
				buffer = binary.LittleEndian.AppendUint32(buffer, math.Float32bits(value))
			}
			if _, err := w.Write(buffer); err != nil {
				return err
			}
			buffer = buffer[:0]
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
