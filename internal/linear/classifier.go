package linear

import (
	"slices"
	"sync"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// classifier scores classes with one row for each known term.
type classifier struct {
	rows    *rows
	columns int       // the classes, then the parts of their names
	Scales  scales    `json:"scales"`
	Parts   nameParts `json:"parts"`
	// Unseen is the rarity of a term that training never saw. Such a term has no
	// weights but counts in the norm, so a text of strange words scores low.
	Unseen   float32  `json:"unseen"`
	Handicap handicap `json:"handicap"`
}

type classifierScratch struct {
	terms         terms
	found         []row
	dense, sparse []vec.Entry // rows to add, with their weights
	sums          []float32
}

var classifierScratches = sync.Pool{New: func() any { return new(classifierScratch) }}

func (c *classifier) score(in *nlu.Input, evidence []float32) {
	s := classifierScratches.Get().(*classifierScratch)
	defer classifierScratches.Put(s)
	s.terms.read(in)
	sums, squares := c.sum(s, in, s.terms.list)
	c.Parts.combine(evidence, sums, 1/sqrt(max(squares, 1e-6)))
	c.Handicap.apply(evidence)
}

// sum returns the terms' summed weights for each class, and their summed squared norms.
func (c *classifier) sum(s *classifierScratch, in *nlu.Input, terms []term) (sums []float32, squares float32) {
	// Finding every row before reading any lets the cache misses overlap.
	s.found = s.found[:0]
	for i := range terms {
		s.found = append(s.found, c.rows.find(terms[i].key))
	}
	s.dense, s.sparse = s.dense[:0], s.sparse[:0]
	for i, found := range s.found {
		t := &terms[i]
		weight := t.weight()
		squares += c.use(s, found, t.kind, weight)
		if found == 0 && t.kind.isSpelled() {
			keys, kind := s.terms.partsOf(in, t)
			for _, key := range keys {
				squares += c.use(s, c.rows.find(key), kind, weight)
			}
		}
	}
	padded := vec.Padded(c.columns)
	s.sums = slices.Grow(s.sums[:0], padded)[:padded]
	vec.Combine(s.sums, c.rows.pool[1:], s.dense)
	for _, e := range s.sparse {
		c.rows.addTo(s.sums[:c.columns], row(e.Index), e.Value)
	}
	return s.sums[:c.columns], squares
}

// use queues a feature's row, if it has one, and returns its squared norm.
func (c *classifier) use(s *classifierScratch, found row, kind termKind, weight float32) float32 {
	if found == 0 {
		return weight * weight * c.unseenSquare(kind)
	}
	if entry := (vec.Entry{Index: uint32(found), Value: weight}); len(c.rows.weights(found)) == c.columns {
		s.dense = append(s.dense, entry)
	} else {
		s.sparse = append(s.sparse, entry)
	}
	return weight * weight * c.rows.squaredNorm(found)
}

func (c *classifier) unseenSquare(kind termKind) float32 {
	value := c.Scales[kind] * c.Unseen
	return value * value
}

// weigh shares each term's weight for class among its tokens.
func (c *classifier) weigh(in *nlu.Input, class int, weights []float32) {
	var s classifierScratch
	s.terms.read(in)
	clear(weights)
	for i := range s.terms.list {
		t := &s.terms.list[i]
		sums, _ := c.sum(&s, in, s.terms.list[i:i+1])
		weight := sums[class]
		if c.Parts.Count > 0 {
			for _, part := range c.Parts.OfClass[class] {
				weight += sums[part]
			}
		}
		vec.Share(weights[t.first:t.last+1], weight)
	}
}
