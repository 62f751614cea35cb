package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

// DefaultFolds is the number of folds unless another is asked for.
const DefaultFolds = 5

// MaxFolds bounds the copies of the data that a split holds.
const MaxFolds = 100

// Fold is data that is ready for niyet.Train, and the examples to score that model on.
type Fold struct {
	Train *niyet.Dataset
	Test  []niyet.Example
}

// SplitOptions says how to split. The zero value gives DefaultFolds folds.
type SplitOptions struct {
	Folds int
	// TestShare, if not 0, asks for one split with about this share of each class in its test.
	TestShare float64
	Seed      uint64
	// Language is that of a project's generated examples. It is inferred if empty.
	Language string
	// Warn, if set, hears of classes that are too small, and of faults in a project.
	Warn func(niyet.Problem)
}

// Check refuses a number of folds or a share that cannot be.
func (o SplitOptions) Check() error {
	if o.Folds != 0 && (o.Folds < 2 || o.Folds > MaxFolds) {
		return fmt.Errorf("cannot make %s; use 2 to %d", terminal.Count(o.Folds, "fold"), MaxFolds)
	}
	if !(0 <= o.TestShare && o.TestShare < 1) {
		return fmt.Errorf("cannot test on a share of %v; use a number between 0 and 1, such as 0.2", o.TestShare)
	}
	return nil
}

// Split cuts data into stratified folds. Copies of a text, and the examples of a family, stay on one
// side. A project is split by template. A class that cannot be on both sides is only trained on.
func Split(ctx context.Context, data *niyet.Dataset, opts SplitOptions) ([]Fold, error) {
	if err := opts.Check(); err != nil {
		return nil, err
	}
	if opts.Warn == nil {
		opts.Warn = func(niyet.Problem) {}
	}
	all, err := niyet.Generate(ctx, data, niyet.TrainOptions{Language: opts.Language, Seed: opts.Seed, Warn: opts.Warn})
	if err != nil {
		return nil, err
	}
	if all == nil || len(all.Examples) == 0 {
		return nil, errors.New("there are no examples to split")
	}
	folds := make([]Fold, cmp.Or(opts.Folds, DefaultFolds))
	shares := slices.Repeat([]float64{1}, len(folds))
	if opts.TestShare > 0 {
		folds, shares = folds[:1], []float64{opts.TestShare, 1 - opts.TestShare}
	}
	groups, strata := stratify(all.Examples, opts.Seed)
	deal(strata, shares, len(folds))

	generated := len(all.Examples) - len(data.Examples) // these come first, and training makes its own
	for part := range folds {
		train, test := *data, []niyet.Example(nil)
		train.Examples, train.Warnings = make([]niyet.Example, 0, len(data.Examples)), nil
		for i, example := range all.Examples {
			if groups[i].part == part {
				test = append(test, example)
			} else if i >= generated {
				train.Examples = append(train.Examples, example)
			}
		}
		if len(test) == 0 {
			return nil, tooFew(len(folds))
		}
		if data.Project != "" {
			train.Withheld = slices.Concat(data.Withheld, test)
		}
		folds[part] = Fold{&train, test}
	}
	warnOfSmall(strata, len(folds), opts.Warn)
	return folds, nil
}

func tooFew(folds int) error {
	if folds == 1 {
		return errors.New("the data has too few different texts or templates to test on that share; add examples, or raise the share")
	}
	return fmt.Errorf("the data has too few different texts or templates for %d folds; add examples, or use fewer folds", folds)
}

// warnOfSmall names the classes that some test lacks.
func warnOfSmall(strata []*stratum, folds int, warn func(niyet.Problem)) {
	var never, seldom []string
	for _, s := range strata {
		tests := 0
		for _, count := range s.dealt[:folds] {
			tests += min(count, 1)
		}
		switch {
		case s.label == "":
		case tests == 0:
			never = append(never, s.label)
		case tests < folds:
			seldom = append(seldom, fmt.Sprintf("%s (%d)", s.label, len(s.groups)))
		}
	}
	if len(never) > 0 {
		warn(niyet.Problem{Message: "too few different texts or templates to both train and test on, so trained on and never tested: " +
			terminal.List(never, 10) + "; add examples"})
	}
	if len(seldom) > 0 {
		warn(niyet.Problem{Message: fmt.Sprintf("too few different texts or templates for %d folds, so tested in only some of them: %s; add examples, or use fewer folds",
			folds, terminal.List(seldom, 10))})
	}
}
