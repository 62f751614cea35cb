package cluster

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/niyet-nlu/niyet/internal/checkpoint/hub"
	"github.com/niyet-nlu/niyet/internal/cluster/queue"
	"github.com/niyet-nlu/niyet/internal/cluster/wire"
	"github.com/niyet-nlu/niyet/internal/recipe"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// file is one of the client's. A worker lays it out under a folder of the job's own.
type file struct {
	// Name is its absolute path, with slashes.
	Name string
	queue.Blob
}

// sentName has no commas, since a setting may be a list.
func sentName(absolute string) string {
	volume := filepath.VolumeName(absolute)
	name := filepath.ToSlash(strings.TrimSuffix(volume, ":") + absolute[len(volume):])
	return "/" + strings.TrimLeft(strings.ReplaceAll(name, ",", "_"), "/")
}

// eachName replaces each name of a setting.
func eachName(path recipe.Path, replace func(name string, mayBeOnHub bool) (string, error)) (err error) {
	names := []string{*path.Value}
	if path.IsList {
		names = strings.Split(*path.Value, ",")
	}
	for i, name := range names {
		if path.IsList {
			name = strings.TrimSpace(name)
		}
		if name == "" {
			continue
		}
		if names[i], err = replace(name, path.MayBeOnHub); err != nil {
			return err
		}
	}
	*path.Value = strings.Join(names, ",")
	return nil
}

// parcel gathers the files of one task.
type parcel struct {
	*Pool
	files []file
}

// add takes a file, or those that lie directly in a folder, and returns the name that the worker knows it by.
// What does not exist is left for the worker to miss, in the words of a local run.
func (p *parcel) add(path string, mayBeOnHub bool) (string, error) {
	if _, err := os.Lstat(path); err != nil && mayBeOnHub {
		if _, onHub := hub.ParseName(path); onHub {
			return path, nil
		}
	}
	return p.addTree(path, 1)
}

// addTree goes so many levels into a folder. It follows links, of which the hub's cache is made.
func (p *parcel) addTree(path string, levels int) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	switch info, err := os.Stat(path); {
	case os.IsNotExist(err):
	case err != nil:
		return "", textfile.CannotRead(path, err)
	case info.Mode().IsRegular():
		blob, err := p.offer(absolute, path, func() (io.ReadCloser, error) { return os.Open(absolute) })
		if err != nil {
			return "", err
		}
		p.files = append(p.files, file{sentName(absolute), blob})
	case !info.IsDir():
		return "", failure{Message: path + " can be read only once, and each worker needs it; save it to a file"}
	case levels > 0:
		entries, err := os.ReadDir(path)
		if err != nil {
			return "", textfile.CannotRead(path, err)
		}
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), ".") {
				continue
			}
			if _, err := p.addTree(filepath.Join(path, entry.Name()), levels-1); err != nil {
				return "", err
			}
		}
	}
	return sentName(absolute), nil
}

// offer reads the content once for each key.
func (p *Pool) offer(key any, name string, open func() (io.ReadCloser, error)) (blob queue.Blob, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	blob, known := p.offered[key]
	if !known {
		if blob, err = p.job.Offer(name, open); err == nil {
			p.offered[key] = blob
		}
	}
	return blob, err
}

// offerValue encodes the value again for an upload, which spares the client a copy of every fold.
func offerValue[T any](p *Pool, key any, value *T) (queue.Blob, error) {
	return p.offer(key, "the data", func() (io.ReadCloser, error) {
		data, err := wire.Encode(value)
		return io.NopCloser(bytes.NewReader(data)), err
	})
}
