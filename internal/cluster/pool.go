// Package cluster spreads parsing and training over a pool of workers. A worker runs what the
// client would have: batch's Results, experiment's Job.Run or tune's Trial.Run.
package cluster

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/cluster/queue"
	"github.com/niyet-nlu/niyet/internal/cluster/wire"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/tune"
)

// ErrAddress is the error of a URL that cannot be read.
var ErrAddress = queue.ErrAddress

// Options say how a client or a worker joins a pool.
type Options struct {
	URL string
	// Release is the program's version. A client and its workers must have the same.
	Release string
	// Note hears of what the user may want to mend, from any goroutine.
	Note func(message string)
}

func (o Options) connect(ctx context.Context) (*queue.Link, error) {
	return queue.Connect(ctx, o.URL, queue.Options{Release: o.Release, Note: o.Note, Shape: wire.Shape(task{}, result{}, experiment.Fold{})})
}

// task has one kind of work, and the files that this names.
type task struct {
	Files []file
	Parse *parseTask
	Fold  *foldTask
	Trial *trialTask
}

type result struct {
	Parsed  []batch.Result
	Outcome *experiment.Outcome
	Trial   *tune.Trial
	Failure failure
}

// failure is an error that a worker met, unless it has no message.
type failure struct {
	Message   string
	OfSetting bool
}

func (f failure) Error() string        { return f.Message }
func (f failure) Is(target error) bool { return f.OfSetting && target == niyet.ErrSetting }

// Pool is the workers, as one command uses them. It is safe for concurrent use.
type Pool struct {
	job *queue.Job

	mu      sync.Mutex
	offered map[any]queue.Blob // by a file's path, or by the address of some data
}

// Join waits until the pool has a worker. When ctx ends, so does the work.
func Join(ctx context.Context, opts Options) (*Pool, error) {
	link, err := opts.connect(ctx)
	if err != nil {
		return nil, err
	}
	job, err := link.Start(ctx)
	if err != nil {
		return nil, err
	}
	return &Pool{job: job, offered: map[any]queue.Blob{}}, nil
}

// Close stops what the workers still do for this command, and removes its files from the server.
func (p *Pool) Close() { p.job.Close() }

// do returns a worker's failure as the error. Times in the result are put in zone, which may be nil.
func (p *Pool) do(ctx context.Context, t *task, how queue.Task, zone *time.Location) (_ *result, err error) {
	if how.Body, err = wire.Encode(t); err != nil {
		return nil, err
	}
	data, err := p.job.Do(ctx, how)
	if err != nil {
		return nil, err
	}
	got, err := wire.Decode[result](data, zone)
	if err == nil && got.Failure.Message != "" {
		got.Failure.Message = asTyped(got.Failure.Message)
		return nil, got.Failure
	}
	return got, err
}

// asTyped shortens the absolute paths in a worker's message to what the user most likely wrote.
func asTyped(message string) string {
	folder, err := os.Getwd()
	if err != nil || filepath.Dir(folder) == folder {
		return message
	}
	return strings.ReplaceAll(message, sentName(folder)+"/", "")
}
