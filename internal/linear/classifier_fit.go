package linear

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// block is the trained weights of vec.Lanes classes, feature by feature.
type block struct {
	counts []uint8
	packed []float32
}

func fitClassifier(ctx context.Context, lesson *nlu.Lesson, settings IntentSettings) (*classifier, error) {
	v, err := newVectors(ctx, lesson)
	if err != nil {
		return nil, err
	}
	c := &classifier{Scales: v.scales, Unseen: v.rarity(1)}
	if lesson.Templated {
		c.Parts = newNameParts(lesson.Classes, lesson.OffTopic)
	}
	c.columns = len(lesson.Classes) + c.Parts.Count
	blocks := make([]block, blocksOf(c.columns))
	if c.Handicap, err = v.solve(ctx, lesson, settings.Cost, &c.Parts, func(b int, s *svm) { blocks[b] = s.foldedBlock() }); err != nil {
		return nil, err
	}
	c.rows = joinBlocks(v, blocks, c.columns)
	return c, nil
}

func blocksOf(columns int) int { return (columns + vec.Lanes - 1) / vec.Lanes }

// solve hands each block's solution to keep, and fills in the held-out evidence.
// Blocks train independently, so the result is the same on any number of threads.
func (v *vectors) solve(ctx context.Context, lesson *nlu.Lesson, cost float64, parts *nameParts, keep func(block int, s *svm)) (handicap, error) {
	columns := len(lesson.Classes) + parts.Count
	for i := range v.texts {
		if h := v.texts[i].heldOut; h != nil {
			h.scores = make([]float32, columns)
		}
	}
	blocks := blocksOf(columns)
	sizes := make([]float32, len(lesson.Classes))
	for i := range v.texts {
		if t := &v.texts[i]; t.learned {
			sizes[t.class]++
		}
	}
	mostDual := dualBounds(sizes)
	var next, rounds atomic.Int64
	roundDone := func() { lesson.Progress("learning intents", int(rounds.Add(1)), blocks*(lesson.Folds+1)) }
	var workers sync.WaitGroup
	for range min(lesson.Threads, blocks) {
		workers.Go(func() {
			s := svm{
				vectors: v, mostDual: mostDual, ridge: float32(1 / (2 * cost)),
				weights: make([]vec.Row, len(v.features)), duals: make([]vec.Row, len(v.texts)), resting: make([]uint8, len(v.texts)),
			}
			for b := int(next.Add(1)) - 1; b < blocks; b = int(next.Add(1)) - 1 {
				s.first, s.lanes = b*vec.Lanes, min(vec.Lanes, columns-b*vec.Lanes)
				s.own = parts.lanesOf(len(sizes), s.first)
				s.random = rand.New(rand.NewPCG(lesson.Seed, uint64(b)))
				clear(s.weights)
				clear(s.duals)
				clear(s.resting)
				if s.fit(ctx, lesson.Folds, roundDone) != nil {
					return
				}
				keep(b, &s)
			}
		})
	}
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return handicap{}, err
	}
	largest := newHandicap(sizes)
	for i := range v.texts {
		if h := v.texts[i].heldOut; h != nil {
			parts.combine(h.evidence, h.scores, 1)
			largest.apply(h.evidence)
		}
	}
	return largest, nil
}

// dualBounds lets a text pull harder where it has more classes to stand against, or fewer of its own beside it.
func dualBounds(sizes []float32) []float32 {
	bounds := make([]float32, len(sizes))
	for class, size := range sizes {
		bounds[class] = 0.25*sqrt(float32(len(sizes))) + 20/max(size, 1)
	}
	return bounds
}

// negligible is the evidence below which a weight, in a text of a few words, is not worth storing.
const negligible = 0.04

// foldedBlock adds each word's n-grams to its row, and drops the negligible weights.
func (s *svm) foldedBlock() block {
	b := block{counts: make([]uint8, len(s.features))}
	for id := range s.features {
		sum := s.weights[id]
		if grams := s.gramsOf(uint32(id)); len(grams) > 0 {
			vec.Gather(&sum, s.weights, grams, 1)
		} else if sum == (vec.Row{}) {
			continue
		}
		value := s.features[id].value
		for lane, weight := range sum[:s.lanes] {
			if weight *= value; weight > negligible || weight < -negligible {
				b.packed = append(b.packed, pack(weight, s.first+lane))
				b.counts[id]++
			}
		}
	}
	return b
}

func joinBlocks(v *vectors, blocks []block, columns int) *rows {
	// A term seen once and left without weights is the same as an unseen one.
	worthKeeping := func(id int) bool {
		for _, b := range blocks {
			if b.counts[id] > 0 {
				return true
			}
		}
		return v.features[id].count > 1
	}
	kept, size := 0, 0
	for id := range v.features {
		if worthKeeping(id) {
			count := 0
			for i := range blocks {
				count += int(blocks[i].counts[id])
			}
			kept, size = kept+1, size+rowSize(count, columns)
		}
	}
	table := newRows(kept)
	table.pool = slices.Grow(table.pool, size+vec.Lanes)
	var packed []float32
	for id, key := range v.keys {
		if !worthKeeping(id) {
			continue
		}
		packed = packed[:0]
		for i := range blocks {
			b := &blocks[i]
			packed, b.packed = append(packed, b.packed[:b.counts[id]]...), b.packed[b.counts[id]:]
		}
		table.add(key, v.features[id].squaredNorm, packed, columns)
	}
	return table.seal()
}
