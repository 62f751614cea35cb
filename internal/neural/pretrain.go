package neural

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/niyet-nlu/niyet/internal/atomicfile"
	"github.com/niyet-nlu/niyet/internal/checkpoint"
	"github.com/niyet-nlu/niyet/internal/evenly"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// The defaults of PretrainOptions.
const (
	PretrainEpochs = 3
	PretrainLayers = 4
	PretrainRate   = 1e-4
)

// PretrainOptions says how an encoder is pretrained. Every zero value stands for a default.
type PretrainOptions struct {
	// Encoder is a hub name or a folder, or "auto" for the default one of the texts' language.
	Encoder string
	Epochs  int
	// TunedLayers counts the top layers that are trained.
	TunedLayers int
	Rate        float64

	// The rest is as in nlu.Lesson.
	CUDA      bool
	StateFile string
	Seed      uint64
	Threads   int
	Progress  func(stage string, done, total int)
	Warn      func(nlu.Problem)
}

// Pretrained tells what Pretrain did.
type Pretrained struct {
	Encoder     string `json:"encoder"`
	TunedLayers int    `json:"tuned_layers"`
	Epochs      int    `json:"epochs"`
	// Pieces counts those that were learned from, and HeldOut those that the losses are the mean of.
	Pieces  int `json:"pieces"`
	HeldOut int `json:"held_out"`
	// NewHead means that the checkpoint had none, so that LossBefore says nothing about the encoder.
	NewHead    bool    `json:"new_head"`
	LossBefore float64 `json:"loss_before"`
	LossAfter  float64 `json:"loss_after"`
}

const (
	pretrainWindow = 128
	// stepPieces is about how many a step learns from.
	stepPieces = 1024
	// A tenth of the windows is held out, up to so many pieces.
	mostHeldOutPieces = 4096
	leastWindows      = 10
)

// Pretrain trains an encoder on texts as a masked language model, and writes it to a new folder.
func Pretrain(ctx context.Context, texts []string, folder string, opts PretrainOptions) (*Pretrained, error) {
	// A write that is given up finds out, before the long work, whether the folder can be made.
	if err := atomicfile.WriteFolder(folder, func(string) error { return context.Canceled }); !errors.Is(err, context.Canceled) {
		return nil, err
	}
	t := opts.training()
	if err := t.device.Check(); err != nil {
		return nil, err
	}
	start, err := t.prepareMasked(ctx, texts)
	if err != nil {
		return nil, err
	}
	m, questions := t.masking, t.questions()
	result := &Pretrained{Encoder: t.summary.Encoder, TunedLayers: m.Config.Layers - start.Frozen, Epochs: t.schedule.Epochs, Pieces: len(m.pieces), NewHead: m.Head == nil}
	for _, question := range questions {
		result.HeldOut += len(question.Tags)
	}
	t.lesson.Progress("measuring the loss before", 0, 1)
	if result.LossBefore, err = start.MaskedLoss(ctx, t.device, m.all, questions); err != nil {
		return nil, err
	}
	if t.progress.best = start; !t.device.CUDA {
		t.progress.best = start.FrozenQuantized()
	}
	state := t.openState()
	trained, err := t.runMasked(ctx, state)
	if err != nil {
		return nil, err
	}
	t.lesson.Progress("measuring the loss after", 0, 1)
	if result.LossAfter, err = start.WithTuned(trained).MaskedLoss(ctx, t.device, m.all, questions); err != nil {
		return nil, err
	}
	if !isFinite(result.LossAfter) {
		return nil, t.diverged(notANumber)
	} else if result.LossAfter > result.LossBefore {
		t.lesson.Warn(nlu.Problem{Message: "the held-out loss rose, so the first encoder is likely the better one; give more text, fewer epochs or a lower rate"})
	}
	changed := trained.Tuned()
	changed[checkpoint.MaskedBias] = checkpoint.Tensor{Shape: []int{len(m.all.Bias)}, Values: m.all.Bias}
	if err := m.Write(ctx, folder, changed); err != nil {
		return nil, err
	}
	return result, RemoveState(t.lesson.StateFile)
}

func (o PretrainOptions) training() *training {
	if o.Progress == nil {
		o.Progress = func(string, int, int) {}
	}
	if o.Warn == nil {
		o.Warn = func(nlu.Problem) {}
	}
	return &training{
		Settings: &Settings{
			Encoder: cmp.Or(o.Encoder, autoEncoder), Vectors: "none", TunedLayers: cmp.Or(o.TunedLayers, PretrainLayers),
			Training: TrainingSettings{
				Epochs: cmp.Or(o.Epochs, PretrainEpochs), Rate: cmp.Or(o.Rate, PretrainRate),
				FreshRate: 2e-3, Accumulate: 1, Warmup: 0.1, WeightDecay: 0.01, Clip: 1, Review: 1,
			},
		},
		lesson: &nlu.Lesson{Seed: o.Seed, StateFile: o.StateFile, Progress: o.Progress, Warn: o.Warn},
		device: network.Device{CUDA: o.CUDA, Threads: cmp.Or(o.Threads, runtime.GOMAXPROCS(0))},
	}
}

// prepareMasked opens the encoder, cuts the texts, holds some out, and returns the network as it starts.
func (t *training) prepareMasked(ctx context.Context, texts []string) (*network.Network, error) {
	language := text.Language(slices.Values(evenly.Pick(texts, 1000)))
	c, err := checkpoint.OpenMasked(ctx, t.encoderFor(language), t.lesson.Progress)
	if err != nil {
		return nil, err
	}
	if t.summary.Encoder = c.Name; c.Revision != "" {
		t.summary.Encoder += "@" + c.Revision
	}
	m := &masking{Masked: c}
	t.masking, t.summary.Reader = m, &reader{Window: min(pretrainWindow, c.Config.Window), Language: language, tokenizer: c.Tokenizer}
	if err := t.readWindows(ctx, texts); err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(t.lesson.Seed, 3))
	learned := random.Perm(len(t.samples))
	for pieces := 0; len(t.heldOut) < len(t.samples)/leastWindows && pieces < mostHeldOutPieces; learned = learned[1:] {
		t.heldOut, pieces = append(t.heldOut, learned[0]), pieces+len(t.samples[learned[0]].Pieces)
	}
	for _, place := range learned {
		for _, at := range m.open(&t.samples[place].Sequence) {
			m.pieces = append(m.pieces, t.samples[place].Pieces[at].ID)
		}
	}
	m.perWindow = max(1, network.MaskedShare*float32(len(m.pieces))/float32(len(learned)))
	m.choose(mostAbsent, random)
	t.stages, t.schedule = []stage{{samples: learned, share: 1, rate: 1}}, t.Training
	t.schedule.Dropout, t.schedule.Batch = c.Config.Dropout, min(stepPieces*len(learned)/len(m.pieces), 64)
	return network.NewMasked(c, t.frozenLayers(&c.Config, len(learned)), t.lesson.Seed), nil
}

// readWindows cuts each text into even windows, and keeps each once, so that none is both learned
// and held out. They do not overlap as a learner's do: no piece here needs its whole context.
func (t *training) readWindows(ctx context.Context, texts []string) error {
	r, seen := t.summary.Reader, map[uint64]bool{}
	frame := r.frame()
	room := max(r.Window-len(frame.Before)-len(frame.After), 1)
	for i, s := range texts {
		pieces := r.tokenizer.Append(nil, r.plain(s))
		count := (len(pieces) + room - 1) / room
		for j := range count {
			sample := network.Sample{Class: -1, Place: len(t.samples)}
			sample.Pieces = framed(pieces[j*len(pieces)/count:(j+1)*len(pieces)/count], frame)
			if key := keyOf(sample.Pieces); !seen[key] && t.masking.open(&sample.Sequence) != nil {
				seen[key], t.samples = true, append(t.samples, sample)
			}
		}
		if t.lesson.Progress("cutting the texts", i+1, len(texts)); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	if len(t.samples) < leastWindows {
		return fmt.Errorf("pretraining needs %d different passages that %s can read, and the data has %d; give more text", leastWindows, t.masking.Name, len(t.samples))
	}
	return nil
}

// questions masks the held-out windows once, so that both losses are of the same positions.
func (t *training) questions() (questions []*network.Sample) {
	random := rand.New(rand.NewPCG(t.lesson.Seed, 4))
	for _, place := range t.heldOut {
		questions = append(questions, t.masking.hidden(t.samples[place], random))
	}
	slices.SortStableFunc(questions, func(a, b *network.Sample) int { return len(a.Pieces) - len(b.Pieces) })
	return questions
}

func (t *training) runMasked(ctx context.Context, state *stateFile) (*network.Network, error) {
	p := &t.progress
	p.Losses = make([]float32, len(t.samples))
	trainer, err := state.resume(t)
	if err == nil && trainer == nil {
		trainer, err = t.newTrainer(p.best)
	}
	if err != nil {
		return nil, err
	}
	defer trainer.Close()
	for ; p.Epoch < t.schedule.Epochs; p.Epoch++ {
		// A new head learns alone at first, or its guesses would bend the encoder.
		if t.schedule.Rate = t.Training.Rate; t.masking.Head == nil && p.Epoch == 0 && t.schedule.Epochs > 1 {
			t.schedule.Rate = 0
		}
		if err := t.runEpoch(ctx, trainer, state); err != nil {
			return nil, err
		}
	}
	return trainer.Network()
}
