package neural

import (
	"context"
	"math"
	"slices"

	"github.com/niyet-nlu/niyet/internal/evenly"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// enoughForACentre is how many of its samples place a class.
const enoughForACentre = 20

// typical returns at most perClass samples of each class, spread over them.
func (t *training) typical(places []int, perClass int) (chosen []int) {
	byClass := make([][]int, len(t.lesson.Classes))
	for _, place := range places {
		if class := t.samples[place].Class; class >= 0 {
			byClass[class] = append(byClass[class], place)
		}
	}
	for _, all := range byClass {
		chosen = append(chosen, evenly.Pick(all, perClass)...)
	}
	return chosen
}

// centroids returns the direction of each class's samples, laid out [class][width].
func (t *training) centroids(places []int, outputs []network.Output) []float32 {
	width := len(outputs[0].Pooled)
	sums := make([]float32, len(t.lesson.Classes)*width)
	for i, place := range places {
		vec.AddScaled(sums[t.samples[place].Class*width:], outputs[i].Pooled, 1)
	}
	return units(sums, len(t.lesson.Classes))
}

// skill is how often samples lie nearest to their own class: 1 for always, and 0 for as often as the largest class would give.
func (t *training) skill(places []int, outputs []network.Output, directions []float32) float64 {
	right, sizes := 0, make([]int, len(t.lesson.Classes))
	for i := 0; i < len(places); i += 1 + len(places)/probes {
		class, cosines := t.samples[places[i]].Class, cosinesOf(outputs[i].Pooled, directions)
		if sizes[class]++; slices.Index(cosines, slices.Max(cosines)) == class {
			right++
		}
	}
	all := 0
	for _, size := range sizes {
		all += size
	}
	return float64(right-slices.Max(sizes)) / float64(max(all-slices.Max(sizes), 1))
}

// withFirstClasses points each class at its samples. The first steps then refine
// the encoder, where a random head would make them undo what it knows.
func (t *training) withFirstClasses(ctx context.Context, n *network.Network) (*network.Network, error) {
	if n.Classes == 0 {
		return n, nil
	}
	places := t.typical(t.stages[0].samples, enoughForACentre)
	contrast := t.schedule.Contrast > 0
	if contrast {
		places = t.typical(t.stages[0].samples, len(t.samples))
	}
	outputs, err := t.outputs(ctx, n, t.sequences(places))
	if err != nil {
		return nil, err
	}
	n = n.WithDirections(t.centroids(places, outputs))
	t.firstSkill = t.skill(places, outputs, n.Directions())
	if contrast {
		t.memory = network.NewMemory(len(t.samples), len(outputs[0].Pooled))
		for i, place := range places {
			t.memory.Note(&t.samples[place], outputs[i].Pooled)
		}
	}
	return n, nil
}

// finish makes a learner of a trained network. Each class moves halfway to the centre of
// its samples: that tells classes apart a little better than either, and says more about strange texts.
func (t *training) finish(ctx context.Context, n *network.Network, after stage) (*Learner, error) {
	s := t.summary
	s.Reader = new(*s.Reader)
	s.Reader.keywords = after.keywords
	if n.Classes > 0 {
		places := t.typical(after.samples, enoughForACentre)
		outputs, err := t.outputs(ctx, n, t.sequences(places))
		if err != nil {
			return nil, err
		}
		directions, centroids := units(n.Directions(), n.Classes), t.centroids(places, outputs)
		// Cosines are bounded, so a wrecked encoder can have a modest loss. The centres clear
		// one that is sound, and that a short training has only moved faster than the directions.
		if t.firstSkill > 0.5 && n.Encoder != nil && max(t.skill(places, outputs, directions), t.skill(places, outputs, centroids)) < t.firstSkill/3 {
			return nil, t.diverged("on intents rose until the encoder had lost what it knew")
		}
		pull := 1.0
		if n.Vectors != nil {
			// Centres know nothing of how common a class is, on which a network of words relies.
			pull = slices.Min(t.classShares) / slices.Max(t.classShares)
		}
		vec.AddScaled(directions, centroids, float32(pull))
		n = n.WithDirections(directions)
		if s.Scale, err = t.measureScale(ctx, n, evenly.Pick(places, probes)); err != nil {
			return nil, err
		}
	}
	return newLearner(s, t.served(n), network.Device{})
}

// units returns the rows of a matrix, each with length 1 unless it is empty.
func units(matrix []float32, rows int) []float32 {
	scaled, width := make([]float32, len(matrix)), len(matrix)/rows
	for from := 0; from < len(matrix); from += width {
		row, squares := matrix[from:][:width], 1e-12
		for _, value := range row {
			squares += float64(value * value)
		}
		vec.AddScaled(scaled[from:], row, float32(1/math.Sqrt(squares)))
	}
	return scaled
}
