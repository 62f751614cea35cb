//go:build unix

package cluster

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/cluster/natstest"
	"github.com/niyet-nlu/niyet/internal/cluster/queue"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/project"
	"github.com/niyet-nlu/niyet/internal/recipe"
)

func TestFilesAreSentOnceAndRemoved(t *testing.T) {
	server := startServer(t, natstest.JetStream+"max_payload: 4096")
	startWorker(t, server.URL())
	conn := must(nats.Connect(server.URL()))
	defer conn.Close()
	model, long := saveModel(t), strings.Repeat("hello ", 5000)
	for _, uploads := range []bool{true, false} {
		pool, _ := join(t, server.URL())
		if replies := must(parse(t.Context(), pool, model, long)); !slices.Equal(replies, []string{long}) {
			t.Errorf("got %.100q", replies)
		}
		store := must(must(jetstream.New(conn)).ObjectStore(t.Context(), "niyet"))
		if objects, _ := store.List(t.Context()); len(objects) > 0 != uploads {
			t.Errorf("the server has %d files; the worker lacked them: %v", len(objects), uploads)
		}
		pool.Close()
		if objects, err := store.List(t.Context()); !errors.Is(err, jetstream.ErrNoObjectsFound) {
			t.Errorf("the job left %d files (%v)", len(objects), err)
		}
		if ttl := must(store.Status(t.Context())).TTL(); ttl != time.Hour {
			t.Errorf("a killed client's files would stay for %v", ttl)
		}
	}
}

func TestFilesThatTheServerLostAreSentAgain(t *testing.T) {
	server := startServer(t, natstest.JetStream)
	first := startWorker(t, server.URL())
	pool, _ := join(t, server.URL())
	model := saveModel(t)
	must(parse(t.Context(), pool, model, "hello"))
	first.kill()
	server.Kill()
	must(0, errors.Join(server.Wipe(), server.Resume()))
	startWorker(t, server.URL())
	must(parse(t.Context(), pool, model, "hello"))
}

func TestAFullServerSaysSo(t *testing.T) {
	server := startServer(t, "jetstream {store_dir: store, max_file_store: 2000}")
	startWorker(t, server.URL())
	pool, _ := join(t, server.URL())
	_, err := parse(t.Context(), pool, saveModel(t), "hello")
	expectError(t, err, "give JetStream more storage")
}

func TestAWorkerReadsOnlyWhatWasSent(t *testing.T) {
	server := startServer(t, natstest.JetStream)
	worker := startWorker(t, server.URL())
	own := filepath.Join(worker.Dir, "own")
	must(0, os.WriteFile(own, []byte("the\n"), 0o666))
	pool, _ := join(t, server.URL())
	fold := must(offerValue(pool, "fold", &experiment.Fold{Train: greetings, Test: greetings.Examples}))
	send := func(files []file, p *project.Project, name string, set ...string) error {
		sent := training{name, must(recipe.Load(name, set)).YAML(), []queue.Blob{fold}, p}
		_, err := pool.do(t.Context(), &task{Files: files, Fold: &foldTask{Training: sent}}, queue.Task{Tries: 1}, nil)
		return err
	}
	const refusal = "reads none of its own"
	must(0, send(nil, nil, "fast"))
	expectError(t, send(nil, nil, "fast", "preprocess.stop_words=own"), refusal)
	expectError(t, send(nil, nil, "fast", "preprocess.stop_words=/../../../../own"), refusal)
	expectError(t, send(nil, nil, "fast", "preprocess.stop_words="+own), "own")
	expectError(t, send(nil, nil, "accurate", "neural.encoder=own"), refusal)
	expectError(t, send([]file{{"/../../../../planted", fold}}, nil, "fast"), refusal)
	expectError(t, send(nil, &project.Project{Graph: project.Graph{Files: []project.GraphFile{{Path: "own"}}}}, "fast"), refusal)
	expectError(t, send(nil, &project.Project{Graph: project.Graph{Neo4j: "bolt://" + server.Address}}, "fast"), "its own NEO4J_URI")

	_, err := pool.Fold(context.Background(), experiment.Job{Fold: experiment.Fold{Train: greetings}, Language: "not a code"})
	if !errors.Is(err, niyet.ErrSetting) {
		t.Errorf("got %v, want a bad setting", err)
	}
}

func TestTrimKeepsTheLatest(t *testing.T) {
	folder := t.TempDir()
	for age, name := range []string{"new", "oversized one", "middle", "old"} {
		path := filepath.Join(folder, name)
		must(0, os.WriteFile(path, []byte(name), 0o666))
		must(0, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Duration(age)*time.Minute)))
	}
	trim(folder, 10)
	if left := must(os.ReadDir(folder)); len(left) != 2 || left[0].Name() != "middle" || left[1].Name() != "new" {
		t.Errorf("got %v", left)
	}
}
