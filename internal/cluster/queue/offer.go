package queue

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// Blob names content that a job offers its workers.
type Blob struct {
	Hash string
	Size int64
}

// longest is the time allowed for moving it, at 100 kB a second.
func (b Blob) longest() time.Duration {
	return time.Minute + time.Duration(b.Size/100)*time.Millisecond
}

const bucket = "niyet"

// objectName keeps one job's cleaning up from taking another's files.
func objectName(job, hash string) string { return job + "/" + hash }

type offers struct {
	mu      sync.Mutex
	byHash  map[string]*offer
	uploads sync.WaitGroup
}

type offer struct {
	Blob
	name          string
	open          func() (io.ReadCloser, error)
	sending, sent bool
}

// Offer lets workers have some content. It goes to the server only when one of them lacks it.
func (j *Job) Offer(name string, open func() (io.ReadCloser, error)) (Blob, error) {
	content, err := open()
	if err != nil {
		return Blob{}, err
	}
	defer content.Close()
	hash := sha256.New()
	size, err := io.Copy(hash, content)
	if err != nil {
		return Blob{}, fmt.Errorf("cannot read %s: %w", name, err)
	}
	blob := Blob{fmt.Sprintf("%x", hash.Sum(nil)), size}
	j.offers.mu.Lock()
	defer j.offers.mu.Unlock()
	if j.offers.byHash[blob.Hash] == nil {
		j.offers.byHash[blob.Hash] = &offer{Blob: blob, name: name, open: open}
	}
	return blob, nil
}

func (j *Job) startUpload(hash string) {
	j.offers.mu.Lock()
	defer j.offers.mu.Unlock()
	o := j.offers.byHash[hash]
	if o == nil || o.sending || j.ctx.Err() != nil {
		return
	}
	o.sending, o.sent = true, true
	j.offers.uploads.Go(func() {
		if err := j.upload(o); err != nil {
			j.fail(err)
		}
		j.offers.mu.Lock()
		defer j.offers.mu.Unlock()
		o.sending = false
	})
}

// upload returns only the errors that will not pass. After any other, the worker asks again.
func (j *Job) upload(o *offer) error {
	ctx, cancel := j.attempt(j.ctx, o.longest())
	defer cancel()
	content, err := o.open()
	if err != nil {
		return err
	}
	defer content.Close()
	name, hash := objectName(j.id, o.Hash), sha256.New()
	// A bucket that is there already keeps the settings that the server's owner gave it.
	store, err := j.js.ObjectStore(ctx, bucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		store, err = j.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: bucket, TTL: fileLife})
	}
	if err == nil {
		_, err = store.GetInfo(ctx, name)
	}
	if errors.Is(err, jetstream.ErrObjectNotFound) {
		meta := jetstream.ObjectMeta{Name: name, Opts: &jetstream.ObjectMetaOptions{ChunkSize: uint32(j.partSize())}}
		if _, err = store.Put(ctx, meta, io.TeeReader(content, hash)); err == nil && fmt.Sprintf("%x", hash.Sum(nil)) != o.Hash {
			return fmt.Errorf("%s changed while the workers were using it; run the command again", o.name)
		}
	}
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok && refusal.ErrorCode != unavailable {
		return fmt.Errorf("the NATS server at %s did not take the %d bytes of %s: %s; give JetStream more storage", j.Address, o.Size, o.name, refusal.Description)
	}
	return nil
}

// unavailable is the code of a cluster of servers that is choosing its leader.
const unavailable jetstream.ErrorCode = 10008

// removeFiles leaves to fileLife what it cannot remove at once.
func (j *Job) removeFiles() {
	j.offers.mu.Lock()
	var sent []string
	for hash, o := range j.offers.byHash {
		if o.sent {
			sent = append(sent, objectName(j.id, hash))
		}
	}
	j.offers.mu.Unlock()
	if j.offers.uploads.Wait(); len(sent) == 0 {
		return
	}
	ctx, cancel := j.attempt(context.Background(), leaseBeats*beat)
	defer cancel()
	if store, err := j.js.ObjectStore(ctx, bucket); err == nil {
		for _, name := range sent {
			store.Delete(ctx, name)
		}
	}
}
