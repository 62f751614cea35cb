package network

import (
	"runtime"
	"sync"
)

// queue batches the sequences of concurrent callers. None waits for company: a
// batch is whatever came in while every core was busy.
type queue struct {
	cores   chan struct{}
	mutex   sync.Mutex
	waiting []*ticket
}

type ticket struct {
	sequence *Sequence
	done     chan struct{}
	outputs  []Output
	err      error
}

func newQueue(cores int) *queue { return &queue{cores: make(chan struct{}, cores)} }

func (q *queue) run(s *Sequence, runAll func([]*Sequence) ([]Output, error)) ([]Output, error) {
	own := &ticket{sequence: s, done: make(chan struct{})}
	q.mutex.Lock()
	q.waiting = append(q.waiting, own)
	q.mutex.Unlock()
	select {
	case <-own.done:
	case q.cores <- struct{}{}:
		// Requests that are ready to run have not queued yet, as this one has held the core.
		runtime.Gosched()
		q.runWaiting(runAll)
		<-q.cores
		<-own.done
	}
	return own.outputs, own.err
}

func (q *queue) runWaiting(runAll func([]*Sequence) ([]Output, error)) {
	q.mutex.Lock()
	tickets := q.waiting
	q.waiting = nil
	q.mutex.Unlock()
	sequences := make([]*Sequence, len(tickets))
	for i, t := range tickets {
		sequences[i] = t.sequence
	}
	outputs, err := runAll(sequences)
	for i, t := range tickets {
		if t.err = err; err == nil {
			t.outputs = outputs[i : i+1]
		}
		close(t.done)
	}
}
