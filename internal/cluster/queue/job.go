package queue

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/nats-io/nats.go"

	"github.com/niyet-nlu/niyet/internal/cluster/wire"
)

// Task is work for one worker.
type Task struct {
	Body []byte
	// Alone gives it all of a worker's threads. So does the loss of a worker, lest other tasks be blamed for the next.
	Alone bool
	// Tries is how many workers may be lost with it.
	Tries int
}

// ErrLost is the error of a task that has used up its tries.
var ErrLost = errors.New("each worker that took it died or fell silent")

// Job is the tasks and files of one client. It is safe for concurrent use.
type Job struct {
	*Link
	// Threads counts those of the workers that were there at the start.
	Threads int
	id      string
	ctx     context.Context
	fail    context.CancelCauseFunc
	offers  offers

	mu      sync.Mutex
	count   int
	waiting []*entry          // by number
	held    map[string]*entry // by lease
}

type entry struct {
	Task
	number              int
	lease, worker, life string
	silentBeats         int
	started             bool
	result              []byte
	done                chan error
}

// Start waits until there is a worker. The job owns the link from then on.
func (l *Link) Start(ctx context.Context) (*Job, error) {
	j := &Job{Link: l, id: rand.Text(), held: map[string]*entry{}, offers: offers{byHash: map[string]*offer{}}}
	j.ctx, j.fail = l.whileOpen(ctx)
	_, err := l.conn.Subscribe(jobSubject+j.id, j.answerCall)
	if err == nil {
		_, err = l.conn.Subscribe(joinedSubject, j.noticeRestart)
	}
	if err == nil {
		j.Threads, err = j.awaitWorkers()
	}
	if err != nil {
		j.fail(err)
		l.Close()
		return nil, err
	}
	go j.watch()
	return j, nil
}

// Close stops the job's tasks on the workers, and removes its files from the server.
func (j *Job) Close() {
	j.fail(nil)
	j.conn.Publish(endedSubject, []byte(j.id))
	j.removeFiles()
	j.Link.Close()
}

// Err is why the job cannot go on, or nil.
func (j *Job) Err() error { return context.Cause(j.ctx) }

// Do returns the task's result.
func (j *Job) Do(ctx context.Context, task Task) (result []byte, err error) {
	j.mu.Lock()
	j.count++
	e := &entry{Task: task, number: j.count, done: make(chan error, 1)}
	j.enqueue(e)
	j.mu.Unlock()
	select {
	case err := <-e.done:
		return e.result, err
	case <-ctx.Done():
		err = ctx.Err()
	case <-j.ctx.Done():
		err = j.Err()
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	delete(j.held, e.lease)
	j.waiting = slices.DeleteFunc(j.waiting, func(other *entry) bool { return other == e })
	return nil, err
}

func (j *Job) enqueue(e *entry) {
	delete(j.held, e.lease)
	at, _ := slices.BinarySearchFunc(j.waiting, e.number, func(other *entry, number int) int { return other.number - number })
	j.waiting = slices.Insert(j.waiting, at, e)
	j.sendTicket(e)
}

// sendTicket need not succeed: watch sends it again.
func (j *Job) sendTicket(e *entry) {
	j.conn.Publish(ticketSubject+j.version+"."+j.id+"."+strconv.Itoa(e.number), []byte(j.id))
}

func (j *Job) answerCall(msg *nats.Msg) {
	if c, err := wire.Decode[call](msg.Data, nil); err == nil {
		data, _ := wire.Encode(new(j.answer(c)))
		msg.Respond(data)
	}
}

func (j *Job) answer(c *call) answer {
	j.mu.Lock()
	defer j.mu.Unlock()
	if c.Verb == take && len(j.waiting) > 0 {
		e := j.waiting[0]
		e.lease, e.worker, e.life, e.started, e.result = c.Lease, c.Worker, c.Life, !e.Alone, nil
		j.held[c.Lease], j.waiting = e, slices.Delete(j.waiting, 0, 1)
	}
	e := j.held[c.Lease]
	if e == nil || c.Offset < 0 {
		return answer{}
	}
	switch e.silentBeats = 0; c.Verb {
	case take, read:
		return answer{OK: true, Alone: e.Alone, Size: len(e.Body), Data: j.part(e.Body[min(c.Offset, len(e.Body)):])}
	case start:
		e.started = true
	case handBack:
		j.enqueue(e)
	case give:
		if e.result = append(e.result[:min(c.Offset, len(e.result))], c.Data...); len(e.result) == c.Size {
			delete(j.held, c.Lease)
			e.done <- nil
		}
	case need:
		j.startUpload(c.Hash)
	}
	return answer{OK: true}
}

// noticeRestart spares the tasks of a worker that crashed the wait for their leases' end.
func (j *Job) noticeRestart(msg *nats.Msg) {
	var joined Member
	if json.Unmarshal(msg.Data, &joined) == nil {
		j.lose(func(e *entry) bool { return e.worker == joined.Name && e.life != joined.Life })
	}
}

func (j *Job) lose(isLost func(*entry) bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	lost := map[string]bool{}
	for _, e := range j.held {
		if !isLost(e) {
			continue
		}
		if lost[e.worker] = true; e.started {
			e.Tries, e.Alone = e.Tries-1, true
		}
		if e.Tries > 0 {
			j.enqueue(e)
			continue
		}
		delete(j.held, e.lease)
		e.done <- fmt.Errorf("%w; the last was %s, whose log may say why", ErrLost, e.worker)
	}
	for worker := range lost {
		j.notef("the worker %s died or fell silent; others take up its work", worker)
	}
}

// mostTickets bounds what is sent again at each beat.
const mostTickets = 256

func (j *Job) watch() {
	for idleBeats := 0; pause(j.ctx, beat); {
		connected := j.conn.IsConnected()
		j.lose(func(e *entry) bool {
			if e.silentBeats++; !connected {
				e.silentBeats = 0
			}
			return e.silentBeats > leaseBeats
		})
		j.mu.Lock()
		for _, e := range j.waiting[:min(len(j.waiting), mostTickets)] {
			j.sendTicket(e)
		}
		if idleBeats++; !connected || len(j.held) > 0 || len(j.waiting) == 0 {
			idleBeats = 0
		}
		j.mu.Unlock()
		if idleBeats%leaseBeats == leaseBeats-1 {
			if _, err := j.awaitWorkers(); err != nil {
				j.fail(err)
			}
		}
	}
}
