package nlu

import "encoding/json"

// Prediction is what a text means. As JSON it is Rasa's parse reply, plus the explanation.
type Prediction struct {
	Text string `json:"text"`
	// Intent is FallbackIntent when the model does not know, and has no name
	// when the model was trained without intents.
	Intent   Intent   `json:"intent"`
	Entities []Entity `json:"entities"`
	// Tokens holds the start and end of each token, in code points.
	Tokens [][2]int `json:"text_tokens"`
	// Ranking holds the likeliest intents, best first. On fallback they follow FallbackIntent.
	Ranking     []Intent          `json:"intent_ranking"`
	Retrieval   *ResponseSelector `json:"response_selector,omitempty"`
	Explanation *Explanation      `json:"explanation,omitempty"`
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
