package tune

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/mayfly"
)

const (
	// After so many rounds without a new point, the space holds no more, or the swarm will not find them.
	idleRounds = 200
	// If so many trials fail before any succeeds, the cause is not in their settings.
	hopeless = 20
)

// search goes in rounds. A round's trials run at once, and are measured against the
// best of the earlier rounds alone, so that nothing depends on which of them ends first.
type search struct {
	Options
	folds   []experiment.Fold
	space   *space
	journal *journal
	// started is moved back by the time that an interrupted search had taken.
	started time.Time
	// plan is the number of trials that the swarm is sized for.
	plan int

	trials []*Trial
	tried  map[string]*Trial
	best   *Trial

	mu    sync.Mutex // guards the journal, the callbacks and what follows within a round
	done  int
	least float64
}

func (s *search) run(ctx context.Context) error {
	// The recipe's own values go first and alone, whatever the time: they set the bar, and show how long a trial takes.
	s.report()
	if _, err := s.round(ctx, [][]string{{}}); err != nil {
		return err
	}
	timed := ctx
	if s.Time > 0 {
		var cancel context.CancelFunc
		timed, cancel = context.WithDeadline(ctx, s.started.Add(s.Time))
		defer cancel()
	}
	newMethod := mayfly.New
	if s.Random {
		newMethod = mayfly.Random
	}
	method := newMethod(mayfly.Options{Dimensions: len(s.space.ranges), Budget: s.plan, Seed: s.Train.Seed, First: s.space.start()})
	for round, idle := 0, 0; len(s.trials) < s.Trials && idle < idleRounds && (s.best != nil || len(s.trials) < hopeless); round++ {
		var sets [][]string
		for _, point := range method.Ask() {
			sets = append(sets, s.space.changes(point))
		}
		if round == 0 {
			sets[0] = nil // the first point stands for the first trial, whose values may lie outside the ranges
		}
		before := len(s.trials)
		costs, err := s.round(timed, sets)
		if errors.Is(err, context.DeadlineExceeded) {
			break
		} else if err != nil {
			return err
		}
		method.Tell(costs)
		if idle++; len(s.trials) > before {
			idle = 0
		}
	}
	return ctx.Err()
}

// settlePlan guesses from the first trial how many fit in the time.
func (s *search) settlePlan(first *Trial) {
	if s.plan > 0 {
		return
	}
	switch s.plan = s.Trials; {
	case s.Time == 0:
	case first.Complete():
		// Trials that run side by side each take longer, and those that stop early less. Twice the pace is about right.
		s.plan = int(min(2*s.Time.Seconds()/first.Seconds+1, float64(s.Trials)))
	default:
		s.plan = min(s.Trials, DefaultTrials)
	}
}

// round runs the sets that are new and within the budget, and returns the cost of each set.
// When ctx ends, it keeps the trials that were finished.
func (s *search) round(ctx context.Context, sets [][]string) ([]float64, error) {
	var fresh []*Trial
	for _, set := range sets {
		trial := &Trial{Number: len(s.trials) + len(fresh) + 1, Set: set}
		if s.tried[keyOf(trial.Set)] == nil && trial.Number <= s.Trials {
			s.tried[keyOf(trial.Set)], fresh = trial, append(fresh, trial)
		}
	}
	rival := s.best
	finished, err := s.runAll(ctx, fresh, rival)
	for _, trial := range slices.DeleteFunc(finished, func(t *Trial) bool { return t == nil }) {
		s.trials, s.tried[keyOf(trial.Set)] = append(s.trials, trial), trial
		if trial.Complete() && (s.best == nil || trial.Score.Loss < s.best.Score.Loss) {
			s.best = trial
		}
	}
	costs := make([]float64, len(sets))
	for i, set := range sets {
		costs[i] = math.Inf(1)
		if trial := s.tried[keyOf(set)]; trial != nil {
			costs[i] = trial.cost(rival)
		}
	}
	return costs, err
}

// runAll leaves nil in the place of a trial that did not finish.
func (s *search) runAll(ctx context.Context, trials []*Trial, rival *Trial) ([]*Trial, error) {
	opts := s.Train
	opts.Progress, opts.Warn, opts.StateFile = nil, nil, "" // the final training gives the data's warnings, once
	if len(s.trials) > 0 {
		opts.Threads = max(opts.Threads/s.Parallel, 1)
	}
	finished := make([]*Trial, len(trials))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.Parallel)
	for i, trial := range trials {
		group.Go(func() (err error) {
			if finished[i] = s.journal.found[keyOf(trial.Set)]; finished[i] != nil {
				finished[i].Number = trial.Number
				return s.record(finished[i], false)
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			if s.Elsewhere != nil {
				finished[i], err = s.Elsewhere(ctx, *trial, s.folds, opts, rival)
			} else {
				finished[i], err = trial.Run(ctx, s.folds, opts, rival)
			}
			if err != nil {
				return err
			}
			return s.record(finished[i], true)
		})
	}
	return finished, group.Wait()
}

func (s *search) record(trial *Trial, isNew bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.report()
	s.done++
	s.settlePlan(trial)
	leads := trial.cost(nil) < s.least
	s.least = min(s.least, trial.cost(nil))
	if !isNew {
		return nil
	}
	if err := s.journal.add(trial, s.plan, time.Since(s.started)); err != nil {
		return err
	}
	if s.Each != nil {
		s.Each(trial, leads)
	}
	return nil
}

func (s *search) report() {
	if s.Train.Progress == nil {
		return
	}
	const total = 1000
	share := float64(s.done) / float64(s.Trials)
	if s.Time > 0 {
		share = max(share, time.Since(s.started).Seconds()/s.Time.Seconds())
	}
	s.Train.Progress("searching", int(total*min(share, 1)), total)
}
