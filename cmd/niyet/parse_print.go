package main

import (
	"fmt"
	"strings"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

// shownText is how many characters of a text are echoed.
const shownText = 200

// print writes one reply for a person, at once.
func (p *parser) print(reply *batch.Reply) error {
	p.tally.Count(reply.Item)
	heading := "“" + terminal.Shorten(reply.Text, shownText) + "”"
	if len(p.inputs) > 0 && reply.Record != nil {
		heading = reply.Source.String()
	} else if len(p.inputs) > 0 {
		heading = reply.Source.String() + "  " + heading
	}
	p.progress.Clear()
	if !p.job.Ask || !p.typed {
		p.printf("%s", heading)
	}
	rows := terminal.Table{Indent: "  "}
	switch {
	case reply.Err != nil:
		rows.Add("error", reply.Err.Error())
	case reply.Record != nil:
		addRecord(&rows, reply.Record)
	case reply.Answer != nil:
		p.printAnswer(reply)
	default:
		addPrediction(&rows, &reply.Prediction)
	}
	rows.Print(p.out)
	p.printf("")
	return p.out.Flush()
}

func addPrediction(rows *terminal.Table, prediction *niyet.Prediction) {
	guess := prediction.BestGuess()
	label, confidence := batch.Label(prediction, guess.Name), terminal.Percent(guess.Confidence)
	characters := []rune(prediction.Text)
	switch {
	case len(prediction.Intents) > 1:
		for _, part := range prediction.Intents {
			if label = part.Name; part.Response != nil {
				label = part.Response.Key
			}
			rows.Add("intent", fmt.Sprintf("%s (%s): %s", label, terminal.Percent(part.Confidence), terminal.Shorten(string(characters[part.Start:part.End]), shownText)))
		}
	case prediction.Fallback() && guess.Name == "":
		rows.Add("intent", prediction.Intent.Name)
	case prediction.Fallback():
		rows.Add("intent", fmt.Sprintf("%s (best guess: %s, %s)", prediction.Intent.Name, label, confidence))
	case guess.Name != "":
		rows.Add("intent", fmt.Sprintf("%s (%s)", label, confidence))
	case len(prediction.Entities) == 0:
		rows.Add("no entities")
	}
	for _, entity := range prediction.Entities {
		rows.Add("entity", describeEntity(entity, string(characters[entity.Start:entity.End])))
	}
	addLinks(rows, prediction.Linked)
	for _, span := range prediction.ImpossibleDates {
		rows.Add("no such date", string(characters[span[0]:span[1]]))
	}
	if prediction.Explanation == nil {
		return
	}
	var words []string
	for _, word := range prediction.Explanation.Words {
		words = append(words, fmt.Sprintf("%s (%.0f%%)", batch.WordCell(prediction, word), 100*word.Weight))
	}
	if len(words) == 0 {
		words = []string{"no word speaks for an intent"}
	}
	rows.Add("because", strings.Join(words, ", "))
	for _, example := range prediction.Explanation.Examples {
		rows.Add("like", fmt.Sprintf("“%s” (%s, %.0f%% alike)", terminal.Shorten(example.Text, shownText), example.Intent, 100*example.Similarity))
	}
}

// addLinks shows an entity's facts at its first mention.
func addLinks(rows *terminal.Table, links []niyet.Linked) {
	shown := map[string]bool{}
	for _, link := range links {
		rows.Add("linked", fmt.Sprintf("%s → %s (%s, %s)", link.Text, link.Label, link.ID, terminal.Percent(link.Confidence)))
		for i := 0; i < len(link.Facts) && !shown[link.ID]; i++ {
			rows.Add("", "  "+link.Facts[i].Property+": "+terminal.Shorten(link.Facts[i].Words(), shownText))
		}
		shown[link.ID] = true
	}
}

// describeEntity writes "city: NYC → New York (role to)".
func describeEntity(entity niyet.Entity, written string) string {
	text := entity.Type + ": " + written
	if ends, isRange := entity.Value.(map[string]any); isRange {
		text += " → " + shownValue(ends["from"]) + " … " + shownValue(ends["to"])
	} else if value := fmt.Sprint(entity.Value); entity.Value != nil && value != written {
		text += " → " + value
	}
	if entity.Role != "" {
		text += " (role " + entity.Role + ")"
	}
	if entity.Group != "" {
		text += " (group " + entity.Group + ")"
	}
	return text
}
