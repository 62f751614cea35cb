package network

import (
	"cmp"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/niyet-nlu/niyet/internal/checkpoint"
)

// question is that of masked.py.
func question() []*Sample {
	sample := &Sample{Sequence: Sequence{Words: []Word{{Position: 2}, {Position: 7}}}, Tags: []int32{25, 50}, Weight: 1}
	for _, id := range []int32{2, 17, 4, 23, 31, 9, 40, 4, 12, 3} {
		sample.Pieces = append(sample.Pieces, Piece{ID: id})
	}
	return []*Sample{sample}
}

// openMasked leaves the lowest layer frozen.
func openMasked(t *testing.T, folder string) (*checkpoint.Masked, *Network, *Choices) {
	m, err := checkpoint.OpenMasked(t.Context(), folder, nil)
	check(t, err)
	choices := &Choices{Vectors: m.Weights["words"].Values, Bias: m.Head[checkpoint.MaskedBias].Values, Activation: m.HeadActivation}
	if m.Head == nil {
		choices.Bias = drawn(gaussian, rand.New(rand.NewPCG(1, 1)), m.Weights["words"].Shape[:1]).values
	}
	if m.Config.SharedLayers {
		return m, NewMasked(m, 0, 1), choices
	}
	return m, NewMasked(m, 1, 1), choices
}

func lossOnQuestion(t *testing.T, n *Network, choices *Choices) float64 {
	loss, err := n.MaskedLoss(t.Context(), Device{}, choices, question())
	check(t, err)
	return loss
}

func TestMaskedLossIsThatOfTransformers(t *testing.T) {
	const want = 5.51845 // from masked.py score
	_, n, choices := openMasked(t, filepath.Join(fixtures, "tiny", "roberta"))
	if got := lossOnQuestion(t, n, choices); !(math.Abs(got-want) < 1e-4) {
		t.Errorf("the loss is %.5f, want %.5f", got, want)
	}
}

func runMaskedScript(t *testing.T, arguments ...string) {
	script := exec.Command(cmp.Or(os.Getenv("NIYET_PYTHON"), "python3"), append([]string{filepath.Join(fixtures, "masked.py")}, arguments...)...)
	if output, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

// Each family comes with a head of its own, and most also without one or in an older layout.
func TestRealTransformersReadsWhatPretrainingWrites(t *testing.T) {
	if !*models {
		t.Skip("needs -models")
	}
	made := t.TempDir()
	runMaskedScript(t, "make", made)
	sources, err := filepath.Glob(filepath.Join(made, "*"))
	check(t, err)
	for _, family := range []string{"bert", "distilbert", "albert", "roberta", "xlm-roberta", "mpnet"} {
		sources = append(sources, filepath.Join(fixtures, "tiny", family))
	}
	type scores struct {
		Hidden []float32
		Loss   float64
	}
	var folders []string
	var ours []scores
	for _, source := range sources {
		m, n, choices := openMasked(t, source)
		if filepath.Dir(source) == made && m.Head == nil {
			t.Errorf("the head of %s was not found", source)
		}
		trainer, err := NewMaskedTrainer(n.FrozenQuantized(), Device{}, Training{Clip: 1}, choices)
		check(t, err)
		_, err = trainer.Learn(question(), nil)
		check(t, err)
		_, err = trainer.Step(1e-3, 1e-3)
		check(t, err)
		trained, err := trainer.Network()
		check(t, err)
		trainer.Close()
		n, changed, folder := n.WithTuned(trained), trained.Tuned(), filepath.Join(t.TempDir(), "written")
		changed[checkpoint.MaskedBias] = checkpoint.Tensor{Shape: []int{len(choices.Bias)}, Values: choices.Bias}
		check(t, m.Write(t.Context(), folder, changed))
		folders, ours = append(folders, folder), append(ours, scores{evaluate(n, question(), false, (*builder).encode)[0], lossOnQuestion(t, n, choices)})
	}
	runMaskedScript(t, slices.Concat([]string{"score"}, folders)...)
	for i, folder := range folders {
		data, err := os.ReadFile(filepath.Join(folder, "scores.json"))
		check(t, err)
		var theirs scores
		check(t, json.Unmarshal(data, &theirs))
		hidden, loss := largestGap(ours[i].Hidden, theirs.Hidden), math.Abs(ours[i].Loss-theirs.Loss)
		if t.Logf("%s: the hidden states are within %.1e, and the loss within %.1e", sources[i], hidden, loss); !(max(hidden, loss) <= 1e-4) {
			t.Fail()
		}
	}
}
