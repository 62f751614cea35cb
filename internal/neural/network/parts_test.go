package network

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gomlx/gomlx/core/tensors"

	"github.com/niyet-nlu/niyet/internal/crf"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// randomNetwork has word embeddings, and no weight left at zero.
func randomNetwork(t *testing.T, parts Parts) *Network {
	n, err := New(Spec{Vocabulary: 12, Parts: parts, Classes: 3, Types: 2, Marks: 2}, nil, 1)
	check(t, err)
	random := rand.New(rand.NewPCG(2, 2))
	for _, name := range slices.Sorted(maps.Keys(n.weights)) {
		n.weights[name] = drawn(func(r *rand.Rand, _ int) float64 { return 0.5 * r.NormFloat64() }, random, n.weights[name].Shape)
	}
	return n
}

func sampleOf(class int, spans []nlu.Span, ids ...int32) *Sample {
	s := &Sample{Class: class, Tags: crf.Encode(spans, len(ids)), Weight: 1}
	for i, id := range ids {
		s.Pieces, s.Words = append(s.Pieces, Piece{ID: id}), append(s.Words, Word{Position: int32(i)})
	}
	return s
}

func unevenSamples() []*Sample {
	return []*Sample{
		sampleOf(0, nil, 5),
		sampleOf(1, []nlu.Span{{From: 0, To: 2, Label: 1}}, 1, 2, 3),
		sampleOf(2, []nlu.Span{{From: 1, To: 2}, {From: 7, To: 10, Label: 1}}, 4, 11, 6, 7, 8, 4, 6, 9, 10, 10),
	}
}

func eachChoiceOfParts(t *testing.T, test func(t *testing.T, parts Parts)) {
	for _, parts := range []Parts{
		{Context: "none", Pooling: "mean", Tagger: "crf"},
		{Context: "lstm", Pooling: "attention", Tagger: "softmax"},
		{Context: "bilstm", Pooling: "first", Tagger: "crf"},
		{Context: "bilstm", Join: true, Pooling: "max", Tagger: "crf"},
		{Context: "cnn", Pooling: "max", Tagger: "softmax"},
	} {
		parts.Width = 16
		t.Run(parts.Context+"-"+parts.Pooling, func(t *testing.T) { test(t, parts) })
	}
}

func TestPaddingChangesNoLoss(t *testing.T) {
	eachChoiceOfParts(t, func(t *testing.T, parts Parts) {
		n, samples := randomNetwork(t, parts), unevenSamples()
		loss := func(b *builder) *node { return b.loss(b.forward(), Objective{Sharpness: 5}) }
		together := evaluate(n, samples, true, loss)
		for i := range samples[:2] {
			if alone := evaluate(n, samples[i:i+1], true, loss)[0]; !(largestGap(together[i], alone) < 1e-4) {
				t.Errorf("sample %d has the loss %v alone, and %v in a batch", i, alone, together[i])
			}
		}
	})
}

func TestGradientsAreSlopes(t *testing.T) {
	eachChoiceOfParts(t, func(t *testing.T, parts Parts) {
		n, samples := randomNetwork(t, parts), unevenSamples()
		objective := Objective{Sharpness: 5}
		trainer, err := NewTrainer(n, Device{}, Training{Objective: objective, Exact: true})
		check(t, err)
		defer trainer.Close()
		_, err = trainer.Learn(samples, nil)
		check(t, err)
		// Every weight moves a little along its own gradient, each by as much, so that none can hide behind the others.
		const distance = 1e-3
		up, down, want := n.clone(), n.clone(), 0.0
		for i, name := range trainer.names {
			gradient := tensors.MustCopyFlatData[float32](trainer.gradients[i])
			var norm float64
			for _, g := range gradient {
				norm = math.Hypot(norm, float64(g))
			}
			for moved, sign := range map[*Network]float64{up: 1, down: -1} {
				moved.weights[name] = n.weights[name].holding(slices.Clone(n.weights[name].values))
				vec.AddScaled(moved.weights[name].values, gradient, float32(sign*distance/max(norm, 1e-9)))
			}
			want += norm
		}
		total := func(n *Network) (sum float64) {
			for _, loss := range evaluate(n, samples, true, func(b *builder) *node { return b.loss(b.forward(), objective) }) {
				sum += float64(loss[0])
			}
			return sum
		}
		if slope := (total(up) - total(down)) / (2 * distance); !(math.Abs(slope/want-1) < 2e-3) {
			t.Errorf("the slope is %v, and the gradients say %v", slope, want)
		}
	})
}

func TestEveryPartLearns(t *testing.T) {
	eachChoiceOfParts(t, func(t *testing.T, parts Parts) {
		start, err := New(Spec{Vocabulary: 12, Parts: parts, Classes: 3, Types: 2}, nil, 1)
		check(t, err)
		trainer, err := NewTrainer(start, Device{}, Training{Objective: Objective{Sharpness: 10}, Dropout: 0.1, Clip: 1})
		check(t, err)
		defer trainer.Close()
		samples, random := unevenSamples(), rand.New(rand.NewPCG(1, 1))
		for range 60 {
			_, err := trainer.Learn(samples, random)
			check(t, err)
			_, err = trainer.Step(0, 0.03)
			check(t, err)
		}
		n, err := trainer.Network()
		check(t, err)
		for name, w := range n.weights {
			if slices.Equal(w.values, start.weights[name].values) != n.isFrozen(name) {
				t.Errorf("%s: frozen is %v, but its values say otherwise", name, n.isFrozen(name))
			}
		}
		runner, err := NewRunner(n, Device{})
		check(t, err)
		for _, sample := range samples {
			outputs, err := runner.Run([]*Sequence{&sample.Sequence})
			check(t, err)
			var lattice crf.Lattice
			lattice.Run(crf.NewMoves(n.Scheme(), n.Moves()), outputs[0].Emissions, 50, nil)
			if tags := crf.TagsOf(lattice.Best()); outputs[0].Cosines[sample.Class] != slices.Max(outputs[0].Cosines) || !slices.Equal(tags, sample.Tags) {
				t.Errorf("class %d with tags %v: got cosines %v and tags %v", sample.Class, sample.Tags, outputs[0].Cosines, tags)
			}
		}
	})
}

func TestChainLossAgreesWithTheLattice(t *testing.T) {
	n, samples := randomNetwork(t, plainParts), unevenSamples()
	emissions := evaluate(n, samples, false, func(b *builder) *node { return b.forward().emissions })
	losses := evaluate(n, samples, true, func(b *builder) *node { return b.loss(heads{emissions: b.forward().emissions}, Objective{}) })
	for i, sample := range samples {
		var lattice crf.Lattice
		lattice.Run(crf.NewMoves(n.Scheme(), n.Moves()), emissions[i][:len(sample.Tags)*n.Scheme().Tags()], 50, sample.Tags)
		if want := -lattice.LogChance(sample.Tags); !(math.Abs(float64(losses[i][0])-want) < 2e-3) {
			t.Errorf("sample %d: the loss is %v, want %v", i, losses[i][0], want)
		}
	}
}

func TestLSTMFollowsItsEquations(t *testing.T) {
	parts := plainParts
	parts.Context = "bilstm"
	n, sample, width := randomNetwork(t, parts), unevenSamples()[1], parts.Width
	got := evaluate(n, []*Sample{sample}, true, func(b *builder) *node {
		return b.inContext(b.wordVectors())
	})[0]
	sigmoid := func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	for direction, name := range []string{"forward.", "backward."} {
		cell, last := make([]float64, width), make([]float64, width)
		for at := range sample.Pieces {
			if direction == 1 {
				at = len(sample.Pieces) - 1 - at
			}
			word, previous := n.weights["words"].values[int(sample.Pieces[at].ID)*width:], slices.Clone(last)
			for i := range width {
				gate := func(role string) float64 {
					sum := float64(n.weights[name+role+".bias"].values[i])
					for j := range width {
						sum += float64(n.weights[name+role+".weight"].values[i*width+j]*word[j]) + float64(n.weights[name+role+".recurrent"].values[i*width+j])*previous[j]
					}
					return sum
				}
				cell[i] = sigmoid(gate("forget"))*cell[i] + sigmoid(gate("input"))*math.Tanh(gate("cell"))
				last[i] = sigmoid(gate("output")) * math.Tanh(cell[i])
				if state := got[(2*at+direction)*width+i]; !(math.Abs(float64(state)-last[i]) < 1e-4) {
					t.Fatalf("%s piece %d, unit %d: got %v, want %v", name, at, i, state, last[i])
				}
			}
		}
	}
}

func TestANetworkIsServedAsItWasTrained(t *testing.T) {
	eachChoiceOfParts(t, func(t *testing.T, parts Parts) {
		parts.Width = 7
		n, samples := randomNetwork(t, parts), unevenSamples()
		cosines := evaluate(n, samples, true, func(b *builder) *node { return b.forward().cosines })
		emissions := evaluate(n, samples, true, func(b *builder) *node { return b.forward().emissions })
		for i, sample := range samples {
			if served := outputOf(t, n, sample); !(max(largestGap(cosines[i], served.Cosines), largestGap(emissions[i], served.Emissions)) < 1e-4) {
				t.Errorf("sample %d is served as %v, and was trained as %v", i, served.Cosines, cosines[i])
			}
		}
	})
}

func TestAMissingWeightIsAnErrorAndNoPanic(t *testing.T) {
	n := randomNetwork(t, plainParts)
	delete(n.weights, "tags.bias")
	if _, err := NewRunner(n, Device{}); err == nil || !strings.Contains(err.Error(), "tags.bias") || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v", err)
	}
}

func TestRoundedSizes(t *testing.T) {
	for n, want := range map[int]int{1: 8, 8: 8, 9: 12, 13: 16, 16: 16, 17: 24, 25: 32, 33: 48, 128: 128, 129: 192} {
		if got := rounded(n, 8, 2); got != want {
			t.Errorf("rounded(%d) = %d, want %d", n, got, want)
		}
	}
}
