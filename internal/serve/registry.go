package serve

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/checkpoint"
)

// model is a loaded model under its name.
type model struct {
	*niyet.Model
	name, file, id   string
	info             niyet.Info
	samples          []string
	users            sync.WaitGroup
	texts, fallbacks atomic.Int64
}

func (m *model) release() { m.users.Done() }

func (m *model) count(p *niyet.Prediction) {
	if m.texts.Add(1); p.Fallback() {
		m.fallbacks.Add(1)
	}
}

// registry holds the models that are served.
type registry struct {
	modelFolder
	config Config
	// usual names the model of Rasa's calls, and of those that name none.
	usual string

	// loading admits one load at a time, which bounds their memory.
	loading  sync.Mutex
	mutex    sync.RWMutex
	byName   map[string]*model
	retiring sync.WaitGroup
}

// defaultName is that of a folder's newest model, and of the usual model of a server that starts empty.
const defaultName = "default"

func openRegistry(config Config) (*registry, error) {
	r := &registry{config: config, byName: map[string]*model{}}
	r.folder = config.Folder
	if usual := cmp.Or(r.folder, rasaFolder); len(config.Models) == 0 && isFolder(usual) {
		config.Models = []string{usual}
	}
	for _, argument := range config.Models {
		name, path := "", argument
		if _, err := os.Stat(argument); err != nil && strings.Contains(argument, "=") {
			name, path, _ = strings.Cut(argument, "=")
		}
		file, err := modelIn(path)
		isCheckpoint := file == "" && checkpoint.IsNamedBy(path)
		if isCheckpoint {
			base, _, _ := strings.Cut(path, "@")
			name, file, err = cmp.Or(name, filepath.Base(base)), path, nil
		} else if err == nil && file == path {
			name = cmp.Or(name, strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)))
		}
		if name = cmp.Or(name, defaultName); err == nil && r.byName[name] != nil {
			err = fmt.Errorf("two models would be named %q; write NAME=FILE to name one", name)
		}
		if err == nil && file != "" {
			err = r.load(name, file)
		}
		if err != nil {
			r.close()
			return nil, err
		}
		if isCheckpoint {
			path = ""
		} else if file == path {
			path = filepath.Dir(file)
		}
		r.usual, r.folder = cmp.Or(r.usual, name), cmp.Or(r.folder, path)
	}
	r.usual, r.folder = cmp.Or(r.usual, defaultName), cmp.Or(r.folder, rasaFolder)
	if len(r.byName) == 0 {
		config.Log.Warn("no model is loaded, as the folder has no .niyet file; make one with \"niyet train\"", "model_folder", r.folder)
	}
	return r, nil
}

// acquire returns a model that stays open until it is released. An empty name means the usual one.
func (r *registry) acquire(name string) (*model, error) {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	m := r.byName[cmp.Or(name, r.usual)]
	switch {
	case m != nil:
		m.users.Add(1)
		return m, nil
	case name != "":
		return nil, failf(http.StatusNotFound, "NotFound", "there is no model %.100q; the models are: %s", name, r.names())
	case len(r.byName) > 0:
		return nil, failf(http.StatusConflict, "Conflict", "there is no default model; load one with PUT /model, or name one of: %s", r.names())
	}
	return nil, failf(http.StatusConflict, "Conflict", "no model is loaded; load one with PUT /model")
}

func (r *registry) names() string { return strings.Join(slices.Sorted(maps.Keys(r.byName)), ", ") }

// list puts the usual model first. The caller must not parse with them.
func (r *registry) list() (models []*model) {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	for _, m := range r.byName {
		models = append(models, m)
	}
	key := func(m *model) string {
		if m.name == r.usual {
			return ""
		}
		return m.name
	}
	slices.SortFunc(models, func(a, b *model) int { return cmp.Compare(key(a), key(b)) })
	return models
}

// load replaces a name's model only once the new one is whole.
func (r *registry) load(name, file string) error {
	r.loading.Lock()
	defer r.loading.Unlock()
	if models := r.list(); len(models) >= maxModels && !slices.ContainsFunc(models, func(m *model) bool { return m.name == name }) {
		return failf(http.StatusConflict, "Conflict", "the limit of %d models is reached; unload one", maxModels)
	}
	loaded, err := niyet.Load(file)
	if err != nil && strings.HasSuffix(file, ".tar.gz") {
		return failf(http.StatusBadRequest, "LoadingError", "%s is not a niyet model; Rasa's cannot be loaded, so run \"niyet train\" on the Rasa project", file)
	} else if err != nil {
		return failf(http.StatusBadRequest, "LoadingError", "%v", err)
	}
	m := &model{Model: loaded, name: name, file: filepath.Base(file), info: loaded.Info(), samples: loaded.Samples()}
	if m.id, err = digestOf(file, m.info); err != nil {
		loaded.Close()
		return err
	}
	if r.config.OnLoad != nil {
		r.config.OnLoad(m.info)
	}
	r.replace(name, m)
	r.config.Log.Info("model loaded", "model", name, "file", m.file, "id", m.id)
	return nil
}

// digestOf has the length of Rasa's model ids.
func digestOf(path string, info niyet.Info) (string, error) {
	if checkpoint.IsNamedBy(path) {
		// That of a hub model names its commit.
		return fmt.Sprintf("%.16x", sha256.Sum256([]byte(info.Encoder))), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	digest := sha256.New()
	_, err = io.Copy(digest, file)
	return fmt.Sprintf("%.16x", digest.Sum(nil)), err
}

// replace unloads the name if m is nil. It reports whether the name had a model.
func (r *registry) replace(name string, m *model) (had bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	old := r.byName[name]
	if r.byName[name] = m; m == nil {
		delete(r.byName, name)
	}
	had = old != nil
	r.retiring.Go(func() {
		if old != nil {
			old.users.Wait()
			old.Close()
			old = nil
		}
		// An idle server would keep the old model, and what loading took, for minutes.
		// The first collection runs the clean-ups of what lies outside Go's heap.
		runtime.GC()
		debug.FreeOSMemory()
	})
	return had
}

func (r *registry) unload(name string) (had bool) {
	if had = r.replace(name, nil); had {
		r.config.Log.Info("model unloaded", "model", name)
	}
	return had
}

func (r *registry) close() {
	for _, m := range r.list() {
		r.replace(m.name, nil)
	}
	r.retiring.Wait()
}
