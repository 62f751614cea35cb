// Package niyet learns what a domain's texts mean, their intent and entities,
// from few examples, and says so when it does not know.
//
// [Read] data or build a [Dataset], [Train] a [Model], and call [Model.Parse].
// A model trained from a project with a graph also answers, through [Model.Ask].
// [Model.Save] and [Load] keep a model in one file that needs nothing else.
// Every offset counts Unicode code points in the text as given, end excluded.
package niyet

import (
	"github.com/niyet-nlu/niyet/internal/answer"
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

// ErrNoGraph is the error of Ask on a model that was not trained from a project.
var ErrNoGraph = answer.ErrNoGraph

// The statuses of an Answer.
const (
	Answered     = nlu.Answered
	Empty        = nlu.Empty
	MissingSlot  = nlu.MissingSlot
	UnknownValue = nlu.UnknownValue
	Ambiguous    = nlu.Ambiguous
	NoQuery      = nlu.NoQuery
	Fallback     = nlu.Fallback
)

type (
	// Dataset is everything that a model is trained from: Examples, Lookups, Regexes and Synonyms.
	Dataset = nlu.Dataset
	// Example is a Text with its Intent, its Entities, or both.
	Example = nlu.Example
	// Entity is a span of a text from Start to End, with its Type and Value, and perhaps a Role and a Group.
	Entity = nlu.Entity
	// Value is the Normal form of an entity that is a number, an ordinal, an age, money, a duration or a time: a Point, or an interval of two.
	Value = nlu.Value
	// Point is a Time with its Grain, or a Number with its Grain or Unit.
	Point = nlu.Point
	// Keyword marks a Text, or a span from Start to End, that gives an example's intent away. It is never learned from.
	Keyword = nlu.Keyword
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
	// Part is one of the Intents of a text with several requests: a Name and a Confidence, from Start to End.
	Part = nlu.Part
	// Linked is a mention from Start to End, with the ID, the Label and the Facts of the entity that it names.
	Linked = nlu.Linked
	// Fact is a Property with its Value, and that value's ID and Description if it has them.
	Fact = nlu.Fact
	// Epoch is one pass in a network's loss curve, which Info holds.
	Epoch = nlu.Epoch
	// Explanation holds the deciding Words, and the nearest training Examples if the model keeps them.
	Explanation = nlu.Explanation
	// Reply is a Prediction with its Answer.
	Reply = nlu.Reply
	// Answer has a Status and a Text, and the Columns and Rows of its Query or what it Needs.
	Answer = nlu.Answer
	// Status is how a question fared.
	Status = nlu.Status
	// Link shows which Value of the graph a span of a question was taken for, and How.
	Link = nlu.Link
	// Need is the Slot that an asker should fill next, with Candidates.
	Need = nlu.Need
	// Info describes a model: its recipe, language, intents and entity types.
	Info = pipeline.Info
)
