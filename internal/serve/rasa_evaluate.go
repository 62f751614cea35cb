package serve

import (
	"net/http"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/metric"
)

// rasaTest scores a model on the request's examples, in the shape of Rasa's report.
func (s *Server) rasaTest(w http.ResponseWriter, r *http.Request, u *upload) error {
	query := r.URL.Query()
	if query.Get("cross_validation_folds") != "" {
		return failf(http.StatusBadRequest, "TestingError", "this server does not cross-validate; send held-out examples, without cross_validation_folds")
	}
	tested, done, err := s.modelToTest(query.Get("model"))
	if err != nil {
		return err
	}
	defer done()
	predictions := []object{}
	report, err := experiment.Evaluate(r.Context(), tested, u.Examples, experiment.Options{Threads: 1, Each: func(example *niyet.Example, p *niyet.Prediction) {
		if guess := p.BestGuess(); example.Intent != "" && example.Intent != niyet.FallbackIntent {
			predictions = append(predictions, object{"text": example.Text, "intent": example.Intent, "predicted": guess.Name, "confidence": guess.Confidence})
		}
	}})
	if r.Context().Err() != nil {
		return r.Context().Err()
	} else if err != nil {
		return u.blame(err)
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
	u.beginReply(w)
	return reply(w, result)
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
