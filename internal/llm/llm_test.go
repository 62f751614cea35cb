package llm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/niyet-nlu/niyet/internal/llm/llmtest"
)

type handler = func(http.ResponseWriter, llmtest.Request)

var (
	shout   = Task{Instruction: "Shout.", Answers: 1}
	letters = []string{"a", "b", "c", "a"}
	shouted = map[string][]string{"a": {"A"}, "b": {"B"}, "c": {"C"}}
)

func shouting(w http.ResponseWriter, r llmtest.Request) {
	r.Answer(w, func(text string) any { return strings.ToUpper(text) })
}

func status(code int, body string, header ...string) handler {
	return func(w http.ResponseWriter, _ llmtest.Request) {
		if len(header) > 0 {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(code)
		io.WriteString(w, body)
	}
}

func saying(content string) handler {
	return func(w http.ResponseWriter, _ llmtest.Request) { llmtest.Say(w, content) }
}

func hanging(_ http.ResponseWriter, r llmtest.Request) {
	io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

func start(t *testing.T, handle handler) (*Client, *llmtest.Server) {
	server := llmtest.New(handle)
	t.Cleanup(server.Close)
	t.Setenv("TEST_KEY", "sk-secret")
	client, err := New(Settings{Endpoint: server.URL + "/v1/", Model: "m", KeyVariable: "TEST_KEY", Cache: t.TempDir(), Batch: 3, Parallel: 1, Timeout: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	client.server.FirstWait = time.Millisecond
	return client, server
}

func TestFaultsThatPass(t *testing.T) {
	for name, c := range map[string]struct {
		first    handler
		requests int
	}{
		"429 in HTML":      {status(429, "<html>Slow down</html>"), 2},
		"502":              {status(502, ""), 2},
		"200 in HTML":      {status(200, "<html>Sign in</html>"), 2},
		"cut body":         {status(200, `{"choices": [{"mess`, "Content-Length", "99"), 2},
		"no schemas":       {status(400, `{"error": {"message": "unknown field"}}`), 2},
		"cut content":      {saying(`{"1": "A", "2": "B`), 3},
		"too few":          {saying(`{"1": "A", "2": "C"}`), 3},
		"too many":         {saying(`{"1": "x", "2": "A", "3": "B", "4": "C"}`), 3},
		"other keys":       {saying(`{"0": "A", "1": "B", "2": "C"}`), 3},
		"null":             {saying(`{"1": "A", "2": null, "3": "C"}`), 3},
		"reasoned, fenced": {saying("<think>{hm}</think>Sure:\n```json\n{\"1\": [\"A\", \"x\"], \"2\": \"B\", \"3\": \"C\"}\n```"), 1},
	} {
		t.Run(name, func(t *testing.T) {
			client, server := start(t, func(w http.ResponseWriter, r llmtest.Request) {
				if r.Number == 1 {
					c.first(w, r)
				} else {
					shouting(w, r)
				}
			})
			for _, want := range []Usage{{Answered: 3}, {Cached: 3}} {
				var usage Usage
				got, err := client.Each(t.Context(), shout, letters, &usage)
				if err != nil || !reflect.DeepEqual(got, shouted) || usage != want || len(server.Requests()) != c.requests {
					t.Fatalf("got %v, %v, %+v, in %d requests", got, err, usage, len(server.Requests()))
				}
			}
		})
	}
}

func TestFaultsThatStay(t *testing.T) {
	for want, c := range map[string]struct {
		handle   handler
		requests int
	}{
		`503 Service Unavailable: "busy"`: {status(503, "busy"), 5},
		"that is not a chat completion":   {status(200, "<html>"), 5},
		`"Wrong key [key]"`:               {status(401, `{"error": {"message": "Wrong key sk-secret"}}`), 1},
		"a wait of 1h0m0s":                {status(429, "", "Retry-After", "3600"), 1},
		"redirects are not followed":      {status(307, "", "Location", "/v1/chat/completions"), 1},
		"check --model":                   {status(404, ""), 1},
		`no text got a usable answer: the model's reply is not a whole JSON object: "Hello!"`: {saying("Hello!"), 5},
	} {
		client, server := start(t, c.handle)
		_, err := client.Each(t.Context(), shout, letters, &Usage{})
		if err == nil || !strings.Contains(err.Error(), want) || len(server.Requests()) != c.requests {
			t.Errorf("got %v in %d requests, want %s", err, len(server.Requests()), want)
		}
	}
}

func TestHangingAndAbsentServers(t *testing.T) {
	client, server := start(t, hanging)
	client.server.Timeout = 20 * time.Millisecond
	tries := 1
	client.server.Retrying = func(error, time.Duration) { tries++ }
	if _, err := client.Each(t.Context(), shout, letters, &Usage{}); err == nil || !strings.Contains(err.Error(), "did not answer within") || tries != 5 {
		t.Errorf("got %v after %d tries", err, tries)
	}
	server.Close()
	client.server.Timeout = time.Minute
	if _, err := client.Each(t.Context(), shout, letters, &Usage{}); err == nil || !strings.Contains(err.Error(), "no reply from "+server.URL) || tries != 5 {
		t.Errorf("got %v after %d tries", err, tries)
	}
}

func TestRetryAfterIsObeyedUntilInterrupted(t *testing.T) {
	client, _ := start(t, status(429, "", "Retry-After", "40"))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var waited time.Duration
	client.server.Retrying = func(_ error, wait time.Duration) { waited = wait; cancel() }
	if _, err := client.Each(ctx, shout, letters, &Usage{}); !errors.Is(err, context.Canceled) || waited != 40*time.Second {
		t.Errorf("got %v after %v", err, waited)
	}
}

func TestOneRefusedTextSparesTheOthers(t *testing.T) {
	client, _ := start(t, func(w http.ResponseWriter, r llmtest.Request) {
		if r.Texts["1"] == "a" {
			status(400, "too long")(w, r)
		} else {
			shouting(w, r)
		}
	})
	var usage Usage
	got, err := client.Each(t.Context(), shout, letters, &usage)
	if err != nil || got["a"] != nil || got["c"][0] != "C" || usage.Unanswered != 1 || !strings.Contains(usage.LastFailure, "too long") {
		t.Errorf("got %v, %v, %+v", got, err, usage)
	}
}

func TestAnInterruptedRunGoesOn(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	client, server := start(t, func(w http.ResponseWriter, r llmtest.Request) {
		if r.Number == 2 {
			cancel()
			hanging(w, r)
		}
		shouting(w, r)
	})
	client.settings.Batch = 2
	if _, err := client.Each(ctx, shout, letters, &Usage{}); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(client.settings.Cache, "*"))
	content, _ := os.ReadFile(files[0])
	if err := os.WriteFile(files[0], append(content, `{"text_sha256":"2e`...), 0o600); err != nil || strings.Contains(string(content), "secret") {
		t.Fatal(err, string(content))
	}
	for _, want := range []Usage{{Cached: 2, Answered: 1}, {Cached: 3}} {
		var usage Usage
		if got, err := client.Each(t.Context(), shout, letters, &usage); err != nil || !reflect.DeepEqual(got, shouted) || usage != want {
			t.Errorf("got %v, %v, %+v", got, err, usage)
		}
	}
	client.settings.Model = "other"
	var usage Usage
	if client.Each(t.Context(), shout, letters, &usage); usage.Cached != 0 || server.Requests()[0].Header.Get("Authorization") != "Bearer sk-secret" {
		t.Errorf("another model got %+v", usage)
	}
}

func TestBatchesAreBoundedByCountAndSize(t *testing.T) {
	client, server := start(t, shouting)
	client.settings.Batch, client.settings.Parallel = 12, 4
	texts := []string{strings.Repeat("x", batchBytes)}
	for i := range 25 {
		texts = append(texts, fmt.Sprint("t", i))
	}
	got, err := client.Each(t.Context(), shout, texts, &Usage{})
	var sizes []int
	for _, r := range server.Requests() {
		sizes = append(sizes, len(r.Texts))
	}
	if slices.Sort(sizes); err != nil || !slices.Equal(sizes, []int{1, 1, 12, 12}) || got["t10"][0] != "T10" {
		t.Errorf("got %v in batches of %v", err, sizes)
	}
}

func TestOpenAIsKeyStaysWithItsServer(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "sk")
	for _, c := range []struct{ base, endpoint, want string }{
		{"", "https://api.openai.com/v1", "sk"},
		{"", "http://api.openai.com/v1", ""},
		{"", "https://api.openai.com.example/v1", ""},
		{"", "http://127.0.0.1:8080/v1", ""},
		{"http://127.0.0.1:8080/v1", "http://127.0.0.1:8080/v1", "sk"},
		{"http://127.0.0.1:8080/v1", "http://127.0.0.1:8081/v1", ""},
		{"http://127.0.0.1:8080/v1", "https://api.openai.com/v1", ""},
	} {
		t.Setenv("OPENAI_BASE_URL", c.base)
		endpoint, _ := url.Parse(c.endpoint)
		if got, err := keyFor(endpoint, ""); got != c.want || err != nil {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}
