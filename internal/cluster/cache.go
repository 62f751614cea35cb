package cluster

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/niyet-nlu/niyet/internal/checkpoint/hub"
	"github.com/niyet-nlu/niyet/internal/cluster/queue"
	"github.com/niyet-nlu/niyet/internal/cluster/wire"
)

// root stands for the root of the client's disk.
func (s *session) root() string { return filepath.Join(s.folder, "files") }

// locate turns a name that the client sent into a path in the job's folder, or leaves it to the hub. It refuses all else.
func (s *session) locate(name string, mayBeOnHub bool) (string, error) {
	if inside, sent := strings.CutPrefix(name, "/"); sent && filepath.IsLocal(inside) {
		return filepath.Join(s.root(), inside), nil
	}
	if _, onHub := hub.ParseName(name); onHub && mayBeOnHub {
		if _, err := os.Lstat(name); os.IsNotExist(err) {
			return name, nil
		}
	}
	return "", fmt.Errorf("%s is not among the job's files, and the worker %s reads none of its own", name, s.Name)
}

// asSent undoes locate in a message.
func (s *session) asSent(message string) string { return strings.ReplaceAll(message, s.root(), "") }

// fetch puts a blob at path. The cache holds a hard link to it, so trimming takes nothing from a job.
func (s *session) fetch(ctx context.Context, from *queue.Taken, blob queue.Blob, path string) error {
	if hash, err := hex.DecodeString(blob.Hash); err != nil || len(hash) != sha256.Size {
		return wire.ErrDamaged
	}
	s.fetching.Lock()
	defer s.fetching.Unlock()
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	cache := filepath.Join(s.Folder, "cache")
	for _, folder := range []string{cache, filepath.Dir(path)} {
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return fmt.Errorf("the worker %s: %w", s.Name, err)
		}
	}
	cached := filepath.Join(cache, blob.Hash)
	if os.Link(cached, path) == nil {
		os.Chtimes(cached, time.Time{}, time.Now())
		return nil
	}
	if err := from.Fetch(ctx, blob, path); err != nil {
		return fmt.Errorf("the worker %s: %w", s.Name, err)
	}
	os.Link(path, cached)
	trim(cache, s.CacheBytes)
	return nil
}

// trim keeps the files that were used last, up to so many bytes.
func trim(folder string, bytes int64) {
	entries, _ := os.ReadDir(folder)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		if file.Size() > bytes {
			os.Remove(filepath.Join(folder, file.Name()))
		} else {
			bytes -= file.Size()
		}
	}
}

// fetchValue is the other end of offerValue.
func fetchValue[T any](ctx context.Context, s *session, from *queue.Taken, blob queue.Blob) (*T, error) {
	path := filepath.Join(s.folder, "values", blob.Hash)
	if err := s.fetch(ctx, from, blob, path); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return wire.Decode[T](data, nil)
}
