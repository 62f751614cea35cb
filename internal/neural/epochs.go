package neural

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/niyet-nlu/niyet/internal/keyword"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// stage is a run of epochs with a schedule of its own. The first leaves out the
// held-out samples. A shorter second one takes them in, so that no example is wasted.
type stage struct {
	samples []int
	// share and rate are in proportion to the settings' epochs and rates.
	share, rate float64
	keywords    keyword.Table
}

func (t *training) epochsOf(s stage) int { return int(math.Ceil(s.share * float64(t.schedule.Epochs))) }

// run returns the network after each stage.
func (t *training) run(ctx context.Context, state *stateFile) (networks []*network.Network, err error) {
	p := &t.progress
	p.Losses = make([]float32, len(t.samples))
	for i := range p.Losses {
		p.Losses[i] = unseen
	}
	trainer, err := state.resume(t)
	for ; err == nil && p.Stage < len(t.stages); p.Stage, p.Epoch = p.Stage+1, 0 {
		if trainer == nil {
			if trainer, err = t.newTrainer(p.best); err != nil {
				break
			}
		}
		if err = t.runStage(ctx, trainer, state); err == nil && p.Stage > 0 {
			var last *network.Network
			last, err = trainer.Network()
			networks = append(networks, last)
		}
		trainer.Close()
		trainer = nil
	}
	if err != nil {
		return nil, err
	}
	return append([]*network.Network{p.best}, networks...), nil
}

func (t *training) newTrainer(n *network.Network) (*network.Trainer, error) {
	s := &t.schedule
	objective := network.Objective{Sharpness: s.Sharpness, ClassWeight: s.IntentWeight}
	if t.memory != nil {
		objective.Contrast, objective.Memory = s.Contrast, t.memory
	}
	training := network.Training{Objective: objective, Dropout: s.Dropout, WeightDecay: s.WeightDecay, Clip: s.Clip}
	if t.masking != nil {
		return network.NewMaskedTrainer(n, t.device, training, t.masking.choices)
	}
	return network.NewTrainer(n, t.device, training)
}

func (t *training) runStage(ctx context.Context, trainer *network.Trainer, state *stateFile) error {
	p, s := &t.progress, t.stages[t.progress.Stage]
	for epochs := t.epochsOf(s); p.Epoch < epochs; p.Epoch++ {
		if err := t.runEpoch(ctx, trainer, state); err != nil {
			return err
		}
		var stop bool
		if p.Stage == 0 {
			var err error
			if stop, err = t.judge(trainer); err != nil {
				return err
			}
		}
		if t.lesson.Epoch(p.Curve[len(p.Curve)-1]); stop {
			break
		}
	}
	return t.checkLoss(s.samples)
}

// runEpoch takes the steps that are left of the current one.
func (t *training) runEpoch(ctx context.Context, trainer *network.Trainer, state *stateFile) error {
	p, s := &t.progress, t.stages[t.progress.Stage]
	if p.Plan == nil {
		p.Plan, p.Step, p.Sum, p.Count = t.plan(s), 0, 0, 0
	}
	for ; p.Step < len(p.Plan); p.Step++ {
		if err := state.keep(ctx, t, trainer); err != nil {
			return err
		}
		done := (float64(p.Epoch) + (float64(p.Step)+0.5)/float64(len(p.Plan))) / float64(t.epochsOf(s))
		t.report(done)
		rate := s.rate * min(done/t.schedule.Warmup, (1-done)/(1-t.schedule.Warmup))
		if err := t.step(trainer, p.Plan[p.Step], rate); err != nil {
			return err
		}
	}
	p.Plan, p.Curve = nil, append(p.Curve, nlu.Epoch{Loss: p.Sum / float64(max(p.Count, 1)), Examples: p.Count})
	return nil
}

// report takes the share of the stage that is done.
func (t *training) report(done float64) {
	const total = 1000
	t.lesson.Progress([]string{"training the network", "adding the held-out examples"}[t.progress.Stage], int(math.Ceil(done*total)), total)
}

// random depends on the place in training alone, so that a resumed run draws what the first would have.
func (t *training) random() *rand.Rand {
	p := &t.progress
	return rand.New(rand.NewPCG(t.lesson.Seed, uint64(p.Stage)<<60|uint64(p.Epoch)<<40|uint64(p.Step)))
}

const (
	// unseen is the loss of a sample that has not been learned from.
	unseen = math.MaxFloat32
	// unlearned is the loss from which a sample is in every epoch.
	unlearned = 0.3
	// poolBatches is how many batches are cut from one sorted pool.
	poolBatches = 32
)

// plan returns the batches of each step of an epoch. Most samples are soon
// learned, and their gradient is next to nothing: those only come up for review.
func (t *training) plan(s stage) (steps [][][]int) {
	random := t.random()
	var chosen []int
	for _, place := range s.samples {
		if random.Float64() < max(t.schedule.Review, float64(t.progress.Losses[place])/unlearned) {
			chosen = append(chosen, place)
		}
	}
	random.Shuffle(len(chosen), func(i, j int) { chosen[i], chosen[j] = chosen[j], chosen[i] })
	// Sorting within pools gives batches of like length that still differ from epoch to epoch.
	var batches [][]int
	for pool := range slices.Chunk(chosen, poolBatches*t.schedule.Batch) {
		slices.SortStableFunc(pool, func(a, b int) int { return cmp.Compare(len(t.samples[a].Pieces), len(t.samples[b].Pieces)) })
		count := (len(pool) + t.schedule.Batch - 1) / t.schedule.Batch
		for i := range count {
			batches = append(batches, pool[i*len(pool)/count:(i+1)*len(pool)/count])
		}
	}
	random.Shuffle(len(batches), func(i, j int) { batches[i], batches[j] = batches[j], batches[i] })
	return slices.Collect(slices.Chunk(batches, t.schedule.Accumulate))
}
