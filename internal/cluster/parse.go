package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/answer"
	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/checkpoint"
	"github.com/niyet-nlu/niyet/internal/cluster/queue"
	"github.com/niyet-nlu/niyet/internal/cluster/wire"
)

// Parsing says how texts are parsed, as niyet.ParseOption does.
type Parsing struct {
	// Model is a path, or a checkpoint's name on the hub.
	Model        string
	Ask, Explain bool
	Intents      []string
	// Now defaults to the client's clock as each chunk is sent.
	Now time.Time
}

type parseTask struct {
	Parsing
	Zone  queue.Blob
	Texts []string
}

// So many chunks are out for each thread of the pool, and never fewer than for leastThreads, since workers may join later.
const chunksPerThread, leastThreads = 3, 8

// parseTries is how many workers a chunk may be lost with before it is split, and a line before it fails.
const parseTries = 2

// Parse makes the job send its chunks to the workers. The zone defaults to that of Now, or else to the client's.
func (p *Pool) Parse(job *batch.Job, how Parsing, zone *time.Location) (err error) {
	if zone == nil && !how.Now.IsZero() {
		zone = how.Now.Location()
	}
	zone = cmp.Or(zone, time.Local)
	sent := parcel{Pool: p}
	if how.Model, err = sent.add(how.Model, true); err != nil {
		return err
	}
	rules, err := offerValue(p, zone, new(wire.Zone(zone)))
	if err != nil {
		return err
	}
	send := func(ctx context.Context, texts []string, alone bool) ([]batch.Result, error) {
		chunk := &parseTask{how, rules, texts}
		if chunk.Now.IsZero() {
			chunk.Now = time.Now()
		}
		got, err := p.do(ctx, &task{Files: sent.files, Parse: chunk}, queue.Task{Alone: alone, Tries: parseTries}, zone)
		if err != nil {
			return nil, err
		} else if len(got.Parsed) != len(texts) {
			return nil, wire.ErrDamaged
		}
		return got.Parsed, nil
	}
	job.Threads = cmp.Or(job.Threads, chunksPerThread*max(p.job.Threads, leastThreads))
	job.Elsewhere = func(ctx context.Context, texts []string) ([]batch.Result, error) {
		if results, err := send(ctx, texts, false); !errors.Is(err, queue.ErrLost) {
			return results, err
		}
		// Each line goes by itself. Halving would cost a worker's life at every step.
		results := make([]batch.Result, len(texts))
		group, ctx := errgroup.WithContext(ctx)
		for i := range texts {
			group.Go(func() error {
				one, err := send(ctx, texts[i:i+1], true)
				if errors.Is(err, queue.ErrLost) {
					one, err = []batch.Result{{Failure: err.Error()}}, nil
				}
				copy(results[i:], one)
				return err
			})
		}
		return results, group.Wait()
	}
	return nil
}

func (s *session) parse(ctx context.Context, from *queue.Taken, t *parseTask) ([]batch.Result, error) {
	if err := s.load(ctx, from, t); err != nil {
		return nil, fmt.Errorf("the worker %s: %w", s.Name, err)
	}
	options := []niyet.ParseOption{niyet.At(t.Now), niyet.In(s.zone), niyet.OnlyIntents(t.Intents...)}
	if t.Explain {
		options = append(options, niyet.Explain())
	}
	return batch.Job{Model: s.model, Options: options, Ask: t.Ask}.Results(ctx, t.Texts)
}

// load opens the job's one model and zone, at its first chunk.
func (s *session) load(ctx context.Context, from *queue.Taken, t *parseTask) error {
	s.loading.Lock()
	defer s.loading.Unlock()
	if s.model != nil {
		return nil
	}
	rules, err := fetchValue[[]byte](ctx, s, from, t.Zone)
	if err != nil {
		return err
	}
	if s.zone, err = time.LoadLocationFromTZData("client", *rules); err != nil {
		return err
	}
	path, err := s.locate(t.Model, true)
	if err != nil {
		return err
	}
	if !checkpoint.IsNamedBy(path) {
		graph, err := answer.GraphOf(path)
		if err = cmp.Or(err, checkGraph(graph)); err != nil {
			return err
		}
	}
	model, err := niyet.Load(path)
	if err == nil {
		s.model = model
		context.AfterFunc(s.ctx, func() { model.Close() })
	}
	return err
}
