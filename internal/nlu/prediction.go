package nlu

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
)

// Prediction is what a text means. As JSON it is Rasa's parse reply, plus the intents and the explanation.
type Prediction struct {
	Text string `json:"text"`
	// Intent is FallbackIntent when the model does not know, and has no name
	// when the model was trained without intents.
	Intent   Intent   `json:"intent"`
	Entities []Entity `json:"entities"`
	// Tokens holds the start and end of each token, in code points.
	Tokens [][2]int `json:"text_tokens"`
	// Ranking holds the likeliest intents, best first. On fallback they follow FallbackIntent.
	Ranking []Intent `json:"intent_ranking"`
	// Intents holds every intent of the text, in its order, and none on fallback.
	// It is nil unless the model was trained with intents=multiple.
	Intents     []Part            `json:"intents,omitzero"`
	Retrieval   *ResponseSelector `json:"response_selector,omitempty"`
	Explanation *Explanation      `json:"explanation,omitempty"`
	// Linked holds the mentions that the model's facts are about, in order. It is nil unless the model has facts.
	Linked []Linked `json:"linked_entities,omitzero"`
	// ImpossibleDates holds the start and end of each date that does not exist, and so has no value.
	ImpossibleDates [][2]int `json:"impossible_dates,omitempty"`
}

// Fallback reports whether the model declined to name an intent.
func (p *Prediction) Fallback() bool { return p.Intent.Name == FallbackIntent }

// BestGuess is the likeliest intent, fallback aside.
func (p *Prediction) BestGuess() Intent {
	for _, intent := range p.Ranking {
		if intent.Name != FallbackIntent {
			return intent
		}
	}
	return Intent{}
}

// Part is an intent with the span of the text that asks for it.
type Part struct {
	Name       string  `json:"name"`
	Confidence float64 `json:"confidence"`
	Start      int     `json:"start"`
	End        int     `json:"end"`
	// Response is the one chosen for this span, if the intent is a retrieval intent.
	Response *Response `json:"response,omitempty"`
}

// IntentJoiner makes one label of several intents, as in Rasa.
const IntentJoiner = "+"

// IntentsOf returns the intents in a label such as a+b or, as MixSNIPS writes it, a#b. A label such as c++ is one.
func IntentsOf(label string) []string {
	names := strings.Split(strings.ReplaceAll(label, "#", IntentJoiner), IntentJoiner)
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	if !slices.Contains(names, "") {
		return names
	}
	return []string{label}
}

// SetLabel makes one label of the intents in some labels, whatever their order and repeats.
func SetLabel(labels ...string) string {
	var names []string
	for _, label := range labels {
		names = append(names, IntentsOf(label)...)
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), IntentJoiner)
}

// Together is the SetLabel of the Intents, with the chance that all are right. For fewer than two it is Intent.
func (p *Prediction) Together() Intent {
	if len(p.Intents) < 2 {
		return p.Intent
	}
	names, chance := make([]string, len(p.Intents)), 1.0
	for i, part := range p.Intents {
		// The intents of a label such as a+b share a span and a guess.
		if names[i] = part.Name; i == 0 || part.Start != p.Intents[i-1].Start {
			chance *= part.Confidence
		}
	}
	return Intent{Name: SetLabel(names...), Confidence: math.Round(chance*1e4) / 1e4}
}

// Intent is a name with the estimated chance that it is right.
type Intent struct {
	Name       string  `json:"name"`
	Confidence float64 `json:"confidence"`
}

// MarshalJSON writes an absent name as null, as Rasa does.
func (i Intent) MarshalJSON() ([]byte, error) {
	if i.Name == "" {
		return []byte(`{"name":null,"confidence":0}`), nil
	}
	type plain Intent
	return json.Marshal(plain(i))
}

// ResponseSelector holds the chosen response of each retrieval intent, by its name.
type ResponseSelector struct {
	Intents    []string
	Selections map[string]Selection
}

// MarshalJSON puts the selections beside the list of names, as Rasa does.
func (r ResponseSelector) MarshalJSON() ([]byte, error) {
	flat := map[string]any{"all_retrieval_intents": r.Intents}
	for name, selection := range r.Selections {
		flat[name] = selection
	}
	return json.Marshal(flat)
}

// Selection is the best response of one retrieval intent, and its rivals.
type Selection struct {
	Response Response         `json:"response"`
	Ranking  []RankedResponse `json:"ranking"`
}

// RankedResponse is a key such as "faq/baggage", with its chance given the retrieval intent.
type RankedResponse struct {
	Key        string  `json:"intent_response_key"`
	Confidence float64 `json:"confidence"`
}

// Response is a chosen key with the variations written for it.
type Response struct {
	RankedResponse
	Responses   []map[string]any `json:"responses"`
	UtterAction string           `json:"utter_action"`
}

// Explanation says why the best guess was made.
type Explanation struct {
	// Words are the deciding words, strongest first.
	Words []Word `json:"words"`
	// Examples are the nearest training examples, if the model keeps them.
	Examples []Neighbour `json:"examples,omitempty"`
}

// Word is a span of the text that speaks for an intent. Weight is its share of the evidence.
type Word struct {
	Text   string  `json:"text"`
	Start  int     `json:"start"`
	End    int     `json:"end"`
	Intent string  `json:"intent"`
	Weight float64 `json:"weight"`
}

// Neighbour is a training example with its similarity to the text, from 0 to 1.
type Neighbour struct {
	Text       string  `json:"text"`
	Intent     string  `json:"intent,omitempty"`
	Similarity float64 `json:"similarity"`
}
