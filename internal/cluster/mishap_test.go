//go:build unix

package cluster

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/cluster/natstest"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/tune"
)

func TestAnInputThatKillsWorkersFailsAlone(t *testing.T) {
	t.Parallel()
	server := startServer(t, natstest.JetStream)
	startWorker(t, server.URL())
	pool, _ := join(t, server.URL())
	texts := make([]string, 1000)
	for i := range texts {
		texts[i] = fmt.Sprint("hello ", i)
	}
	texts[300], texts[600] = "poison", "poison"
	replies := must(parse(t.Context(), pool, saveModel(t), texts...))
	for _, i := range []int{300, 600} {
		if !strings.HasPrefix(replies[i], fmt.Sprintf("in:%d: each worker that took it died", i+1)) {
			t.Errorf("got %q", replies[i])
		}
		replies[i] = texts[i]
	}
	if !slices.Equal(replies, texts) {
		t.Errorf("got %q", replies)
	}

	folds := []experiment.Fold{{Train: greetings, Test: greetings.Examples}}
	trial := must(pool.Trial(t.Context(), tune.Trial{Set: []string{"description=poison"}}, folds, niyet.TrainOptions{}, nil))
	expectError(t, errors.New(trial.Failure), "each worker that took it died")
}

func TestAWorkerRemovesOnlyTheFoldersOfKilledOnes(t *testing.T) {
	t.Parallel()
	server, shared := startServer(t, natstest.JetStream), t.TempDir()
	folders := func() []string { return must(filepath.Glob(filepath.Join(shared, "*"))) }
	must(0, os.Mkdir(filepath.Join(shared, folderPrefix+"notes"), 0o700))
	startWorker(t, server.URL(), "TMPDIR="+shared)
	kept := folders()
	killed := startWorker(t, server.URL(), "TMPDIR="+shared)
	killed.kill()
	killed.Wait()
	before := folders()
	startWorker(t, server.URL(), "TMPDIR="+shared)
	left := slices.DeleteFunc(folders(), func(folder string) bool { return !slices.Contains(before, folder) })
	if len(kept) != 2 || len(before) != 3 || !slices.Equal(left, kept) {
		t.Errorf("of %q, %q are left; want %q", before, left, kept)
	}
}

func TestAWorkerWithoutATemporaryFolder(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
	_, _, err := makeFolder()
	expectError(t, err, "may write to in TMPDIR")
}

// Most of these wait out a lease, so they run at once whatever the number of cores.
func TestWorkInHand(t *testing.T) {
	t.Parallel()
	type scene struct {
		*testing.T
		server *natstest.Server
		holder process
		notes  heard
		pool   *Pool
	}
	var all sync.WaitGroup
	defer all.Wait()
	for name, mishap := range map[string]func(scene){
		"stays with a slow worker through a restart of the server": func(s scene) {
			s.server.Kill()
			must(0, s.server.Resume())
			s.notes.await(s.T, "lost the NATS server")
			s.notes.await(s.T, "is back; the work goes on")
			startWorker(s.T, s.server.URL())
		},
		"goes to another when its worker is killed": func(s scene) {
			s.holder.kill()
			startWorker(s.T, s.server.URL())
			s.notes.await(s.T, "died or fell silent")
		},
		"is handed back at SIGTERM": func(s scene) {
			s.holder.Process.Signal(syscall.SIGTERM)
			startWorker(s.T, s.server.URL())
		},
		"is dropped when the client vanishes": func(s scene) {
			s.pool.job.Link.Close()
			s.holder.await(s.T, "dropped")
		},
		"is dropped when the client stops": func(s scene) {
			s.pool.Close()
			s.holder.await(s.T, "dropped")
		},
	} {
		all.Go(func() {
			t.Run(name, func(t *testing.T) {
				s := scene{T: t, server: startServer(t, natstest.JetStream)}
				slow := "SLOW=7s" // longer than a lease
				if strings.Contains(name, "dropped") {
					slow = "SLOW=1h"
				}
				s.holder = startWorker(t, s.server.URL(), slow)
				s.pool, s.notes = join(t, s.server.URL())
				var replies []string
				done := make(chan error)
				go func() {
					var err error
					replies, err = parse(t.Context(), s.pool, saveModel(t), "slow")
					done <- err
				}()
				s.holder.await(t, "started")
				mishap(s)
				if err := <-done; strings.Contains(name, "dropped") != (err != nil) || err == nil && !slices.Equal(replies, []string{"slow"}) {
					t.Errorf("got %q, %v", replies, err)
				}
				for len(s.notes) > 0 {
					if note := <-s.notes; strings.Contains(note, "died") {
						t.Errorf("a worker was taken for dead: %s", note)
					}
				}
			})
		})
	}
}
