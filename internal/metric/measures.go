package metric

import (
	"maps"
	"math"
	"slices"
)

// Measure scores one class against all the others. A ratio with nothing to divide by is 0.
type Measure struct {
	// Accuracy also counts as right a text of another class that was taken for a third.
	// It therefore nears 1 as classes are added, and is no plain accuracy.
	Accuracy    float64 `json:"one_against_rest_accuracy"`
	Recall      float64 `json:"recall"`
	Specificity float64 `json:"specificity"`
	F1          float64 `json:"f1"`
	MCC         float64 `json:"mcc"`
	// GMeasure is the geometric mean of precision and recall.
	GMeasure float64 `json:"g_measure"`
	// Areas is nil for a class that all the texts have, or none.
	*Areas
}

// ClassMeasure is the Measure of one label.
type ClassMeasure struct {
	Label string `json:"label"`
	Measure
}

// Measures covers the labels that Scores does.
type Measures struct {
	// MCC is Matthews' correlation over all classes at once, in Gorodkin's form.
	MCC float64 `json:"mcc"`
	// Macro is the mean over the classes, and Micro has the areas of their pooled curves.
	Macro   Measure        `json:"macro"`
	Micro   *Areas         `json:"micro,omitempty"`
	Classes []ClassMeasure `json:"classes"`
}

// Measures sums up a tally of labels, not of spans, with the areas under its curves. It is nil if nothing was counted.
func (t *Tally) Measures(curves Curves) *Measures {
	labels := slices.Sorted(maps.Keys(t.labels))
	var texts, right, chance, goldSquares, predictedSquares float64
	for _, label := range labels {
		c := t.labels[label]
		gold, predicted := float64(c.gold), float64(c.predicted)
		texts, right, chance = texts+gold, right+float64(c.right), chance+gold*predicted
		goldSquares, predictedSquares = goldSquares+gold*gold, predictedSquares+predicted*predicted
	}
	if texts == 0 {
		return nil
	}
	m := &Measures{MCC: correlation(right*texts-chance, (texts*texts-goldSquares)*(texts*texts-predictedSquares))}
	for _, label := range labels {
		class := ClassMeasure{label, t.labels[label].measure(int(texts))}
		if curve := curves.Classes[label]; curve != nil {
			class.Areas = &curve.Areas
		}
		m.Classes = append(m.Classes, class)
	}
	mean := func(of func(Measure) float64) (sum float64) {
		for _, class := range m.Classes {
			sum += of(class.Measure)
		}
		return sum / float64(len(m.Classes))
	}
	m.Macro = Measure{
		Accuracy:    mean(func(c Measure) float64 { return c.Accuracy }),
		Recall:      mean(func(c Measure) float64 { return c.Recall }),
		Specificity: mean(func(c Measure) float64 { return c.Specificity }),
		F1:          mean(func(c Measure) float64 { return c.F1 }),
		MCC:         mean(func(c Measure) float64 { return c.MCC }),
		GMeasure:    mean(func(c Measure) float64 { return c.GMeasure }),
	}
	if curves.Micro != nil {
		m.Micro, m.Macro.Areas = &curves.Micro.Areas, &curves.Macro
	}
	return m
}

func (c counts) measure(texts int) Measure {
	score := c.score()
	others, refused := texts-c.gold, texts-c.gold-c.predicted+c.right
	n, gold, predicted := float64(texts), float64(c.gold), float64(c.predicted)
	return Measure{
		Accuracy: ratio(c.right+refused, texts), Recall: score.Recall, Specificity: ratio(refused, others), F1: score.F1,
		MCC:      correlation(float64(c.right)*n-gold*predicted, gold*(n-gold)*predicted*(n-predicted)),
		GMeasure: math.Sqrt(score.Precision * score.Recall),
	}
}

func correlation(covariance, variances float64) float64 {
	if variances == 0 {
		return 0
	}
	return covariance / math.Sqrt(variances)
}
