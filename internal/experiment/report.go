// Package experiment measures models on labelled data.
package experiment

import (
	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/metric"
)

// Report is how well a model did on a set of examples. A part that the
// examples or the model give no ground for is nil, or a rate with no total.
type Report struct {
	Examples int `json:"examples"`
	// InTraining counts the examples whose text the model was trained on. They flatter the scores.
	InTraining int `json:"in_training"`
	// WithoutIntent counts the examples that were left out of the intent scores for want of a label.
	WithoutIntent int `json:"without_intent,omitzero"`
	// UnknownIntents and UnknownEntities are gold labels that the model cannot predict.
	UnknownIntents  []string `json:"unknown_intents,omitempty"`
	UnknownEntities []string `json:"unknown_entities,omitempty"`

	// Accuracy is that of the best guess, fallback aside, on in-scope examples.
	Accuracy metric.Rate `json:"accuracy,omitzero"`
	// AccuracyWithFallback also counts a rejected in-scope example as wrong.
	AccuracyWithFallback metric.Rate `json:"accuracy_with_fallback,omitzero"`
	// OutOfScopeRecall is the share of out-of-scope examples that were rejected.
	OutOfScopeRecall metric.Rate `json:"out_of_scope_recall,omitzero"`
	// CalibrationError is the expected calibration error of the best guess on in-scope examples.
	CalibrationError *float64 `json:"calibration_error,omitempty"`
	// ResponseAccuracy asks for the right retrieval intent and key, of examples that have a key.
	ResponseAccuracy metric.Rate `json:"response_accuracy,omitzero"`
	// SentenceAccuracy asks for the right best guess, response, spans, roles and groups at once.
	SentenceAccuracy metric.Rate `json:"sentence_accuracy,omitzero"`
	// CharacterAccuracy asks for the right tag of each character: B or I with its type, or O.
	CharacterAccuracy metric.Rate `json:"character_accuracy,omitzero"`
	// TopicAccuracy and Topics score each sentence's topic against that of its gold entities.
	TopicAccuracy metric.Rate    `json:"topic_accuracy,omitzero"`
	Topics        *metric.Scores `json:"topics,omitempty"`

	// Intents scores the best guess on in-scope examples.
	Intents *metric.Scores `json:"intents,omitempty"`
	// Measures scores each of those intents against the rest.
	Measures *metric.Measures `json:"measures,omitempty"`
	// Entities scores exact spans by type. Roles and Groups score those spans
	// that have one, under labels such as "city:from".
	Entities *metric.Scores `json:"entities,omitempty"`
	Roles    *metric.Scores `json:"roles,omitempty"`
	Groups   *metric.Scores `json:"groups,omitempty"`
	// Confusions holds wrong best guesses and accepted out-of-scope examples, commonest first.
	Confusions []metric.Confusion `json:"confusions,omitempty"`

	// Keywords scores the examples that mark theirs, and WithoutKeywords counts the others.
	Keywords        *KeywordScores `json:"keywords,omitempty"`
	WithoutKeywords int            `json:"without_keywords,omitzero"`
	// PlainKeywords counts the examples whose keywords are text, where a list is needed.
	PlainKeywords int `json:"plain_keywords,omitzero"`
	// TopKeywords is for a model that names keywords.
	TopKeywords []IntentKeywords `json:"top_keywords,omitempty"`

	// Answers scores the examples that have gold answers, and UnseenAnswers those
	// of them whose text the model was not trained on.
	Answers       *AnswerScores `json:"answers,omitempty"`
	UnseenAnswers *AnswerScores `json:"unseen_answers,omitempty"`
	// WithoutAnswers counts the examples that were left out of those scores.
	WithoutAnswers int `json:"without_answers,omitzero"`

	// Mistakes are in the order of the examples.
	Mistakes []Mistake `json:"-"`
	// Charts is empty unless intents are scored.
	Charts Charts `json:"-"`

	outOfScope string
}

// Charts is what a page can draw of the intent scores.
type Charts struct {
	Curves      metric.Curves
	Calibration []metric.Bin
	// Cuts are those of a plain threshold on the best guess's confidence.
	Cuts []metric.Cut
	// Accepted is the accuracy on the in-scope examples that the model's own fallback let through.
	Accepted metric.Rate
}

// Mistake is an example that the model got wrong in one or more ways.
type Mistake struct {
	Example    *niyet.Example
	Prediction niyet.Prediction
	// Answer is nil unless answers are scored.
	Answer *niyet.Answer
	Faults []Fault
}

// Fault is a way to be wrong.
type Fault string

const (
	WrongIntent   Fault = "intent"     // the best guess is wrong
	Rejected      Fault = "rejected"   // an in-scope example fell back
	Accepted      Fault = "accepted"   // an out-of-scope example did not
	WrongResponse Fault = "response"   // the retrieval intent is right and its key is not
	WrongEntities Fault = "entities"   // a span is missing, spurious or of the wrong type
	WrongRoles    Fault = "roles"      // the spans are right and a role is not
	WrongGroups   Fault = "groups"     // the spans are right and a group is not
	WrongTopic    Fault = "topic"      // a sentence's topic is not that of its gold entities
	WrongAnswer   Fault = "answer"     // the reply has values, and they are not the gold ones
	Unanswered    Fault = "unanswered" // it has none, and there are gold ones
)
