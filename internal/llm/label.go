package llm

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Intent is a name that may be proposed, with texts that show what it means.
type Intent struct {
	Name     string
	Examples []string
}

// IntentsOf lists the intents of examples, each with its first few short texts.
func IntentsOf(examples []nlu.Example) (intents []Intent) {
	const shown, longest = 3, 300
	index := map[string]int{}
	for _, example := range examples {
		if example.Intent == "" {
			continue
		}
		if _, known := index[example.Intent]; !known {
			index[example.Intent], intents = len(intents), append(intents, Intent{Name: example.Intent})
		}
		if intent := &intents[index[example.Intent]]; len(intent.Examples) < shown && len(example.Text) <= longest {
			intent.Examples = append(intent.Examples, example.Text)
		}
	}
	return intents
}

// Labelling counts examples by what became of them.
type Labelling struct {
	Labelled int `json:"labelled"`
	// OffTopic counts those of the labelled that fit no intent, and so got nlu_fallback.
	OffTopic int `json:"off_topic"`
	// Kept counts those that had an intent already.
	Kept int `json:"kept"`
	// Unlabelled counts those that still have none: blank, unanswered, or answered outside the list.
	Unlabelled int `json:"unlabelled"`
	// Outside counts the answers that were not in the list, by answer.
	Outside map[string]int `json:"outside"`
	Texts   Usage          `json:"texts"`
}

// Label gives each example that has no intent the one that the model proposes, and marks it as model-labelled.
func (c *Client) Label(ctx context.Context, examples []nlu.Example, intents []Intent) (*Labelling, error) {
	report := &Labelling{Outside: map[string]int{}}
	var texts []string
	for _, example := range examples {
		if example.Intent == "" && strings.TrimSpace(example.Text) != "" {
			texts = append(texts, example.Text)
		}
	}
	task := labelTask(intents)
	answers, err := c.Each(ctx, task, texts, &report.Texts)
	if err != nil {
		return report, err
	}
	for i := range examples {
		example := &examples[i]
		if example.Intent != "" {
			report.Kept++
			continue
		}
		for _, answer := range answers[example.Text] {
			if example.Intent = match(strings.TrimSpace(answer), task.Choices); example.Intent == "" {
				report.Outside[answer]++
			}
		}
		if example.Intent == "" {
			report.Unlabelled++
			continue
		}
		metadata := map[string]any{} // examples may share theirs
		maps.Copy(metadata, example.Metadata)
		metadata["label"], metadata["labelled_by"] = "model-labelled", c.settings.Model
		example.Metadata = metadata
		if report.Labelled++; example.Intent == nlu.FallbackIntent {
			report.OffTopic++
		}
	}
	return report, nil
}

func labelTask(intents []Intent) Task {
	task := Task{Name: "labelling", Answers: 1}
	var list strings.Builder
	for _, intent := range intents {
		if intent.Name == nlu.FallbackIntent || slices.Contains(task.Choices, intent.Name) {
			continue
		}
		task.Choices = append(task.Choices, intent.Name)
		if fmt.Fprintf(&list, "\n- %s", intent.Name); len(intent.Examples) > 0 {
			shown, _ := json.Marshal(intent.Examples)
			fmt.Fprintf(&list, ", as in %s", shown)
		}
	}
	task.Choices = append(task.Choices, nlu.FallbackIntent)
	task.Instruction = "Name the intent of each text. Answer with exactly one of these names, or with " + nlu.FallbackIntent + " if none fits:" + list.String()
	return task
}

// match forgives a change of case. It returns "" for an answer outside the list.
func match(answer string, choices []string) string {
	if slices.Contains(choices, answer) {
		return answer
	}
	if i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, answer) }); i >= 0 {
		return choices[i]
	}
	return ""
}
