package linear

import (
	"sync"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// classifier scores classes with one row for each known term.
type classifier struct {
	rows    *rows
	classes int
	// unseen is the rarity of a term that training never saw. Such a term has no
	// weights but counts in the norm, so a text of strange words scores low.
	unseen float32
}

type classifierScratch struct {
	terms terms
	found []row
	grams []uint64
}

var classifierScratches = sync.Pool{New: func() any { return new(classifierScratch) }}

func (c *classifier) score(in *nlu.Input, evidence []float32) {
	s := classifierScratches.Get().(*classifierScratch)
	defer classifierScratches.Put(s)
	s.terms.read(in)
	// Finding every row first lets the cache misses overlap.
	s.found = s.found[:0]
	for i := range s.terms.list {
		s.found = append(s.found, c.rows.find(s.terms.list[i].key))
	}
	clear(evidence)
	var squares float32
	for i, found := range s.found {
		squares += c.addTerm(s, in, &s.terms.list[i], found, evidence)
	}
	if squares > 0 {
		scale := 1 / sqrt(squares)
		for class := range evidence {
			evidence[class] *= scale
		}
	}
}

// addTerm adds a term's weights to sums, and returns its squared norm.
func (c *classifier) addTerm(s *classifierScratch, in *nlu.Input, t *term, found row, sums []float32) float32 {
	weight := t.weight()
	if found != nil {
		found.addTo(sums, weight)
		return weight * weight * found.squaredNorm()
	}
	squares := c.unseenSquare(t.kind)
	if t.kind == wordTerm {
		s.grams = appendGrams(s.grams[:0], in.Folded(int(t.first)))
		for _, key := range s.grams {
			if gram := c.rows.find(key); gram != nil {
				gram.addTo(sums, weight)
				squares += gram.squaredNorm()
			} else {
				squares += c.unseenSquare(gramTerm)
			}
		}
	}
	return weight * weight * squares
}

func (c *classifier) unseenSquare(kind termKind) float32 {
	value := termScale[kind] * c.unseen
	return value * value
}

// weigh shares each term's weight for class among its tokens.
func (c *classifier) weigh(in *nlu.Input, class int, weights []float32) {
	var s classifierScratch
	s.terms.read(in)
	sums := make([]float32, c.classes)
	clear(weights)
	for i := range s.terms.list {
		t := &s.terms.list[i]
		sums[class] = 0
		c.addTerm(&s, in, t, c.rows.find(t.key), sums)
		for token := t.first; token <= t.last; token++ {
			weights[token] += sums[class] / float32(t.last-t.first+1)
		}
	}
}
