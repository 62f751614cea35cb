package network

import (
	"cmp"
	"encoding/json"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gomlx/gomlx/core/graph"

	"github.com/niyet-nlu/niyet/internal/checkpoint"
)

var models = flag.Bool("models", false, "compare with transformers on real checkpoints, which needs the network and NIYET_PYTHON")

const fixtures = "../../checkpoint/testdata"

// reference is what transformers computed.
type reference struct {
	IDs, Types [][]int32
	Hidden     [][][]float32
	Training   struct {
		Labels            []int
		Head              [][]float32
		Rate, Decay, Clip float64
		Losses            []float64
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var plainParts = Parts{Context: "none", Width: 8, Pooling: "mean", Tagger: "crf"}

// openReference returns a checkpoint's encoder without any head, and the reference's texts.
func openReference(t *testing.T, name, file string) (*Network, []*Sample, *reference) {
	c, err := checkpoint.Open(t.Context(), name, func(string, int, int) {})
	check(t, err)
	n, err := New(Spec{Encoder: &c.Config, Parts: plainParts, Classes: 1}, c.Weights, 1)
	check(t, err)
	data, err := os.ReadFile(file)
	check(t, err)
	ref := &reference{}
	check(t, json.Unmarshal(data, ref))
	var samples []*Sample
	for i, ids := range ref.IDs {
		sample := &Sample{Class: ref.Training.Labels[i], Weight: 1 / float32(len(ref.IDs))}
		for j, id := range ids {
			sample.Pieces = append(sample.Pieces, Piece{id, ref.Types[i][j]})
		}
		samples = append(samples, sample)
	}
	return n, samples, ref
}

// evaluate runs part of a network on one padded batch, as served or as trained.
func evaluate(n *Network, samples []*Sample, trained bool, part func(*builder) *node) [][]float32 {
	sequences := make([]*Sequence, len(samples))
	for i := range samples {
		sequences[i] = &samples[i].Sequence
	}
	x, size := n.newBatch(sequences, trained)
	x.samples = samples
	graphs := newGraphs(Device{})
	defer graphs.Close()
	if trained {
		trainer, err := NewTrainer(n, Device{}, Training{})
		must(err)
		defer trainer.Close()
		x.variables = trainer.variables()
	}
	return rowsOf(graphs.of(n, size, func(b *builder) []*node {
		if trained {
			b.variables = map[string]*node{}
		}
		return []*node{part(b)}
	}).run(x)[0])
}

func largestGap(got, want []float32) (gap float64) {
	for i := range want {
		gap = max(gap, math.Abs(float64(got[i]-want[i])))
	}
	return gap
}

func compareWithReference(t *testing.T, name, file string) {
	n, samples, ref := openReference(t, name, file)
	var worst float64
	for _, trained := range []bool{false, true} {
		for i, states := range evaluate(n, samples, trained, (*builder).encode) {
			gap := largestGap(states, slices.Concat(ref.Hidden[i]...))
			if worst = max(worst, gap); !(gap <= 1e-4) {
				t.Errorf("text %d, trained %v: the hidden states are off by %g", i, trained, gap)
			}
		}
	}
	t.Logf("hidden states are within %.1e", worst)

	// The second way sums the gradients of three batches, which must make the same step.
	for _, batchSize := range []int{len(samples), 1} {
		trainer, err := NewTrainer(n, Device{}, Training{WeightDecay: ref.Training.Decay, Clip: ref.Training.Clip, Exact: true})
		check(t, err)
		trainer.loss = func(b *builder) (loss, pooled *node) {
			logits := graph.DotProduct(poolings["mean"](b, b.encode()), graph.Const(b.g, ref.Training.Head))
			return b.classLoss(logits), nil
		}
		for step, want := range ref.Training.Losses {
			var loss float64
			for batch := range slices.Chunk(samples, batchSize) {
				losses, err := trainer.Learn(batch, rand.New(rand.NewPCG(1, 1)))
				check(t, err)
				for _, each := range losses {
					loss += float64(each) / float64(len(samples))
				}
			}
			if !(math.Abs(loss-want) <= 1e-4) {
				t.Errorf("batches of %d, step %d: the loss is %.5f, want %.5f", batchSize, step, loss, want)
			}
			_, err = trainer.Step(ref.Training.Rate, ref.Training.Rate)
			check(t, err)
		}
		trainer.Close()
	}
}

func TestTinyEncodersAgreeWithTransformers(t *testing.T) {
	for _, family := range []string{"bert", "distilbert", "albert", "roberta", "xlm-roberta", "mpnet", "xlnet"} {
		t.Run(family, func(t *testing.T) {
			dir := filepath.Join(fixtures, "tiny", family)
			compareWithReference(t, dir, filepath.Join(dir, "reference.json"))
		})
	}
}

func TestRealEncodersAgreeWithTransformers(t *testing.T) {
	if !*models {
		t.Skip("needs -models")
	}
	for _, name := range []string{
		"sentence-transformers/all-MiniLM-L6-v2", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
		"sentence-transformers/all-mpnet-base-v2", "distilbert/distilbert-base-uncased", "albert/albert-base-v2",
		"FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base", "google-bert/bert-base-chinese",
	} {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "reference.json")
			script := exec.Command(cmp.Or(os.Getenv("NIYET_PYTHON"), "python3"), filepath.Join(fixtures, "reference.py"), name, file)
			if output, err := script.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, output)
			}
			compareWithReference(t, name, file)
		})
	}
}

func TestInt8StaysNearFloat32(t *testing.T) {
	for _, family := range []string{"bert", "xlnet"} {
		dir := filepath.Join(fixtures, "tiny", family)
		n, samples, ref := openReference(t, dir, filepath.Join(dir, "reference.json"))
		for i, states := range evaluate(n.Quantized(), samples, false, (*builder).encode) {
			if gap := largestGap(states, slices.Concat(ref.Hidden[i]...)); !(gap > 1e-4 && gap < 0.2) {
				t.Errorf("%s, text %d: int8 is off by %g", family, i, gap)
			}
		}
	}
}
