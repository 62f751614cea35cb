package relational

import (
	"context"
	"crypto/sha256"
	"io"
	"sync"
	"sync/atomic"

	"github.com/niyet-nlu/niyet/internal/neural"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Cache spares trainings, and their models, the encoder's work on a text that one of them has read.
type Cache struct {
	shared atomic.Pointer[shared]
}

type shared struct {
	vectors table
	// The last encoder is kept too, since opening one takes longer than training a head.
	mutex   sync.Mutex
	encoder *neural.Frozen
	key     string
}

// These bound the memory of a Cache, and of the vectors of facts that a model keeps.
const cacheBytes, factBytes = 512 << 20, 16 << 20

type cacheKey struct{}

// WithCache returns a context whose trainings use a Cache. It holds the same vectors as any that ctx has already.
func WithCache(ctx context.Context) (context.Context, *Cache) {
	s := cacheOf(ctx).shared.Load()
	if s == nil {
		s = &shared{vectors: table{bytes: cacheBytes}}
	}
	c := &Cache{}
	c.shared.Store(s)
	return context.WithValue(ctx, cacheKey{}, c), c
}

// cacheOf gives a closed Cache where there is none.
func cacheOf(ctx context.Context) *Cache {
	if c, ok := ctx.Value(cacheKey{}).(*Cache); ok {
		return c
	}
	return &Cache{}
}

// Close leaves the models that were trained with c on their own, as if they had been loaded.
func (c *Cache) Close() { c.shared.Store(nil) }

// Counts tells how many vectors were computed, and how often one was used again. The cache must be open.
func (c *Cache) Counts() (computed, reused int) {
	t := &c.shared.Load().vectors
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.computed, t.reused
}

func (c *Cache) freeze(ctx context.Context, settings *neural.Settings, lesson *nlu.Lesson) (*neural.Frozen, error) {
	s := c.shared.Load()
	if s == nil {
		return settings.Freeze(ctx, lesson)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if key := settings.FrozenKey(lesson.Language); key != s.key {
		encoder, err := settings.Freeze(ctx, lesson)
		if err != nil {
			return nil, err
		}
		s.encoder, s.key = encoder, key
	}
	return s.encoder, nil
}

// table holds vectors under digests, and so no text. The zero value keeps nothing.
type table struct {
	bytes            int
	mutex            sync.Mutex
	entries          map[[sha256.Size]byte]*entry
	computed, reused int
}

// entry is a passage's vector, once done is closed.
type entry struct {
	done       chan struct{}
	vector     []float32
	legibility float32
	err        error
}

// entryBytes is about what an entry takes beside its vector.
const entryBytes = 256

// fill computes what nobody has begun. It does not wait for the rest, so that trainings side by side share the work.
func (t *table) fill(e *embedder, passages []neural.Passage) []*entry {
	entries := make([]*entry, len(passages))
	var own []*entry
	var unread []neural.Passage
	for i, p := range passages {
		var fresh bool
		if entries[i], fresh = t.claim(e, p); fresh {
			own, unread = append(own, entries[i]), append(unread, p)
		}
	}
	readings, err := e.encoder.Read(unread)
	for i, entry := range own {
		if entry.err = err; err == nil {
			entry.vector, entry.legibility = pooled(readings[i].Windows), readings[i].Legibility
		}
		close(entry.done)
	}
	return entries
}

func (t *table) claim(e *embedder, p neural.Passage) (found *entry, fresh bool) {
	most := t.bytes / (entryBytes + 4*e.encoder.Width())
	if most == 0 {
		return &entry{done: make(chan struct{})}, true
	}
	digest := sha256.New()
	io.WriteString(digest, e.key+p.Text+"\x00"+nlu.FactText(p.Links))
	key := [sha256.Size]byte(digest.Sum(nil))
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if found = t.entries[key]; found != nil {
		t.reused++
		return found, false
	}
	if t.entries == nil {
		t.entries = map[[sha256.Size]byte]*entry{}
	}
	// Any one makes room. Folds pass over the texts in turn, so dropping the oldest would always drop the next.
	for other := range t.entries {
		if len(t.entries) < most {
			break
		}
		delete(t.entries, other)
	}
	t.entries[key] = &entry{done: make(chan struct{})}
	t.computed++
	return t.entries[key], true
}
