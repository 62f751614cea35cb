package serve_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/serve"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const faq = `
nlu:
- intent: greet
  examples: |
    - hello
    - hello there
    - good morning
- intent: faq/bags
  examples: |
    - how heavy can my bag be
    - how many bags can I take
- intent: faq/pets
  examples: |
    - can my dog come along
    - are cats and dogs allowed
responses:
  utter_faq/bags:
  - text: 23 kilos
  utter_faq/pets:
  - text: Small ones only
`

var trained = sync.OnceValue(func() map[string][]byte {
	dir := must(os.MkdirTemp("", "niyet-test-"))
	defer os.RemoveAll(dir)
	must(0, os.WriteFile(filepath.Join(dir, "faq.yml"), []byte(faq), 0o666))
	files := map[string][]byte{"network.niyet": must(os.ReadFile("../../testdata/format2/int8.niyet"))}
	for name, data := range map[string]string{"travel": "../../examples/travel/train.yml", "offices": "../../examples/offices/en", "faq": filepath.Join(dir, "faq.yml")} {
		model := must(niyet.Train(context.Background(), must(niyet.Read([]string{data}, niyet.ReadOptions{})), niyet.TrainOptions{}))
		must(0, model.Save(filepath.Join(dir, name)))
		files[name+".niyet"] = must(os.ReadFile(filepath.Join(dir, name)))
	}
	return files
})

// running is a real server on a port of its own, with every trained model in its folder.
type running struct {
	t           *testing.T
	url, folder string
	log         *lockedBuffer
	// stop shuts it down, and returns what Run did.
	stop func() error
}

type lockedBuffer struct {
	sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.Lock()
	defer b.Unlock()
	return b.buffer.String()
}

func start(t *testing.T, config serve.Config, models ...string) *running {
	s := &running{t: t, folder: filepath.Join(t.TempDir(), "models"), log: &lockedBuffer{}}
	must(0, os.Mkdir(s.folder, 0o777))
	for name, content := range trained() {
		must(0, os.WriteFile(filepath.Join(s.folder, name), content, 0o666))
	}
	for _, name := range models {
		config.Models = append(config.Models, filepath.Join(s.folder, name+".niyet"))
	}
	config.Log = slog.New(slog.NewJSONHandler(s.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	server, listener := must(serve.New(config)), must(serve.Listen("127.0.0.1:0", config.Token))
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- server.Run(ctx, listener) }()
	s.url, s.stop = "http://"+listener.Addr().String(), sync.OnceValue(func() error {
		cancel()
		defer server.Close()
		return <-ended
	})
	t.Cleanup(func() {
		client.CloseIdleConnections()
		s.stop()
	})
	return s
}

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 16}}

type response struct {
	t      *testing.T
	call   string
	status int
	header http.Header
	body   []byte
}

// call takes a route such as "POST /model/parse", and headers as pairs.
func (s *running) call(route, body string, headers ...string) response {
	method, path, _ := strings.Cut(route, " ")
	request := must(http.NewRequest(method, s.url+path, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
	reply := must(client.Do(request))
	defer reply.Body.Close()
	return response{s.t, fmt.Sprintf("%s %.60s", route, body), reply.StatusCode, reply.Header, must(io.ReadAll(reply.Body))}
}

// at returns the value at a path such as "entities.0.value", as text.
func (r response) at(path string) string {
	var value any
	json.Unmarshal(r.body, &value)
	for key := range strings.SplitSeq(path, ".") {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[key]
		case []any:
			if value = nil; must(strconv.Atoi(key)) < len(parent) {
				value = parent[must(strconv.Atoi(key))]
			}
		}
	}
	return fmt.Sprint(value)
}

// want checks the status, and pairs of a path and its value. A value that starts with ~ need only be contained.
func (r response) want(status int, pairs ...string) response {
	r.t.Helper()
	if r.status != status {
		r.t.Errorf("%s: status %d, want %d: %.300s", r.call, r.status, status, r.body)
	}
	for i := 0; i < len(pairs); i += 2 {
		part, isPart := strings.CutPrefix(pairs[i+1], "~")
		if got := r.at(pairs[i]); got != part && !(isPart && strings.Contains(got, part)) {
			r.t.Errorf("%s: %s is %q, want %q", r.call, pairs[i], got, pairs[i+1])
		}
	}
	return r
}

func text(s string) string { return string(must(json.Marshal(map[string]string{"text": s}))) }
