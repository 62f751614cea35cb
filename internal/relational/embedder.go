package relational

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/niyet-nlu/niyet/internal/neural"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// embedder makes the vectors of texts and of their facts.
type embedder struct {
	encoder *neural.Frozen
	// key tells the encoder from the others that use the cache.
	key   string
	cache *Cache
	// use is Settings.Facts.
	use string
	// facts stands in for a closed cache. Facts come from the model's own store, while texts are the users' and are not kept.
	facts table
}

func newEmbedder(encoder *neural.Frozen, key string, cache *Cache, use string) *embedder {
	return &embedder{encoder: encoder, key: key, cache: cache, use: use, facts: table{bytes: factBytes}}
}

// embedding is the entries of one text, which may still be under way.
type embedding struct {
	text  *entry
	facts []*entry
}

// passageOf is what the encoder reads as the text.
func (e *embedder) passageOf(in *nlu.Input) neural.Passage {
	if e.use == appended {
		return neural.Passage{Text: in.Text, Links: in.Links}
	}
	return neural.Passage{Text: in.Text}
}

func (e *embedder) tables() (texts, facts *table) {
	if s := e.cache.shared.Load(); s != nil {
		return &s.vectors, &s.vectors
	}
	return &table{}, &e.facts
}

func appendFacts(passages []neural.Passage, links []nlu.Linked) []neural.Passage {
	for _, fact := range nlu.FactsOf(links) {
		passages = append(passages, neural.Passage{Text: fact.Words()})
	}
	return passages
}

func (e *embedder) embed(inputs []*nlu.Input) []embedding {
	var texts, facts []neural.Passage
	bounds := []int{0}
	for _, in := range inputs {
		if e.use == joined {
			facts = appendFacts(facts, in.Links)
		}
		texts, bounds = append(texts, e.passageOf(in)), append(bounds, len(facts))
	}
	textTable, factTable := e.tables()
	textEntries, factEntries := textTable.fill(e, texts), factTable.fill(e, facts)
	embeddings := make([]embedding, len(inputs))
	for i := range embeddings {
		embeddings[i] = embedding{textEntries[i], factEntries[bounds[i]:bounds[i+1]]}
	}
	return embeddings
}

// A thread takes texts until it has this many, or this many bytes: enough to batch short ones, and soon cancelled.
const groupTexts, groupBytes = 128, 16 << 10

// embedItems returns the complete embedding of each item.
func (e *embedder) embedItems(ctx context.Context, lesson *nlu.Lesson) ([]embedding, error) {
	embeddings := make([]embedding, len(lesson.Items))
	var group errgroup.Group
	group.SetLimit(lesson.Threads)
	var mutex sync.Mutex
	done := 0
	for next := 0; next < len(embeddings) && ctx.Err() == nil; {
		var inputs []*nlu.Input
		first := next
		for bytes := 0; next < len(embeddings) && len(inputs) < groupTexts && bytes < groupBytes; next++ {
			in := &nlu.Input{}
			lesson.Read(next, in)
			inputs, bytes = append(inputs, in), bytes+len(in.Text)
		}
		group.Go(func() error {
			copy(embeddings[first:], e.embed(inputs))
			mutex.Lock()
			defer mutex.Unlock()
			done += len(inputs)
			lesson.Progress("encoding the texts", done, len(embeddings))
			return nil
		})
	}
	group.Wait()
	err := ctx.Err()
	for i := 0; i < len(embeddings) && err == nil; i++ {
		err = embeddings[i].wait()
	}
	return embeddings, err
}

func (e embedding) wait() (err error) {
	for _, entry := range append(slices.Clip(e.facts), e.text) {
		<-entry.done
		err = cmp.Or(err, entry.err)
	}
	return err
}

// join is the paper's Eq. 4, which is the text's vector alone with a weight of 0. The facts' mean is zeros
// without any. It is scaled to one length, as the text's vector is, or many facts would count less than one.
func join(text []float32, facts []*entry, weight float32) []float32 {
	if weight == 0 {
		return text
	}
	mean := make([]float32, len(text))
	for _, fact := range facts {
		vec.AddScaled(mean, fact.vector, 1)
	}
	return slices.Concat(text, ofLength(mean, weight))
}

// pooled is a mean of a text's windows, with length 1. The earlier ones weigh more, as a text tends to open with its subject.
func pooled(windows [][]float32) []float32 {
	sum := make([]float32, len(windows[0]))
	for i, window := range windows {
		vec.AddScaled(sum, window, float32(1/math.Sqrt(float64(1+i))))
	}
	return ofLength(sum, 1)
}

// ofLength scales in place.
func ofLength(vector []float32, length float32) []float32 {
	vec.Scale(vector, length/float32(math.Sqrt(float64(vec.Dot(vector, vector))+1e-12)))
	return vector
}
