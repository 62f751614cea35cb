package serve

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// rasaFolder is where Rasa keeps its models.
const rasaFolder = "models"

const modelExtension = ".niyet"

func isFolder(path string) bool {
	stat, err := os.Stat(path)
	return err == nil && stat.IsDir()
}

// modelIn returns path if it is a file, and else the newest model in it, or "".
func modelIn(path string) (string, error) {
	if stat, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("cannot read the model: %w", err)
	} else if !stat.IsDir() {
		return path, nil
	}
	entries, err := os.ReadDir(path)
	var newest string
	var changed time.Time
	for _, entry := range entries {
		file := filepath.Join(path, entry.Name())
		if stat, err := os.Stat(file); err == nil && strings.HasSuffix(file, modelExtension) && stat.Mode().IsRegular() && !stat.ModTime().Before(changed) {
			newest, changed = file, stat.ModTime()
		}
	}
	return newest, err
}

// modelFolder is the one place whose files a request may name.
type modelFolder struct{ folder string }

// find takes a path from the folder or, as Rasa does, from the server's working directory.
// It says the same of whatever lies outside, so that a request cannot learn what exists there.
func (f modelFolder) find(path string) (string, error) {
	if path == "" {
		return "", badRequest("name a model file in the server's model folder")
	}
	folder, err := filepath.Abs(f.folder)
	if err != nil {
		return "", err
	}
	names := []string{path}
	if absolute, err := filepath.Abs(path); err == nil {
		if relative, err := filepath.Rel(folder, absolute); err == nil {
			names = append(names, relative)
		}
	}
	outcome := failf(http.StatusForbidden, "NotAuthorized", "only files inside the server's model folder can be loaded")
	for _, name := range names {
		if !filepath.IsLocal(name) {
			continue
		}
		// A root follows no link out of the folder.
		stat, err := statIn(folder, name)
		switch {
		case err == nil && stat.IsDir():
			if file, err := modelIn(filepath.Join(folder, name)); err == nil && file != "" {
				return f.find(file)
			}
			return "", failf(http.StatusBadRequest, "LoadingError", "the folder %q holds no %s file", path, modelExtension)
		case err == nil && stat.Mode().IsRegular():
			return filepath.Join(f.folder, name), nil
		case errors.Is(err, fs.ErrNotExist):
			outcome = failf(http.StatusBadRequest, "LoadingError", "the server's model folder has no file %q", path)
		}
	}
	return "", outcome
}

func statIn(folder, name string) (fs.FileInfo, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.Stat(name)
}
