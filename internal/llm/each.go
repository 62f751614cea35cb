package llm

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"
)

const (
	// batchBytes keeps a batch of long texts within a small model's context.
	batchBytes = 6000
	// hopeless is how many texts may fail, each on its own, before any has been answered.
	hopeless = 8
)

// Usage counts the different texts of tasks by what became of them.
type Usage struct {
	Answered int `json:"answered"`
	Cached   int `json:"cached"`
	// Unanswered texts got no usable reply even when sent alone. LastFailure says why, for one of them.
	Unanswered  int    `json:"unanswered"`
	LastFailure string `json:"last_failure,omitempty"`
}

// run is one task in progress.
type run struct {
	*Client
	task  Task
	cache *cache

	mu          sync.Mutex
	answers     map[string][]string
	usage       *Usage
	done, total int
}

// Each returns the answers by text, and adds to usage. An unanswered text has none. Equal texts are
// sent once, and every answer is on disk as soon as it comes, so that the same call later goes on where this one stopped.
func (c *Client) Each(ctx context.Context, task Task, texts []string, usage *Usage) (map[string][]string, error) {
	cache, err := openCache(c.settings.Cache, digest(c.server.URL.String(), c.settings.Model, task.prompt()))
	if err != nil {
		return nil, err
	}
	defer cache.file.Close()
	r := &run{Client: c, task: task, cache: cache, answers: map[string][]string{}, usage: usage}
	var batches [][]string
	size := 0
	for _, text := range texts {
		if _, seen := r.answers[text]; seen {
			continue
		}
		if r.answers[text] = cache.get(text); r.answers[text] != nil {
			usage.Cached++
			continue
		}
		if size += len(text); len(batches) == 0 || len(batches[len(batches)-1]) == c.settings.Batch || size > batchBytes {
			batches, size = append(batches, nil), len(text)
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], text)
		r.total++
	}
	r.advance(0)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(c.settings.Parallel)
	for _, batch := range batches {
		group.Go(func() error { return r.ask(ctx, batch) })
	}
	return r.answers, group.Wait()
}

// ask halves a batch whose reply is unusable. No part of that reply is kept: where
// a model has merged or skipped texts, the other answers may stand under the wrong keys.
func (r *run) ask(ctx context.Context, texts []string) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	reply, err := r.chat(ctx, r.task.request(r.settings.Model, texts))
	if err == nil {
		answers, problem := r.task.parse(reply, len(texts))
		if problem == "" {
			return r.keep(texts, answers)
		}
		err = unusable{fmt.Errorf("the model's reply %s: %s", problem, r.excerpt(reply))}
	}
	switch half := len(texts) / 2; {
	case !isUnusable(err):
		return err
	case half == 0:
		return r.giveUp(err)
	default:
		if err := r.ask(ctx, texts[:half]); err != nil {
			return err
		}
		return r.ask(ctx, texts[half:])
	}
}

func (r *run) keep(texts []string, answers [][]string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for i, text := range texts {
		r.answers[text] = answers[i]
	}
	r.usage.Answered += len(texts)
	r.advance(len(texts))
	return r.cache.put(texts, answers)
}

func (r *run) giveUp(cause error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.usage.Unanswered++
	r.usage.LastFailure = cause.Error()
	r.advance(1)
	if r.usage.Answered+r.usage.Cached == 0 && r.done >= min(hopeless, r.total) {
		return fmt.Errorf("no text got a usable answer: %w", cause)
	}
	return nil
}

func (r *run) advance(texts int) {
	if r.done += texts; r.settings.Progress != nil && r.total > 0 {
		r.settings.Progress(r.task.Name, r.done, r.total)
	}
}
