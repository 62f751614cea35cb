package report

import (
	"math"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/metric"
)

// page is what the script draws.
type page struct {
	Title      string                 `json:"title"`
	Data       string                 `json:"data"`
	Comparison *overview              `json:"comparison,omitempty"`
	Models     []model                `json:"models"`
	ScoreNames []experiment.ScoreName `json:"score_names"`
	Folding    map[string]string      `json:"folding"`
}

type overview struct {
	Table    [][]string           `json:"table"`
	Notes    []string             `json:"notes"`
	Failures []string             `json:"failures"`
	Folds    int                  `json:"folds"`
	Score    experiment.ScoreName `json:"score"`
}

type model struct {
	Name   string                  `json:"name"`
	Info   niyet.Info              `json:"info"`
	Report *experiment.Report      `json:"report"`
	Notes  []string                `json:"notes"`
	Noise  *experiment.NoiseReport `json:"noise,omitempty"`
	// Folds holds each fold's value of the overview's Score.
	Folds []float64 `json:"folds,omitempty"`

	Pooled *curve `json:"pooled,omitempty"`
	// Curves is in the order of the report's classes, with nil for one that has none.
	Curves      []*curve     `json:"curves"`
	Calibration []metric.Bin `json:"calibration"`
	Cuts        []metric.Cut `json:"cuts"`
	Accepted    metric.Rate  `json:"accepted"`
	Mistakes    []mistake    `json:"mistakes"`
}

type curve struct {
	ROC             []metric.Point `json:"roc"`
	PrecisionRecall []metric.Point `json:"pr"`
}

func modelOf(name string, info niyet.Info, scores *experiment.Report, noise *experiment.NoiseReport) model {
	charts := &scores.Charts
	m := model{
		Name: name, Info: info, Report: scores, Notes: scores.Notes(), Noise: noise,
		Pooled: curveOf(charts.Curves.Micro), Calibration: charts.Calibration, Accepted: charts.Accepted,
		Cuts:     thinned(charts.Cuts, func(c metric.Cut) metric.Point { return metric.Point{c.Rejected, c.OutOfScopeRecall} }),
		Mistakes: make([]mistake, len(scores.Mistakes)),
	}
	if scores.Intents != nil {
		for _, class := range scores.Intents.Classes {
			m.Curves = append(m.Curves, curveOf(charts.Curves.Classes[class.Label]))
		}
	}
	for i := range scores.Mistakes {
		m.Mistakes[i] = mistakeOf(&scores.Mistakes[i], scores)
	}
	return m
}

func curveOf(whole *metric.Curve) *curve {
	if whole == nil {
		return nil
	}
	short := func(points []metric.Point) []metric.Point {
		points = thinned(points, func(p metric.Point) metric.Point { return p })
		for i, p := range points {
			points[i] = metric.Point{math.Round(p[0]*1e4) / 1e4, math.Round(p[1]*1e4) / 1e4}
		}
		return points
	}
	return &curve{short(whole.ROC), short(whole.PrecisionRecall)}
}

// finest is about a pixel of a chart.
const finest = 0.003

// thinned keeps the ends, and both points of each step that takes the line visibly away from the last one kept.
func thinned[T any](all []T, place func(T) metric.Point) (kept []T) {
	apart := func(a, b T) bool { return math.Hypot(place(a)[0]-place(b)[0], place(a)[1]-place(b)[1]) > finest }
	for i, item := range all {
		if i == 0 || i == len(all)-1 || apart(item, kept[len(kept)-1]) || apart(item, all[i+1]) {
			kept = append(kept, item)
		}
	}
	return kept
}
