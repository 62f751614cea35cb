package experiment

import (
	"errors"
	"fmt"
	"slices"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/metric"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/pipeline"
)

// scorer builds a report from one prediction at a time.
type scorer struct {
	report     Report
	outOfScope string
	// A task is scored if both the model and the examples have it.
	scoresIntents, scoresEntities, scoresRoles, scoresGroups, scoresAnswers bool

	intents, entities, roles, groups metric.Tally
	calibration                      metric.Calibration
	confusions                       metric.Confusions
	rankings                         metric.Rankings
	trade                            metric.Trade
	answers, unseenAnswers           AnswerScores
	keywords                         keywordScorer

	builtIn map[string]bool // the examples' entity types that only the built-in values give

	// topicOf is nil unless the model reads by sentences.
	topicOf pipeline.Topics
	topics  metric.Tally
}

func newScorer(model niyet.Info, examples []nlu.Example, outOfScope string) (*scorer, error) {
	s := &scorer{outOfScope: outOfScope, confusions: metric.Confusions{}, keywords: newKeywordScorer(model), topicOf: model.Topics}
	intents, types := map[string]bool{}, map[string]bool{}
	for _, example := range examples {
		intents[example.Intent] = true
		s.scoresAnswers = s.scoresAnswers || model.Questions > 0 && goldAnswers(&example) != nil
		for _, entity := range example.Entities {
			types[entity.Type] = true
			s.scoresRoles = s.scoresRoles || entity.Role != ""
			s.scoresGroups = s.scoresGroups || entity.Group != ""
		}
	}
	delete(intents, "")
	if err := CheckOutOfScope(examples, outOfScope); err != nil {
		return nil, err
	}
	s.builtIn = map[string]bool{}
	for _, name := range missing(types, model.Entities) {
		s.builtIn[name] = slices.Contains(model.Values, name)
	}
	s.scoresIntents = len(intents) > 0 && len(model.Intents) > 0
	s.scoresEntities = len(types) > 0 && len(model.Entities) > 0
	switch {
	case s.scoresIntents || s.scoresEntities || s.scoresAnswers:
	case len(intents) > 0:
		return nil, errors.New("nothing to score: the examples have only intents, and the model was trained without any")
	case len(types) > 0:
		return nil, errors.New("nothing to score: the examples have only entities, and the model was trained without any")
	case model.Questions > 0:
		return nil, errors.New(`nothing to score: the examples have no intents, entities or answers; add a column "answers" with cells such as a|b`)
	default:
		return nil, errors.New("nothing to score: the examples have neither intents nor entities")
	}
	if model.Topics == nil {
		s.report.UnknownIntents = slices.DeleteFunc(unknownIntents(intents, model), s.isOutOfScope)
	}
	s.report.UnknownEntities = missing(types, slices.Concat(model.Entities, model.Values))
	return s, nil
}

// CheckOutOfScope refuses a label that no example has. It may be empty.
func CheckOutOfScope(examples []nlu.Example, label string) error {
	if label != "" && !slices.ContainsFunc(examples, func(e nlu.Example) bool { return e.Intent == label }) {
		return fmt.Errorf("no example has the out-of-scope label %q", label)
	}
	return nil
}

func (s *scorer) isOutOfScope(intent string) bool {
	return intent != "" && (intent == nlu.FallbackIntent || intent == s.outOfScope)
}

func (s *scorer) add(example *nlu.Example, reply *batch.Reply, inTraining bool) {
	prediction := &reply.Prediction
	if s.report.Examples++; inTraining {
		s.report.InTraining++
	}
	s.keywords.add(example, prediction)
	var faults []Fault
	switch {
	case !s.scoresIntents:
	case example.Intent == "":
		s.report.WithoutIntent++
	case s.isOutOfScope(example.Intent):
		faults = s.addOutOfScope(example, prediction)
	default:
		faults = s.addInScope(example, prediction)
	}
	if s.scoresEntities {
		// A built-in value is no mistake where nobody annotates its kind.
		prediction.Entities = slices.DeleteFunc(prediction.Entities, func(e nlu.Entity) bool { return e.Certainty != 0 && !s.builtIn[e.Type] })
		faults = append(faults, s.addEntities(example.Entities, prediction.Entities)...)
		if !s.isOutOfScope(example.Intent) {
			// Like Accuracy, this rate leaves fallback aside.
			s.report.SentenceAccuracy.Add(!slices.ContainsFunc(faults, func(f Fault) bool { return f != Rejected }))
		}
		if s.addCharacters(example.Text, example.Entities, prediction.Entities); s.topicOf != nil {
			faults = append(faults, s.addTopics(example.Entities, prediction.Intents)...)
		}
	}
	if s.scoresAnswers {
		faults = append(faults, s.addAnswer(goldAnswers(example), reply.Answer, inTraining)...)
	}
	if len(faults) > 0 {
		s.report.Mistakes = append(s.report.Mistakes, Mistake{example, *prediction, reply.Answer, faults})
	}
}

func (s *scorer) addAnswer(gold []any, answer *nlu.Answer, inTraining bool) []Fault {
	if gold == nil {
		s.report.WithoutAnswers++
		return nil
	}
	if !inTraining {
		s.unseenAnswers.add(gold, answer)
	}
	return s.answers.add(gold, answer)
}

func (s *scorer) addOutOfScope(example *nlu.Example, prediction *nlu.Prediction) []Fault {
	rejected := s.isOutOfScope(prediction.Intent.Name)
	s.report.OutOfScopeRecall.Add(rejected)
	if guess := prediction.BestGuess(); s.isOutOfScope(guess.Name) {
		s.trade.AddOutOfScope(-1) // no threshold lets it through
	} else {
		s.trade.AddOutOfScope(guess.Confidence)
	}
	if rejected {
		return nil
	}
	s.confusions.Add(example.Intent, prediction.Intent.Name)
	return []Fault{Accepted}
}

func (s *scorer) addInScope(example *nlu.Example, prediction *nlu.Prediction) (faults []Fault) {
	guess := prediction.BestGuess()
	right := guess.Name == example.Intent
	s.report.Accuracy.Add(right)
	s.report.AccuracyWithFallback.Add(prediction.Intent.Name == example.Intent)
	s.intents.Add(example.Intent, guess.Name)
	s.calibration.Add(guess.Confidence, right)
	s.confusions.Add(example.Intent, guess.Name)
	s.trade.Add(guess.Confidence, right)
	s.rankings.Add(example.Intent, func(yield func(string, float64) bool) {
		for _, intent := range prediction.Ranking {
			if !yield(intent.Name, intent.Confidence) {
				return
			}
		}
	})
	if !right {
		faults = append(faults, WrongIntent)
	}
	if s.isOutOfScope(prediction.Intent.Name) {
		faults = append(faults, Rejected)
	} else {
		s.report.Charts.Accepted.Add(prediction.Intent.Name == example.Intent)
	}
	if example.ResponseKey != "" {
		rightKey := right && batch.Label(prediction, guess.Name) == example.Label()
		s.report.ResponseAccuracy.Add(rightKey)
		if right && !rightKey {
			faults = append(faults, WrongResponse)
		}
	}
	return faults
}

func (s *scorer) addEntities(gold, predicted []nlu.Entity) (faults []Fault) {
	agree := func(tally *metric.Tally, label func(nlu.Entity) string) bool {
		return tally.AddSpans(spans(gold, label), spans(predicted, label))
	}
	types := agree(&s.entities, func(e nlu.Entity) string { return e.Type })
	roles := !s.scoresRoles || agree(&s.roles, func(e nlu.Entity) string { return qualified(e.Type, e.Role) })
	groups := !s.scoresGroups || agree(&s.groups, func(e nlu.Entity) string { return qualified(e.Type, e.Group) })
	if !types {
		return []Fault{WrongEntities}
	}
	if !roles {
		faults = append(faults, WrongRoles)
	}
	if !groups {
		faults = append(faults, WrongGroups)
	}
	return faults
}

// spans keeps the entities to which label gives a name.
func spans(entities []nlu.Entity, label func(nlu.Entity) string) []metric.Span {
	var named []metric.Span
	for _, entity := range entities {
		if name := label(entity); name != "" {
			named = append(named, metric.Span{Label: name, Start: entity.Start, End: entity.End})
		}
	}
	return named
}

func qualified(entityType, qualifier string) string {
	if qualifier == "" {
		return ""
	}
	return entityType + ":" + qualifier
}

func (s *scorer) finish() *Report {
	report := s.report
	s.keywords.finish(&report)
	report.Intents, report.Entities = s.intents.Scores(), s.entities.Scores()
	report.Topics = s.topics.Scores()
	report.Roles, report.Groups = s.roles.Scores(), s.groups.Scores()
	report.Answers, report.UnseenAnswers = s.answers.finish(), s.unseenAnswers.finish()
	report.Confusions, report.outOfScope = s.confusions.Sorted(), s.outOfScope
	report.Charts.Curves, report.Charts.Calibration, report.Charts.Cuts = s.rankings.Curves(), s.calibration.Bins(), s.trade.Cuts()
	report.Measures = s.intents.Measures(report.Charts.Curves)
	if report.Accuracy.Total > 0 {
		report.CalibrationError = new(s.calibration.ExpectedError())
	}
	return &report
}
