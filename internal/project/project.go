// Package project reads a question-answering project: niyet.yaml and its questions.
package project

import (
	"slices"
	"time"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// NumberType is the built-in slot type, which needs no query.
const NumberType = nlu.NumberType

// ValueTypes are built-in slot types too, unless a project gives their names to its own.
var ValueTypes = []string{"date", "time", "datetime", "duration", "money", "age", "ordinal"}

// KindOf returns the kind of value that fills one of the ValueTypes, and 0 for any other name.
func KindOf(slotType string) nlu.Kind {
	switch {
	case !slices.Contains(ValueTypes, slotType):
		return 0
	case slotType == "datetime":
		return nlu.Time
	}
	return nlu.KindNamed(slotType)
}

// Project is a project's files, read and checked as far as that needs no graph.
// The fields with JSON names are kept in the model.
type Project struct {
	File     string `json:"-"`
	Language string `json:"-"`
	// Data holds the paths of further labelled examples.
	Data []string `json:"-"`
	// PerTemplate caps the examples made from one template. 0 means the default.
	PerTemplate int `json:"-"`

	Graph     Graph      `json:"graph"`
	Limits    Limits     `json:"limits"`
	Slots     []SlotType `json:"slots"`
	Questions []Question `json:"questions"`

	Warnings []nlu.Problem `json:"-"`
}

// Graph says where the graph is: in Files, or at the address Neo4j. With both,
// Neo4j answers, and the files are what "niyet graph push" sends to it.
type Graph struct {
	Files []GraphFile `json:"-"`
	// Neo4j is a URI without credentials.
	Neo4j    string     `json:"neo4j,omitempty"`
	Database string     `json:"database,omitempty"`
	Source   nlu.Source `json:"-"`
}

// Limits bounds the query of one question. Read fills in the defaults.
type Limits struct {
	Time time.Duration `json:"time"`
	Rows int           `json:"rows"`
}

// Cypher is a query with its place.
type Cypher struct {
	Text string `json:"text"`
	// Source is the line on which Text starts, and Indent the characters before
	// each of its lines there. Indent is -1 if Text's lines are not the file's.
	Source nlu.Source `json:"-"`
	Indent int        `json:"-"`
}

// SlotType lists its values by a query: the first column is the value, and the others are its aliases.
type SlotType struct {
	Name  string `json:"name"`
	Query Cypher `json:"query"`
}

// Slot is one use of a type in a question. It binds the parameter $Name. {city}
// has the name and type city; {from:city} has the name from, which is its role.
type Slot struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

// Question is an intent with the ways to ask it and to answer it.
type Question struct {
	Intent string `json:"intent"`
	// Slots are those of every template, in the order of their list or else of the first template.
	Slots     []Slot     `json:"slots"`
	Templates []Template `json:"-"`
	// Query has no Text for an intent that is only recognised.
	Query Cypher `json:"query"`
	// Answer words the reply, if given. Its parts name slots and columns.
	Answer       []Part     `json:"answer,omitempty"`
	AnswerSource nlu.Source `json:"-"`
	Source       nlu.Source `json:"-"`
}

// Template is one way to ask. Its parts name the question's slots.
type Template struct {
	// Text is the template in the {slot} form.
	Text   string
	Parts  []Part
	Source nlu.Source
}

// Part is literal Text, or the Name of what goes in its place.
type Part struct {
	Text string `json:"text,omitempty"`
	Name string `json:"name,omitempty"`
}
