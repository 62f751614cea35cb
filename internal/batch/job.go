// Package batch parses or answers a stream of texts on several cores, in order and in constant memory.
package batch

import (
	"context"
	"runtime"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Job says how texts are parsed.
type Job struct {
	Model   *niyet.Model
	Options []niyet.ParseOption
	// Threads is how many texts are parsed at once; 0 means one for each core.
	Threads int
	// Ask answers each text too. With FollowUp, a text may be just the value that the one before it lacked.
	Ask, FollowUp bool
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
}

// Failure is Err with the item's place.
func (i *Item) Failure() error { return i.Source.Problemf("%v", i.Err) }

// replier returns the function that parses or answers each item of one run.
func (j Job) replier(ctx context.Context) func(*Item) Reply {
	options := j.Options
	return func(item *Item) Reply {
		reply := Reply{Item: item}
		switch {
		case item.Err != nil:
		case !j.Ask:
			reply.Prediction, item.Err = j.Model.Parse(item.Text, options...)
		default:
			var asked niyet.Reply
			if asked, item.Err = j.Model.Ask(ctx, item.Text, options...); item.Err == nil {
				reply.Prediction, reply.Answer = asked.Prediction, &asked.Answer
			}
			if j.FollowUp && strings.TrimSpace(item.Text) != "" {
				options = append(slices.Clip(j.Options), niyet.After(asked))
			}
		}
		return reply
	}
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
	replyTo := j.replier(ctx)
	parseAll := func(chunk []Item) []Reply {
		replies := make([]Reply, len(chunk))
		for i := range chunk {
			replies[i] = replyTo(&chunk[i])
		}
		return replies
	}
	return inOrder(ctx, j.workers(), source, parseAll, func(replies []Reply) error {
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
func inOrder[T any](ctx context.Context, threads int, source Source, work func([]Item) T, deliver func(T) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	running := make(chan struct{}, threads)
	pending := make(chan chan T, 2*threads)
	var sourceErr error
	go func() {
		defer close(pending)
		sourceErr = source(func(chunk []Item) error {
			result := make(chan T, 1)
			select {
			case pending <- result:
			case <-ctx.Done():
				return ctx.Err()
			}
			running <- struct{}{}
			go func() {
				result <- work(chunk)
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
			if err := deliver(<-result); err != nil {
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
