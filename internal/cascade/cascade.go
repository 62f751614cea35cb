// Package cascade is the learner of the accurate recipe. The linear learner
// answers where it is sure; elsewhere its scores are blended with a network's.
package cascade

import (
	"slices"
	"sync"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/crf"
	"github.com/niyet-nlu/niyet/internal/linear"
	"github.com/niyet-nlu/niyet/internal/neural"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// Method is the settings of both learners.
type Method struct {
	Linear *linear.Settings
	Neural *neural.Settings
}

// Learner implements nlu.Heavy.
type Learner struct {
	tuning
	fast             *linear.Learner
	slow             *neural.Learner
	classes          int
	scheme           crf.Scheme
	fastMoves, moves *crf.Moves
}

// tuning is what is set on held-out examples.
type tuning struct {
	// FastEvidence is the linear learner's share in blended evidence.
	FastEvidence float32 `json:"fast_evidence"`
	// FastTags and SlowTags multiply each learner's scores of tags and moves.
	FastTags float32 `json:"fast_tags"`
	SlowTags float32 `json:"slow_tags"`
	// Sure is how sure the linear learner must be to answer alone. It never does if this is nil.
	Sure *sureness `json:"sure"`
	// Share is that of the held-out texts that it did not answer.
	Share float64 `json:"share"`
	// Classless means that texts are tagged without their class.
	Classless bool `json:"classless,omitempty"`
}

// sureness is the lead of the best class over the next, and the log probability of the best tags.
type sureness struct {
	Lead float32 `json:"lead"`
	Tags float32 `json:"tags"`
}

func newLearner(fast, slow nlu.Learner, classes, types int, t tuning) *Learner {
	l := &Learner{fast: fast.(*linear.Learner), slow: slow.(*neural.Learner), classes: classes, scheme: crf.Scheme{Labels: types, Spans: true}}
	l.tune(t)
	return l
}

func (l *Learner) tune(t tuning) {
	if l.tuning = t; l.scheme.Labels > 0 {
		l.fastMoves = crf.NewMoves(l.scheme, l.fast.Moves())
		l.moves = crf.NewMoves(l.scheme, blended(slices.Clone(l.fast.Moves()), t.FastTags, l.slow.Moves(), t.SlowTags))
	}
}

// blended overwrites fast.
func blended(fast []float32, fastShare float32, slow []float32, slowShare float32) []float32 {
	vec.Scale(fast, fastShare)
	vec.AddScaled(fast, slow, slowShare)
	return fast
}

type scratch struct {
	fast, slow []float32
	lattice    crf.Lattice
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func resized(values []float32, n int) []float32 { return slices.Grow(values[:0], n)[:n] }

// beam drops tags that are e^8, about 3,000, times less likely than the best.
const beam = 8

// noneEvidence makes "none of these" a rival, so that a lead of leastLead is above any threshold of fallback.
const noneEvidence = 0.2

// lead returns the linear learner's best class, or -1, and by how much it leads.
func (l *Learner) lead(in *nlu.Input, s *scratch) (class int, lead float32) {
	if l.classes == 0 {
		return -1, 0
	}
	s.fast = resized(s.fast, l.classes)
	l.fast.Score(in, s.fast)
	class, second := best(s.fast), float32(noneEvidence)
	for other, evidence := range s.fast {
		if evidence > second && other != class {
			second = evidence
		}
	}
	return class, s.fast[class] - second
}

func best(evidence []float32) (class int) {
	for other, e := range evidence {
		if e > evidence[class] {
			class = other
		}
	}
	return class
}

// fastTags returns the linear learner's tags, and their log probability.
func (l *Learner) fastTags(in *nlu.Input, class int, s *scratch) ([]int32, float32) {
	if l.scheme.Labels == 0 || len(in.Tokens) == 0 {
		return nil, 0
	}
	s.fast = l.fast.AppendEmissions(s.fast[:0], in, l.classForTags(class))
	s.lattice.Run(l.fastMoves, s.fast, beam, nil)
	tags := crf.TagsOf(s.lattice.Best())
	return tags, float32(s.lattice.LogChance(tags))
}

func (l *Learner) classForTags(class int) int {
	if l.Classless {
		return -1
	}
	return class
}

// isSure holds for the intent and the tags together: once the network has run, both gain by it for free.
func (l *Learner) isSure(in *nlu.Input, s *scratch) bool {
	if l.Sure == nil || in.Memo != nil {
		return false
	}
	class, lead := l.lead(in, s)
	if lead < l.Sure.Lead {
		return false
	}
	_, chance := l.fastTags(in, class, s)
	return chance >= l.Sure.Tags
}

// Prepare implements nlu.Heavy.
func (l *Learner) Prepare(inputs []*nlu.Input) {
	var s scratch
	l.slow.Prepare(slices.DeleteFunc(slices.Clone(inputs), func(in *nlu.Input) bool { return l.isSure(in, &s) }))
}

// Score implements nlu.Learner.
func (l *Learner) Score(in *nlu.Input, evidence []float32) {
	l.ask(in, evidence, func(learner nlu.Learner, values []float32) { learner.Score(in, values) })
}

// Weigh implements nlu.Learner.
func (l *Learner) Weigh(in *nlu.Input, class int, weights []float32) {
	l.ask(in, weights, func(learner nlu.Learner, values []float32) { learner.Weigh(in, class, values) })
}

func (l *Learner) ask(in *nlu.Input, values []float32, question func(nlu.Learner, []float32)) {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	if question(l.fast, values); !l.isSure(in, s) {
		s.slow = resized(s.slow, len(values))
		question(l.slow, s.slow)
		// What the network cannot read is left to the linear learner.
		slowShare := 1 - l.FastEvidence
		blended(values, 1-slowShare*l.slow.Legibility(in), s.slow, slowShare)
	}
}

// Tag implements nlu.Learner.
func (l *Learner) Tag(in *nlu.Input, class int, spans []nlu.Span) []nlu.Span {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	if l.scheme.Labels == 0 || len(in.Tokens) == 0 || l.isSure(in, s) {
		return l.fast.Tag(in, class, spans)
	}
	l.runBlended(in, class, s, nil)
	return crf.AppendSpans(spans, s.lattice.Best())
}

func (l *Learner) runBlended(in *nlu.Input, class int, s *scratch, keep []int32) {
	s.fast, s.slow = l.fast.AppendEmissions(s.fast[:0], in, class), l.slow.AppendEmissions(s.slow[:0], in, class)
	s.lattice.Run(l.moves, blended(s.fast, l.FastTags, s.slow, l.SlowTags), beam, keep)
}

// Open sends every text to the network. It must be called before the learner is shared.
func (l *Learner) Open() { l.Sure, l.Share = nil, 1 }

// Describe implements nlu.Heavy.
func (l *Learner) Describe() nlu.NetworkInfo {
	info := l.slow.Describe()
	info.EncoderShare = l.Share
	return info
}

const tuningName = "cascade.json"

// Keywords implements nlu.Heavy.
func (l *Learner) Keywords(in *nlu.Input) []nlu.Span { return l.slow.Keywords(in) }

// Save implements nlu.Learner.
func (l *Learner) Save(w *bundle.Writer) {
	l.fast.Save(w)
	l.slow.Save(w)
	w.JSON(tuningName, l.tuning)
}

// Load implements nlu.Method.
func (m Method) Load(r *bundle.Reader, classes, types int) nlu.Learner {
	var t tuning
	fast, slow := m.Linear.Load(r, classes, types), m.Neural.Load(r, classes, types)
	if r.JSON(tuningName, &t); r.Failed() {
		return nil
	}
	return newLearner(fast, slow, classes, types, t)
}
