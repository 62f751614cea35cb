package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/metric"
	"github.com/niyet-nlu/niyet/internal/relational"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

// Plan says how recipes are tried. The zero value cross-validates on every core.
type Plan struct {
	SplitOptions
	// Test, if given, is scored in place of any part of the data.
	Test []niyet.Example
	// Repeats does everything this many times, each with the next seed.
	Repeats int
	// OutOfScope, Threads and Each are those of Options.
	OutOfScope string
	Threads    int
	Each       func(*niyet.Example, *niyet.Prediction)
	// Timed runs each recipe's first fold alone, and takes its Cost.
	Timed bool
	// Noise, if set, asks for the scores under noise too.
	Noise *NoiseOptions
	// Progress, if set, hears of each stage's advance.
	Progress func(stage string, done, total int)
	// Elsewhere, if set, is Job.Run in other processes. It gets every job at once, and chooses their Threads.
	Elsewhere func(context.Context, Job) (*Outcome, error)
}

// Comparison is how several recipes did on the same folds.
type Comparison struct {
	// Method says in words how the data was split.
	Method string `json:"method"`
	// Folds counts the tests of each recipe, over all repeats.
	Folds   int       `json:"folds"`
	Results []*Result `json:"recipes"`

	reseeded      bool // recipes were set against each other on one test, with several seeds
	sharedVectors bool
}

// Result is how one recipe did. If it failed on any fold, it has only its Error.
type Result struct {
	Candidate
	Error string `json:"error,omitempty"`
	Err   error  `json:"-"`
	// Scores holds each fold's value, by the names in ScoreNames.
	Scores map[string]metric.Spread `json:"scores,omitempty"`
	// Against tests the difference from the first recipe that did not fail or, where some have a WithoutFacts, from that.
	Against *Difference `json:"against,omitempty"`
	Cost    *Cost       `json:"cost,omitempty"`
	// Report and Noise pool the folds.
	Report *Report      `json:"report,omitempty"`
	Noise  *NoiseReport `json:"noise,omitempty"`
	// Info describes the first fold's model.
	Info niyet.Info `json:"-"`

	rights []float64 // 1 or 0 for each example that counts in the accuracy, or else in that of sentences
}

// Compare tries every candidate on the same folds. One that fails does not stop the others.
func Compare(ctx context.Context, data *niyet.Dataset, candidates []Candidate, plan Plan) (*Comparison, error) {
	plan.complete()
	jobs, err := plan.jobs(ctx, data)
	if err != nil {
		return nil, err
	}
	comparison := &Comparison{Method: plan.method(data), Folds: len(jobs)}
	ctx, cache := relational.WithCache(ctx)
	defer cache.Close()
	outcomesOf := func(i int) ([]*Outcome, error) { return plan.run(ctx, plan.assign(candidates[i], jobs)) }
	if plan.Elsewhere != nil {
		outcomesOf = plan.runElsewhere(ctx, candidates, jobs)
	}
	for i, candidate := range candidates {
		result := &Result{Candidate: candidate}
		outcomes, err := outcomesOf(i)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err == nil {
			err = result.score(jobs, outcomes, &plan)
		}
		if err != nil {
			result = &Result{Candidate: candidate, Error: err.Error(), Err: err}
		}
		comparison.Results = append(comparison.Results, result)
	}
	comparison.test(plan.overlap())
	_, reused := cache.Counts()
	comparison.sharedVectors = reused > 0
	return comparison, nil
}

// CrossValidate is Compare for one recipe, whose failure is the error.
func CrossValidate(ctx context.Context, data *niyet.Dataset, candidate Candidate, plan Plan) (*Comparison, error) {
	comparison, err := Compare(ctx, data, []Candidate{candidate}, plan)
	if err != nil {
		return nil, err
	}
	return comparison, comparison.Results[0].Err
}

// complete fills in the defaults, and lets a warning through once, however many folds meet it.
func (p *Plan) complete() {
	p.Folds, p.Repeats, p.Threads = cmp.Or(p.Folds, DefaultFolds), max(p.Repeats, 1), cmp.Or(p.Threads, runtime.GOMAXPROCS(0))
	if p.Progress == nil {
		p.Progress = func(string, int, int) {}
	}
	warn, heard := p.Warn, map[niyet.Problem]bool{}
	p.Warn = func(problem niyet.Problem) {
		if warn != nil && !heard[problem] {
			heard[problem] = true
			warn(problem)
		}
	}
}

// jobs returns one for each fold of each repeat, without a candidate.
func (p *Plan) jobs(ctx context.Context, data *niyet.Dataset) (jobs []Job, err error) {
	if p.Test != nil && len(p.Test) == 0 {
		return nil, errors.New("there are no examples to score")
	}
	if p.Test == nil && p.TestShare == 0 && p.Folds*p.Repeats > MaxFolds {
		return nil, fmt.Errorf("%d folds with %d seeds are more than the limit of %d trainings of a recipe; ask for fewer", p.Folds, p.Repeats, MaxFolds)
	}
	for repeat := range uint64(p.Repeats) {
		split, folds := p.SplitOptions, []Fold{{data, p.Test}}
		if split.Seed += repeat; p.Test == nil {
			if folds, err = Split(ctx, data, split); err != nil {
				return nil, err
			}
		}
		for _, fold := range folds {
			jobs = append(jobs, Job{Fold: fold, Language: p.Language, Seed: split.Seed, Threads: p.Threads, OutOfScope: p.OutOfScope})
		}
	}
	if p.Noise != nil {
		noise := *p.Noise
		// A fold is itself a sample, which may lack the out-of-scope label.
		noise.Most, noise.Warn = (cmp.Or(noise.Most, math.MaxInt32/2)+len(jobs)-1)/len(jobs), nil
		for i := range jobs {
			jobs[i].Noise = &noise
		}
	}
	return jobs, CheckOutOfScope(tested(jobs), p.OutOfScope)
}

func tested(jobs []Job) (examples []niyet.Example) {
	for _, job := range jobs {
		examples = append(examples, job.Test...)
	}
	return examples
}

// assign returns a candidate's own jobs.
func (p *Plan) assign(candidate Candidate, jobs []Job) []Job {
	jobs = slices.Clone(jobs)
	for i := range jobs {
		jobs[i].Candidate = candidate
	}
	jobs[0].Timed = p.Timed
	return jobs
}

// runElsewhere returns when all is done. A candidate's first failure ends its other jobs.
func (p *Plan) runElsewhere(ctx context.Context, candidates []Candidate, jobs []Job) (outcomesOf func(candidate int) ([]*Outcome, error)) {
	outcomes, failures := make([][]*Outcome, len(candidates)), make([]error, len(candidates))
	var all sync.WaitGroup
	var mutex sync.Mutex
	finished := 0
	for c, candidate := range candidates {
		outcomes[c] = make([]*Outcome, len(jobs))
		group, ctx := errgroup.WithContext(ctx)
		for i, job := range p.assign(candidate, jobs) {
			group.Go(func() (err error) {
				outcomes[c][i], err = p.Elsewhere(ctx, job)
				mutex.Lock()
				defer mutex.Unlock()
				finished++
				p.Progress("folds", finished, len(candidates)*len(jobs))
				return err
			})
		}
		all.Go(func() { failures[c] = group.Wait() })
	}
	all.Wait()
	return func(c int) ([]*Outcome, error) { return outcomes[c], failures[c] }
}

// run trains networks one after another, since each fills the cores and much memory. Other folds run side by side.
func (p *Plan) run(ctx context.Context, jobs []Job) ([]*Outcome, error) {
	candidate, outcomes := jobs[0].Candidate, make([]*Outcome, len(jobs))
	alone := 0
	if candidate.HasNetwork() {
		alone = len(jobs)
	} else if p.Timed {
		alone = 1
	}
	for i := range alone {
		var err error
		outcomes[i], err = jobs[i].Run(ctx, func(stage string, done, total int) {
			p.Progress(fmt.Sprintf("%s, fold %d of %d: %s", terminal.Escape(candidate.Name), i+1, len(jobs), stage), done, total)
		})
		if err != nil {
			return nil, err
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	workers := min(p.Threads, len(jobs)-alone)
	group.SetLimit(workers)
	var mutex sync.Mutex
	finished := alone
	for i := alone; i < len(jobs) && ctx.Err() == nil; i++ {
		jobs[i].Threads = p.Threads / workers
		group.Go(func() (err error) {
			outcomes[i], err = jobs[i].Run(ctx, nil)
			mutex.Lock()
			defer mutex.Unlock()
			finished++
			p.Progress(terminal.Escape(candidate.Name)+", folds", finished, len(jobs))
			return err
		})
	}
	return outcomes, group.Wait()
}

func (p *Plan) method(data *niyet.Dataset) (words string) {
	switch {
	case p.Test != nil:
		words = "a test set of " + terminal.Count(len(p.Test), "example")
	case p.TestShare > 0:
		words = fmt.Sprintf("a stratified split of %.4g:%.4g", 100*(1-p.TestShare), 100*p.TestShare)
	default:
		words = fmt.Sprintf("%d stratified folds", p.Folds)
	}
	if p.Test == nil && data.Project != "" {
		words += ", by template"
	}
	if p.Repeats > 1 {
		words += fmt.Sprintf(", with each of %d seeds", p.Repeats)
	}
	return words
}

// overlap is the size of a test over that of its training data, or 0 if only the seed changes between tests.
func (p *Plan) overlap() float64 {
	if p.Test != nil {
		return 0
	}
	share := cmp.Or(p.TestShare, 1/float64(p.Folds))
	return share / (1 - share)
}
