// Package pipeline trains and runs a model: everything above the learner, which
// is therefore the same for every recipe.
package pipeline

import (
	"maps"
	"slices"

	"github.com/niyet-nlu/niyet/internal/cascade"
	"github.com/niyet-nlu/niyet/internal/entity"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/recipe"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Model is a trained pipeline. It is safe for concurrent use.
type Model struct {
	manifest
	learner  nlu.Learner
	rules    *entity.Rules
	entities *entityModel
	intents  intentTable
	seen     []uint64                    // the sorted keys of the training texts
	splitter *splitter                   // nil unless Splits
	kept     *keptExamples               // nil unless the recipe keeps them
	facts    *facts                      // nil unless Knows
	keywords func(*nlu.Input) []nlu.Span // nil unless the learner names them
}

func (m *Model) setLearner(learner nlu.Learner) {
	m.learner = learner
	if heavy, ok := learner.(nlu.Heavy); ok && heavy.Describe().KeywordSource != "" {
		m.keywords = heavy.Keywords
	}
}

// manifest is the readable head of the model file.
type manifest struct {
	Recipe    *recipe.Recipe    `json:"recipe"`
	Language  string            `json:"language"`
	Examples  int               `json:"examples"`
	Classes   []class           `json:"classes"`
	Types     []string          `json:"entity_types"`
	Learned   int               `json:"learned_types"` // the tagger's types come first
	Templated bool              `json:"templated,omitempty"`
	Splits    bool              `json:"splits,omitempty"`
	Knows     bool              `json:"knows,omitempty"`
	Topics    Topics            `json:"topics,omitempty"`
	Valued    map[string]valued `json:"valued,omitempty"`
	// NormPooled is absent from format 1, and stays so if such a model is saved again.
	NormPooled  bool                        `json:"norm_pooled,omitempty"`
	Calibration calibration                 `json:"calibration"`
	Responses   map[string][]map[string]any `json:"responses,omitempty"`
}

// Info describes a model.
type Info struct {
	Recipe   string   `json:"recipe"`
	Language string   `json:"language"`
	Examples int      `json:"examples"`
	Intents  []string `json:"intents"`
	Entities []string `json:"entities"`
	// Values lists the kinds of built-in values that the model normalises.
	Values []string `json:"values,omitempty"`
	// Questions counts the intents that Ask has a query for.
	Questions int `json:"questions"`
	// Fallback tells whether unknown texts get nlu_fallback.
	Fallback bool `json:"fallback"`
	// MultipleIntents tells whether a prediction lists every intent of its text.
	MultipleIntents bool `json:"multiple_intents,omitempty"`
	// Topics maps entity types to topics, if the model reads by sentences. It then has no Intents, and Examples counts sentences.
	Topics Topics `json:"topics,omitempty"`
	// KnownEntities counts those whose facts the model carries.
	KnownEntities int `json:"known_entities,omitempty"`
	// HeldOutAccuracy is the share of HeldOut examples whose intent was guessed
	// right by a model that had not seen them.
	HeldOutAccuracy float64 `json:"held_out_accuracy"`
	HeldOut         int     `json:"held_out"`
	nlu.NetworkInfo
}

// Info describes the model.
func (m *Model) Info() Info {
	info := Info{
		Recipe: m.Recipe.Name, Language: m.Language, Examples: m.Examples,
		Intents: append([]string{}, m.intents.names...), Entities: append([]string{}, m.Types...),
		Fallback: m.Calibration.Fallback, HeldOutAccuracy: m.Calibration.Accuracy, HeldOut: m.Calibration.HeldOut,
		MultipleIntents: m.Recipe.Intents == recipe.Multiple,
	}
	info.Intents = slices.DeleteFunc(info.Intents, func(name string) bool { return name == nlu.FallbackIntent })
	if m.Recipe.Sentences {
		info.Intents, info.Topics = []string{}, maps.Clone(m.Topics)
	}
	if m.Knows {
		info.KnownEntities = m.facts.store.Len()
	}
	kinds := m.Recipe.ValueKinds
	for _, v := range m.Valued {
		kinds |= v.Kinds
	}
	info.Values = kinds.Names()
	slices.Sort(info.Entities)
	if heavy, ok := m.learner.(nlu.Heavy); ok {
		info.NetworkInfo = heavy.Describe()
	}
	return info
}

// OpenCascade sends every text to the network, if the model has a cascade. It must be called before the model is shared.
func (m *Model) OpenCascade() {
	if learner, ok := innermost(m.learner).(*cascade.Learner); ok {
		learner.Open()
	}
}

func innermost(learner nlu.Learner) nlu.Learner {
	if wrapper, ok := learner.(interface{ Unwrap() nlu.Learner }); ok {
		return innermost(wrapper.Unwrap())
	}
	return learner
}

// TrainedOn reports whether the training data held this text, case and spacing aside.
func (m *Model) TrainedOn(s string) bool {
	_, found := slices.BinarySearch(m.seen, text.Key(s))
	return found
}

// Rules returns the model's lookups, regexes and linker.
func (m *Model) Rules() *entity.Rules { return m.rules }
