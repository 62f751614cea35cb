package report

import (
	"slices"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/answer"
	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/terminal"
	"github.com/niyet-nlu/niyet/internal/text"
)

// longestText, in code points, keeps a report on whole documents small.
const longestText = 1000

type mistake struct {
	Text       string             `json:"text"`
	Place      string             `json:"place,omitempty"`
	Faults     []experiment.Fault `json:"faults"`
	Intent     string             `json:"intent,omitempty"`
	Guess      string             `json:"guess,omitempty"`
	Confidence float64            `json:"confidence,omitzero"`
	// Wanted and Got describe the response keys, entities or answers on which the two sides differ.
	Wanted []string `json:"wanted,omitempty"`
	Got    []string `json:"got,omitempty"`
}

func mistakeOf(m *experiment.Mistake, scores *experiment.Report) mistake {
	example, guess := m.Example, m.Prediction.BestGuess()
	shown := mistake{
		Text: terminal.Shorten(example.Text, longestText), Place: example.Source.String(), Faults: m.Faults,
		Intent: example.Intent, Guess: guess.Name, Confidence: guess.Confidence,
	}
	if scores.Entities != nil {
		shown.Wanted, shown.Got = unmatched(example.Text, example.Entities, m.Prediction.Entities), unmatched(example.Text, m.Prediction.Entities, example.Entities)
	}
	differ := func(wanted, got string) {
		shown.Wanted, shown.Got = append(shown.Wanted, terminal.Shorten(wanted, longestText)), append(shown.Got, terminal.Shorten(got, longestText))
	}
	if slices.Contains(m.Faults, experiment.WrongResponse) {
		differ(example.Label(), batch.Label(&m.Prediction, guess.Name))
	}
	if slices.Contains(m.Faults, experiment.WrongAnswer) || slices.Contains(m.Faults, experiment.Unanswered) {
		differ("answer: "+answer.Written(m.GoldAnswers(), ", "), string(m.Answer.Status)+": "+m.Answer.Text)
	}
	return shown
}

// unmatched describes the entities that others lacks, as "city/from: Oslo".
func unmatched(s string, entities, others []niyet.Entity) (descriptions []string) {
	type key struct {
		label      string
		start, end int
	}
	keyOf := func(e niyet.Entity) key {
		return key{strings.Join(slices.DeleteFunc([]string{e.Type, e.Role, e.Group}, func(part string) bool { return part == "" }), "/"), e.Start, e.End}
	}
	matched, runes := map[key]bool{}, []rune(s)
	for _, e := range others {
		matched[keyOf(e)] = true
	}
	for _, e := range entities {
		if k := keyOf(e); !matched[k] {
			end := min(max(e.End, 0), len(runes))
			descriptions = append(descriptions, k.label+": "+terminal.Shorten(string(runes[min(max(e.Start, 0), end):end]), longestText))
		}
	}
	return descriptions
}

// foldingOf maps traditional characters to the simplified ones that the mistakes hold in either
// form. The script folds the rest of a search itself.
func foldingOf(models []model) map[string]string {
	used := map[rune]bool{}
	for _, m := range models {
		for _, shown := range m.Mistakes {
			for _, r := range text.Fold(shown.Text + shown.Intent + shown.Guess) {
				if unicode.Is(unicode.Han, r) {
					used[r] = true
				}
			}
		}
	}
	folding := map[string]string{}
	for r := '\u3400'; r <= '\u9fff' && len(used) > 0; r++ {
		if folded := []rune(text.Fold(string(r)))[0]; folded != r && used[folded] {
			folding[string(r)] = string(folded)
		}
	}
	return folding
}
