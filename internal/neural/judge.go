package neural

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/niyet-nlu/niyet/internal/crf"
	"github.com/niyet-nlu/niyet/internal/evenly"
	"github.com/niyet-nlu/niyet/internal/neural/network"
)

// mostJudged is enough held-out samples to draw a curve and to stop by.
const mostJudged = 600

// judge scores the epoch on held-out samples, keeps its network unless that is
// clearly worse than an earlier one, and reports whether to stop early.
func (t *training) judge(trainer *network.Trainer) (stop bool, err error) {
	p := &t.progress
	n, err := trainer.Network()
	if err != nil || len(t.heldOut) == 0 {
		p.best = n
		return false, err
	}
	places := evenly.Pick(t.heldOut, mostJudged)
	// This is brief, and is not cancelled: progress is saved between steps.
	outputs, err := t.outputs(context.Background(), n, t.sequences(places))
	if err != nil {
		return false, err
	}
	var loss, mistakes float64
	moves := crf.NewMoves(n.Scheme(), n.Moves())
	for i, output := range outputs {
		sampleLoss, right := t.grade(&t.samples[places[i]], output, moves)
		if loss += sampleLoss / float64(len(places)); !right {
			mistakes++
		}
	}
	if !isFinite(loss) {
		return false, t.diverged(notANumber)
	}
	epoch := &p.Curve[len(p.Curve)-1]
	epoch.HeldOutLoss, epoch.HeldOutAccuracy = &loss, new(1-mistakes/float64(len(places)))
	if p.Idle++; p.Epoch == 0 {
		p.Idle, p.LeastLoss, p.FewestMistakes = 0, loss, mistakes
	} else if loss < p.LeastLoss || mistakes < p.FewestMistakes {
		p.Idle, p.LeastLoss, p.FewestMistakes = 0, min(p.LeastLoss, loss), min(p.FewestMistakes, mistakes)
	}
	// A count of mistakes varies by about its square root.
	if mistakes <= p.FewestMistakes+math.Sqrt(p.FewestMistakes)+1 {
		p.best = n
	}
	return p.Idle >= t.schedule.Patience, nil
}

func (t *training) grade(sample *network.Sample, output network.Output, moves *crf.Moves) (loss float64, right bool) {
	right = true
	if sample.Class >= 0 {
		loss, right = t.classLoss(output.Cosines, sample.Class), output.Cosines[sample.Class] == slices.Max(output.Cosines)
	}
	if len(sample.Tags) > 0 {
		if isBroken(output) {
			return math.NaN(), false
		}
		var lattice crf.Lattice
		lattice.Run(moves, output.Emissions, beam, sample.Tags)
		loss, right = loss-lattice.LogChance(sample.Tags), right && slices.Equal(crf.TagsOf(lattice.Best()), sample.Tags)
	}
	return loss, right
}

func (t *training) classLoss(cosines []float32, class int) float64 {
	var sum float64
	for _, cosine := range cosines {
		sum += math.Exp(t.schedule.Sharpness * float64(cosine-cosines[class]))
	}
	return math.Log(sum)
}

// checkLoss finds a loss that has run away and stayed finite.
func (t *training) checkLoss(places []int) error {
	var loss, guessing float64
	for _, place := range places {
		if latest := t.progress.Losses[place]; latest != unseen {
			loss += float64(latest)
			guessing += math.Log(float64(2+len(t.lesson.Classes))) + float64(len(t.samples[place].Tags))*math.Log(float64(1+2*t.lesson.Types))
		}
	}
	if loss > 2*guessing {
		return t.diverged("rose until it was far worse than guessing")
	}
	return nil
}

const notANumber = "is no longer a number"

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func isBroken(output network.Output) bool {
	infinite := func(x float32) bool { return !isFinite(float64(x)) }
	return slices.ContainsFunc(output.Cosines, infinite) || slices.ContainsFunc(output.Emissions, infinite)
}

func (t *training) diverged(how string) error {
	if t.masking != nil {
		return fmt.Errorf("pretraining diverged: the loss %s; lower the rate (now %.2g)", how, t.Training.Rate)
	}
	return fmt.Errorf("training diverged: the loss %s; lower neural.training.rate (now %.2g) or neural.training.fresh_rate (now %.2g)",
		how, t.schedule.Rate, t.schedule.FreshRate)
}
