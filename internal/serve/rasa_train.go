package serve

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/yamldoc"
)

// upload is the examples in a request's body.
type upload struct {
	*niyet.Dataset
	body []byte
	// dir is the request's own, and is removed with it.
	dir, file string
	// release lets the next long call begin.
	release func()
}

// alone runs one long call at a time, on the examples in its body, and for as long as its client waits.
func (s *Server) alone(handle func(http.ResponseWriter, *http.Request, *upload) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if r.URL.Query().Has("callback_url") {
			return badRequest("this server calls no URL; leave callback_url out, and wait for the reply")
		}
		var body bytes.Buffer
		if err := readBody(r, &body); err != nil {
			return err
		}
		if !s.working.TryAcquire(1) {
			return failf(http.StatusTooManyRequests, "TooManyRequests", "a training or an evaluation is running; try again when it ends")
		}
		release := sync.OnceFunc(func() { s.working.Release(1) })
		defer func() { go debug.FreeOSMemory() }()
		defer release()
		http.NewResponseController(w).SetWriteDeadline(time.Time{})
		dir, err := os.MkdirTemp("", "niyet-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		u := &upload{body: body.Bytes(), dir: dir, file: filepath.Join(dir, "body.yml"), release: release}
		if bytes.HasPrefix(bytes.TrimSpace(u.body), []byte("{")) {
			u.file = filepath.Join(dir, "body.json")
		}
		if err := os.WriteFile(u.file, u.body, 0o600); err != nil {
			return err
		}
		// Not niyet.Read: a project names files and servers.
		if u.Dataset, err = corpus.Read([]string{u.file}, corpus.Options{}); err != nil {
			return u.blame(err)
		}
		return handle(w, r, u)
	}
}

// blame words an error in the data with no path of the server's.
func (u *upload) blame(err error) error { return badRequest("%s", u.wording(err)) }

func (u *upload) wording(err error) string { return strings.ReplaceAll(err.Error(), u.file, "body") }

// language is the one that the body's configuration names. Without one that can be read, it is inferred.
func (u *upload) language() string {
	// Decoding into a struct would compare each key with every other.
	documents, _ := yamldoc.Parse(u.body, "body")
	for _, root := range documents {
		for pair := range slices.Chunk(root.Content, 2) {
			if len(pair) == 2 && pair[0].Value == "language" && pair[1].ShortTag() != "!!null" {
				return pair[1].Value
			}
		}
	}
	return ""
}

func (u *upload) warn(problem niyet.Problem) {
	if len(u.Warnings) < shownWarnings {
		u.Warnings = append(u.Warnings, problem)
	}
}

// rasaTrain saves the model and sends it. As in Rasa, it is not loaded.
func (s *Server) rasaTrain(w http.ResponseWriter, r *http.Request, u *upload) error {
	s.training.Add(1)
	ended := sync.OnceFunc(func() { s.training.Add(-1) })
	defer ended()
	query := r.URL.Query()
	threads, err := strconv.Atoi(cmp.Or(query.Get("num_threads"), "1"))
	if err != nil {
		return badRequest("num_threads must be a whole number")
	}
	warnings := len(u.Warnings)
	trained, err := niyet.Train(r.Context(), u.Dataset, niyet.TrainOptions{
		Recipe: s.config.Recipe, Set: s.config.Set, Language: u.language(), Threads: min(max(threads, 1), runtime.GOMAXPROCS(0)),
		Warn: func(problem niyet.Problem) {
			warnings++
			u.warn(problem)
		},
	})
	ended()
	if _, inData := errors.AsType[niyet.Problem](err); inData || errors.Is(err, niyet.ErrSetting) {
		return u.blame(err)
	} else if r.Context().Err() != nil {
		return r.Context().Err()
	} else if err != nil {
		return failf(http.StatusInternalServerError, "TrainingError", "%s", u.wording(err))
	}
	dir, name := s.models.folder, time.Now().UTC().Format("20060102-150405-")+strings.ToLower(rand.Text()[:6])+modelExtension
	if strings.EqualFold(query.Get("save_to_default_model_directory"), "false") {
		dir = u.dir
	}
	if err := errors.Join(os.MkdirAll(dir, 0o777), trained.Save(filepath.Join(dir, name))); err != nil {
		return failf(http.StatusInternalServerError, "TrainingError", "%v", err)
	}
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	defer file.Close()
	s.config.Log.Info("model trained", "file", name, "examples", trained.Info().Examples, "warnings", warnings)
	u.beginReply(w)
	w.Header().Set("filename", name)
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	w.Header().Set("Content-Type", "application/octet-stream")
	http.ServeContent(w, r, "", time.Time{}, file)
	return nil
}

// shownWarnings keeps the headers within the 4 KB that proxies allow by default.
const shownWarnings = 10

// beginReply ends the work, so that a client that has read the reply never finds the server still busy.
// Warnings quote the data, so they go to the client and not to the log.
func (u *upload) beginReply(w http.ResponseWriter) {
	u.release()
	for _, problem := range u.Warnings[:min(len(u.Warnings), shownWarnings)] {
		quoted := strconv.QuoteToASCII(u.wording(problem))
		w.Header().Add("Niyet-Warning", quoted[:min(len(quoted), 300)])
	}
	http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTimeout))
}
