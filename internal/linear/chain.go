package linear

import (
	"math"
	"slices"
	"sync"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/crf"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// maxReach is how far to either side an attribute can speak.
const maxReach = 2

// attribute is a fact about one position, such as its word. It has a weight for
// each tag at each position that it reaches, so one look-up serves as "this
// word", "the word before", "the word after" and so on.
type attribute struct {
	key   uint64
	first int32 // the first position that it reaches, from -maxReach
	reach uint8 // the number of positions
	// dropout is how often, in 256, training hides it, so that the others learn to do without.
	dropout uint8
}

// emissions is the score of each tag at each position, with maxReach spare positions at both ends.
type emissions struct {
	tags   int
	scores []float32
}

func (e *emissions) reset(positions, tags int) {
	size := (positions + 2*maxReach) * tags
	e.tags, e.scores = tags, slices.Grow(e.scores[:0], size)[:size]
	clear(e.scores)
}

func (e *emissions) window(first int32, reach uint8) []float32 {
	return e.scores[int(first+maxReach)*e.tags:][:int(reach)*e.tags]
}

func (e *emissions) inner() []float32 {
	return e.scores[maxReach*e.tags : len(e.scores)-maxReach*e.tags]
}

// chain is a trained CRF over attributes.
type chain struct {
	scheme     crf.Scheme
	rows       *rows
	moveScores []float32
	moves      *crf.Moves
}

type chainScratch struct {
	attributes []attribute
	found      []row
	emissions  emissions
	lattice    crf.Lattice
}

var chainScratches = sync.Pool{New: func() any { return new(chainScratch) }}

// decodingBeam drops tags that are e^5, about 150, times less likely than the best.
const decodingBeam = 5

// score fills s.emissions from s.attributes.
func (c *chain) score(s *chainScratch, positions int) {
	s.emissions.reset(positions, c.scheme.Tags())
	s.found = s.found[:0]
	for i := range s.attributes {
		s.found = append(s.found, c.rows.find(s.attributes[i].key))
	}
	for i, found := range s.found {
		if a := &s.attributes[i]; found != 0 {
			c.rows.addTo(s.emissions.window(a.first, a.reach), found, 1)
		}
	}
}

// decode returns the best path through s.emissions, valid while s is held.
func (c *chain) decode(s *chainScratch) []crf.State {
	s.lattice.Run(c.moves, s.emissions.inner(), decodingBeam, nil)
	return s.lattice.Best()
}

// tempered undoes the overconfidence that training with margins gives. The
// exponent is what made confidence match precision on held-out data in three languages.
func tempered(chance float32) float32 {
	odds := float64(max(1-chance, 1e-6) / max(chance, 1e-6))
	return 1 / (1 + vec.Exp(0.4*float32(math.Log(odds))))
}

func (c *chain) save(w *bundle.Writer, name string) {
	c.rows.save(w, name)
	bundle.PutArray(w, name+".moves", c.moveScores)
}

func loadChain(r *bundle.Reader, name string, scheme crf.Scheme) *chain {
	c := &chain{scheme: scheme, rows: loadRows(r, name), moveScores: bundle.Array[float32](r, name+".moves")}
	if tags := scheme.Tags(); r.Require(len(c.moveScores) == (tags+1)*tags && areWeights(c.moveScores), name) {
		c.moves = crf.NewMoves(scheme, c.moveScores)
	}
	return c
}
