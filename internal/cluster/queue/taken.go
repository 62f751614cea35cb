package queue

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/nats-io/nats.go"

	"github.com/niyet-nlu/niyet/internal/atomicfile"
	"github.com/niyet-nlu/niyet/internal/cluster/wire"
)

// Taken is a task in a worker's hands.
type Taken struct {
	Body []byte
	// Threads is how many it may use.
	Threads int

	worker     *worker
	job, lease string
	drop       context.CancelFunc
}

func (t *Taken) callOnce(ctx context.Context, c call) (*answer, error) {
	ctx, cancel := t.worker.attempt(ctx, leaseBeats*beat/2)
	defer cancel()
	c.Lease = t.lease
	data, _ := wire.Encode(&c)
	msg, err := t.worker.conn.RequestWithContext(ctx, jobSubject+t.job, data)
	if err != nil {
		return nil, err
	}
	return wire.Decode[answer](msg.Data, nil)
}

// call tries until the client answers. It fails only when the task is dropped, as it is if the client refuses.
func (t *Taken) call(ctx context.Context, c call) (*answer, error) {
	for ctx.Err() == nil {
		if got, err := t.callOnce(ctx, c); err != nil {
			pause(ctx, retryPause)
		} else if got.OK {
			return got, nil
		} else {
			t.drop()
		}
	}
	return nil, ctx.Err()
}

// keep holds the lease until the task is done or dropped, or the worker stops working.
func (t *Taken) keep(ctx, working context.Context, s *session) {
	defer t.drop()
	defer context.AfterFunc(working, t.drop)()
	for absent := 0; absent < absentBeats && pause(ctx, beat); {
		s.idle.Reset(idleLife)
		switch got, err := t.callOnce(ctx, call{Verb: hold}); {
		case errors.Is(err, nats.ErrNoResponders):
			absent++
		case err == nil && !got.OK:
			return
		default:
			absent = 0
		}
	}
	if working.Err() != nil {
		t.callOnce(context.Background(), call{Verb: handBack})
	}
}

func (t *Taken) readBody(ctx context.Context, first *answer) error {
	for t.Body = first.Data; len(t.Body) < first.Size; {
		next, err := t.call(ctx, call{Verb: read, Offset: len(t.Body)})
		if err != nil {
			return err
		}
		t.Body = append(t.Body, next.Data...)
	}
	return ctx.Err()
}

// give sends nothing for a task that was dropped, whose result may be cut short.
func (t *Taken) give(ctx context.Context, result []byte) {
	for sent := 0; ; {
		part := t.worker.part(result[sent:])
		_, err := t.call(ctx, call{Verb: give, Offset: sent, Size: len(result), Data: part})
		if sent += len(part); err != nil || sent == len(result) {
			return
		}
	}
}

// Fetch writes a blob of the task's job to a file. Only a fault of the disk, or the task's end, makes it give up.
func (t *Taken) Fetch(ctx context.Context, blob Blob, path string) error {
	for {
		if interrupted, err := t.download(ctx, blob, path); !interrupted {
			return err
		}
		if _, err := t.call(ctx, call{Verb: need, Hash: blob.Hash}); err != nil {
			return err
		}
		pause(ctx, retryPause)
	}
}

// download tells a fault of the transfer, which may pass, from one of the disk.
func (t *Taken) download(ctx context.Context, blob Blob, path string) (interrupted bool, _ error) {
	ctx, cancel := t.worker.attempt(ctx, blob.longest())
	defer cancel()
	store, err := t.worker.js.ObjectStore(ctx, bucket)
	if err != nil {
		return true, err
	}
	object, err := store.Get(ctx, objectName(t.job, blob.Hash))
	if err != nil {
		return true, err
	}
	// A read of an object heeds its context's deadline, but not its cancellation.
	content, filling := io.Pipe()
	defer content.Close()
	defer context.AfterFunc(ctx, func() { filling.CloseWithError(ctx.Err()) })()
	go func() {
		defer object.Close()
		_, err := io.Copy(filling, object)
		filling.CloseWithError(err)
	}()
	err = atomicfile.Write(path, func(w io.Writer) error {
		hash := sha256.New()
		_, err := io.Copy(w, io.TeeReader(content, hash))
		if err == nil && fmt.Sprintf("%x", hash.Sum(nil)) != blob.Hash {
			err = wire.ErrDamaged
		}
		_, ofDisk := errors.AsType[*fs.PathError](err)
		interrupted = err != nil && !ofDisk
		return err
	})
	return interrupted, err
}
