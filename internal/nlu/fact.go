package nlu

import "strings"

// Linked is a mention in a text, with the entity of a knowledge base that it names.
type Linked struct {
	Text  string `json:"text"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	ID    string `json:"id"`
	Label string `json:"label"`
	// Confidence is the estimated chance that the mention means this entity.
	Confidence float64 `json:"confidence"`
	// Facts may be shared between predictions, and must not be changed.
	Facts []Fact `json:"facts"`
}

// DescriptionProperty is the Property of an entity's own description.
const DescriptionProperty = "description"

// Fact is one thing that is known of an entity, in words.
type Fact struct {
	// Property is a label such as "occupation", and Value one such as "footballer".
	Property string `json:"property"`
	Value    string `json:"value"`
	// ID and Description are those of the value, if it is an entity itself.
	ID          string `json:"id,omitempty"`
	Description string `json:"description,omitempty"`
}

// Words is what a learner reads of the fact. The property is left out: nearly every entity has the same ones.
func (f Fact) Words() string {
	if f.Description == "" {
		return f.Value
	}
	return f.Value + ", " + f.Description
}

// FactsOf lists the facts of each entity once, however often it is mentioned.
func FactsOf(links []Linked) []Fact {
	if len(links) == 1 {
		return links[0].Facts
	}
	var facts []Fact
	seen := map[string]bool{}
	for i := range links {
		if !seen[links[i].ID] {
			seen[links[i].ID], facts = true, append(facts, links[i].Facts...)
		}
	}
	return facts
}

// FactText is the facts as sentences to append to a text. Each distinct one is there once.
func FactText(links []Linked) string {
	var all strings.Builder
	seen := map[Fact]bool{}
	for _, fact := range FactsOf(links) {
		if !seen[fact] {
			seen[fact] = true
			all.WriteString(" " + fact.Words() + ".")
		}
	}
	return all.String()
}
