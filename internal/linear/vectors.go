package linear

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// vectors is the training texts as sparse vectors. A text lists its terms and
// a word lists its n-grams, which takes a tenth of the memory of listing every
// n-gram for every text.
type vectors struct {
	scales    scales
	features  []feature
	keys      []uint64
	grams     []vec.Entry // the n-grams of all words, and the words of all facts
	texts     []textVector
	known     int // the texts that are learned from
	documents bool
}

type feature struct {
	gramStart, gramEnd uint32
	count              float32 // texts that hold it
	value              float32
	squaredNorm        float32 // with its n-grams
	kind               termKind
}

type textVector struct {
	entries            []vec.Entry // words and facts first
	heldOut            *heldOut    // nil unless the text is calibrated on
	words, class, fold int32
	repeats            uint8 // later texts that were the same
	learned            bool  // or else only scored
	// squaredNorm is exact, where the scaling to unit length takes terms to share no n-gram.
	squaredNorm float32
}

func newTextVector(item *nlu.Item, entries []vec.Entry) textVector {
	vector := textVector{class: int32(item.Class), fold: int32(item.Fold), learned: item.Fold != nlu.Always, entries: entries}
	if item.HeldOut != nil {
		vector.heldOut = &heldOut{evidence: item.HeldOut}
	}
	return vector
}

// heldOut is a text's score in every column, and the item's room for the evidence that they make.
type heldOut struct{ scores, evidence []float32 }

func (v *vectors) gramsOf(word uint32) []vec.Entry {
	f := &v.features[word]
	return v.grams[f.gramStart:f.gramEnd]
}

func newVectors(ctx context.Context, lesson *nlu.Lesson) (*vectors, error) {
	v := &vectors{scales: usualScales, documents: lesson.Documents}
	if lesson.Templated {
		v.scales = templateScales
	}
	if err := v.collect(ctx, lesson); err != nil {
		return nil, err
	}
	v.weighFeatures()
	v.scaleTexts()
	return v, nil
}

func (v *vectors) collect(ctx context.Context, lesson *nlu.Lesson) error {
	c := collector{vectors: v}
	var in nlu.Input
	v.texts = make([]textVector, 0, len(lesson.Items)+len(lesson.Classes))
	// Shuffled here once, the texts can be visited in runs that are adjacent in memory.
	for n, i := range rand.New(rand.NewPCG(lesson.Seed, 0)).Perm(len(lesson.Items)) {
		if n%4096 == 0 {
			if lesson.Progress("reading words", n, len(lesson.Items)); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		if item := &lesson.Items[i]; item.Class >= 0 {
			lesson.Read(i, &in)
			if lesson.Templated {
				lesson.Mask(i, &in)
			}
			c.add(&in, item)
		}
	}
	// A class's name is one more example of it, which counts where there are few.
	in.Matches, in.Masks = nil, nil
	for class, name := range lesson.Classes {
		if in.Reset(name); len(in.Tokens) > 0 {
			c.add(&in, &nlu.Item{Class: class, Fold: nlu.Never})
		}
	}
	lesson.Progress("reading words", len(lesson.Items), len(lesson.Items))
	v.keys = c.numbers.keys
	return nil
}

// collector numbers and counts the features of texts.
type collector struct {
	*vectors
	terms   terms
	numbers index
	masked  index // the texts with masks so far
	firsts  []int // by number in masked: the place in texts
	arena   []vec.Entry
}

func (c *collector) add(in *nlu.Input, item *nlu.Item) {
	c.terms.read(in)
	repeat := len(in.Masks) > 0 && c.isRepeat(item)
	if repeat && item.HeldOut == nil {
		return
	}
	vector := newTextVector(item, take(&c.arena, len(c.terms.list)))
	vector.learned = vector.learned && !repeat
	for j := range c.terms.list {
		t := &c.terms.list[j]
		id, fresh := c.number(t.key, t.kind)
		vector.entries[j] = vec.Entry{Index: id, Value: t.weight()}
		if t.kind.isSpelled() {
			if fresh {
				c.addGrams(id, in, t)
			}
			vector.entries[j], vector.entries[vector.words] = vector.entries[vector.words], vector.entries[j]
			vector.words++
		}
		if vector.learned {
			c.features[id].count++
		}
	}
	if vector.learned {
		c.known++
	}
	c.texts = append(c.texts, vector)
}

const mostRepeats = 4

// isRepeat reports whether an earlier text had the same terms and labels, as a template's fillings do
// once masked. That text then weighs more, in place of this one.
func (c *collector) isRepeat(item *nlu.Item) bool {
	key := text.Chain(uint64(item.Class), uint64(item.Fold))
	for _, t := range c.terms.list {
		key = text.Chain(key, t.key+uint64(t.count))
	}
	id, fresh := c.masked.number(key)
	if fresh {
		c.firsts = append(c.firsts, len(c.texts))
	} else if first := &c.texts[c.firsts[id]]; first.repeats < mostRepeats {
		first.repeats++
	}
	return !fresh
}

func (c *collector) number(key uint64, kind termKind) (id uint32, fresh bool) {
	if id, fresh = c.numbers.number(key); fresh {
		c.features = append(c.features, feature{kind: kind})
	}
	return id, fresh
}

func (c *collector) addGrams(id uint32, in *nlu.Input, t *term) {
	c.features[id].gramStart = uint32(len(c.grams))
	keys, kind := c.terms.partsOf(in, t)
	for _, key := range keys {
		gram, _ := c.number(key, kind)
		c.grams = append(c.grams, vec.Entry{Index: gram})
	}
	c.features[id].gramEnd = uint32(len(c.grams))
}

// take cuts n zeroed elements from an arena that never moves, so that growing it copies nothing.
func take[T any](arena *[]T, n int) []T {
	if n > len(*arena) {
		*arena = make([]T, max(n, 1<<16))
	}
	taken := (*arena)[:n:n]
	*arena = (*arena)[n:]
	return taken
}

// rarity is the inverse document frequency of a term found in count texts. For
// documents it is squared, or their many common words would drown the few that tell.
func (v *vectors) rarity(count float32) float32 {
	rarity := 1 + float32(math.Log(float64(1+v.known)/float64(1+count)))
	if v.documents {
		return rarity * rarity
	}
	return rarity
}

func (v *vectors) weighFeatures() {
	for id := range v.features {
		for _, gram := range v.gramsOf(uint32(id)) {
			v.features[gram.Index].count += v.features[id].count
		}
	}
	once := v.rarity(1)
	for id := range v.features {
		f := &v.features[id]
		if (f.kind == gramTerm || f.kind == factWordTerm) && f.count > 1 {
			// The texts that hold an n-gram, if its words fall into texts independently.
			f.count = float32(-math.Expm1(-float64(f.count)/float64(v.known)) * float64(v.known))
		}
		f.value = v.scales[f.kind] * once
		if f.count > 1 {
			f.value = v.scales[f.kind] * v.rarity(f.count)
		}
	}
	for id := range v.features {
		f := &v.features[id]
		grams := v.gramsOf(uint32(id))
		f.squaredNorm = f.value * f.value
		for i := range grams {
			value := v.features[grams[i].Index].value
			f.squaredNorm += value * value
			// Relative to the word, whose entry in a text has the word's value in it.
			grams[i].Value = value / f.value
		}
		if f.kind <= characterTerm && text.IsFunctionWord(v.keys[id]) {
			f.value *= functionWordScale
			f.squaredNorm *= functionWordScale * functionWordScale
		}
	}
}

func (v *vectors) scaleTexts() {
	sums := make([]float32, len(v.features))
	for i := range v.texts {
		t := &v.texts[i]
		var squares float32
		for _, e := range t.entries {
			squares += e.Value * e.Value * v.features[e.Index].squaredNorm
		}
		scale := 1 / sqrt(squares)
		for j := range t.entries {
			e := &t.entries[j]
			e.Value *= scale * v.features[e.Index].value
			t.squaredNorm += e.Value * e.Value
		}
		for _, word := range t.entries[:t.words] {
			for _, gram := range v.gramsOf(word.Index) {
				value := word.Value * gram.Value
				t.squaredNorm += value * (value + 2*sums[gram.Index])
				sums[gram.Index] += value
			}
		}
		for _, word := range t.entries[:t.words] {
			for _, gram := range v.gramsOf(word.Index) {
				sums[gram.Index] = 0
			}
		}
	}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// score returns the product of a text and weights.
func (v *vectors) score(t *textVector, weights []vec.Row) (sum vec.Row) {
	vec.Gather(&sum, weights, t.entries, 1)
	for _, word := range t.entries[:t.words] {
		vec.Gather(&sum, weights, v.gramsOf(word.Index), word.Value)
	}
	return sum
}

// add adds step × a text to weights.
func (v *vectors) add(t *textVector, weights []vec.Row, step *vec.Row) {
	vec.Scatter(weights, t.entries, step, 1)
	for _, word := range t.entries[:t.words] {
		vec.Scatter(weights, v.gramsOf(word.Index), step, word.Value)
	}
}
