package network

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/compute"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/layers/activation"
	"github.com/gomlx/gomlx/ml/nn"

	"github.com/niyet-nlu/niyet/internal/checkpoint"
)

// MaskedShare is the share of a sequence's pieces that a masked language model is asked for.
const MaskedShare = 0.15

// asked has room for the most that a sequence can have, so that no other position meets the vocabulary.
var asked = axis{"asked", func(_ int, s size) int { return int(math.Ceil(MaskedShare * float64(s.length))) }}

// Choices is the pieces among which a masked language model picks. It is not trained.
// The Words of a sample are then the positions that are asked for, and its Tags the right choices.
type Choices struct {
	// Vectors has a row of the embedding table for each, and Bias a score.
	Vectors, Bias []float32
	// Activation is the head's.
	Activation string
}

// NewMasked returns an encoder below the head of a masked language model, which is drawn if the checkpoint has none.
func NewMasked(m *checkpoint.Masked, frozen int, seed uint64) *Network {
	c := m.Config
	parts := Parts{Context: "none", Width: 1, Pooling: "mean", Tagger: "softmax"} // unused, but Load checks them
	n := &Network{Spec: Spec{Encoder: &c, Frozen: frozen, Parts: parts}, weights: map[string]*weight{}}
	random := rand.New(rand.NewPCG(seed, 2))
	n.weights["masked.dense.weight"] = drawn(uniform, random, []int{c.EmbeddingWidth, c.Width})
	for name, draw := range map[string]start{"masked.dense.bias": zeros, "masked.norm.gain": ones, "masked.norm.bias": zeros} {
		n.weights[name] = drawn(draw, random, []int{c.EmbeddingWidth})
	}
	for _, some := range []map[string]checkpoint.Tensor{m.Weights, m.Head} {
		for name, tensor := range some {
			n.weights[name] = &weight{Shape: tensor.Shape, values: tensor.Values}
		}
	}
	delete(n.weights, checkpoint.MaskedBias)
	return n
}

// NewMaskedTrainer trains a network from NewMasked.
func NewMaskedTrainer(n *Network, device Device, training Training, choices *Choices) (*Trainer, error) {
	t, err := NewTrainer(n, device, training)
	if err == nil {
		t.loss = func(b *builder) (loss, pooled *node) { return b.maskedLoss(choices), nil }
	}
	return t, err
}

// maskedLoss is each row's sum over its asked positions.
func (b *builder) maskedLoss(c *Choices) *node {
	states, width, count := b.encode(), b.Encoder.EmbeddingWidth, len(c.Bias)
	picks := byRow(b, []axis{rows, asked, length}, func(x *batch, i int, row []float32) {
		for j, word := range x.samples[i].Words {
			row[j*x.size.length+int(word.Position)] = 1
		}
	})
	x := b.dense("masked.dense", graph.Einsum("bql,blw->bqw", picks, states), width)
	switch kind := activations[c.Activation]; kind {
	case activation.TypeGelu:
		x = exactGELU(x)
	case activation.TypeGeluApprox:
		x = tanhGELU(x)
	default:
		x = activation.Apply(kind, x)
	}
	logits := nn.Dense(b.norm("masked.norm", x), constant(b, "choices", c.Vectors, count, width), constant(b, "choices.bias", c.Bias, count), compute.DenseLayoutOutputsInput)
	gold := byRow(b, []axis{rows, asked, fixed(count)}, func(x *batch, i int, row []float32) {
		for j, choice := range x.samples[i].Tags {
			row[j*count+int(choice)] = 1
		}
	})
	return graph.ReduceSum(crossEntropy(logits, gold), 1)
}

// MaskedLoss returns the mean loss at the asked positions.
func (n *Network) MaskedLoss(ctx context.Context, device Device, choices *Choices, samples []*Sample) (mean float64, err error) {
	defer caught(&err)
	graphs := newGraphs(device)
	defer graphs.Close()
	var sum, count float64
	// Few rows at once, since each position has a score for every piece of the vocabulary.
	for chunk := range slices.Chunk(samples, 4) {
		var sequences []*Sequence
		for _, sample := range chunk {
			sequences, count = append(sequences, &sample.Sequence), count+float64(len(sample.Tags))
		}
		x, size := n.newBatch(sequences, false)
		x.samples = chunk
		results := graphs.of(n, size, func(b *builder) []*node { return []*node{b.maskedLoss(choices)} }).run(x)
		for _, loss := range tensors.MustCopyFlatData[float32](results[0]) {
			sum += float64(loss)
		}
		if free(results); ctx.Err() != nil {
			return 0, ctx.Err()
		}
	}
	return sum / count, nil
}

// Tuned returns the weights that training changes.
func (n *Network) Tuned() map[string]checkpoint.Tensor {
	tuned := map[string]checkpoint.Tensor{}
	for name, w := range n.weights {
		if !n.isFrozen(name) {
			tuned[name] = checkpoint.Tensor{Shape: w.Shape, Values: w.values}
		}
	}
	return tuned
}

// WithTuned returns the network with the Tuned weights of another.
func (n *Network) WithTuned(other *Network) *Network {
	changed := n.clone()
	for name := range other.Tuned() {
		changed.weights[name] = other.weights[name]
	}
	return changed
}
