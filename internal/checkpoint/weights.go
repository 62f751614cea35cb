package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
)

// formats are the weight files, the preferred one first.
var formats = []struct {
	file string
	list func(file *os.File, size int64) (map[string]stored, error)
}{
	{"model.safetensors", listSafetensors},
	{"pytorch_model.bin", listPyTorch},
}

// archive is the open weight files of a checkpoint.
type archive struct {
	files   []*os.File
	tensors map[string]stored
}

func readWeights(ctx context.Context, from source, prefix string, parts []part) (map[string]Tensor, error) {
	a := archive{tensors: map[string]stored{}}
	defer a.close()
	if err := a.open(ctx, from); err != nil {
		return nil, err
	}
	return a.read(ctx, from, prefix, parts)
}

func (a *archive) has(prefix string, parts []part) bool {
	return !slices.ContainsFunc(parts, func(p part) bool { _, err := a.find(prefix, p); return err != nil })
}

func (a *archive) read(ctx context.Context, from source, prefix string, parts []part) (map[string]Tensor, error) {
	found := make([]stored, len(parts))
	for i, p := range parts {
		var err error
		if found[i], err = a.find(prefix, p); err != nil {
			return nil, fmt.Errorf("the weights of %s do not fit its config.json: %w; use the config.json that was saved with them, or save the whole model again", from.name, err)
		}
	}
	weights := make(map[string]Tensor, len(parts))
	var r reader
	for i, p := range parts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		tensor, err := r.convert(found[i], p)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s in %s: %w", p.theirs, found[i].file.Name(), err)
		}
		weights[p.ours] = tensor
	}
	return weights, nil
}

func (a *archive) open(ctx context.Context, from source) error {
	for _, format := range formats {
		if err := a.add(ctx, from, format.file, format.list); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		var index struct {
			Shards map[string]string `json:"weight_map"`
		}
		if err := from.readJSON(ctx, format.file+".index.json", &index); errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		for _, shard := range slices.Compact(slices.Sorted(maps.Values(index.Shards))) {
			if err := a.add(ctx, from, shard, format.list); errors.Is(err, fs.ErrNotExist) {
				return from.lacks(shard, fmt.Errorf("%s lacks %s, a part of its weights; copy or download it again", from.name, shard))
			} else if err != nil {
				return err
			}
		}
		return nil
	}
	return from.lacks("weights", fmt.Errorf("%s has neither model.safetensors nor pytorch_model.bin; choose an encoder with PyTorch weights, or save this one with transformers", from.name))
}

func (a *archive) add(ctx context.Context, from source, name string, list func(*os.File, int64) (map[string]stored, error)) error {
	file, err := from.open(ctx, name)
	if err != nil {
		return err
	}
	a.files = append(a.files, file)
	info, err := file.Stat()
	if err != nil {
		return err
	}
	tensors, err := list(file, info.Size())
	if errors.Is(err, errCut) || errors.Is(err, errDamaged) {
		return fmt.Errorf("cannot read %s: %w; %s", file.Name(), err, from.replace())
	} else if err != nil {
		return fmt.Errorf("cannot read %s: %w", file.Name(), err)
	}
	maps.Copy(a.tensors, tensors)
	return nil
}

func (a *archive) close() {
	for _, file := range a.files {
		file.Close()
	}
}

// find also knows the names that checkpoints converted from TensorFlow have for a norm's weights.
func (a *archive) find(prefix string, p part) (stored, error) {
	old := strings.Replace(strings.Replace(p.theirs, "Norm.weight", "Norm.gamma", 1), "Norm.bias", "Norm.beta", 1)
	for _, name := range []string{prefix + p.theirs, p.theirs, prefix + old, old} {
		s, ok := a.tensors[name]
		if !ok {
			continue
		}
		want := slices.Clone(p.shape)
		if want[0] == anyRows {
			want[0] = 1
			if len(s.shape) > 0 {
				want[0] = max(s.shape[0], 1)
			}
		}
		if !slices.Equal(s.shape, want) {
			return s, fmt.Errorf("the tensor %s has the shape %v, not %v", name, s.shape, want)
		}
		return s, nil
	}
	return stored{}, fmt.Errorf("the tensor %s is missing", p.theirs)
}
