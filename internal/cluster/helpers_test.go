//go:build unix

package cluster

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/cluster/natstest"
	"github.com/niyet-nlu/niyet/internal/cluster/queue"
)

// TestMain makes a worker of this program if it is given a URL. A task with "poison" in it kills that worker,
// and one with "slow" takes as long as SLOW says.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || !strings.Contains(os.Args[1], "://") {
		os.Exit(m.Run())
	}
	say := func(message string) { fmt.Println(message) }
	w := &Worker{Options: Options{URL: os.Args[1], Release: cmp.Or(os.Getenv("RELEASE"), "v1"), Note: say}, Threads: 2, CacheBytes: 1 << 30}
	w.Ready = func(string, string) { say("ready") }
	ctx, _ := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	err := w.run(ctx, func(job context.Context) queue.Handler {
		handle := w.open(job)
		return func(ctx context.Context, task *queue.Taken) []byte {
			if bytes.Contains(task.Body, []byte("poison")) {
				syscall.Kill(os.Getpid(), syscall.SIGKILL)
			}
			if slowTime, err := time.ParseDuration(os.Getenv("SLOW")); err == nil && bytes.Contains(task.Body, []byte("slow")) {
				say("started")
				select {
				case <-ctx.Done():
					say("dropped")
				case <-time.After(slowTime):
				}
			}
			return handle(ctx, task)
		}
	})
	if err != nil {
		say(err.Error())
		os.Exit(1)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func startServer(t *testing.T, configuration string) *natstest.Server {
	if testing.Short() {
		t.Skip("builds nats-server")
	}
	server := must(natstest.Start(t.TempDir(), configuration))
	t.Cleanup(server.Kill)
	return server
}

// heard is what a worker prints, or what a client notes.
type heard chan string

func (h heard) note(message string) { h <- message }

func (h heard) await(t *testing.T, words string) {
	t.Helper()
	for timeout := time.After(time.Minute); ; {
		select {
		case line := <-h:
			if strings.Contains(line, words) {
				return
			}
			t.Log(line)
		case <-timeout:
			t.Fatalf("never heard %q", words)
		}
	}
}

type process struct {
	*exec.Cmd
	heard
}

func (p process) kill() { syscall.Kill(-p.Process.Pid, syscall.SIGKILL) }

func startWorker(t *testing.T, url string, env ...string) process {
	p := process{exec.Command(must(os.Executable()), url), make(heard, 1000)}
	p.Dir, p.SysProcAttr = t.TempDir(), &syscall.SysProcAttr{Setpgid: true}
	p.Env = append(p.Environ(), append([]string{"TMPDIR=" + p.Dir, "NEO4J_URI="}, env...)...)
	lines := bufio.NewScanner(must(p.StdoutPipe()))
	must(0, p.Start())
	t.Cleanup(func() { p.kill(); p.Wait() })
	go func() {
		for lines.Scan() {
			p.note(lines.Text())
		}
	}()
	p.await(t, "ready")
	return p
}

func join(t *testing.T, url string) (*Pool, heard) {
	notes := make(heard, 1000)
	pool := must(Join(t.Context(), Options{URL: url, Release: "v1", Note: notes.note}))
	t.Cleanup(pool.Close)
	return pool, notes
}

var greetings = &niyet.Dataset{Examples: []niyet.Example{
	{Text: "hello there", Intent: "greet"}, {Text: "hi there", Intent: "greet"}, {Text: "good bye", Intent: "bye"}, {Text: "bye now", Intent: "bye"},
}}

func saveModel(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "model.niyet")
	must(0, must(niyet.Train(t.Context(), greetings, niyet.TrainOptions{})).Save(path))
	return path
}

// parse returns each reply's text, or its error.
func parse(ctx context.Context, pool *Pool, model string, texts ...string) (replies []string, err error) {
	var job batch.Job
	if err := pool.Parse(&job, Parsing{Model: model}, nil); err != nil {
		return nil, err
	}
	err = job.Each(ctx, batch.Lines(strings.NewReader(strings.Join(texts, "\n")), "in", ""), func(reply *batch.Reply) error {
		if replies = append(replies, reply.Prediction.Text); reply.Err != nil {
			replies[len(replies)-1] = reply.Failure().Error()
		}
		return nil
	})
	return replies, err
}

func expectError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one with %q", err, words)
	}
}
