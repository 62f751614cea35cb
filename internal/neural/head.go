package neural

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/evenly"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Head is a network over vectors that are given.
type Head struct {
	Scale  scale       `json:"scale"`
	Curve  []nlu.Epoch `json:"curve"`
	runner *network.Runner
}

// FitHead learns from a vector for each item, all of which have a class, and fills in the first fold's HeldOut.
// Without dense layers it is a logistic regression whose weights are of one length for every class.
func (s *Settings) FitHead(ctx context.Context, lesson *nlu.Lesson, vectors [][]float32) (*Head, error) {
	t := &training{Settings: s, lesson: lesson, device: network.Device{Threads: lesson.Threads}, summary: summary{Reader: &reader{}}}
	var items []*nlu.Item
	for i := range lesson.Items {
		t.samples, items = append(t.samples, network.Sample{Sequence: *given(vectors[i]), Class: lesson.Items[i].Class, Place: i}), append(items, &lesson.Items[i])
	}
	t.sortSamples(items)
	spec := network.Spec{Parts: s.Parts, Given: len(vectors[0]), Classes: len(lesson.Classes)}
	t.schedule = s.Training.settled(&spec, len(t.stages[0].samples))
	start, err := network.New(spec, nil, lesson.Seed)
	if err != nil {
		return nil, err
	}
	if t.progress.best, err = t.withFirstClasses(ctx, start); err != nil {
		return nil, err
	}
	// With the vectors at hand this is too quick to be worth resuming.
	networks, err := t.run(ctx, &stateFile{})
	if err != nil {
		return nil, err
	}
	heads := make([]*Head, len(networks))
	for i, n := range networks {
		heads[i] = &Head{Curve: t.progress.Curve}
		if heads[i].Scale, err = t.measureScale(ctx, n, evenly.Pick(t.typical(t.stages[i].samples, enoughForACentre), probes)); err != nil {
			return nil, err
		}
		if heads[i].runner, err = network.NewRunner(n, network.Device{}); err != nil {
			return nil, err
		}
	}
	for _, i := range t.heldOut {
		if err := heads[0].Score(vectors[i], lesson.Items[i].HeldOut); err != nil {
			return nil, err
		}
	}
	return heads[len(heads)-1], nil
}

// given has one piece, since batches are measured in those.
func given(vector []float32) *network.Sequence {
	return &network.Sequence{Pieces: make([]network.Piece, 1), Vector: vector}
}

// jumbledVector takes each feature from another vector. It is like them all, and of no class.
func jumbledVector(sequences []*network.Sequence, random *rand.Rand) *network.Sequence {
	vector := slices.Clone(sequences[0].Vector)
	for i := range vector {
		vector[i] = sequences[random.IntN(len(sequences))].Vector[i]
	}
	return given(vector)
}

// Score writes the evidence for each class.
func (h *Head) Score(vector, evidence []float32) error {
	outputs, err := h.runner.Run([]*network.Sequence{given(vector)})
	if err != nil {
		return err
	}
	for class := range evidence {
		evidence[class] = (outputs[0].Cosines[class] - h.Scale.None) / h.Scale.Span
	}
	return checkNumbers(outputs)
}

// Save adds the head's members, under a name.
func (h *Head) Save(w *bundle.Writer, name string) {
	w.JSON(name+".json", h)
	h.runner.Save(w, name+"/network")
}

// LoadHead reads what Save wrote.
func LoadHead(r *bundle.Reader, name string, classes, width int) *Head {
	h := &Head{}
	r.JSON(name+".json", h)
	if n := network.Load(r, name+"/network"); r.Require(n.Classes == classes && n.Types == 0 && n.Given == width && h.Scale.Span > 0, name) {
		var err error
		h.runner, err = network.NewRunner(n, network.Device{})
		r.Fail(err)
	}
	return h
}
