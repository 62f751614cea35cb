package metric

import (
	"math"
	"slices"
	"testing"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-12 }

func checkScore(t *testing.T, name string, got, want Score) {
	t.Helper()
	if !near(got.Precision, want.Precision) || !near(got.Recall, want.Recall) || !near(got.F1, want.F1) || got.Support != want.Support {
		t.Errorf("%s = %+v, want %+v", name, got, want)
	}
}

func TestScoresOfLabels(t *testing.T) {
	var tally Tally
	for _, pair := range [][2]string{{"a", "a"}, {"a", "a"}, {"a", "b"}, {"b", "b"}, {"b", "d"}, {"c", "a"}} {
		tally.Add(pair[0], pair[1])
	}
	scores := tally.Scores()
	want := []Class{
		{"a", Score{2. / 3, 2. / 3, 2. / 3, 3}},
		{"b", Score{.5, .5, .5, 2}},
		{"c", Score{0, 0, 0, 1}},
		{"d", Score{0, 0, 0, 0}},
	}
	if !slices.Equal(scores.Classes, want) {
		t.Errorf("classes = %v, want %v", scores.Classes, want)
	}
	checkScore(t, "micro", scores.Micro, Score{.5, .5, .5, 6})
	checkScore(t, "macro", scores.Macro, Score{7. / 24, 7. / 24, 7. / 24, 6})
	checkScore(t, "weighted", scores.Weighted, Score{.5, .5, .5, 6})
}

func TestNoAnswerIsOnlyAMiss(t *testing.T) {
	var tally Tally
	tally.Add("a", "a")
	tally.Add("a", "")
	checkScore(t, "macro", tally.Scores().Macro, Score{1, .5, 2. / 3, 2})
}

func TestSpansMustMatchExactly(t *testing.T) {
	var tally Tally
	gold := []Span{{"city", 0, 4}, {"city", 8, 12}, {"date", 13, 18}}
	if tally.AddSpans(gold, []Span{{"city", 0, 4}, {"city", 0, 4}, {"city", 8, 11}, {"city", 13, 18}, {"date", 20, 22}}) {
		t.Error("different spans were called equal")
	}
	if !tally.AddSpans(gold, []Span{gold[2], gold[1], gold[0]}) || !tally.AddSpans(nil, nil) {
		t.Error("equal spans were called different")
	}
	scores := tally.Scores()
	checkScore(t, "micro", scores.Micro, Score{4. / 7, 4. / 6, 8. / 13, 6})
	checkScore(t, "city", scores.Classes[0].Score, Score{3. / 5, 3. / 4, 6. / 9, 4})
}

func TestNoGoldMeansNoScores(t *testing.T) {
	var tally Tally
	tally.AddSpans(nil, []Span{{"city", 0, 4}})
	if scores := tally.Scores(); scores != nil {
		t.Errorf("scores = %+v", scores)
	}
}

func TestCalibrationError(t *testing.T) {
	var c Calibration
	if got := c.ExpectedError(); got != 0 {
		t.Errorf("with no answers: %v", got)
	}
	// Too sure by 0.4 on two answers and too shy by 0.7 on one, which must not cancel; right on the last.
	c.Add(.9, true)
	c.Add(.9, false)
	c.Add(.3, true)
	c.Add(1, true)
	if got, want := c.ExpectedError(), (2*.4+.7)/4; !near(got, want) {
		t.Errorf("error = %v, want %v", got, want)
	}
}

func TestConfusionsComeCommonestFirst(t *testing.T) {
	c := Confusions{}
	for _, pair := range [][2]string{{"a", "a"}, {"b", "a"}, {"c", "a"}, {"a", "b"}, {"c", "a"}} {
		c.Add(pair[0], pair[1])
	}
	want := []Confusion{{"c", "a", 2}, {"a", "b", 1}, {"b", "a", 1}}
	if got := c.Sorted(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
