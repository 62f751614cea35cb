package crf

import (
	"math"
	"slices"

	"github.com/niyet-nlu/niyet/internal/vec"
)

// Moves holds e to the score of each move between tags, and 0 for an illegal one.
type Moves struct {
	tags    int
	factors []float32 // [tags+1][tags]; the last row leaves the start
}

// NewMoves takes the scores as [Tags+1][Tags], with the moves from the start last.
func NewMoves(scheme Scheme, scores []float32) *Moves {
	m := &Moves{tags: scheme.Tags(), factors: make([]float32, len(scores))}
	for i, score := range scores {
		if scheme.Legal(i/m.tags, i%m.tags) {
			m.Set(i, score)
		}
	}
	return m
}

// Set changes the score of the legal move at index from×Tags + to.
func (m *Moves) Set(index int, score float32) { m.factors[index] = vec.Exp(min(max(score, -20), 20)) }

func (m *Moves) from(tag int32) []float32 { return m.factors[int(tag)*m.tags:][:m.tags] }

// State is a tag that is still plausible at one position.
type State struct {
	Tag      int32
	back     int32   // the state before it on the best path to it
	emission float32 // scaled so that the forward values of a position sum to 1
	forward  float32
	backward float32
	best     float32
}

// Chance is the marginal probability of the tag at its position.
func (s State) Chance() float32 { return min(s.forward*s.backward, 1) }

// Lattice runs forward-backward and Viterbi over the plausible tags alone.
// Once a model has seen a few sentences those are two or three a token, so the
// cost grows with the number of tags and not with its square. It reuses its memory.
type Lattice struct {
	moves    *Moves
	states   []State
	starts   []int32 // states of position t are starts[t+1]:starts[t+2]; the first entry is the start state's
	incoming []float32
	scores   []float32
	path     []State
}

// Run finds the marginals of emissions, laid out [position][tag]. It drops a
// tag whose forward score is more than beam below the best at its position,
// except those in keep, which is nil or a legal path.
func (l *Lattice) Run(moves *Moves, emissions []float32, beam float32, keep []int32) {
	tags := moves.tags
	l.moves = moves
	l.states = append(l.states[:0], State{Tag: int32(tags), forward: 1, best: 1})
	l.starts = append(l.starts[:0], 0, 1)
	l.incoming = slices.Grow(l.incoming[:0], tags)[:tags]
	l.scores = slices.Grow(l.scores[:0], tags)[:tags]
	n := len(emissions) / tags
	for t := range n {
		kept := -1
		if keep != nil {
			kept = int(keep[t])
		}
		l.advance(l.At(t-1), emissions[t*tags:][:tags], beam, kept)
	}
	for t := n - 1; t > 0; t-- {
		previous, current := l.At(t-1), l.At(t)
		for i := range previous {
			factors, sum := moves.from(previous[i].Tag), float32(0)
			for j := range current {
				sum += factors[current[j].Tag] * current[j].emission * current[j].backward
			}
			previous[i].backward = sum
		}
	}
}

func (l *Lattice) advance(previous []State, emissions []float32, beam float32, kept int) {
	incoming, scores := l.incoming[:len(emissions)], l.scores[:len(emissions)]
	if len(previous) == 1 {
		incoming = l.moves.from(previous[0].Tag)[:len(emissions)]
	} else {
		clear(incoming)
		for i := range previous {
			vec.AddScaled(incoming, l.moves.from(previous[i].Tag), previous[i].forward)
		}
	}
	top := float32(math.Inf(-1))
	for tag, emission := range emissions {
		score := emission + roughLog(incoming[tag])
		scores[tag] = score
		if score > top && incoming[tag] > 0 {
			top = score
		}
	}
	first, sum := len(l.states), float32(0)
	for tag, score := range scores {
		if (score >= top-beam || tag == kept) && incoming[tag] > 0 {
			// The floor keeps a kept tag, however unlikely, from vanishing.
			emission := vec.Exp(emissions[tag] - top + max(0, top-score-maxDeficit))
			forward := emission * incoming[tag]
			l.states = append(l.states, State{Tag: int32(tag), emission: emission, forward: forward, backward: 1})
			sum += forward
		}
	}
	scale := 1 / sum
	for i := first; i < len(l.states); i++ {
		l.states[i].emission *= scale
		l.states[i].forward *= scale
	}
	l.starts = append(l.starts, int32(len(l.states)))
}

// maxDeficit keeps products of a forward value and a move within float32.
const maxDeficit = 30

// At returns the states of position t. Position -1 holds the start.
func (l *Lattice) At(t int) []State { return l.states[l.starts[t+1]:l.starts[t+2]] }

// MoveChance is the marginal probability of moving between states of neighbouring positions.
func (l *Lattice) MoveChance(from, to *State) float32 {
	return from.forward * l.moves.from(from.Tag)[to.Tag] * to.emission * to.backward
}

// LogChance is the log probability of a path, which must have been kept.
func (l *Lattice) LogChance(path []int32) (sum float64) {
	last := int32(l.moves.tags)
	for t, tag := range path {
		states := l.At(t)
		state := states[slices.IndexFunc(states, func(s State) bool { return s.Tag == tag })]
		sum += math.Log(float64(state.emission) * float64(l.moves.from(last)[tag]))
		last = tag
	}
	return sum
}

// Best returns the likeliest path, valid until the next Run.
func (l *Lattice) Best() []State {
	n := len(l.starts) - 2
	winner := int32(0)
	for t := range n {
		previous, current := l.At(t-1), l.At(t)
		top := float32(-1)
		for j := range current {
			state := &current[j]
			state.best = -1
			for i := range previous {
				factor := l.moves.from(previous[i].Tag)[state.Tag]
				if score := previous[i].best * factor * state.emission; score > state.best && factor > 0 {
					state.best, state.back = score, l.starts[t]+int32(i)
				}
			}
			if state.best > top {
				top, winner = state.best, l.starts[t+1]+int32(j)
			}
		}
		for j := range current {
			current[j].best /= top
		}
	}
	l.path = slices.Grow(l.path[:0], n)[:n]
	for t := n - 1; t >= 0; t-- {
		l.path[t] = l.states[winner]
		winner = l.path[t].back
	}
	return l.path
}

// roughLog is within 0.06 of ln x, which is enough to choose what to drop.
func roughLog(x float32) float32 {
	return float32(int32(math.Float32bits(x))-127<<23) * (math.Ln2 / (1 << 23))
}
