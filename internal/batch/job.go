// Package batch parses or answers a stream of texts on several cores, in order and in constant memory.
package batch

import (
	"context"
	"runtime"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/record"
)

// Job says how texts are parsed.
type Job struct {
	Model   *niyet.Model
	Options []niyet.ParseOption
	// Threads is how many texts are parsed at once; 0 means one for each core.
	Threads int
	// Ask answers each text too. With FollowUp, a text may be just the value that the one before it lacked.
	Ask, FollowUp bool
	// Records, if set, makes a record of each parsed text, which is then written in place of its prediction.
	Records *record.Layout
	// Elsewhere, if set, gives what Results would, from other processes. Its error ends the run. Threads then counts the chunks that are out.
	Elsewhere func(ctx context.Context, texts []string) ([]Result, error)
}

// Item is a text to parse or, if Err is set, the place of one that could not be read.
type Item struct {
	nlu.Example
	Err error
}

// Reply is an item with its prediction, which is empty if Err is set.
type Reply struct {
	*Item
	Prediction nlu.Prediction
	// Answer is nil unless the text was asked.
	Answer *nlu.Answer
	// Record is nil unless the job makes records.
	Record *record.Record
}

// Failure is Err with the item's place.
func (i *Item) Failure() error { return i.Source.Problemf("%v", i.Err) }

// replier returns the function that parses or answers each chunk of one run.
func (j Job) replier(ctx context.Context) func([]Item) ([]Reply, error) {
	options := j.Options
	return func(chunk []Item) ([]Reply, error) {
		replies := make([]Reply, len(chunk))
		readable := make([]*Reply, 0, len(chunk))
		for i := range chunk {
			if replies[i].Item = &chunk[i]; chunk[i].Err == nil {
				readable = append(readable, &replies[i])
			}
		}
		if j.Elsewhere != nil {
			return replies, j.sendElsewhere(ctx, readable)
		}
		if !j.Ask {
			j.parse(readable)
			j.addRecords(readable)
			return replies, nil
		}
		for _, reply := range readable {
			var asked niyet.Reply
			if asked, reply.Err = j.Model.Ask(ctx, reply.Text, options...); reply.Err == nil {
				reply.Prediction, reply.Answer = asked.Prediction, &asked.Answer
			}
			if j.FollowUp && strings.TrimSpace(reply.Text) != "" {
				options = append(slices.Clip(j.Options), niyet.After(asked))
			}
		}
		return replies, nil
	}
}

// parse goes on after a text that fails.
func (j Job) parse(replies []*Reply) {
	texts := textsOf(replies)
	for done := 0; done < len(texts); done++ {
		predictions, err := j.Model.ParseAll(texts[done:], j.Options...)
		for i := range predictions {
			replies[done+i].Prediction = predictions[i]
		}
		if done += len(predictions); err != nil {
			replies[done].Err = err
		}
	}
}

func textsOf(replies []*Reply) []string {
	texts := make([]string, len(replies))
	for i, reply := range replies {
		texts[i] = reply.Text
	}
	return texts
}

// workers is how many chunks may be in work at once. One worker takes them in order.
func (j Job) workers() int {
	switch {
	case j.FollowUp:
		return 1
	case j.Threads > 0:
		return j.Threads
	}
	return runtime.GOMAXPROCS(0)
}

// Each calls visit with the reply to every item, in order and on the caller's goroutine.
func (j Job) Each(ctx context.Context, source Source, visit func(*Reply) error) error {
	return inOrder(ctx, j.workers(), source, j.replier(ctx), func(replies []Reply) error {
		for i := range replies {
			if err := visit(&replies[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

// inOrder runs work on several chunks at once and delivers the results in the chunks' order.
// It does not wait for a source that is blocked in a read, so that Ctrl-C always ends it.
func inOrder[T any](ctx context.Context, threads int, source Source, work func([]Item) (T, error), deliver func(T) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	running := make(chan struct{}, threads)
	pending := make(chan chan func() error, 2*threads)
	var sourceErr error
	go func() {
		defer close(pending)
		sourceErr = source(func(chunk []Item) error {
			result := make(chan func() error, 1)
			select {
			case pending <- result:
			case <-ctx.Done():
				return ctx.Err()
			}
			running <- struct{}{}
			go func() {
				done, err := work(chunk)
				result <- func() error {
					if err != nil {
						return err
					}
					return deliver(done)
				}
				<-running
			}()
			return nil
		})
	}()
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case result, more := <-pending:
			if !more {
				return sourceErr
			}
			if err := (<-result)(); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// Label is intent with the response key that the prediction chose for it, if any: "faq/baggage".
func Label(prediction *nlu.Prediction, intent string) string {
	if prediction.Retrieval != nil {
		if selection, ok := prediction.Retrieval.Selections[intent]; ok {
			return selection.Response.Key
		}
	}
	return intent
}
