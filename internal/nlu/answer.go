package nlu

// Reply is a parsed question with its answer.
type Reply struct {
	Prediction
	Answer Answer `json:"answer"`
}

// Status is how a question fared.
type Status string

const (
	Answered     Status = "answered"
	Empty        Status = "empty"         // the query ran and found nothing
	MissingSlot  Status = "missing_slot"  // the question leaves out a value that the query needs
	UnknownValue Status = "unknown_value" // a name is not in the graph
	Ambiguous    Status = "ambiguous"     // a name has several values, or the query has no place for it
	NoQuery      Status = "no_query"      // the intent is known and has no query
	Fallback     Status = "fallback"      // the question is off topic
)

// Answer is what the graph says, or what it needs in order to say it.
type Answer struct {
	Status Status `json:"status"`
	// Text is a sentence for the asker, in the model's language.
	Text string `json:"text"`
	// Worded tells that Text is in the project's own words, and not just a listing of Rows.
	Worded bool   `json:"worded,omitempty"`
	Intent string `json:"intent,omitempty"`
	// Columns, Rows and Query are set once the query has run.
	Columns    []string       `json:"columns,omitempty"`
	Rows       [][]any        `json:"rows,omitempty"`
	Query      string         `json:"query,omitempty"`
	Parameters map[string]any `json:"parameters,omitempty"`
	Links      []Link         `json:"links,omitempty"`
	Needs      *Need          `json:"needs,omitempty"`
}

// Link shows which value a span of the question was taken for.
type Link struct {
	Slot  string `json:"slot"`
	Text  string `json:"text"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Value any    `json:"value"`
	// How is "exact", "alias", "spelling", "homophone" or "typo".
	How string `json:"how"`
}

// Need is the slot that the asker should fill next.
type Need struct {
	Slot       string `json:"slot"`
	Type       string `json:"type"`
	Candidates []any  `json:"candidates,omitempty"`
}
