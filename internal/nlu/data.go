// Package nlu holds the words that every other package shares: examples,
// entities, predictions and learners.
package nlu

import (
	"fmt"
	"strconv"
)

// FallbackIntent is the intent of a text that the model does not know.
const FallbackIntent = "nlu_fallback"

// MaxTextBytes is the longest text that can be trained on or parsed.
const MaxTextBytes = 1 << 20

// Source is a place in a user's file. Line counts from 1, and is 0 for a whole file.
type Source struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

func (s Source) String() string {
	if s.Line == 0 {
		return s.File
	}
	return s.File + ":" + strconv.Itoa(s.Line)
}

// Problemf describes something wrong at this place.
func (s Source) Problemf(format string, args ...any) Problem {
	return Problem{Source: s, Message: fmt.Sprintf(format, args...)}
}

// Problem is a fault in the user's data, as an error or as a warning.
type Problem struct {
	Source
	Message string `json:"message"`
}

func (p Problem) Error() string {
	if p.File == "" {
		return p.Message
	}
	return p.Source.String() + ": " + p.Message
}

func (p Problem) String() string { return p.Error() }

// Example is a text with its labels. Either kind of label may be absent.
type Example struct {
	Text   string `json:"text"`
	Intent string `json:"intent,omitempty"`
	// ResponseKey is "baggage" in the Rasa retrieval intent "faq/baggage".
	ResponseKey string   `json:"response_key,omitempty"`
	Entities    []Entity `json:"entities,omitempty"`
	// Keywords are scored by an evaluation, and never learned from. Nil is "not marked", and empty is "none".
	Keywords []Keyword `json:"keywords,omitzero"`
	// Metadata is carried along and never learned from.
	Metadata map[string]any `json:"metadata,omitempty"`
	// Fields are the id and the other columns of the row that held the text.
	Fields []Field `json:"-"`
	Source Source  `json:"-"`
}

// Label is the class that a learner is taught: the intent with its response key.
func (e *Example) Label() string {
	if e.ResponseKey == "" {
		return e.Intent
	}
	return e.Intent + "/" + e.ResponseKey
}

// FamilyKey is the metadata that names what an example was made from: a template, or the text that it rewrites.
const FamilyKey = "family"

// Family is shared by examples that must stay on one side of any split. It is "" for an example that stands alone.
func (e *Example) Family() string {
	metadata := e.Metadata
	if own, ok := metadata["example"].(map[string]any); ok && metadata[FamilyKey] == nil { // as Rasa's YAML nests it
		metadata = own
	}
	family, _ := metadata[FamilyKey].(string)
	return family
}

// Field is one named cell of a row.
type Field struct {
	Name  string
	Value any
}

// Entity is a typed span of a text. Start and End count Unicode code points in
// the text as it was given, and End is excluded.
type Entity struct {
	Type  string `json:"entity"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	// Value is a string or a json.Number. In an example, nil means the span's own text.
	Value any    `json:"value,omitempty"`
	Role  string `json:"role,omitempty"`
	Group string `json:"group,omitempty"`

	// The rest is set in predictions only. Listed and regex entities have no Confidence.
	Confidence      float64  `json:"confidence_entity,omitzero"`
	RoleConfidence  float64  `json:"confidence_role,omitzero"`
	GroupConfidence float64  `json:"confidence_group,omitzero"`
	Extractor       string   `json:"extractor,omitempty"`
	Processors      []string `json:"processors,omitempty"`
	// Normal is set for a built-in value, and for a learned or regex entity that is one. Value is then
	// its Plain form, and Text the span as written.
	Normal *Value `json:"additional_info,omitempty"`
	Text   string `json:"text,omitempty"`
	// Certainty is 1 for a built-in value, as Rasa gives it for Duckling's.
	Certainty float64 `json:"confidence,omitzero"`
}

// Lookup lists the values of an entity type.
type Lookup struct {
	Name   string
	Values []string
	// FeatureOnly means that a match informs the learner and is not itself an entity.
	FeatureOnly bool
	Source      Source
}

// Regex is a pattern, in the dialect of Python's re, for an entity type.
type Regex struct {
	Name    string
	Pattern string
	// FeatureOnly means that a match informs the learner and is not itself an entity.
	FeatureOnly bool
	Source      Source
}

// Synonym gives one value to entities that are written in several ways.
type Synonym struct {
	Value string
	Forms []string
	// Type limits the synonym to one entity type. Empty means every type.
	Type   string
	Source Source
}

// NumberType is the built-in entity type. Its Catalog holds every number, and so lists none.
const NumberType = "number"

// Catalog holds the values that a graph has for an entity type. Unlike a
// lookup's, they are matched in spite of typos, and are not kept with the rules.
type Catalog struct {
	Name   string
	Values []Named
	// Kind is set for a built-in slot type other than number. It lists no values either.
	Kind Kind
}

// Named is a string, int64 or float64 with its names: its own spelling, then its aliases.
type Named struct {
	Value any
	Names []string
}

// Dataset is everything that a model is trained from.
type Dataset struct {
	Examples []Example
	Lookups  []Lookup
	Regexes  []Regex
	Synonyms []Synonym
	// Responses holds the variations of each retrieval response, by a name such as "utter_faq/baggage".
	Responses map[string][]map[string]any
	// Project is the path of a niyet.yaml, whose questions training turns into more examples.
	Project string
	// Withheld is examples kept for a test. The project makes none with their templates or their texts.
	Withheld []Example
	// Encoding is that of the project's files, if not UTF-8.
	Encoding string
	// Warnings names what was skipped or mended while reading.
	Warnings []Problem
}
