// Package mayfly minimises a cost over the unit cube, by the mayfly algorithm or by random search.
package mayfly

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// Options describe a search. The same options and costs give the same points.
type Options struct {
	Dimensions int
	// Budget is how many points the caller means to evaluate. It sets the size of the swarm, and how fast it settles.
	Budget int
	Seed   uint64
	// First, unless it is nil, is the first point that is proposed.
	First []float64
}

// Method proposes points, and leaves their evaluation to the caller. It goes on past its budget if it is asked to.
type Method interface {
	// Ask returns points that can be evaluated in any order. The caller must not change them.
	Ask() [][]float64
	// Tell takes the costs of all the points of the last Ask. A point that failed costs +Inf or NaN.
	Tell(costs []float64)
}

// Minimize returns the best point that the mayfly algorithm finds within the budget, and its cost.
func Minimize(ctx context.Context, opts Options, cost func(point []float64) (float64, error)) (best []float64, least float64, err error) {
	return Run(ctx, New(opts), opts.Budget, cost)
}

// Run evaluates a method's points one after another. An error ends it, with the best point so far.
func Run(ctx context.Context, method Method, budget int, cost func(point []float64) (float64, error)) (best []float64, least float64, err error) {
	least = math.Inf(1)
	for {
		points := method.Ask()
		costs := make([]float64, len(points))
		for i, point := range points {
			if budget--; budget < 0 {
				return best, least, nil
			}
			if err = ctx.Err(); err == nil {
				costs[i], err = cost(point)
			}
			if err != nil {
				return best, least, err
			}
			if best == nil || costs[i] < least {
				best, least = point, orWorst(costs[i])
			}
		}
		method.Tell(costs)
	}
}

func orWorst(cost float64) float64 {
	if math.IsNaN(cost) {
		return math.Inf(1)
	}
	return cost
}

// Random returns random search, the baseline. Its first points are those of the mayfly with the same options.
func Random(opts Options) Method { return newSampler(opts) }

// sampler draws points uniformly.
type sampler struct {
	*rand.Rand
	dimensions int
	first      []float64
}

func newSampler(opts Options) *sampler {
	return &sampler{rand.New(rand.NewPCG(opts.Seed, 0)), opts.Dimensions, slices.Clone(opts.First)}
}

func (s *sampler) Ask() [][]float64 { return s.draw(8) }

func (s *sampler) Tell([]float64) {}

func (s *sampler) draw(count int) [][]float64 {
	points := make([][]float64, count)
	for i := range points {
		if s.first != nil {
			points[i], s.first = s.first, nil
			continue
		}
		points[i] = make([]float64, s.dimensions)
		for j := range points[i] {
			points[i][j] = s.Float64()
		}
	}
	return points
}
