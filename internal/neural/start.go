package neural

import (
	"context"
	"slices"

	"github.com/niyet-nlu/niyet/internal/evenly"
	"github.com/niyet-nlu/niyet/internal/mayfly"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// searchStart lets the mayfly choose the dense layers' first weights. A set of them
// is judged by its held-out loss before any training, with each class at the centre of its samples.
func (t *training) searchStart(ctx context.Context, n *network.Network) (*network.Network, error) {
	budget := t.schedule.StartSearch
	judged := slices.DeleteFunc(slices.Clone(t.heldOut), func(place int) bool { return t.samples[place].Class < 0 })
	if budget == 0 || len(judged) == 0 {
		return n, nil
	}
	typical, judged := t.typical(t.stages[0].samples, enoughForACentre), evenly.Pick(judged, mostJudged)
	inputs, err := t.outputs(ctx, n.WithoutHidden(), t.sequences(slices.Concat(typical, judged)))
	if err != nil {
		return nil, err
	}
	first, tried := n.HiddenPoint(), 0
	search := mayfly.Options{Dimensions: len(first), Budget: budget, Seed: t.lesson.Seed, First: first}
	best, _, err := mayfly.Minimize(ctx, search, func(point []float64) (loss float64, err error) {
		tried++
		t.lesson.Progress("searching the starting weights", tried, budget)
		outputs, err := n.AtHiddenPoint(point).ThroughHidden(inputs)
		if err != nil {
			return 0, err
		}
		directions := t.centroids(typical, outputs)
		for i, output := range outputs[len(typical):] {
			loss += t.classLoss(cosinesOf(output.Pooled, directions), t.samples[judged[i]].Class)
		}
		return loss, nil
	})
	if err != nil {
		return nil, err
	}
	return n.AtHiddenPoint(best), nil
}

// cosinesOf compares a pooled vector with the direction of each class.
func cosinesOf(pooled, directions []float32) (cosines []float32) {
	for direction := range slices.Chunk(directions, len(pooled)) {
		cosines = append(cosines, vec.Dot(pooled, direction))
	}
	return cosines
}
