package cluster

import (
	"cmp"
	"context"
	"slices"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/cluster/queue"
	"github.com/niyet-nlu/niyet/internal/cluster/wire"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/recipe"
	"github.com/niyet-nlu/niyet/internal/tune"
)

type trialTask struct {
	Training         training
	Device, Language string
	Seed             uint64
	// Valid is a data set, if there is one to calibrate on.
	Valid *queue.Blob
	Rival *tune.Trial
}

// Trial is trial.Run on a worker. It fails only if ctx or the pool does.
func (p *Pool) Trial(ctx context.Context, trial tune.Trial, folds []experiment.Fold, opts niyet.TrainOptions, rival *tune.Trial) (*tune.Trial, error) {
	done, err := p.sendTrial(ctx, trial.Set, folds, opts, rival)
	if err == nil {
		done.Number, done.Set, done.Failure = trial.Number, trial.Set, asTyped(done.Failure)
		return done, nil
	}
	if err := cmp.Or(ctx.Err(), p.job.Err()); err != nil {
		return nil, err
	}
	trial.Failure = err.Error()
	return &trial, nil
}

func (p *Pool) sendTrial(ctx context.Context, set []string, folds []experiment.Fold, opts niyet.TrainOptions, rival *tune.Trial) (*tune.Trial, error) {
	r, err := recipe.Choose(opts.Recipe, slices.Concat(opts.Set, set), opts.Encoder, opts.Device)
	if err != nil {
		return nil, err
	}
	sent := parcel{Pool: p}
	training, how, err := sent.pack(r, folds)
	if err != nil {
		return nil, err
	}
	t := &trialTask{Training: training, Device: opts.Device, Language: opts.Language, Seed: opts.Seed, Rival: rival}
	if opts.Valid != nil {
		valid, err := offerValue(p, opts.Valid, opts.Valid)
		if t.Valid = &valid; err != nil {
			return nil, err
		}
	}
	got, err := p.do(ctx, &task{Files: sent.files, Trial: t}, how, nil)
	if err != nil {
		return nil, err
	} else if got.Trial == nil {
		return nil, wire.ErrDamaged
	}
	return got.Trial, nil
}

func (s *session) trial(ctx context.Context, from *queue.Taken, t *trialTask) (*tune.Trial, error) {
	// A search's trials read the same texts, so they share the session's cache of vectors.
	sharing, cancel := context.WithCancel(s.ctx)
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	ctx, recipeFile, folds, err := s.unpack(sharing, from, &t.Training)
	if err != nil {
		return nil, err
	}
	opts := niyet.TrainOptions{Recipe: recipeFile, Device: t.Device, Language: t.Language, Seed: t.Seed, Threads: from.Threads}
	if t.Valid != nil {
		if opts.Valid, err = fetchValue[niyet.Dataset](ctx, s, from, *t.Valid); err != nil {
			return nil, err
		}
	}
	done, err := tune.Trial{}.Run(ctx, folds, opts, t.Rival)
	if err == nil {
		done.Failure = s.asSent(done.Failure)
	}
	return done, err
}
