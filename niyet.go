// Package niyet learns what a domain's texts mean, their intent and entities,
// from few examples, and says so when it does not know.
//
// [Read] data or build a [Dataset], [Train] a [Model], and call [Model.Parse].
// [Model.Save] and [Load] keep a model in one file that needs nothing else.
// Every offset counts Unicode code points in the text as given, end excluded.
package niyet

import (
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/pipeline"
	"github.com/niyet-nlu/niyet/internal/recipe"
)

// FallbackIntent is the intent of a text that the model does not know.
const FallbackIntent = nlu.FallbackIntent

// MaxTextBytes is the longest text that can be trained on or parsed.
const MaxTextBytes = nlu.MaxTextBytes

// ErrSetting marks an error in the name of a recipe, a setting or a language.
var ErrSetting = recipe.ErrSetting

type (
	// Dataset is everything that a model is trained from: Examples, Lookups, Regexes and Synonyms.
	Dataset = nlu.Dataset
	// Example is a Text with its Intent, its Entities, or both.
	Example = nlu.Example
	// Entity is a span of a text from Start to End, with its Type and Value, and perhaps a Role and a Group.
	Entity = nlu.Entity
	// Lookup lists the Values of the entity type Name.
	Lookup = nlu.Lookup
	// Regex gives a Pattern, in the dialect of Python's re, for the entity type Name.
	Regex = nlu.Regex
	// Synonym gives one Value to entities that are written in several Forms.
	Synonym = nlu.Synonym
	// Problem is a fault in the data, with its File and Line. It is an error too.
	Problem = nlu.Problem

	// Prediction is what a text means: its Intent, Entities and Ranking. As JSON it is Rasa's parse reply.
	Prediction = nlu.Prediction
	// Intent is a Name with its Confidence, the estimated chance that it is right.
	Intent = nlu.Intent
	// Explanation holds the deciding Words, and the nearest training Examples if the model keeps them.
	Explanation = nlu.Explanation
	// Info describes a model: its recipe, language, intents and entity types.
	Info = pipeline.Info
)
