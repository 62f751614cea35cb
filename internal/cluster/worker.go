package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/cluster/queue"
	"github.com/niyet-nlu/niyet/internal/cluster/wire"
	"github.com/niyet-nlu/niyet/internal/project"
	"github.com/niyet-nlu/niyet/internal/relational"
)

// Worker is one member of a pool.
type Worker struct {
	Options
	Threads int
	// CacheBytes bounds the files that are kept for later jobs.
	CacheBytes int64
	// Ready is called once clients can find the worker, with the server's address less any credentials.
	Ready func(name, address string)

	// Name and Folder are set by Run.
	Name, Folder string
}

func (w *Worker) serve(ctx context.Context, open func(context.Context) queue.Handler) error {
	link, err := w.connect(ctx)
	if err != nil {
		return err
	}
	defer link.Close()
	// A crash leaves its jobs behind.
	if err := os.RemoveAll(filepath.Join(w.Folder, "jobs")); err != nil {
		return err
	}
	return link.Serve(ctx, queue.Worker{Name: w.Name, Threads: w.Threads, Open: open}, func() { w.Ready(w.Name, link.Address) })
}

// session is what a worker keeps between the tasks of one job.
type session struct {
	*Worker
	ctx context.Context
	// folder has all that the job may read.
	folder   string
	fetching sync.Mutex

	loading sync.Mutex
	model   *niyet.Model
	zone    *time.Location
}

func (w *Worker) open(job context.Context) queue.Handler {
	s := &session{Worker: w, folder: filepath.Join(w.Folder, "jobs", rand.Text())}
	s.ctx, _ = relational.WithCache(job)
	context.AfterFunc(job, func() { os.RemoveAll(s.folder) })
	return func(ctx context.Context, from *queue.Taken) []byte {
		got, err := s.do(ctx, from)
		var data []byte
		if err == nil {
			data, err = wire.Encode(&got)
		}
		if err != nil {
			data, _ = wire.Encode(&result{Failure: failure{s.asSent(err.Error()), errors.Is(err, niyet.ErrSetting)}})
		}
		if job.Err() != nil {
			os.RemoveAll(s.folder) // the task may have written since
		}
		return data
	}
}

func (s *session) do(ctx context.Context, from *queue.Taken) (got result, err error) {
	t, err := wire.Decode[task](from.Body, nil)
	if err != nil {
		return got, err
	}
	for _, file := range t.Files {
		path, err := s.locate(file.Name, false)
		if err != nil {
			return got, err
		}
		if err := s.fetch(ctx, from, file.Blob, path); err != nil {
			return got, err
		}
	}
	switch {
	case t.Parse != nil:
		got.Parsed, err = s.parse(ctx, from, t.Parse)
	case t.Fold != nil:
		got.Outcome, err = s.fold(ctx, from, t.Fold)
	case t.Trial != nil:
		got.Trial, err = s.trial(ctx, from, t.Trial)
	}
	return got, err
}

// checkGraph keeps a job from choosing where the worker connects. NEO4J_URI replaces any address that a model or a project has.
func checkGraph(graph project.Graph) error {
	if graph.Neo4j != "" && os.Getenv("NEO4J_URI") == "" {
		return errors.New("the graph is in Neo4j, and a worker connects only to the server that its own NEO4J_URI names; set that, and start the worker again")
	}
	return nil
}
