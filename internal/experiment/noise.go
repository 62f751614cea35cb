package experiment

import (
	"context"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/augment"
	"github.com/niyet-nlu/niyet/internal/evenly"
)

// NoiseKinds are the changes that leave a text's meaning, and so its answers, as they were.
var NoiseKinds = []string{augment.Synonym, augment.Homophone, augment.Delete, augment.Swap}

// NoiseRates are the rates of the usual table.
var NoiseRates = []float64{0.05, 0.1, 0.2, 0.3}

// NoiseOptions say which noise to score under.
type NoiseOptions struct {
	Kinds []string
	Rates []float64
	Seed  uint64
	// Most, if not 0, limits the examples to a sample of this many.
	Most int
	// Settings gives the lexicons, and whether names are mistyped too.
	Settings augment.Settings
	// Warn, if set, hears of faults in the lexicons.
	Warn func(niyet.Problem)
}

// NoiseReport is a model's robustness: its scores on clean texts, and under each kind and rate of noise.
type NoiseReport struct {
	Examples int        `json:"examples"`
	Clean    Headline   `json:"clean"`
	Rows     []NoiseRow `json:"noise"`
}

// Headline holds the scores that the examples give ground for, from 0 to 1, by their keys in ScoreNames.
type Headline map[string]float64

// NoiseRow is one kind of noise at one rate.
type NoiseRow struct {
	Kind string  `json:"kind"`
	Rate float64 `json:"rate"`
	// Changed counts the texts that the noise touched. Where it is small, steady scores prove little.
	Changed int      `json:"changed"`
	Scores  Headline `json:"scores"`
	// Change is each score less the clean one.
	Change Headline `json:"change"`
}

// Noise scores the model on the examples as they are, and then on a noisy copy of them for each kind and rate.
// The report is nil if a sample leaves nothing to score.
func Noise(ctx context.Context, model *niyet.Model, examples []niyet.Example, noise NoiseOptions, opts Options) (*NoiseReport, error) {
	if noise.Most > 0 {
		examples = evenly.Pick(examples, noise.Most)
		if _, err := newScorer(model.Info(), examples, ""); err != nil {
			return nil, nil
		}
		if CheckOutOfScope(examples, opts.OutOfScope) != nil {
			opts.OutOfScope = ""
		}
	}
	if err := augment.CheckAll(examples); err != nil {
		return nil, err
	}
	augmenter, err := augment.New(noise.Settings, model.Info().Language, nil)
	if err != nil {
		return nil, err
	}
	for _, warning := range augmenter.Warnings {
		if noise.Warn != nil {
			noise.Warn(warning)
		}
	}
	report := &NoiseReport{Examples: len(examples)}
	passes, finished := 1+len(noise.Kinds)*len(noise.Rates), 0
	if progress := opts.Progress; progress != nil {
		opts.Progress = func(done, total int) { progress(finished*total+done, passes*total) }
	}
	if report.Clean, err = headline(ctx, model, examples, opts); err != nil {
		return nil, err
	}
	noisy := make([]niyet.Example, len(examples))
	for _, kind := range noise.Kinds {
		for _, rate := range noise.Rates {
			finished++
			row := NoiseRow{Kind: kind, Rate: rate, Change: Headline{}}
			for i := range examples {
				// Each rate draws the same numbers, so a higher one hits the same places and more.
				if noisy[i] = augmenter.Disturb(examples[i], kind, rate, augment.Random(noise.Seed, &examples[i])); noisy[i].Text != examples[i].Text {
					row.Changed++
				}
			}
			if row.Scores, err = headline(ctx, model, noisy, opts); err != nil {
				return nil, err
			}
			for measure, score := range row.Scores {
				row.Change[measure] = score - report.Clean[measure]
			}
			report.Rows = append(report.Rows, row)
		}
	}
	return report, nil
}

func headline(ctx context.Context, model *niyet.Model, examples []niyet.Example, opts Options) (Headline, error) {
	report, err := Evaluate(ctx, model, examples, opts)
	if err != nil {
		return nil, err
	}
	return report.headline(), nil
}

func (r *Report) headline() Headline {
	scores := Headline{}
	if r.Accuracy.Total > 0 {
		scores["accuracy"], scores["accuracy_with_fallback"] = r.Accuracy.Value, r.AccuracyWithFallback.Value
	}
	if r.Entities != nil {
		scores["entity_f1"] = r.Entities.Micro.F1
	}
	if r.Answers != nil {
		scores["answer_accuracy"] = r.Answers.Right.Value
	}
	return scores
}
