package network

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/niyet-nlu/niyet/internal/checkpoint"
)

func TestForgettingPlansChangesNoLoss(t *testing.T) {
	dir := filepath.Join(fixtures, "tiny", "bert")
	_, samples, _ := openReference(t, dir, filepath.Join(dir, "reference.json"))
	c, err := checkpoint.Open(t.Context(), dir, func(string, int, int) {})
	check(t, err)
	n, err := New(Spec{Encoder: &c.Config, Parts: plainParts, Classes: 3, Frozen: 1}, c.Weights, 1)
	check(t, err)
	losses := func(crowded bool) (all []float32) {
		trainer, err := NewTrainer(n.FrozenQuantized(), Device{Threads: 1}, Training{Objective: Objective{Sharpness: 5, ClassWeight: 1}, Dropout: 0.1, Clip: 1})
		check(t, err)
		defer trainer.Close()
		random := rand.New(rand.NewPCG(1, 1))
		for _, batch := range [][]*Sample{samples, samples[:1]} {
			for rows := -1; crowded && len(trainer.plans) < mostPlans; rows-- {
				trainer.plans[plan{rows: rows}] = true
			}
			more, err := trainer.Learn(batch, random)
			check(t, err)
			norm, err := trainer.Step(0.01, 0.01)
			check(t, err)
			all = append(append(all, more...), norm)
		}
		if crowded && len(trainer.plans) != 1 {
			t.Errorf("%d plans are kept, want 1", len(trainer.plans))
		}
		return all
	}
	if got, want := losses(true), losses(false); !slices.Equal(got, want) || slices.Max(got) == 0 {
		t.Errorf("the losses and norms are %v, want %v", got, want)
	}
}
