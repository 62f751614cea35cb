package checkpoint

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/niyet-nlu/niyet/internal/checkpoint/hub"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// lfsPointer begins the stand-in that git leaves for a large file when git-lfs is not installed.
const lfsPointer = "version https://git-lfs"

// source is where a checkpoint's files are.
type source struct {
	name     string
	snapshot *hub.Snapshot // nil for a folder
}

// locate prefers a folder to a hub model of the same name, as transformers does.
func locate(ctx context.Context, name string, progress func(stage string, done, total int)) (source, error) {
	info, err := os.Stat(name)
	switch {
	case err == nil && info.IsDir():
		return source{name: name}, nil
	case err == nil:
		return source{}, fmt.Errorf("the encoder %s is a file; name the folder that holds config.json, the tokenizer and the weights", name)
	case errors.Is(err, fs.ErrPermission):
		return source{}, textfile.CannotRead(name, err)
	}
	model, ok := hub.ParseName(name)
	if !ok {
		return source{}, fmt.Errorf("there is no folder %q; name an encoder's folder, or a hub model as owner/name or owner/name@revision", name)
	}
	snapshot, err := hub.Open(ctx, model, progress)
	if errors.Is(err, fs.ErrNotExist) && model.Revision == "" {
		err = fmt.Errorf("there is no folder %q, and %w", name, err)
	}
	return source{model.Name, snapshot}, err
}

// open downloads the file if need be. Its error Is fs.ErrNotExist for an absent one.
func (s source) open(ctx context.Context, name string) (*os.File, error) {
	if !filepath.IsLocal(name) {
		return nil, fmt.Errorf("%s refers to %q, which is outside its folder; save the model again", s.name, name)
	}
	path := filepath.Join(s.name, name)
	if s.snapshot != nil {
		var err error
		if path, err = s.snapshot.File(ctx, name); err != nil {
			return nil, err
		}
	}
	file, err := os.Open(path)
	if err != nil {
		if target, notLink := os.Readlink(path); notLink == nil && errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s is a link to %s, which is not there; copy the folder again with the files behind its links (cp -RL)", path, target)
		}
		return nil, textfile.CannotRead(path, err)
	}
	if startsWith(file, lfsPointer) {
		file.Close()
		return nil, fmt.Errorf("%s is a Git LFS pointer, not the file itself; install git-lfs and run \"git lfs pull\" in its folder", path)
	}
	return file, nil
}

func (s source) read(ctx context.Context, name string) ([]byte, error) {
	file, err := s.open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return textfile.ReadWhole(file, file.Name())
}

func (s source) readJSON(ctx context.Context, name string, into any) error {
	data, err := s.read(ctx, name)
	if err != nil {
		return err
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("cannot read %s of %s: %w; correct it, or copy or download it again", name, s.name, err)
	}
	return nil
}

// lacks gives the reason why some files were not found: that the hub could not be asked for them, or else otherwise.
func (s source) lacks(what string, otherwise error) error {
	if s.snapshot != nil && s.snapshot.Offline() != nil {
		return fmt.Errorf("the cache has no %s for %s, and %w", what, s.name, s.snapshot.Offline())
	}
	return otherwise
}

func startsWith(file io.ReaderAt, prefix string) bool {
	head := make([]byte, len(prefix))
	n, _ := file.ReadAt(head, 0)
	return string(head[:n]) == prefix
}

// replace tells the user how to replace a damaged file.
func (s source) replace() string {
	if s.snapshot != nil {
		return "delete " + s.snapshot.Folder + " to download it again"
	}
	return "copy or download it again"
}
