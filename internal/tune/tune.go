// Package tune searches a recipe's settings for those that do best on validation data.
package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/pipeline"
	"github.com/niyet-nlu/niyet/internal/recipe"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

const (
	// DefaultTrials is the budget unless another is given.
	DefaultTrials = 40
	// MaxTrials bounds any budget.
	MaxTrials = 100_000
	// usualParallel is the fewest points that the mayfly proposes at once.
	usualParallel = 4
	// ampleValidation is the number of examples beyond which another fold is not worth its training.
	ampleValidation = 2000
)

// Options describe a search. The zero value tunes the default recipe.
type Options struct {
	// Train is what every trial starts from. Trials are scored on its Valid, if it has one. Its Progress counts trials.
	Train niyet.TrainOptions
	// Space is a file of ranges in place of the recipe's, or NoSpace. Ranges add to either, each as recipe.ParseRange reads it.
	Space  string
	Ranges []string
	// The search ends after so many Trials or so much Time, whichever comes first. Either may be 0.
	Trials int
	Time   time.Duration
	// Folds is the number of folds without Train.Valid. 1 holds out a fifth, and 0 as many fifths as are needed.
	Folds int
	// Random searches at random, in place of the mayfly.
	Random bool
	// Parallel is how many trials share Train.Threads.
	Parallel int
	// Elsewhere, if set, is Trial.Run in other processes, which choose the threads. Unless Parallel is less, it gets a whole round at once.
	Elsewhere func(ctx context.Context, trial Trial, folds []experiment.Fold, opts niyet.TrainOptions, rival *Trial) (*Trial, error)
	// StateFile, if named, keeps the finished trials, from which the same search resumes. It is the caller's to remove.
	StateFile string
	// Each, if set, hears of every trial that is run, one call at a time, and whether it is the best so far.
	Each func(trial *Trial, leads bool)
}

func (o *Options) warnf(format string, args ...any) {
	if o.Train.Warn != nil {
		o.Train.Warn(niyet.Problem{Message: fmt.Sprintf(format, args...)})
	}
}

// Result is a finished search.
type Result struct {
	// Space holds the range of each setting that was searched, and Fixed those left out because the user chose them.
	Space []Searched `json:"space"`
	Fixed []string   `json:"fixed,omitempty"`
	// Trials are in order. The first has the recipe's own values.
	Trials []*Trial `json:"trials"`
	Best   *Trial   `json:"best"`
	// OffTopic tells that the trials were scored on examples of nlu_fallback too.
	OffTopic bool `json:"off_topic"`
	// Recipe has the best trial's settings.
	Recipe *recipe.Recipe `json:"-"`
}

// Searched is a setting with its range, the recipe's own value, and the best trial's.
type Searched struct {
	Key   string `json:"key"`
	Range string `json:"range"`
	Own   string `json:"own"`
	Best  string `json:"best"`
}

// Search runs the trials. It fails only if it cannot start, if it is cancelled, or if every trial fails.
func Search(ctx context.Context, data *niyet.Dataset, opts Options) (*Result, error) {
	s, err := newSearch(ctx, data, opts)
	if err != nil {
		return nil, err
	}
	defer s.journal.close()
	if err := s.run(ctx); err != nil {
		return nil, err
	}
	if s.best == nil {
		return nil, fmt.Errorf("every one of %s failed; the first, with the recipe's own values: %s", terminal.Count(len(s.trials), "trial"), s.trials[0].Failure)
	}
	result := &Result{Fixed: s.space.fixed, Trials: s.trials, Best: s.best}
	result.OffTopic = slices.ContainsFunc(s.folds, func(fold experiment.Fold) bool {
		return slices.ContainsFunc(fold.Test, func(e niyet.Example) bool { return e.Intent == niyet.FallbackIntent })
	})
	if result.Recipe, err = recipe.Choose(s.Train.Recipe, slices.Concat(s.Train.Set, s.best.Set), s.Train.Encoder, s.Train.Device); err != nil {
		return nil, err
	}
	best := result.Recipe.Values()
	for _, r := range s.space.ranges {
		result.Space = append(result.Space, Searched{r.Key, r.String(), s.space.own[r.Key], best[r.Key]})
	}
	return result, nil
}

// RecipeFile returns the best recipe as a file that has every setting.
func (r *Result) RecipeFile() []byte {
	var changed []string
	for _, setting := range r.Space {
		if setting.Best != setting.Own {
			changed = append(changed, setting.Key)
		}
	}
	header := fmt.Sprintf("# The best of %s by \"niyet tune\", which changed %s.\n", terminal.Count(len(r.Trials), "trial"), cmp.Or(strings.Join(changed, ", "), "nothing"))
	return append([]byte(header), r.Recipe.YAML()...)
}

func newSearch(ctx context.Context, data *niyet.Dataset, opts Options) (*search, error) {
	s := &search{Options: opts, started: time.Now(), tried: map[string]*Trial{}, least: math.Inf(1)}
	if s.Trials == 0 && s.Time == 0 {
		s.Trials = DefaultTrials
	}
	s.Trials = cmp.Or(s.Trials, MaxTrials)
	if s.Train.Threads <= 0 {
		s.Train.Threads = runtime.GOMAXPROCS(0)
	}
	if s.Elsewhere != nil {
		s.Parallel = cmp.Or(s.Parallel, MaxTrials)
	} else if s.Train.Device == "cuda" {
		s.Parallel = cmp.Or(s.Parallel, 1)
	}
	s.Parallel = cmp.Or(s.Parallel, min(s.Train.Threads, usualParallel))

	r, err := recipe.Choose(s.Train.Recipe, s.Train.Set, s.Train.Encoder, s.Train.Device)
	if err != nil {
		return nil, err
	}
	// A bad language code would fail every trial.
	if _, err := pipeline.LanguageOf(data, s.Train.Language); err != nil {
		return nil, err
	}
	if s.folds, err = s.validation(ctx, data); err != nil {
		return nil, err
	}
	found := traits{templated: data.Project != ""}
	for _, fold := range s.folds {
		found.add(fold.Test)
	}
	if !found.intents && !found.entities {
		return nil, errors.New("the validation examples have no intents or entities to score trials on; add labelled examples")
	}
	if !found.templated {
		var taught traits
		taught.add(data.Examples)
		found.intents, found.entities = found.intents && taught.intents, found.entities && taught.entities
	}
	if s.space, err = newSpace(&s.Options, r.Values(), found); err != nil {
		return nil, err
	}
	fingerprint, err := s.fingerprint(data)
	if err != nil {
		return nil, err
	}
	if s.journal, err = openJournal(&s.Options, fingerprint); err != nil {
		return nil, err
	}
	s.started, s.plan = s.started.Add(-s.journal.last.Elapsed), s.journal.last.Plan
	return s, nil
}

// validation returns the folds that trials are scored on.
func (o *Options) validation(ctx context.Context, data *niyet.Dataset) ([]experiment.Fold, error) {
	if valid := o.Train.Valid; valid != nil {
		o.warnOfOverlap(data, valid)
		test, err := o.learnable(ctx, data, valid.Examples)
		return []experiment.Fold{{Train: data, Test: test}}, err
	}
	split := experiment.SplitOptions{Folds: o.Folds, Seed: o.Train.Seed, Language: o.Train.Language, Warn: o.Train.Warn}
	if o.Folds == 1 {
		split.Folds, split.TestShare = 0, 1.0/experiment.DefaultFolds
	}
	folds, err := experiment.Split(ctx, data, split)
	for i, examples := 0, 0; o.Folds == 0 && i < len(folds); i++ {
		if examples += len(folds[i].Test); examples >= ampleValidation {
			return folds[:i+1], nil
		}
	}
	return folds, err
}

// learnable leaves out the examples of intents that data lacks, as training does, which warns of
// them. No trial can get them right, so they would only favour the settings that are least sure.
func (o *Options) learnable(ctx context.Context, data *niyet.Dataset, examples []niyet.Example) ([]niyet.Example, error) {
	all, err := niyet.Generate(ctx, data, niyet.TrainOptions{Language: o.Train.Language, Seed: o.Train.Seed})
	if err != nil {
		return nil, err
	}
	known := map[string]bool{}
	for i := range all.Examples {
		if intent := all.Examples[i].Intent; intent != "" {
			known[intent] = true
		}
	}
	kept := slices.DeleteFunc(slices.Clone(examples), func(e niyet.Example) bool {
		return len(known) > 0 && e.Intent != "" && e.Intent != niyet.FallbackIntent && !known[e.Intent]
	})
	if len(kept) == 0 && len(examples) > 0 {
		return nil, fmt.Errorf("the training data has none of the validation data's intents, such as %q; label the two alike, or leave --valid out", examples[0].Intent)
	}
	return kept, nil
}

func (o *Options) warnOfOverlap(data, valid *niyet.Dataset) {
	trained, shared := map[string]bool{}, 0
	for i := range data.Examples {
		trained[data.Examples[i].Text] = true
	}
	for i := range valid.Examples {
		if trained[valid.Examples[i].Text] {
			shared++
		}
	}
	// Short texts recur in any data.
	if 20*shared > len(valid.Examples) {
		o.warnf("%d of the %d validation texts are in the training data too, which favours settings that learn by heart; remove them, or leave --valid out", shared, len(valid.Examples))
	}
}
