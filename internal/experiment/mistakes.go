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
	err = rows.Write("file", "line", "faults", "text", "intent", "predicted", "best_guess", "confidence", "entities", "predicted_entities")
	if err != nil {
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
		if err := rows.Write(row...); err != nil {
			return err
		}
	}
	return rows.Close()
}

func (r *Report) writeMistakeLines(w io.Writer) error {
	lines := json.NewEncoder(w)
	lines.SetEscapeHTML(false)
	for _, mistake := range r.Mistakes {
		line := struct {
			nlu.Source
			Faults []Fault `json:"faults"`
			*nlu.Example
			Prediction nlu.Prediction `json:"prediction"`
		}{mistake.Example.Source, mistake.Faults, mistake.Example, mistake.Prediction}
		if err := lines.Encode(line); err != nil {
			return err
		}
	}
	return nil
}
