package experiment

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/metric"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

func answer(intent string, confidence float64, entities ...nlu.Entity) nlu.Prediction {
	guess := nlu.Intent{Name: intent, Confidence: confidence}
	return nlu.Prediction{Intent: guess, Ranking: []nlu.Intent{guess}, Entities: entities}
}

func rejected(p nlu.Prediction) nlu.Prediction {
	p.Intent = nlu.Intent{Name: nlu.FallbackIntent, Confidence: .4}
	p.Ranking = slices.Insert(p.Ranking, 0, p.Intent)
	return p
}

func retrieved(key string) nlu.Prediction {
	p, selection := answer("faq", 1), nlu.Selection{}
	selection.Response.Key = key
	p.Retrieval = &nlu.ResponseSelector{Selections: map[string]nlu.Selection{"faq": selection}}
	return p
}

func city(start int, role, group string) nlu.Entity {
	return nlu.Entity{Type: "city", Start: start, End: start + 4, Role: role, Group: group}
}

func TestEveryFigureOfAReport(t *testing.T) {
	book := func(entities ...nlu.Entity) nlu.Example { return nlu.Example{Intent: "book", Entities: entities} }
	cases := []struct {
		gold      nlu.Example
		predicted nlu.Prediction
		faults    []Fault
	}{
		{book(city(0, "from", "")), answer("book", 1, city(0, "from", "")), nil},
		{book(city(0, "from", "")), answer("book", 1, city(0, "to", "")), []Fault{WrongRoles}},
		{book(city(0, "", "1")), answer("book", 1, city(0, "", "")), []Fault{WrongGroups}},
		{book(city(0, "", "")), answer("book", 1, city(1, "", "")), []Fault{WrongEntities}},
		{book(), rejected(answer("book", .25)), []Fault{Rejected}},
		{book(), answer("faq", .5), []Fault{WrongIntent}},
		{nlu.Example{Intent: "new"}, rejected(answer("book", .25)), []Fault{WrongIntent, Rejected}},
		{nlu.Example{Intent: "faq", ResponseKey: "bags"}, retrieved("faq/bags"), nil},
		{nlu.Example{Intent: "faq", ResponseKey: "bags"}, retrieved("faq/pets"), []Fault{WrongResponse}},
		{nlu.Example{Intent: "oos"}, rejected(answer("book", .1)), nil},
		{nlu.Example{Intent: nlu.FallbackIntent}, answer("oos", .9), nil},
		{nlu.Example{Intent: "oos"}, answer("book", .9), []Fault{Accepted}},
		{nlu.Example{Entities: []nlu.Entity{{Type: "date", End: 3}}}, answer("book", 1), []Fault{WrongEntities}},
	}
	var examples []nlu.Example
	for _, c := range cases {
		examples = append(examples, c.gold)
	}
	s, err := newScorer(niyet.Info{Intents: []string{"book", "faq"}, Entities: []string{"city"}}, examples, "oos")
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		before := len(s.report.Mistakes)
		s.add(&c.gold, &batch.Reply{Prediction: c.predicted}, false)
		var faults []Fault
		for _, mistake := range s.report.Mistakes[before:] {
			faults = mistake.Faults
		}
		if !slices.Equal(faults, c.faults) {
			t.Errorf("case %d has the faults %v, want %v", i, faults, c.faults)
		}
	}
	report := s.finish()
	for name, figure := range map[string][2]float64{
		"accuracy":      {report.Accuracy.Value, 7. / 9},
		"with fallback": {report.AccuracyWithFallback.Value, 6. / 9},
		"out of scope":  {report.OutOfScopeRecall.Value, 2. / 3},
		"response":      {report.ResponseAccuracy.Value, 1. / 2},
		"sentence":      {report.SentenceAccuracy.Value, 3. / 10},
		"calibration":   {*report.CalibrationError, (.5 + .5) / 9},
		"macro F1":      {report.Intents.Macro.F1, (5./6 + 4./5 + 0) / 3},
		"span F1":       {report.Entities.Micro.F1, 6. / 9},
		"role F1":       {report.Roles.Micro.F1, 1. / 2},
		"group F1":      {report.Groups.Micro.F1, 0},
		"no intent":     {float64(report.WithoutIntent), 1},
	} {
		if math.Abs(figure[0]-figure[1]) > 1e-12 {
			t.Errorf("%s = %v, want %v", name, figure[0], figure[1])
		}
	}
	if unknown := slices.Concat(report.UnknownIntents, report.UnknownEntities); !slices.Equal(unknown, []string{"new", "date"}) {
		t.Errorf("unknown labels = %v", unknown)
	}
	want := []metric.Confusion{{Gold: "book", Predicted: "faq", Count: 1}, {Gold: "new", Predicted: "book", Count: 1}, {Gold: "oos", Predicted: "book", Count: 1}}
	if !slices.Equal(report.Confusions, want) {
		t.Errorf("confusions = %v", report.Confusions)
	}
}

func TestEvaluateOnARealModel(t *testing.T) {
	data, err := niyet.Read([]string{"../../examples/travel/train.yml"}, niyet.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	model, err := niyet.Train(t.Context(), data, niyet.TrainOptions{})
	if err != nil {
		t.Fatal(err)
	}
	// Enough for several chunks, with the one mistake in the last.
	examples := slices.Repeat([]nlu.Example{{Text: "Thank  you", Intent: "thank"}, {Text: "will it rain in Oslo", Intent: "weather"}}, 500)
	examples = append(examples, nlu.Example{Text: "hello", Intent: "thank"})
	report, err := Evaluate(t.Context(), model, examples, Options{Threads: 3})
	if err != nil {
		t.Fatal(err)
	}
	if report.Accuracy.Right != 1000 || report.InTraining != 501 || len(report.Mistakes) != 1 || report.Mistakes[0].Example != &examples[1000] {
		t.Errorf("%d right, %d in training, %d mistakes", report.Accuracy.Right, report.InTraining, len(report.Mistakes))
	}
	if report.Entities != nil || report.SentenceAccuracy.Total != 0 {
		t.Error("entities were scored, though no example marks any")
	}

	for want, bad := range map[string]nlu.Example{
		"nothing to score": {Text: "hello"},
		"test.csv:7: ":     {Text: "\xff", Intent: "greet", Source: nlu.Source{File: "test.csv", Line: 7}},
	} {
		if _, err := Evaluate(t.Context(), model, []nlu.Example{bad}, Options{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
}
