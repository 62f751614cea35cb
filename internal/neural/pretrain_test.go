package neural

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/checkpoint"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

const tinyEncoders = "../checkpoint/testdata/tiny/"

func passages() (texts []string) {
	for _, wish := range []string{"book a table", "book a ticket", "cancel the order", "play some jazz"} {
		for _, place := range []string{"in the city", "for the two of us", "on the next train"} {
			for hour := range 8 {
				texts = append(texts, fmt.Sprintf("I want to %s %s at %d", wish, place, hour))
			}
		}
	}
	return texts
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestPretrainingWritesWhatItMeasured(t *testing.T) {
	for _, family := range []string{"bert", "roberta"} {
		folder := filepath.Join(t.TempDir(), "adapted")
		opts := PretrainOptions{Encoder: tinyEncoders + family, TunedLayers: 1, Epochs: 8, Rate: 0.01}
		first, err := Pretrain(t.Context(), passages(), folder, opts)
		noError(t, err)
		if first.NewHead != (family == "bert") || !(first.LossAfter < first.LossBefore-0.2) {
			t.Errorf("%s: %+v", family, first)
		}
		before, err := checkpoint.Open(t.Context(), opts.Encoder, nil)
		noError(t, err)
		after, err := checkpoint.Open(t.Context(), folder, nil)
		noError(t, err)
		for name, tensor := range before.Weights {
			// A key's bias shifts all of a query's scores alike, and so has no gradient.
			if same := reflect.DeepEqual(tensor, after.Weights[name]); same == strings.HasPrefix(name, "layer.1.") && name != "layer.1.key.bias" {
				t.Errorf("%s: that %s stayed the same is %v", family, name, same)
			}
		}
		opts.Encoder, opts.Epochs = folder, 1
		second, err := Pretrain(t.Context(), passages(), folder+"-again", opts)
		if noError(t, err); second.NewHead || math.Abs(second.LossBefore-first.LossAfter) > 1e-5 {
			t.Errorf("%s: %+v went on as %+v", family, first, second)
		}
	}
}

func TestResumedPretrainingWritesTheSame(t *testing.T) {
	dir := t.TempDir()
	opts := PretrainOptions{Encoder: tinyEncoders + "bert", TunedLayers: 1, StateFile: filepath.Join(dir, "state"), Threads: 1}
	_, err := Pretrain(t.Context(), passages(), filepath.Join(dir, "whole"), opts)
	noError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opts.Progress = func(stage string, done, total int) {
		if stage == "training the network" && 2*done > total {
			cancel()
		}
	}
	if _, err := Pretrain(ctx, passages(), filepath.Join(dir, "resumed"), opts); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	var told string
	opts.Warn = func(p nlu.Problem) { told += p.Message }
	_, err = Pretrain(t.Context(), passages(), filepath.Join(dir, "resumed"), opts)
	noError(t, err)
	whole, _ := os.ReadFile(filepath.Join(dir, "whole", "model.safetensors"))
	resumed, _ := os.ReadFile(filepath.Join(dir, "resumed", "model.safetensors"))
	if left, _ := os.ReadDir(dir); len(whole) == 0 || !bytes.Equal(whole, resumed) || !strings.Contains(told, "resuming") || len(left) != 2 {
		t.Errorf("the weights are equal: %v; warnings %q; files %v", bytes.Equal(whole, resumed), told, left)
	}
}

func preparedForMasking(t *testing.T, texts []string) *training {
	prepared := PretrainOptions{Encoder: tinyEncoders + "bert"}.training()
	_, err := prepared.prepareMasked(t.Context(), texts)
	noError(t, err)
	return prepared
}

func TestMaskingKeepsItsShares(t *testing.T) {
	prepared := preparedForMasking(t, slices.Concat(passages(), passages(), []string{"", "😀", "book 😀 a table"}))
	if len(prepared.samples) != 97 || len(prepared.heldOut) != 9 || len(prepared.stages[0].samples) != 88 {
		t.Fatalf("%d of %d windows are held out", len(prepared.heldOut), len(prepared.samples))
	}
	m, random := prepared.masking, rand.New(rand.NewPCG(1, 2))
	var open, asked, masked, kept float64
	for _, sample := range slices.Repeat(prepared.samples, 100) {
		hidden := m.hidden(sample, random)
		open += float64(len(m.open(&sample.Sequence)))
		for i, word := range hidden.Words {
			piece := &hidden.Pieces[word.Position]
			if asked++; piece.ID == m.Mask {
				masked++
			} else if piece.ID == hidden.Tags[i] {
				kept++
			}
			if piece.ID = hidden.Tags[i]; piece.ID <= m.Mask {
				t.Fatalf("the special piece %d was asked for", piece.ID)
			}
		}
		if !slices.Equal(hidden.Pieces, sample.Pieces) {
			t.Fatalf("the answers do not restore %v", sample.Pieces)
		}
	}
	if max(math.Abs(asked/open-0.15), math.Abs(masked/asked-0.8), math.Abs(kept/asked-0.1)) > 0.015 {
		t.Errorf("%.3f are asked for, of which %.3f are masked and %.3f kept", asked/open, masked/asked, kept/asked)
	}
}

func TestASampleStandsForTheAbsentPieces(t *testing.T) {
	m := preparedForMasking(t, passages()).masking
	m.choose(20, rand.New(rand.NewPCG(1, 2)))
	mass := func(scores []float32) (sum float64) {
		for _, score := range scores {
			sum += math.Exp(float64(score))
		}
		return sum
	}
	present, width := slices.Compact(slices.Sorted(slices.Values(m.pieces))), m.Config.EmbeddingWidth
	if len(m.choices.Bias) != len(present)+20 || math.Abs(mass(m.choices.Bias)-mass(m.all.Bias)) > 0.01 {
		t.Errorf("%d choices weigh %v, and the vocabulary %v", len(m.choices.Bias), mass(m.choices.Bias), mass(m.all.Bias))
	}
	for _, piece := range present {
		if !slices.Equal(m.choices.Vectors[int(m.places[piece])*width:][:width], m.all.Vectors[int(piece)*width:][:width]) {
			t.Errorf("the piece %d has another's vector", piece)
		}
	}
}
