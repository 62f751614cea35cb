package hub

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

const (
	commit = "0123456789abcdef0123456789abcdef01234567"
	newer  = "89abcdef0123456789abcdef0123456789abcdef"
	token  = "hf_secret"
	// configEtag is what "git hash-object" says of "{}".
	configEtag = "9e26dfeeb6e641a33dae4961196235bdb965b21b"
)

var (
	weights     = bytes.Repeat([]byte("0123456789"), 1000)
	weightsEtag = fmt.Sprintf("%x", sha256.Sum256(weights))
)

// testHub has the model o/m. Like the real hub, it keeps large files on another host.
type testHub struct {
	*httptest.Server
	cache, folder string

	mu       sync.Mutex
	main     string
	answer   http.HandlerFunc // in place of the hub's own
	deliver  http.HandlerFunc // in place of the storage's own
	requests []string         // method, path and any token
	ranges   []string         // asked of the storage
}

func newHub(t *testing.T) *testHub {
	h := &testHub{main: commit}
	storage := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		h.ranges = append(h.ranges, r.Header.Get("Range"))
		deliver := h.deliver
		h.mu.Unlock()
		if r.Header.Get("Authorization") != "" {
			t.Error("the token went to another host")
		}
		if deliver != nil {
			deliver(w, r)
			return
		}
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(weights))
	}))
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.requests = append(h.requests, strings.TrimSpace(r.Method+" "+r.URL.EscapedPath()+" "+r.Header.Get("Authorization")))
		if h.answer != nil {
			h.answer(w, r)
			return
		}
		if rest, renamed := strings.CutPrefix(r.URL.Path, "/m/"); renamed {
			http.Redirect(w, r, "/o/m/"+rest, http.StatusTemporaryRedirect)
			return
		}
		w.Header().Set("X-Repo-Commit", h.main)
		switch filepath.Base(r.URL.Path) {
		case "config.json":
			w.Header().Set("ETag", `W/"`+configEtag+`"`)
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader("{}"))
		case "weights":
			w.Header().Set("X-Linked-Etag", `"`+weightsEtag+`"`)
			w.Header().Set("X-Linked-Size", strconv.Itoa(len(weights)))
			http.Redirect(w, r, storage.URL+"/blob?signature="+token, http.StatusFound)
		default:
			refusing(http.StatusNotFound, "EntryNotFound")(w, r)
		}
	}))
	t.Cleanup(storage.Close)
	t.Cleanup(h.Close)
	clearEnvironment(t)
	t.Setenv("HF_HOME", t.TempDir())
	t.Setenv("HF_ENDPOINT", h.URL+"/")
	t.Setenv("HF_TOKEN", token)
	h.cache = filepath.Join(os.Getenv("HF_HOME"), "hub")
	h.folder = filepath.Join(h.cache, "models--o--m")
	return h
}

// with changes or reads the hub between requests.
func (h *testHub) with(do func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	do()
}

func (h *testHub) expect(t *testing.T, log *[]string, want ...string) {
	t.Helper()
	h.mu.Lock()
	defer h.mu.Unlock()
	if !slices.Equal(*log, want) {
		t.Errorf("got the requests %q, want %q", *log, want)
	}
	*log = nil
}

func clearEnvironment(t *testing.T) {
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, "HF_") || strings.HasPrefix(name, "HUGGING") || name == "TRANSFORMERS_OFFLINE" || name == "XDG_CACHE_HOME" {
			t.Setenv(name, "")
		}
	}
}

func refusing(status int, code string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-Error-Code", code)
		w.WriteHeader(status)
	}
}

// cutting sends the weights from the byte asked for, but at most step bytes and none past last.
func cutting(step, last int, then func(*http.Request)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		from := 0
		fmt.Sscanf(r.Header.Get("Range"), "bytes=%d-", &from)
		w.Header().Set("Content-Length", strconv.Itoa(len(weights)-from))
		if from > 0 {
			w.WriteHeader(http.StatusPartialContent)
		}
		w.Write(weights[from:min(from+step, last)])
		w.(http.Flusher).Flush()
		then(r)
	}
}

func hangUp(*http.Request) {}

// get fetches a model as a caller does: an optional file that is absent, and the weights.
func get(ctx context.Context, name string, progress func(string, int, int)) (*Snapshot, error) {
	model, _ := ParseName(name)
	s, err := Open(ctx, model, progress)
	if err != nil {
		return nil, err
	}
	if _, err := s.File(ctx, "absent"); !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("an absent file gave %v", err)
	}
	path, err := s.File(ctx, "weights")
	if err != nil {
		return nil, errors.Join(err, s.Offline())
	}
	if got, err := os.ReadFile(path); !bytes.Equal(got, weights) {
		return nil, fmt.Errorf("the weights are wrong (%v)", err)
	}
	s.Remember()
	return s, nil
}

func succeed(t *testing.T, name, wantCommit string) {
	t.Helper()
	s, err := get(t.Context(), name, nil)
	if err != nil {
		t.Fatal(err)
	}
	if s.Commit != wantCommit {
		t.Errorf("%s is at %s, want %s", name, s.Commit, wantCommit)
	}
}

func fail(t *testing.T, name string, words ...string) {
	t.Helper()
	_, err := get(t.Context(), name, nil)
	for _, want := range words {
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), token) {
			t.Errorf("got the error %v, want one with %q and without the token", err, want)
		}
	}
}

func write(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666)); err != nil {
		t.Fatal(err)
	}
}

func TestTheCacheIsLaidOutAsPythonDoes(t *testing.T) {
	h := newHub(t)
	var last string
	if _, err := get(t.Context(), "o/m", func(stage string, done, total int) { last = fmt.Sprint(stage, " ", done, total) }); err != nil {
		t.Fatal(err)
	}
	if want := "downloading weights (10.0 kB) 10000 10000"; last != want {
		t.Errorf("the last progress was %q, want %q", last, want)
	}
	for path, want := range map[string]string{
		"refs/main":                            commit,
		"snapshots/" + commit + "/config.json": "{}",
		".no_exist/" + commit + "/absent":      "",
	} {
		if got, err := os.ReadFile(filepath.Join(h.folder, path)); err != nil || string(got) != want {
			t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
		}
	}
	if target, err := os.Readlink(filepath.Join(h.folder, "snapshots", commit, "weights")); err == nil && filepath.ToSlash(target) != "../../blobs/"+weightsEtag {
		t.Errorf("the weights link to %s", target)
	}
}

func TestRequestsForACachedModel(t *testing.T) {
	h := newHub(t)
	succeed(t, "o/m", commit)
	h.with(func() { h.requests = nil })
	succeed(t, "o/m@"+commit, commit)
	h.expect(t, &h.requests)
	succeed(t, "o/m@refs/pr/1", commit)
	h.expect(t, &h.requests, "HEAD /o/m/resolve/refs%2Fpr%2F1/config.json Bearer "+token)

	h.with(func() { h.answer = refusing(http.StatusServiceUnavailable, "") })
	succeed(t, "o/m", commit)
	h.expect(t, &h.requests, "HEAD /o/m/resolve/main/config.json Bearer "+token)

	t.Setenv("HF_HUB_OFFLINE", "true")
	succeed(t, "o/m", commit)
	succeed(t, "o/m@refs/pr/1", commit)
	fail(t, "o/other", "o/other is not in the cache at "+h.cache, "HF_HUB_OFFLINE forbids downloads")
	h.expect(t, &h.requests)
}

func TestACacheThatPythonFilledWorksWithoutTheHub(t *testing.T) {
	h := newHub(t)
	h.Close()
	fail(t, "o/m", "not in the cache", "cannot be reached", "HF_ENDPOINT")
	write(t, filepath.Join(h.folder, "refs", "main"), []byte(commit))
	write(t, filepath.Join(h.folder, "snapshots", commit, "config.json"), []byte("{}"))
	write(t, filepath.Join(h.folder, "snapshots", commit, "weights"), weights)
	succeed(t, "o/m", commit)
	if exists(filepath.Join(h.folder, ".no_exist")) {
		t.Error("a file that the hub was not asked for is marked as absent")
	}
}

func TestANewCommit(t *testing.T) {
	h := newHub(t)
	succeed(t, "o/m", commit)
	h.with(func() { h.main = newer })
	if _, err := Open(t.Context(), Model{Name: "o/m"}, nil); err != nil {
		t.Fatal(err)
	}
	t.Setenv("HF_HUB_OFFLINE", "1")
	succeed(t, "o/m", commit) // The new one was never read to its end.
	t.Setenv("HF_HUB_OFFLINE", "0")
	succeed(t, "o/m", newer)
	fail(t, "o/m@"+strings.Repeat("f", 40), "offers commit "+newer)
}

func TestARenamedModel(t *testing.T) {
	newHub(t)
	succeed(t, "m", commit)
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		answer   http.HandlerFunc
		requests int
		want     string
	}{
		{refusing(401, "RepoNotFound"), 1, "has no model o/m@v2 that you may read (HTTP 401); check the spelling"},
		{refusing(404, ""), 1, "has no model o/m@v2"},
		{refusing(403, "GatedRepo"), 1, "o/m is gated; accept its terms at http://"},
		{refusing(404, "RevisionNotFound"), 1, `o/m has no revision "v2"`},
		{refusing(404, "EntryNotFound"), 1, "o/m@v2 has no config.json"},
		{refusing(200, ""), 1, "does not answer as a Hugging Face hub does"},
		{refusing(502, ""), 3, "is failing (HTTP 502); try again later"},
		{func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "300")
			w.WriteHeader(http.StatusTooManyRequests)
		}, 1, "is limiting requests"},
		{func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-Repo-Commit", commit)
			w.Header().Set("Content-Length", "2")
			w.Header().Set("ETag", "a/b")
		}, 1, "does not answer as a Hugging Face hub does"},
	} {
		h := newHub(t)
		h.with(func() { h.answer = c.answer })
		fail(t, "o/m@v2", c.want)
		h.expect(t, &h.requests, slices.Repeat([]string{"HEAD /o/m/resolve/v2/config.json Bearer " + token}, c.requests)...)
	}
}

func TestASilentHub(t *testing.T) {
	h := newHub(t)
	h.with(func() { h.answer = func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() } })
	t.Setenv("HF_HUB_ETAG_TIMEOUT", "0.02")
	fail(t, "o/m", "cannot be reached", "timeout")
}

func TestCutDownloadsResume(t *testing.T) {
	h := newHub(t)
	h.with(func() { h.deliver = cutting(2000, 8500, hangUp) })
	fail(t, "o/m", "cannot download weights of o/m: it was cut after 8.5 kB of 10.0 kB", "run the command again")
	h.expect(t, &h.ranges, "", "bytes=2000-", "bytes=4000-", "bytes=6000-", "bytes=8000-", "bytes=8500-", "bytes=8500-", "bytes=8500-")
	h.with(func() { h.deliver = nil })
	succeed(t, "o/m", commit)
	h.expect(t, &h.ranges, "bytes=8500-")
}

func TestAStalledDownloadResumes(t *testing.T) {
	h := newHub(t)
	t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "1")
	h.with(func() { h.deliver = cutting(6000, len(weights), func(r *http.Request) { <-r.Context().Done() }) })
	succeed(t, "o/m", commit)
	h.expect(t, &h.ranges, "", "bytes=6000-")
}

func TestWhatAnEarlierRunLeft(t *testing.T) {
	for _, c := range []struct {
		left    []byte
		deliver http.HandlerFunc
		ranges  []string
	}{
		{weights, nil, nil},
		{[]byte("wrong"), nil, []string{"bytes=5-", ""}},
		{slices.Concat(weights, weights), nil, []string{""}},
		{weights[:7], func(w http.ResponseWriter, _ *http.Request) { w.Write(weights) }, []string{"bytes=7-"}},
	} {
		h := newHub(t)
		h.with(func() { h.deliver = c.deliver })
		write(t, filepath.Join(h.folder, "blobs", weightsEtag+".incomplete"), c.left)
		succeed(t, "o/m", commit)
		h.expect(t, &h.ranges, c.ranges...)
	}
}

func TestWrongContentIsNotKept(t *testing.T) {
	h := newHub(t)
	h.with(func() {
		h.deliver = func(w http.ResponseWriter, _ *http.Request) { w.Write(make([]byte, len(weights))) }
	})
	fail(t, "o/m", "does not match its checksum")
	if left, _ := filepath.Glob(filepath.Join(h.folder, "blobs", weightsEtag+"*")); len(left) > 0 {
		t.Errorf("kept %v", left)
	}
}

func TestRunsAtOnceDownloadOnce(t *testing.T) {
	h := newHub(t)
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			if _, err := get(t.Context(), "o/m", nil); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	h.expect(t, &h.ranges, "")
}

func TestWaitingForAnotherProgramCanBeCancelled(t *testing.T) {
	h := newHub(t)
	path := filepath.Join(h.cache, ".locks", "models--o--m", weightsEtag+".lock")
	write(t, path, nil)
	unlock, err := lockedfile.MutexAt(path).Lock()
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = get(ctx, "o/m", func(stage string, _, _ int) {
		if stage == "waiting for another download of weights" {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestACacheThatCannotBeWritten(t *testing.T) {
	write(t, newHub(t).cache, nil)
	fail(t, "o/m", "cannot cache config.json of o/m", "set HF_HOME")
}
