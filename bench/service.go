package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"time"
)

// A service is a server in a process of its own, on one thread and on loopback.
type service struct {
	address string
	program *exec.Cmd
	ended   chan struct{}
}

const (
	loopback     = "127.0.0.1"
	emptyCommand = "empty"
	// Rasa imports TensorFlow and loads its model before it listens.
	startLimit = 5 * time.Minute
)

// startService gives a program a free port, and waits until it answers there.
func startService(ctx context.Context, command func(port string) (*exec.Cmd, error)) (*service, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(loopback, "0"))
	if err != nil {
		return nil, err
	}
	listener.Close()
	program, err := command(strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	if err != nil {
		return nil, err
	}
	// A pipe would make the load client read the server's log.
	log, err := os.CreateTemp("", "niyet-bench-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(log.Name())
	defer log.Close()
	program.Stdout, program.Stderr, program.Env = log, log, append(program.Environ(), "GOMAXPROCS=1")
	if err := program.Start(); err != nil {
		return nil, err
	}
	s := &service{listener.Addr().String(), program, make(chan struct{})}
	go func() {
		program.Wait()
		close(s.ended)
	}()
	limit := time.AfterFunc(startLimit, s.stop)
	defer limit.Stop()
	for s.call(ctx, http.MethodGet, "/", nil, nil) != nil {
		select {
		case <-s.ended:
			printed, _ := os.ReadFile(log.Name())
			return nil, fmt.Errorf("%s did not start: %s\n%s", program, program.ProcessState, bytes.TrimSpace(printed))
		case <-time.After(100 * time.Millisecond):
		}
	}
	return s, nil
}

func (s *service) stop() {
	s.program.Process.Kill()
	<-s.ended
}

func (b *bench) startNiyet(ctx context.Context, args ...string) (*service, error) {
	if err := b.buildProgram(ctx); err != nil {
		return nil, err
	}
	return startService(ctx, func(port string) (*exec.Cmd, error) {
		return exec.CommandContext(ctx, b.niyet, append([]string{"serve", "--addr", net.JoinHostPort(loopback, port)}, args...)...), nil
	})
}

func (b *bench) startRasa(ctx context.Context, folder string, args ...string) (*service, error) {
	return startService(ctx, func(port string) (*exec.Cmd, error) {
		return b.python(ctx, &b.rasa, folder, "rasa", append([]string{"run", "--interface", loopback, "--port", port}, args...)...)
	})
}

func startEmpty(ctx context.Context) (*service, error) {
	return startService(ctx, func(port string) (*exec.Cmd, error) {
		self, err := os.Executable()
		return exec.CommandContext(ctx, self, emptyCommand, port), err
	})
}

// serveNothing is the other end of startEmpty: the least that a Go server can do with a request.
func serveNothing(args []string) error {
	if len(args) != 1 {
		return errors.New("empty needs a port")
	}
	return http.ListenAndServe(net.JoinHostPort(loopback, args[0]), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		io.Copy(io.Discard, r.Body)
		w.Header().Set("Content-Type", "application/json")
		io.WriteString(w, "{}")
	}))
}

func (s *service) request(ctx context.Context, method, path string, body any) (*http.Request, error) {
	var text []byte
	if body != nil {
		var err error
		if text, err = json.Marshal(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, "http://"+s.address+path, bytes.NewReader(text))
	if err == nil {
		request.Header.Set("Content-Type", "application/json")
	}
	return request, err
}

// call sends one request, and reads the reply into a value if there is one. Any status but success is an error.
func (s *service) call(ctx context.Context, method, path string, body, into any) error {
	request, err := s.request(ctx, method, path, body)
	if err != nil {
		return err
	}
	return s.send(request, into)
}

func (s *service) send(request *http.Request, into any) error {
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("%s %s: %s: %s", request.Method, request.URL.Path, response.Status, reply)
	}
	if err != nil || into == nil {
		return err
	}
	return json.Unmarshal(reply, into)
}

// memory is the resident size in bytes, now ("VmRSS") or at its peak ("VmHWM"). Only Linux gives it; elsewhere it is NaN.
func (s *service) memory(field string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.program.Process.Pid))
	m := regexp.MustCompile(field + `:\s*(\d+) kB`).FindSubmatch(status)
	if m == nil {
		return math.NaN()
	}
	kibibytes, _ := strconv.ParseFloat(string(m[1]), 64)
	return kibibytes * 1024
}
