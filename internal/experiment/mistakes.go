package experiment

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/table"
)

// WriteMistakes writes the mistakes as a table in the given format, or as JSON Lines if that is empty.
// The text and its gold labels keep their usual names, so the file is itself labelled data.
func (r *Report) WriteMistakes(w io.Writer, tableFormat string) error {
	if tableFormat == "" {
		return r.writeMistakeLines(w)
	}
	rows, err := table.NewWriter(w, tableFormat)
	if err != nil {
		return err
	}
	header := []any{"file", "line", "faults", "text", "intent", "predicted", "best_guess", "confidence", "entities", "predicted_entities"}
	if r.Answers != nil {
		header = append(header, "answers", "predicted_answers", "status", "reply")
	}
	if err := rows.Write(header...); err != nil {
		return err
	}
	for _, mistake := range r.Mistakes {
		example, prediction := mistake.Example, &mistake.Prediction
		faults := make([]string, len(mistake.Faults))
		for i, fault := range mistake.Faults {
			faults[i] = string(fault)
		}
		row := []any{example.Source.File, batch.LineCell(example.Source), strings.Join(faults, ", "), example.Text, example.Label()}
		row = append(row, batch.IntentCells(prediction)...)
		row = append(row, batch.EntitiesCell(example.Entities), batch.EntitiesCell(prediction.Entities))
		if answer := mistake.Answer; answer != nil {
			var gold any
			if answers := goldAnswers(example); answers != nil {
				gold = answers
			}
			row = append(row, gold, batch.FirstColumn(answer), string(answer.Status), answer.Text)
		}
		if err := rows.Write(row...); err != nil {
			return err
		}
	}
	return rows.Close()
}

func (r *Report) writeMistakeLines(w io.Writer) error {
	type reply struct {
		nlu.Prediction
		Answer *nlu.Answer `json:"answer,omitempty"`
	}
	lines := json.NewEncoder(w)
	lines.SetEscapeHTML(false)
	for _, mistake := range r.Mistakes {
		line := struct {
			nlu.Source
			Faults []Fault `json:"faults"`
			*nlu.Example
			Answers    []any `json:"answers,omitzero"`
			Prediction reply `json:"prediction"`
		}{mistake.Example.Source, mistake.Faults, mistake.Example, goldAnswers(mistake.Example), reply{mistake.Prediction, mistake.Answer}}
		if err := lines.Encode(line); err != nil {
			return err
		}
	}
	return nil
}
