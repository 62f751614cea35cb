package metric

import (
	"maps"
	"math"
	"slices"
	"testing"
)

// The wanted values in this file are scikit-learn's and SciPy's.

func checkValues(t *testing.T, name string, got []float64, want ...float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, near) {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}

func TestMeasuresAndCurves(t *testing.T) {
	const gold, predicted = "aaaabbbccc", "aabababcbd"
	// Scores tie within a class, between its texts and others', and at 0, which stands for unranked.
	scores := [][3]float64{{.9, .1, 0}, {.6, .3, .1}, {.3, .6, .1}, {.6, 0, 0}, {.1, .6, .3}, {.6, .3, 0}, {0, .9, .1}, {0, .1, .9}, {.3, .6, 0}, {0, .1, .3}}
	var tally Tally
	var rankings Rankings
	for i, s := range scores {
		tally.Add(gold[i:i+1], predicted[i:i+1])
		rankings.Add(gold[i:i+1], maps.All(map[string]float64{"a": s[0], "b": s[1], "c": s[2]}))
	}
	curves := rankings.Curves()
	m := tally.Measures(curves)
	values := func(m Measure) []float64 {
		all := []float64{m.Accuracy, m.Recall, m.Specificity, m.F1, m.MCC, m.GMeasure}
		if m.Areas != nil {
			all = append(all, m.ROCArea, m.AveragePrecision)
		}
		return all
	}
	checkValues(t, "a", values(m.Classes[0].Measure), .8, .75, .8333333333333334, .75, .5833333333333334, .75, .8958333333333333, .7916666666666666)
	checkValues(t, "b", values(m.Classes[1].Measure), .7, .6666666666666666, .7142857142857143, .5714285714285714, .3563483225498992, .5773502691896257, .8333333333333334, .6666666666666667)
	checkValues(t, "c", values(m.Classes[2].Measure), .8, .3333333333333333, 1, .5, .5091750772173156, .5773502691896257, .7142857142857142, .6555555555555554)
	checkValues(t, "d, which is never gold", values(m.Classes[3].Measure), .9, 0, .9, 0, 0, 0)
	checkValues(t, "overall", []float64{m.MCC, m.Macro.Accuracy, m.Macro.Recall, m.Macro.ROCArea, m.Macro.AveragePrecision, m.Micro.ROCArea, m.Micro.AveragePrecision},
		.4393939393939394, .8, .4375, .8144841269841269, .7046296296296296, .8275, .7133333333333334)
	c := curves.Classes["c"]
	if want := []Point{{0, 0}, {0, 1. / 3}, {1. / 7, 2. / 3}, {4. / 7, 2. / 3}, {1, 1}}; !slices.Equal(c.ROC, want) {
		t.Errorf("ROC = %v, want %v", c.ROC, want)
	}
	if want := []Point{{1. / 3, 1}, {2. / 3, 2. / 3}, {2. / 3, 1. / 3}, {1, .3}}; !slices.Equal(c.PrecisionRecall, want) {
		t.Errorf("precision and recall = %v, want %v", c.PrecisionRecall, want)
	}
}

func TestOneClassHasNoCorrelationOrCurve(t *testing.T) {
	var tally Tally
	var rankings Rankings
	tally.Add("a", "a")
	rankings.Add("a", maps.All(map[string]float64{"a": 1}))
	if m := tally.Measures(rankings.Curves()); m.MCC != 0 || m.Macro != (Measure{Accuracy: 1, Recall: 1, F1: 1, GMeasure: 1}) || m.Micro != nil {
		t.Errorf("got %+v", m)
	}
}

func TestPairedT(t *testing.T) {
	a, b := []float64{.91, .93, .90, .94, .92, .95}, []float64{.90, .90, .91, .91, .90, .91}
	for n, want := range map[int][]float64{
		2: {2, .2951672353008665, .34980171228104284},
		3: {.8660254037844386, .4777670321329065, .5799159747915971},
		4: {1.5666989036012802, .21516994256955022, .34877483389920727},
		5: {2.138089935299395, .09930068321372679, .22717687883017695},
		6: {2.738612787525831, .04085940385929582, .14381080871160382},
	} {
		plain := PairedT(a[:n], b[:n], 0)
		checkValues(t, "t, p and corrected p", []float64{*plain.T, plain.P, PairedT(b[:n], a[:n], .25).P}, want...)
	}
	if same := PairedT(a, a, .25); same.T != nil || same.P != 1 {
		t.Errorf("equal scores give %+v", same)
	}
	if alike := PairedT([]float64{1, .75, .5}, []float64{.75, .5, .25}, .25); alike.T != nil || alike.P != .25 {
		t.Errorf("three equal differences give %+v", alike)
	}
	if got := SpreadOf(a).Deviation; math.Abs(got-.018708286933869677) > 1e-15 {
		t.Errorf("the deviation is %v", got)
	}
}

func TestCuts(t *testing.T) {
	var trade Trade
	for _, guess := range []scored{{.9, true}, {.5, false}, {.5, true}, {.2, false}} {
		trade.Add(guess.score, guess.right)
	}
	trade.AddOutOfScope(.5)
	trade.AddOutOfScope(.3)
	if got, want := trade.Cuts(), []Cut{{.2, 0, .5, 0}, {.5, .25, 2. / 3, .5}, {.9, .75, 1, 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
