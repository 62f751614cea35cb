package tune

import (
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet"
)

// values holds settings by their keys. One that is still open is absent.
type values map[string]string

func (v values) is(key string, wanted ...string) bool {
	value, settled := v[key]
	return settled && slices.Contains(wanted, value)
}

func (v values) isNot(key, other string) bool {
	value, settled := v[key]
	return settled && value != other
}

// traits are what decides which settings matter for some data.
type traits struct{ intents, entities, templated bool }

func (t *traits) add(examples []niyet.Example) {
	for i := range examples {
		t.intents = t.intents || examples[i].Intent != ""
		t.entities = t.entities || len(examples[i].Entities) > 0
	}
}

// idle reports whether a setting is sure to change nothing in the model.
func (t traits) idle(key string, v values) bool {
	switch {
	case key == "augment":
		return t.templated // auto is on, and clean validation texts could not show what off would lose
	case strings.HasPrefix(key, "noise."):
		return v.is("augment", "off") || v.is("augment", "auto") && !t.templated
	case strings.HasPrefix(key, "linear.intent."):
		return !t.intents || v.is("learner", "neural") || v.is("learner", "relational") && v.is("relational.blend", "false")
	case strings.HasPrefix(key, "linear.entities."):
		return !t.entities || v.is("learner", "neural") && v.isNot("neural.parts.tagger", "linear")
	case strings.HasPrefix(key, "neural.") && v.is("learner", "linear"):
		return true
	case strings.HasPrefix(key, "neural.training.") && v.is("relational.head", "svm"):
		return true
	}
	switch key {
	case "relational.cost":
		return v.isNot("relational.head", "svm")
	case "relational.fact_weight":
		return v.is("facts.store", "none") || v.isNot("relational.facts", "join")
	case "neural.parts.tagger":
		return !t.entities
	case "neural.keywords.use":
		return v.is("neural.keywords.source", "none")
	case "neural.parts.pooling", "neural.parts.layers", "neural.training.sharpness", "neural.training.balance", "neural.training.contrast":
		return !t.intents
	case "neural.parts.hidden", "neural.parts.activation", "neural.training.start_search":
		return !t.intents || v.is("neural.parts.layers", "0")
	case "neural.training.word_dropout":
		return v.isNot("neural.encoder", "none") && v.is("neural.vectors", "none")
	case "neural.training.rate":
		return v.is("neural.tuned_layers", "0") || v.is("neural.encoder", "none") && v.is("neural.vectors", "none")
	}
	return false
}
