package queue

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/semaphore"
)

// Worker does the tasks of any client.
type Worker struct {
	// Name stays the same when the worker starts again after a crash.
	Name    string
	Threads int
	// Open is called at a job's first task. Its context ends with the job, or when that has long had no task for this worker.
	Open func(job context.Context) Handler
}

// Handler returns a task's result. It is called for several tasks at once.
type Handler func(ctx context.Context, task *Taken) []byte

// idleLife is how long a job's model, say, stays loaded without a task.
const idleLife = time.Minute

type worker struct {
	*Link
	Worker
	life  string
	slots *semaphore.Weighted
	// leases counts the tasks that are neither given nor handed back.
	leases sync.WaitGroup

	mu       sync.Mutex
	sessions map[string]*session
}

// session is a job as one worker sees it.
type session struct {
	ctx    context.Context
	end    context.CancelFunc
	handle Handler
	idle   *time.Timer
}

// Serve works until ctx ends, and then hands its tasks back without waiting for their handlers. It calls ready once it can be found.
func (l *Link) Serve(ctx context.Context, own Worker, ready func()) error {
	w := &worker{Link: l, Worker: own, life: rand.Text(), slots: semaphore.NewWeighted(int64(own.Threads)), sessions: map[string]*session{}}
	member, _ := json.Marshal(Member{w.Name, w.life, l.release, l.version, w.Threads})
	_, censusErr := l.conn.Subscribe(censusSubject, func(msg *nats.Msg) { msg.Respond(member) })
	_, endedErr := l.conn.Subscribe(endedSubject, func(msg *nats.Msg) { w.endSession(string(msg.Data)) })
	if err := errors.Join(censusErr, endedErr, l.conn.Publish(joinedSubject, member), l.conn.Flush()); err != nil {
		return l.explain(err)
	}
	ready()
	working, stop := l.whileOpen(ctx)
	defer stop(nil)
	var tickets jetstream.Consumer
	var lastRefusal jetstream.ErrorCode
	for w.slots.Acquire(working, 1) == nil {
		job, err := w.draw(working, &tickets)
		if err != nil {
			if refusal, ok := errors.AsType[*jetstream.APIError](err); ok && refusal.ErrorCode != lastRefusal {
				lastRefusal = refusal.ErrorCode
				l.notef("cannot get work: %v", l.explain(err))
			}
			w.slots.Release(1)
			pause(working, retryPause)
			continue
		}
		w.take(working, job)
	}
	if w.leases.Wait(); ctx.Err() != nil {
		return nil
	}
	return context.Cause(working)
}

// draw waits for a ticket, and returns its job. It makes the consumer anew after a failure, such as a server's restart.
func (w *worker) draw(ctx context.Context, tickets *jetstream.Consumer) (job string, err error) {
	ctx, cancel := w.attempt(ctx, leaseBeats*beat)
	defer cancel()
	if *tickets == nil {
		stream, err := w.tickets(ctx)
		if err != nil {
			return "", err
		}
		*tickets, err = stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: w.version, FilterSubject: ticketSubject + w.version + ".>", MaxWaiting: 1 << 14, InactiveThreshold: fileLife,
			AckWait: beat, // a ticket is acknowledged at once, and one that is drawn twice does no harm
		})
		if err != nil {
			return "", err
		}
	}
	ticket, err := (*tickets).Next(jetstream.FetchContext(ctx))
	if err != nil {
		if !errors.Is(err, nats.ErrTimeout) {
			*tickets = nil
		}
		return "", err
	}
	return string(ticket.Data()), ticket.Ack()
}

// take starts a job's oldest task, in the slot that the caller acquired. A ticket whose client does not answer is dropped.
func (w *worker) take(working context.Context, job string) {
	t := &Taken{Threads: 1, worker: w, job: job, lease: rand.Text()}
	first, err := t.callOnce(context.WithoutCancel(working), call{Verb: take, Worker: w.Name, Life: w.life})
	if err != nil || !first.OK {
		w.slots.Release(1)
		return
	}
	s := w.session(job)
	ctx, drop := context.WithCancel(s.ctx)
	t.drop = drop
	w.leases.Go(func() { t.keep(ctx, working, s) })
	if first.Alone {
		if w.slots.Acquire(ctx, int64(w.Threads-1)) != nil {
			w.slots.Release(1)
			return
		}
		t.Threads = w.Threads
		t.call(ctx, call{Verb: start})
	}
	go func() {
		defer w.slots.Release(int64(t.Threads))
		defer drop()
		if t.readBody(ctx, first) == nil {
			t.give(ctx, s.handle(ctx, t))
		}
	}()
}

func (w *worker) session(job string) *session {
	w.mu.Lock()
	defer w.mu.Unlock()
	s := w.sessions[job]
	if s == nil {
		s = &session{idle: time.AfterFunc(idleLife, func() { w.endSession(job) })}
		s.ctx, s.end = context.WithCancel(context.Background())
		s.handle, w.sessions[job] = w.Open(s.ctx), s
	}
	s.idle.Reset(idleLife)
	return s
}

func (w *worker) endSession(job string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if s := w.sessions[job]; s != nil {
		s.idle.Stop()
		s.end()
		delete(w.sessions, job)
	}
}
