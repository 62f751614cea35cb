package serve_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/niyet-nlu/niyet/internal/serve"
)

func TestToken(t *testing.T) {
	s := start(t, serve.Config{Token: "s3cret"}, "travel")
	for _, route := range []string{parse, "GET /status", "PUT /model", "DELETE /model", "POST /model/train", "POST /model/test/intents",
		"GET /metrics", "GET /v1/models", "POST /v1/parse", "POST /v1/ask/batch", "PUT /v1/models/a", "DELETE /v1/models/travel"} {
		s.call(route, text("hello")).want(401)
		s.call(route+"?token=s3cre", `{"text": "hello", "token": ""}`, "Authorization", "Bearer s3cret1").want(401)
	}
	s.call(parse, "broken").want(401, "reason", "NotAuthenticated")
	s.call(parse, `{"text": "hello", "token": "s3cret"}`).want(200)
	s.call(parse+"?token=s3cret", text("hello")).want(200)
	s.call("POST /v1/parse", text("hello"), "Authorization", "bearer s3cret", "Host", "nlu.example").want(200)
	for _, route := range []string{"GET /", "GET /version", "GET /healthz", "GET /readyz"} {
		s.call(route, "").want(200)
	}
}

func TestOnlyLoopbackGoesWithoutAToken(t *testing.T) {
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0"} {
		if _, err := serve.Listen(address, ""); !errors.Is(err, serve.ErrNeedsToken) {
			t.Errorf("%s: got %v", address, err)
		}
	}
}

func TestForeignPagesAreRefused(t *testing.T) {
	s := start(t, serve.Config{}, "travel")
	for _, route := range []string{"POST /model/train", "PUT /model", "DELETE /model", "PUT /v1/models/a"} {
		s.call(route, faq, "Sec-Fetch-Site", "cross-site").want(403)
		s.call(route, faq, "Origin", "http://foreign.example").want(403)
		s.call(route, faq, "Host", "rebound.example", "Sec-Fetch-Site", "same-origin").want(403)
	}
	s.call("GET /v1/models", "", "Host", "localhost.rebound.example:5005").want(403)
	s.call("GET /healthz", "", "Host", "pod.example").want(200)
	s.call(parse, text("hello"), "Host", "localhost:5005", "Origin", "http://localhost:5005").want(200, "intent.name", "greet")
}

func TestOnlyTheModelFolderIsRead(t *testing.T) {
	s := start(t, serve.Config{}, "travel")
	outside := filepath.Join(s.folder, "..", "outside.niyet")
	must(0, os.WriteFile(outside, trained()["faq.niyet"], 0o666))
	must(0, os.Symlink(outside, filepath.Join(s.folder, "link.niyet")))
	must(0, os.WriteFile(filepath.Join(s.folder, "cut.niyet"), trained()["faq.niyet"][:500], 0o666))
	load := func(path string) response {
		return s.call("PUT /model", string(must(json.Marshal(map[string]string{"model_file": path}))))
	}
	for _, path := range []string{outside, "../outside.niyet", "link.niyet", outside + ".absent"} {
		load(path).want(403)
	}
	load("cut.niyet").want(400, "reason", "LoadingError", "message", "~cut short")
	load("absent.niyet").want(400)
	load("").want(400)
	s.call("PUT /model", `{"model_server": {"url": "`+s.url+`"}}`).want(400, "message", "~fetches nothing")
	s.call(parse, text("a ticket to Oslo")).want(200, "intent.name", "book_flight")
}

func TestSwapsFailNoRequestAndGiveMemoryBack(t *testing.T) {
	s := start(t, serve.Config{}, "travel")
	var stop atomic.Bool
	var clients sync.WaitGroup
	for range 3 {
		clients.Go(func() {
			for !stop.Load() {
				s.call(parse, text("hello there")).want(200, "text", "hello there")
			}
		})
	}
	heap := func(swaps int) uint64 {
		for i := range swaps {
			s.call("PUT /model", `{"model_file": "`+[]string{"network", "offices", "travel"}[i%3]+`.niyet"}`).want(204)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	early := heap(6)
	heap(30)
	stop.Store(true)
	clients.Wait()
	s.await("the old models' memory", func() bool { return heap(0) < early+1<<20 })
}

// begin sends a request's head, and returns once the server waits for its body.
func (s *running) begin(route string, length int) (net.Conn, *bufio.Reader) {
	conn := must(net.Dial("tcp", strings.TrimPrefix(s.url, "http://")))
	s.t.Cleanup(func() { conn.Close() })
	fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\nExpect: 100-continue\r\n\r\n", route, length)
	replies := bufio.NewReader(conn)
	if status := must(http.ReadResponse(replies, nil)).StatusCode; status != http.StatusContinue {
		s.t.Fatalf("%s: status %d", route, status)
	}
	return conn, replies
}

// await waits for something that the server does after, or apart from, a reply.
func (s *running) await(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("still waiting for %s; the log:\n%s", what, s.log)
		}
	}
}

func TestOverloadAndClientsThatHangUp(t *testing.T) {
	s := start(t, serve.Config{MaxRequests: 2}, "travel")
	first, _ := s.begin(parse, 100)
	s.begin("POST /v1/parse", 100)
	if busy := s.call(parse, text("hello")).want(503, "reason", "Overloaded"); busy.header.Get("Retry-After") == "" {
		t.Error("the reply has no Retry-After")
	}
	s.call("GET /healthz", "").want(200)
	first.Close()
	s.await("room", func() bool { return s.call(parse, text("hello")).status == 200 })
}

func TestSlowAndHugeBodies(t *testing.T) {
	s := start(t, serve.Config{ReadTimeout: 500 * time.Millisecond}, "travel")
	for _, route := range []string{parse, "POST /v1/parse"} {
		conn, replies := s.begin(route, 100)
		io.WriteString(conn, `{"text": "hel`)
		if status := must(http.ReadResponse(replies, nil)).StatusCode; status != http.StatusRequestTimeout {
			t.Errorf("%s: a slow body gets %d", route, status)
		}
		conn = must(net.Dial("tcp", strings.TrimPrefix(s.url, "http://")))
		defer conn.Close()
		fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n", route, 1<<30)
		if status := must(http.ReadResponse(bufio.NewReader(conn), nil)).StatusCode; status != http.StatusRequestEntityTooLarge {
			t.Errorf("%s: a huge body gets %d", route, status)
		}
	}
}

func TestATrainingEndsWithItsClient(t *testing.T) {
	endless := []string{"neural.encoder=none", "neural.training.epochs=1000", "neural.training.patience=1000", "neural.training.review=1"}
	s := start(t, serve.Config{Recipe: "rcnn", Set: endless}, "travel")
	data := must(os.ReadFile("../../examples/travel/train.yml"))
	conn, _ := s.begin("POST /model/train", len(data))
	conn.Write(data)
	jobs := func(n string) func() bool {
		return func() bool { return s.call("GET /status", "").at("num_active_training_jobs") == n }
	}
	s.await("the training", jobs("1"))
	s.call("POST /model/train", faq).want(429)
	s.call(parse, text("hello")).want(200)
	conn.Close()
	s.await("its end", jobs("0"))
}

func TestShutdownFinishesRequests(t *testing.T) {
	s := start(t, serve.Config{}, "travel")
	conn, replies := s.begin(parse, len(text("hello")))
	stopped := make(chan error)
	go func() { stopped <- s.stop() }()
	s.await("the shutdown", func() bool { return strings.Contains(s.log.String(), "shutting down") })
	io.WriteString(conn, text("hello"))
	if status := must(http.ReadResponse(replies, nil)).StatusCode; status != 200 {
		t.Errorf("status %d", status)
	}
	if err := <-stopped; err != nil {
		t.Error(err)
	}
}

func TestLogsAndMetricsHoldNoText(t *testing.T) {
	s := start(t, serve.Config{Token: "s3cret"}, "travel")
	s.call(parse+"?token=s3cret", text("private words")).want(200)
	s.call(parse+"?token=s3cret", `{"text": private`).want(400)
	s.call("POST /v1/parse?token=s3cret", `{"text": "a", "model": "private"}`).want(404)
	s.call("POST /model/train?token=s3cret", "nlu:\n- intent: a\n  examples: |\n    private line\n    - hello\n").want(200)
	s.call("GET /private", "").want(404)
	metrics := string(s.call("GET /metrics?token=s3cret", "").want(200).body)
	for _, want := range []string{`niyet_requests_total{route="POST /model/parse",status="200"} 1`, `niyet_requests_total{route="POST /v1/parse",status="404"} 1`, `model="travel"} 1`, "go_goroutines"} {
		if !strings.Contains(metrics, want) {
			t.Errorf("the metrics lack %s", want)
		}
	}
	s.stop()
	if all := metrics + s.log.String(); strings.Contains(all, "private") || strings.Contains(all, "s3cret") || !strings.Contains(all, `"route":"POST /model/parse","status":400`) {
		t.Errorf("the log:\n%s", s.log)
	}
}
