package pipeline

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// class is what the learner tells apart: an intent, or one response of a retrieval intent.
type class struct {
	Intent      string `json:"intent"`
	ResponseKey string `json:"response_key,omitempty"`
}

func classOf(example *nlu.Example) class { return class{example.Intent, example.ResponseKey} }

// intentTable groups classes, which are sorted, into intents.
type intentTable struct {
	names     []string
	ofClass   []int
	fallback  int      // the number of nlu_fallback, or -1 if it has no examples
	retrieval []string // the intents that have response keys
}

func newIntentTable(classes []class) intentTable {
	var t intentTable
	for i, c := range classes {
		if i == 0 || c.Intent != classes[i-1].Intent {
			t.names = append(t.names, c.Intent)
		}
		if c.ResponseKey != "" {
			t.retrieval = append(t.retrieval, c.Intent)
		}
		t.ofClass = append(t.ofClass, len(t.names)-1)
	}
	t.retrieval = slices.Compact(t.retrieval)
	t.fallback = slices.Index(t.names, nlu.FallbackIntent)
	return t
}

// ruledOut is the evidence of a class that the caller does not allow.
const ruledOut = -1e9

// restrict rules out the classes of all intents but the allowed ones and nlu_fallback.
func (t *intentTable) restrict(evidence []float32, allowed []string) error {
	open := make([]bool, len(t.names))
	for _, name := range allowed {
		if intent, ok := slices.BinarySearch(t.names, name); ok {
			open[intent] = true
		} else if name != nlu.FallbackIntent {
			shown := t.names[:min(len(t.names), 30)]
			return fmt.Errorf("the model has no intent %q; %d of its %d intents are: %s", name, len(shown), len(t.names), strings.Join(shown, ", "))
		}
	}
	for class, intent := range t.ofClass {
		if !open[intent] && intent != t.fallback {
			evidence[class] = ruledOut
		}
	}
	return nil
}

// rankingLength is Rasa's default.
const rankingLength = 10

// decide sets the intent and the ranking, and returns the likeliest class of the best guess, or -1.
func (m *Model) decide(p *nlu.Prediction, evidence, chances []float32) (best int) {
	t := &m.intents
	none := m.Calibration.chances(evidence, t, chances)
	if t.fallback >= 0 {
		none += chances[t.fallback]
	}
	var top [rankingLength + 1]int
	n := 0
	for class, intent := range t.ofClass {
		if n == rankingLength && chances[intent] <= chances[top[n-1]] ||
			intent == t.fallback || evidence[class] == ruledOut || class > 0 && intent == t.ofClass[class-1] {
			continue
		}
		place := n
		for ; place > 0 && chances[top[place-1]] < chances[intent]; place-- {
			top[place] = top[place-1]
		}
		top[place], n = intent, min(n+1, rankingLength)
	}
	p.Ranking = make([]nlu.Intent, 0, n+1)
	if n == 0 || none > chances[top[0]] || len(p.Tokens) == 0 {
		p.Ranking = append(p.Ranking, nlu.Intent{Name: nlu.FallbackIntent, Confidence: rounded(none)})
	}
	for _, intent := range top[:n] {
		p.Ranking = append(p.Ranking, nlu.Intent{Name: t.names[intent], Confidence: rounded(chances[intent])})
	}
	p.Intent = p.Ranking[0]
	if n == 0 {
		return -1
	}
	from, to := t.classesOf(top[0])
	return from + argmax(evidence[from:to])
}

func (t *intentTable) classesOf(intent int) (from, to int) {
	from, _ = slices.BinarySearch(t.ofClass, intent)
	to, _ = slices.BinarySearch(t.ofClass, intent+1)
	return from, to
}

// rounded keeps the digits that mean something.
func rounded(chance float32) float64 { return math.Floor(float64(chance)*1e4+0.5) / 1e4 }

// selectResponses ranks the responses of each retrieval intent, given that intent.
func (m *Model) selectResponses(evidence []float32) *nlu.ResponseSelector {
	selector := &nlu.ResponseSelector{Intents: slices.Clone(m.intents.retrieval), Selections: map[string]nlu.Selection{}}
	for _, name := range selector.Intents {
		intent, _ := slices.BinarySearch(m.intents.names, name)
		from, to := m.intents.classesOf(intent)
		if m.Classes[from].ResponseKey == "" {
			from++
		}
		classes := make([]int, 0, to-from)
		top, sum := slices.Max(evidence[from:to]), float32(0)
		odds := func(class int) float32 { return vec.Exp(m.Calibration.Sharpness * (evidence[class] - top)) }
		for class := from; class < to; class++ {
			classes, sum = append(classes, class), sum+odds(class)
		}
		slices.SortStableFunc(classes, func(a, b int) int { return cmp.Compare(evidence[b], evidence[a]) })
		ranking := make([]nlu.RankedResponse, min(len(classes), rankingLength))
		for i := range ranking {
			ranking[i] = nlu.RankedResponse{Key: name + "/" + m.Classes[classes[i]].ResponseKey, Confidence: rounded(odds(classes[i]) / sum)}
		}
		response := nlu.Response{RankedResponse: ranking[0], UtterAction: "utter_" + ranking[0].Key}
		if response.Responses = m.Responses[response.UtterAction]; response.Responses == nil {
			// Rasa too answers with the key where no response was written.
			response.Responses = []map[string]any{{"text": response.Key}}
		}
		selector.Selections[name] = nlu.Selection{Response: response, Ranking: ranking}
	}
	return selector
}
