package serve

import (
	"maps"
	"net/http"
	"strconv"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/metric"
)

// mostFolds bounds the trainings that one request can ask for.
const mostFolds = 20

// rasaTest scores a model on the request's examples, or cross-validates on them, in the shape of Rasa's report.
func (s *Server) rasaTest(w http.ResponseWriter, r *http.Request, u *upload) error {
	predictions := []object{}
	note := func(example *niyet.Example, p *niyet.Prediction) {
		if guess := p.BestGuess(); example.Intent != "" && example.Intent != niyet.FallbackIntent {
			predictions = append(predictions, object{"text": example.Text, "intent": example.Intent, "predicted": guess.Name, "confidence": guess.Confidence})
		}
	}
	score, folded := s.scoreModel, r.URL.Query().Get("cross_validation_folds") != ""
	if folded {
		score = s.crossValidate
	}
	report, err := score(r, u, note)
	if r.Context().Err() != nil {
		return r.Context().Err()
	} else if err != nil {
		return err
	}
	result := object{"intent_evaluation": nil, "entity_evaluation": nil, "response_selection_evaluation": nil}
	if report.Intents != nil {
		evaluation, mistakes := evaluationOf(report.Intents, report.Confusions), []object{}
		for _, p := range predictions {
			if p["intent"] != p["predicted"] {
				mistakes = append(mistakes, object{"text": p["text"], "intent": p["intent"], "intent_prediction": object{"name": p["predicted"], "confidence": p["confidence"]}})
			}
		}
		evaluation["accuracy"], evaluation["predictions"], evaluation["errors"] = report.Accuracy.Value, predictions, mistakes
		evaluation["report"].(object)["accuracy"] = report.Accuracy.Value
		result["intent_evaluation"] = evaluation
	}
	if report.Entities != nil {
		result["entity_evaluation"] = object{"niyet": evaluationOf(report.Entities, nil)}
	}
	if report.ResponseAccuracy.Total > 0 {
		result["response_selection_evaluation"] = object{"accuracy": report.ResponseAccuracy.Value}
	}
	if folded {
		completeFolded(result)
	}
	u.beginReply(w)
	return reply(w, result)
}

// completeFolded gives each of the three parts the four keys that Rasa's cross-validation always sends.
func completeFolded(result object) {
	for name, part := range result {
		whole := object{"report": object{}, "precision": nil, "f1_score": nil, "errors": []object{}}
		given, _ := part.(object)
		maps.Copy(whole, given)
		result[name] = whole
	}
}

func (s *Server) scoreModel(r *http.Request, u *upload, each func(*niyet.Example, *niyet.Prediction)) (*experiment.Report, error) {
	tested, done, err := s.modelToTest(r.URL.Query().Get("model"))
	if err != nil {
		return nil, err
	}
	defer done()
	report, err := experiment.Evaluate(r.Context(), tested, u.Examples, experiment.Options{Threads: 1, Each: each})
	if err != nil {
		return nil, u.blame(err)
	}
	return report, nil
}

// crossValidate trains as rasaTrain does: the recipe is the server's, and the request gives only the language.
func (s *Server) crossValidate(r *http.Request, u *upload, each func(*niyet.Example, *niyet.Prediction)) (*experiment.Report, error) {
	folds, err := strconv.Atoi(r.URL.Query().Get("cross_validation_folds"))
	if err != nil || folds < 2 || folds > mostFolds {
		return nil, badRequest("cross_validation_folds must be a whole number from 2 to %d", mostFolds)
	}
	s.training.Add(1)
	defer s.training.Add(-1)
	comparison, err := experiment.CrossValidate(r.Context(), u.Dataset, experiment.Candidate{Recipe: s.config.Recipe, Set: s.config.Set}, experiment.Plan{
		SplitOptions: experiment.SplitOptions{Folds: folds, Language: u.language(), Warn: u.warn}, Threads: 1, Each: each,
	})
	if err != nil {
		return nil, u.blame(err)
	}
	return comparison.Results[0].Report, nil
}

// modelToTest returns the served model, or else the one in a file of the model folder.
func (s *Server) modelToTest(path string) (tested *niyet.Model, done func(), err error) {
	if path == "" {
		m, err := s.models.acquire("")
		if err != nil {
			return nil, nil, err
		}
		return m.Model, m.release, nil
	}
	file, err := s.models.find(path)
	if err != nil {
		return nil, nil, err
	}
	if tested, err = niyet.Load(file); err != nil {
		return nil, nil, failf(http.StatusBadRequest, "LoadingError", "%v", err)
	}
	return tested, func() { tested.Close() }, nil
}

// evaluationOf lays scores out as scikit-learn's classification report, which Rasa sends.
func evaluationOf(scores *metric.Scores, confusions []metric.Confusion) object {
	row := func(s metric.Score) object {
		return object{"precision": s.Precision, "recall": s.Recall, "f1-score": s.F1, "support": s.Support}
	}
	confused := map[string]map[string]int{}
	report := object{}
	for _, class := range scores.Classes {
		labelled := row(class.Score)
		confused[class.Label] = map[string]int{}
		labelled["confused_with"], report[class.Label] = confused[class.Label], labelled
	}
	for _, c := range confusions {
		if with := confused[c.Gold]; with != nil {
			with[c.Predicted] = c.Count
		}
	}
	report["micro avg"], report["macro avg"], report["weighted avg"] = row(scores.Micro), row(scores.Macro), row(scores.Weighted)
	return object{"report": report, "precision": scores.Weighted.Precision, "f1_score": scores.Weighted.F1}
}
