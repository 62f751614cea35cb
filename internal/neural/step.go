package neural

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/niyet-nlu/niyet/internal/neural/network"
)

// step learns from some batches, and then moves the weights at a share of the highest rate.
func (t *training) step(trainer *network.Trainer, batches [][]int, rate float64) error {
	p, random, count := &t.progress, t.random(), len(slices.Concat(batches...))
	for _, batch := range batches {
		for len(batch) > 0 {
			start := t.lastPart(batch)
			var samples []*network.Sample
			for _, place := range batch[start:] {
				samples = append(samples, t.varied(place, 1/float32(count), random))
			}
			losses, err := trainer.Learn(samples, random)
			if err != nil {
				return err
			}
			for i, loss := range losses {
				p.Losses[samples[i].Place], p.Sum, p.Count = loss, p.Sum+float64(loss), p.Count+1
			}
			batch = batch[:start]
		}
	}
	norm, err := trainer.Step(rate*t.schedule.Rate, rate*t.schedule.FreshRate)
	if err == nil && !isFinite(float64(norm)+p.Sum) {
		return t.diverged(notANumber)
	}
	return err
}

// These bound what goes through the network at once, and so the memory, whatever the batch.
const mostPieces, mostPadding = 768, 192

// piecesAtOnce gives a large encoder fewer, since every trained layer keeps its states for the gradient.
func piecesAtOnce(n *network.Network) int {
	const usualStates = 6 * 384
	if n.Encoder == nil {
		return mostPieces
	}
	return max(mostPieces*usualStates/max((n.Encoder.Layers-n.Frozen)*n.Encoder.Width, usualStates), mostPieces/2)
}

// lastPart returns where the longest samples begin that can go through the network together. The batch is sorted by length.
func (t *training) lastPart(batch []int) (start int) {
	start = len(batch) - 1
	longest := len(t.samples[batch[start]].Pieces)
	for padding := 0; start > 0 && (len(batch)-start+1)*longest <= piecesAtOnce(t.progress.best); start-- {
		if padding += longest - len(t.samples[batch[start-1]].Pieces); padding > mostPadding {
			break
		}
	}
	return start
}

// markDropout is the chance that a step hides a sample's marks.
const markDropout = 0.3

// varied returns a sample as one step sees it. Hiding parts of it teaches the network to cope with values and words that it does not know.
func (t *training) varied(place int, weight float32, random *rand.Rand) *network.Sample {
	sample := t.samples[place]
	if t.masking != nil {
		return t.masking.varied(sample, weight, random)
	}
	if sample.Weight = weight; sample.Class >= 0 {
		sample.Weight *= float32(math.Pow(t.classShares[sample.Class]*float64(len(t.classShares)), -t.schedule.Balance))
	}
	// The policy's rewards mean nothing before the classifier does.
	sample.Warm = t.progress.Stage == 0 && t.progress.Epoch == 0
	if len(sample.Marks) > 0 && random.Float64() < markDropout {
		sample.Marks = nil
	}
	if t.summary.Reader.tokenizer == nil {
		sample.Pieces = slices.Clone(sample.Pieces)
		for i := range sample.Pieces {
			if random.Float64() < t.schedule.WordDropout {
				sample.Pieces[i].ID = 0
			}
		}
	}
	return &sample
}
