package pipeline

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/linear"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// splitter cuts a text into requests. The seams propose a few gaps, a linear
// classifier reads every stretch between two of them, and of all the ways to
// cut, that whose traits weigh most wins. A network then reads only the parts.
type splitter struct {
	finder  gapFinder
	seams   seams
	scout   nlu.Learner
	classes int
	weights traits
}

const (
	// mostCuts keeps the time in proportion to the text.
	mostCuts = 7
	// leastOdds is the log odds below which a gap is not tried.
	leastOdds = -5.5
)

// traits describes one way to cut a text, as sums over its parts and its cuts.
type traits [traitCount]float32

const (
	partEvidence = iota
	partDoubt    // evidence short of ample
	partLead
	partMass // evidence by length, which adds up
	partBrevity
	wholeEvidence
	wholeLead
	cutCount
	cutOdds
	cutDoubt // odds below even
	cutConnective
	cutWeaker  // the lesser evidence of its two sides
	cutOverlap // each side's evidence for the other's class
	cutUnion   // the best evidence of both sides as one
	cutBoth    // the lesser evidence there for the sides' classes
	cutShorter
	traitCount
)

func (t *traits) weigh(weights *traits) (sum float32) {
	for i, value := range t {
		sum += value * weights[i]
	}
	return sum
}

// stretch is the scout's reading of the tokens between two gaps.
type stretch struct {
	evidence    []float32
	class       int
	top, second float32
	tokens      float32
}

// cutting is the memory for splitting one text.
type cutting struct {
	// gaps are those to try, between one at each end of the text.
	gaps      []gap
	stretches [mostCuts + 2][mostCuts + 2]stretch
	view      nlu.Input
}

var cuttings = sync.Pool{New: func() any { return new(cutting) }}

// split appends the tokens of each request, or nothing if there is only one.
func (s *splitter) split(parts []nlu.Span, in *nlu.Input) []nlu.Span {
	c := cuttings.Get().(*cutting)
	defer cuttings.Put(c)
	if !s.survey(in, c) {
		return parts
	}
	best, most := uint(0), float32(math.Inf(-1))
	c.eachWay(func(cuts uint, t *traits) {
		if weight := t.weigh(&s.weights); weight > most {
			best, most = cuts, weight
		}
	})
	for from, i := 0, 1; best != 0 && i < len(c.gaps); i++ {
		if best>>i&1 == 1 || i == len(c.gaps)-1 {
			parts, from = append(parts, nlu.Span{From: from, To: c.gaps[i].from}), c.gaps[i].to
		}
	}
	return parts
}

// survey chooses the gaps and reads the stretches. It reports whether there is a gap to try.
func (s *splitter) survey(in *nlu.Input, c *cutting) bool {
	all := s.finder.appendGaps(append(c.gaps[:0], gap{}), in.Tokens)
	c.gaps = all[:1]
	matches, matched := in.Matches, 0
	for _, g := range all[1:] {
		for ; len(matches) > 0 && matches[0].From < g.from; matches = matches[1:] {
			matched = max(matched, matches[0].To)
		}
		places := s.seams.places(&in.Doc, g)
		// A listed name stays whole.
		if g.odds = s.seams.odds(&places); g.odds > leastOdds && matched <= g.to {
			c.gaps = append(c.gaps, g)
		}
	}
	if len(c.gaps) == 1 {
		return false
	}
	if len(c.gaps) > 1+mostCuts {
		slices.SortFunc(c.gaps[1:], func(a, b gap) int { return cmp.Compare(b.odds, a.odds) })
		c.gaps = c.gaps[:1+mostCuts]
		slices.SortFunc(c.gaps, func(a, b gap) int { return a.from - b.from })
	}
	c.gaps = append(c.gaps, gap{from: len(in.Tokens)})
	for a := range c.gaps {
		for b := a + 1; b < len(c.gaps); b++ {
			s.read(&c.stretches[a][b], in, c.gaps[a].to, c.gaps[b].from, &c.view)
		}
	}
	return true
}

func (s *splitter) read(r *stretch, in *nlu.Input, from, to int, view *nlu.Input) {
	view.Doc, view.Matches, view.Masks = in.Doc, appendWithin(view.Matches[:0], in.Matches, from, to), appendWithin(view.Masks[:0], in.Masks, from, to)
	view.Tokens = in.Tokens[from:to]
	*r = stretch{evidence: resized(r.evidence, s.classes), tokens: float32(to - from)}
	s.scout.Score(view, r.evidence)
	for class, e := range r.evidence {
		if e > r.second {
			if r.second = e; e > r.top {
				r.class, r.top, r.second = class, e, r.top
			}
		}
	}
}

// appendWithin appends the spans that lie between two tokens, counted from the first.
func appendWithin(within, spans []nlu.Span, from, to int) []nlu.Span {
	for _, span := range spans {
		if span.From >= from && span.To <= to {
			span.From, span.To = span.From-from, span.To-from
			within = append(within, span)
		}
	}
	return within
}

// eachWay visits the ways to cut in which neighbours differ in class. Bit i of cuts stands for gap i.
func (c *cutting) eachWay(visit func(cuts uint, t *traits)) {
	var levels [mostCuts + 2]traits
	c.extend(0, 0, 0, levels[:], visit)
}

// extend goes on from gap at, where a part ends that began at gap before. levels[0] holds the traits so far.
func (c *cutting) extend(before, at int, cuts uint, levels []traits, visit func(uint, *traits)) {
	last, t := len(c.gaps)-1, &levels[1]
	for next := at + 1; next <= last; next++ {
		part := &c.stretches[at][next]
		if at > 0 && part.class == c.stretches[before][at].class {
			continue
		}
		*t = levels[0]
		t.addPart(part, c.stretches[0][last].tokens)
		if at > 0 {
			t.addCut(c.gaps[at], &c.stretches[before][at], part, &c.stretches[before][next])
		} else if next == last {
			t[wholeEvidence], t[wholeLead] = t[partEvidence], t[partLead]
		}
		if next == last {
			visit(cuts, t)
		} else {
			c.extend(at, next, cuts|1<<next, levels[1:], visit)
		}
	}
}

func (t *traits) addPart(part *stretch, tokens float32) {
	t[partEvidence] += min(part.top, 1.2)
	t[partDoubt] += 2 * max(ampleEvidence-part.top, 0)
	t[partLead] += min(part.top-part.second, ampleEvidence)
	t[partMass] += 2 * min(part.top, 1.2) * part.tokens / tokens
	t[partBrevity] += 2 / part.tokens
}

func (t *traits) addCut(g gap, left, right, both *stretch) {
	t[cutCount]++
	t[cutOdds] += min(g.odds, 6) / 3
	t[cutDoubt] += min(g.odds, 0) / 3
	t[cutConnective] += float32(min(g.to-g.from, 1))
	t[cutWeaker] += min(left.top, right.top, 1)
	t[cutOverlap] += 2 * (max(left.evidence[right.class], 0) + max(right.evidence[left.class], 0))
	t[cutUnion] += min(both.top, 1.2)
	t[cutBoth] += 2 * min(both.evidence[left.class], both.evidence[right.class])
	t[cutShorter] += 1 - vec.Exp(-min(left.tokens, right.tokens)/4)
}

const seamsName, splitWeightsName, scoutName = "split/seams", "split/weights", "split/scout"

// needsScout reports whether the model's own learner is too slow to try every part of a text.
func (m *Model) needsScout() bool { return m.Recipe.HasNetwork() || !m.Recipe.Preprocess.IsZero() }

// save leaves out a scout that is the model's learner.
func (s *splitter) save(w *bundle.Writer, m *Model) {
	bundle.PutArray(w, seamsName, []float32(s.seams))
	bundle.PutArray(w, splitWeightsName, s.weights[:])
	if m.needsScout() {
		s.scout.(*linear.Learner).SaveClassifier(w, scoutName)
	}
}

func loadSplitter(r *bundle.Reader, m *Model) *splitter {
	s := &splitter{finder: newGapFinder(m.Language), seams: bundle.Array[float32](r, seamsName), scout: m.learner, classes: len(m.Classes)}
	weights := bundle.Array[float32](r, splitWeightsName)
	copy(s.weights[:], weights)
	r.Require(len(weights) == traitCount && len(s.seams) > 0 && s.classes > 0, seamsName)
	if m.needsScout() {
		s.scout = linear.LoadClassifier(r, scoutName, s.classes)
	}
	return s
}
