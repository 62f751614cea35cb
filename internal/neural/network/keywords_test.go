package network

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/niyet-nlu/niyet/internal/checkpoint"
	"github.com/niyet-nlu/niyet/internal/keyword"
)

func keywordNetwork(t *testing.T, context, use string) *Network {
	spec := Spec{Vocabulary: 4, Linked: 4, Classes: 2, Parts: Parts{Context: context, Width: 8, Pooling: "mean"}, Keywords: &Keywords{Policy: true, Use: use}}
	weights := map[string]checkpoint.Tensor{}
	AddEdges(weights, [][]keyword.Edge{nil, {{Word: 3, Weight: 1}}, nil, nil})
	n, err := New(spec, weights, 1)
	check(t, err)
	return n
}

// cued has the words 1 and 2, which point to the classes 0 and 1.
func cued(class int, rewards ...float32) *Sample {
	s := sampleOf(class, nil, 1, 2)
	for i, reward := range rewards {
		s.Cues = append(s.Cues, Cue{Word: keyword.Word{Class: int32(i), Reward: reward, Edge: 2}})
	}
	return s
}

func outputOf(t *testing.T, n *Network, s *Sample) Output {
	runner, err := NewRunner(n, Device{})
	check(t, err)
	defer runner.Close()
	outputs, err := runner.Run([]*Sequence{&s.Sequence})
	check(t, err)
	return outputs[0]
}

func reinforced(t *testing.T, n *Network, sample *Sample) *Network {
	trainer, err := NewTrainer(n, Device{}, Training{Objective: Objective{Sharpness: 5}, Clip: 1})
	check(t, err)
	defer trainer.Close()
	random := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		_, err = trainer.Learn(slices.Repeat([]*Sample{sample}, 16), random)
		check(t, err)
		_, err = trainer.Step(0, 0.1)
		check(t, err)
	}
	n, err = trainer.Network()
	check(t, err)
	return n
}

func TestThePolicyLearnsFromRewardsOnceItIsWarm(t *testing.T) {
	for context, use := range map[string]string{"none": "vector", "lstm": "weight", GCN: "edges"} {
		n, sample := keywordNetwork(t, context, use), cued(0, 1, -3)
		n.weights["policy.bias"] = n.weights["policy.bias"].holding([]float32{-4})
		if got := outputOf(t, reinforced(t, n, sample), sample).Keywords; !slices.Equal(got, []float32{1, 0}) {
			t.Errorf("%s: the keywords are %v", use, got)
		}
		sample.Warm = true
		if got := outputOf(t, reinforced(t, n, sample), sample).Keywords; !slices.Equal(got, []float32{0, 0}) {
			t.Errorf("%s: the warm start changed the keywords to %v", use, got)
		}
	}
}

func TestThePolicyLearnsFromTheClassifierToo(t *testing.T) {
	// Neither word has a reward of its own. Each lies along its class, and is not trained.
	n := keywordNetwork(t, "none", "edges")
	rows := make([]float32, 4*8)
	rows[8], rows[17] = 1, 1
	n.weights[learnedName] = &weight{Shape: []int{4, 8}, values: rows}
	n.weights[classesName] = &weight{Shape: []int{2, 8}, values: rows[8:24]}
	for class, want := range [][]float32{{1, 0}, {0, 1}} {
		sample := cued(class, 0, 0)
		if got := outputOf(t, reinforced(t, n, sample), sample).Keywords; !slices.Equal(got, want) {
			t.Errorf("for class %d the keywords are %v", class, got)
		}
	}
}

func TestAWordHearsOnlyItsNeighbours(t *testing.T) {
	n, sample := keywordNetwork(t, GCN, "edges"), cued(0, 1, 1)
	before := outputOf(t, n, sample).Pooled
	for word, heard := range map[int]bool{0: false, 3: true} {
		changed, rows := n.clone(), slices.Clone(n.weights[learnedName].values)
		setAll(rows[8*word:][:8], 1)
		changed.weights[learnedName] = n.weights[learnedName].holding(rows)
		if slices.Equal(outputOf(t, changed, sample).Pooled, before) == heard {
			t.Errorf("word %d should be heard: %v", word, heard)
		}
	}
}
