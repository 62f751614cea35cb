package tune

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/experiment"
)

// Trial is one choice of settings, and what came of it.
type Trial struct {
	Number int `json:"number"`
	// Set holds the changes to the recipe, each as key=value.
	Set []string `json:"set"`
	// Score pools the Folds that were scored. It is absent if there are none.
	Score Score   `json:"score,omitzero"`
	Folds []Score `json:"folds,omitempty"`
	// Curve holds a network's least held-out loss up to each epoch, on the first fold.
	Curve []float64 `json:"curve,omitempty"`
	// Stopped means that the trial was given up, being far behind the best.
	Stopped bool    `json:"stopped,omitzero"`
	Failure string  `json:"failure,omitempty"`
	Seconds float64 `json:"seconds"`
}

// Complete reports whether the trial was scored on every fold.
func (t *Trial) Complete() bool { return len(t.Folds) > 0 && !t.Stopped && t.Failure == "" }

func keyOf(set []string) string { return strings.Join(set, "\n") }

var errBehind = errors.New("the trial is far behind")

// Run trains with the trial's settings on top of opts, and scores the model, on one fold after
// another. It gives up once it is far behind rival, a complete trial or nil. Its only error is that of ctx.
func (t Trial) Run(ctx context.Context, folds []experiment.Fold, opts niyet.TrainOptions, rival *Trial) (*Trial, error) {
	started := time.Now()
	training, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	opts.Set = slices.Concat(opts.Set, t.Set)
	opts.Epoch = func(epoch niyet.Epoch) {
		if epoch.HeldOutLoss == nil || len(t.Folds) > 0 {
			return
		}
		t.Curve = append(t.Curve, slices.Min(append([]float64{*epoch.HeldOutLoss}, t.Curve...)))
		if rival != nil && lagging(t.Curve, rival.Curve) {
			stop(errBehind)
		}
	}
	for _, fold := range folds {
		if t.Stopped = rival != nil && len(t.Folds) > 0 && behind(t.Score, pooled(rival.Folds[:len(t.Folds)])); t.Stopped {
			break
		}
		score, err := Measure(training, fold, opts)
		if err != nil && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if t.Stopped = context.Cause(training) == errBehind; t.Stopped {
			break
		}
		if err != nil {
			t.Failure = err.Error()
			break
		}
		t.Folds = append(t.Folds, score)
		t.Score = pooled(t.Folds)
	}
	t.Seconds = time.Since(started).Seconds()
	return &t, nil
}

// behind allows for chance. A count of mistakes varies by about its square root, and two
// models' difference on the same examples by about half of that.
func behind(score, rival Score) bool {
	n := float64(rival.Examples)
	return (score.Loss-rival.Loss)*n > math.Sqrt(rival.Loss*n+1)/2
}

// lagging spares a slow starter: it asks whether as many epochs again, at
// the pace of the last two, would still leave the loss well above the rival's.
func lagging(curve, rival []float64) bool {
	n := len(curve)
	if n < 3 || len(rival) == 0 {
		return false
	}
	hope := curve[n-1] - float64(n)*(curve[n-3]-curve[n-1])/2
	return hope > 1.25*rival[min(n, len(rival))-1]+0.05
}

// cost is what the method is told. A stopped trial is taken to stay as far behind its rival as it was.
func (t *Trial) cost(rival *Trial) float64 {
	switch {
	case t.Complete():
		return t.Score.Loss
	case t.Stopped && len(t.Folds) > 0 && rival != nil:
		return rival.Score.Loss + math.Abs(t.Score.Loss-pooled(rival.Folds[:len(t.Folds)]).Loss)
	}
	return math.Inf(1)
}
