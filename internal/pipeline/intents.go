package pipeline

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// class is what the learner tells apart: an intent, or one response of a retrieval intent.
type class struct {
	Intent      string `json:"intent"`
	ResponseKey string `json:"response_key,omitempty"`
}

func classOf(example *nlu.Example) class { return class{example.Intent, example.ResponseKey} }

// words returns the words in a name such as card_arrival or BookTable.
func (c class) words() string {
	if c.Intent == nlu.FallbackIntent {
		return ""
	}
	var spaced strings.Builder
	last := ' '
	for _, r := range cmp.Or(c.ResponseKey, c.Intent) {
		if !unicode.In(r, unicode.L, unicode.M) {
			r = ' '
		} else if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		last = r
	}
	return spaced.String()
}

// intentTable groups classes, which are sorted, into intents.
type intentTable struct {
	names     []string
	ofClass   []int
	fallback  int      // the number of nlu_fallback, or -1 if it has no examples
	retrieval []string // the intents that have response keys
	actions   []string // by class: its response's name, such as utter_faq/baggage, if it has one
	pool      func(evidence []float32) float32
}

func newIntentTable(classes []class) intentTable {
	t := intentTable{actions: make([]string, len(classes)), pool: threeNorm}
	for i, c := range classes {
		if i == 0 || c.Intent != classes[i-1].Intent {
			t.names = append(t.names, c.Intent)
		}
		if c.ResponseKey != "" {
			t.retrieval, t.actions[i] = append(t.retrieval, c.Intent), actionPrefix+c.Intent+"/"+c.ResponseKey
		}
		t.ofClass = append(t.ofClass, len(t.names)-1)
	}
	t.retrieval = slices.Compact(t.retrieval)
	t.fallback = slices.Index(t.names, nlu.FallbackIntent)
	return t
}

// pooled returns the evidence for each intent.
func (t *intentTable) pooled(evidence, scratch []float32) []float32 {
	if len(t.names) == len(t.ofClass) {
		return evidence
	}
	pooled, from := scratch[:len(t.names)], 0
	for intent := range pooled {
		to := from + 1
		for to < len(evidence) && t.ofClass[to] == intent {
			to++
		}
		if pooled[intent] = evidence[from]; to-from > 1 {
			pooled[intent] = t.pool(evidence[from:to])
		}
		from = to
	}
	return pooled
}

// threeNorm pools a retrieval intent's responses: evidence that is split among similar ones adds up, and many that have none give none.
func threeNorm(evidence []float32) float32 {
	var cubes float32
	for _, e := range evidence {
		cubes += max(e, 0) * e * e
	}
	if cubes == 0 {
		return slices.Max(evidence)
	}
	return float32(math.Cbrt(float64(cubes)))
}

// softMaximum is the pooling that models of format 1 were calibrated for.
func softMaximum(evidence []float32) float32 {
	top, sum := slices.Max(evidence), float32(0)
	for _, e := range evidence {
		sum += odds(e, top)
	}
	return top + float32(math.Log(float64(sum)))/sharpness
}

// ruledOut is the evidence of an intent that may not be ranked.
const ruledOut = -1e9

// restrict rules out all intents but the allowed ones and nlu_fallback.
func (t *intentTable) restrict(evidence []float32, allowed []string) error {
	open := make([]bool, len(t.names))
	for _, name := range allowed {
		if intent, ok := slices.BinarySearch(t.names, name); ok {
			open[intent] = true
		} else if name != nlu.FallbackIntent {
			shown := strings.Join(t.names[:min(len(t.names), 30)], ", ")
			if len(t.names) > 30 {
				shown += fmt.Sprintf(" and %d more", len(t.names)-30)
			}
			return fmt.Errorf("the model has no intent %q; it has %s", name, cmp.Or(shown, "none"))
		}
	}
	for intent := range evidence {
		if !open[intent] && intent != t.fallback {
			evidence[intent] = ruledOut
		}
	}
	return nil
}

// decide sets the intent and the ranking from each intent's evidence, and returns the best guess, or -1.
func (m *Model) decide(p *nlu.Prediction, evidence []float32) int {
	var r ranking
	if r.fill(evidence, m.intents.fallback); r.count == 0 {
		p.Intent = nlu.Intent{Name: nlu.FallbackIntent, Confidence: 1}
		p.Ranking = []nlu.Intent{p.Intent}
		return -1
	}
	best := m.Calibration.confidence(&r)
	p.Ranking = make([]nlu.Intent, 0, r.count+1)
	if m.Calibration.declines(&r) {
		p.Ranking = append(p.Ranking, nlu.Intent{Name: nlu.FallbackIntent, Confidence: rounded(1 - best)})
	}
	p.Ranking = append(p.Ranking, nlu.Intent{Name: m.intents.names[r.intents[0]], Confidence: rounded(best)})
	// The others keep their odds against the best, as far as what is left allows.
	share := min(best, (1-best)/r.rivals)
	for i := 1; i < r.count; i++ {
		p.Ranking = append(p.Ranking, nlu.Intent{Name: m.intents.names[r.intents[i]], Confidence: rounded(share * r.odds[i])})
	}
	p.Intent = p.Ranking[0]
	return r.intents[0]
}

func (t *intentTable) classesOf(intent int) (from, to int) {
	from, _ = slices.BinarySearch(t.ofClass, intent)
	to, _ = slices.BinarySearch(t.ofClass, intent+1)
	return from, to
}

// rounded keeps the digits that mean something.
func rounded(chance float32) float64 { return math.Floor(float64(chance)*1e4+0.5) / 1e4 }
