package experiment

import (
	"slices"

	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/metric"
)

// ScoreName is a key of Result.Scores and of a Headline, with its heading in tables.
type ScoreName struct {
	Key   string `json:"key"`
	Title string `json:"title"`
}

// ScoreNames is in the order of tables. Recipes are tested on the first score that they have.
var ScoreNames = []ScoreName{
	{"accuracy", "Accuracy"}, {"accuracy_with_fallback", "With fallback"}, {"macro_f1", "Macro F1"}, {"mcc", "MCC"},
	{"out_of_scope_recall", "Out of scope"}, {"entity_f1", "Span F1"}, {"answer_accuracy", "Answers"}, {"keyword_f1", "Keyword F1"},
	{"character_accuracy", "Characters"}, {"topic_accuracy", "Topics"},
}

func (r *Report) scores() Headline {
	scores := r.headline()
	if r.Intents != nil {
		scores["macro_f1"], scores["mcc"] = r.Intents.Macro.F1, r.Measures.MCC
	}
	if r.Intents == nil && r.CharacterAccuracy.Total > 0 {
		scores["character_accuracy"] = r.CharacterAccuracy.Value
	}
	if r.Topics != nil {
		scores["topic_accuracy"] = r.TopicAccuracy.Value
	}
	if r.Keywords != nil {
		scores["keyword_f1"] = r.Keywords.F1
	}
	if r.OutOfScopeRecall.Total > 0 {
		scores["out_of_scope_recall"] = r.OutOfScopeRecall.Value
	}
	return scores
}

// score fills in the result from each fold's outcome.
func (r *Result) score(jobs []Job, outcomes []*Outcome, plan *Plan) error {
	r.Info, r.Cost = outcomes[0].Info, outcomes[0].Cost
	// What is scored is decided on all tests together, so that a fold without entities still counts false ones.
	all := tested(jobs)
	pooled, err := newScorer(r.Info, all, plan.OutOfScope)
	if err != nil {
		return err
	}
	values := map[string][]float64{}
	var noises []*NoiseReport
	for i, outcome := range outcomes {
		for _, warning := range outcome.Warnings {
			plan.Warn(warning)
		}
		fold, err := newScorer(outcome.Info, all, plan.OutOfScope)
		if err != nil {
			return err
		}
		pooled.topicOf = fold.topicOf // each fold may have proposed its own
		for j, reply := range outcome.Replies {
			example, parsed := &jobs[i].Test[j], &batch.Reply{Prediction: reply.Prediction, Answer: reply.Answer}
			fold.add(example, parsed, reply.InTraining)
			before := pooled.mainRate()
			pooled.add(example, parsed, reply.InTraining)
			if after := pooled.mainRate(); after.Total > before.Total {
				r.rights = append(r.rights, float64(after.Right-before.Right))
			}
			if plan.Each != nil {
				plan.Each(example, &parsed.Prediction)
			}
		}
		report := fold.finish()
		for name, value := range report.scores() {
			values[name] = append(values[name], value)
		}
		pooled.report.UnknownIntents = union(pooled.report.UnknownIntents, report.UnknownIntents)
		pooled.report.UnknownEntities = union(pooled.report.UnknownEntities, report.UnknownEntities)
		if outcome.Noise != nil {
			noises = append(noises, outcome.Noise)
		}
	}
	r.Report, r.Noise, r.Scores = pooled.finish(), meanNoise(noises), map[string]metric.Spread{}
	for name, folds := range values {
		r.Scores[name] = metric.SpreadOf(folds)
	}
	return nil
}

func (s *scorer) mainRate() metric.Rate {
	if s.scoresIntents {
		return s.report.Accuracy
	}
	return s.report.SentenceAccuracy
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// meanNoise weighs each fold's scores by its number of examples. It is nil if there are none.
func meanNoise(folds []*NoiseReport) *NoiseReport {
	if len(folds) == 0 {
		return nil
	}
	mean := func(of func(*NoiseReport) Headline) Headline {
		sums, weights := Headline{}, Headline{}
		for _, fold := range folds {
			for name, score := range of(fold) {
				sums[name] += score * float64(fold.Examples)
				weights[name] += float64(fold.Examples)
			}
		}
		for name := range sums {
			sums[name] /= weights[name]
		}
		return sums
	}
	report := &NoiseReport{Clean: mean(func(n *NoiseReport) Headline { return n.Clean })}
	for i, row := range folds[0].Rows {
		report.Rows = append(report.Rows, NoiseRow{
			Kind: row.Kind, Rate: row.Rate,
			Scores: mean(func(n *NoiseReport) Headline { return n.Rows[i].Scores }),
			Change: mean(func(n *NoiseReport) Headline { return n.Rows[i].Change }),
		})
	}
	for _, fold := range folds {
		report.Examples += fold.Examples
		for i, row := range fold.Rows {
			report.Rows[i].Changed += row.Changed
		}
	}
	return report
}
