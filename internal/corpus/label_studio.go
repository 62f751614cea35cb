package corpus

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func isLabelStudio(o object) bool {
	return o.get("data").raw.Kind() == '{' && o.get("annotations", "completions").raw.Kind() == '['
}

type studioAnnotation struct {
	WasCancelled bool `json:"was_cancelled"`
	GroundTruth  bool `json:"ground_truth"`
	Result       []struct {
		Type  string
		Value struct {
			// Other kinds of result put paths, times and lists under these keys.
			Start, End, Text json.RawMessage
			Labels, Choices  []string
		}
	}
}

// readLabelStudio reads one task of Label Studio's full JSON export.
func (j *jsonReader) readLabelStudio(at nlu.Source, task object) error {
	var annotations []studioAnnotation
	data, err := task.get("data").object()
	if err := cmp.Or(err, task.get("annotations", "completions").decode(&annotations)); err != nil {
		return err
	}
	data = slices.DeleteFunc(data, func(m member) bool { return m.raw.Kind() != '"' })
	column := findColumns(data.names(), &j.opts)[textColumn]
	if column < 0 && len(data) != 1 {
		return at.Problemf("found no text under the keys %.40q of the task's data; name it with --text-column", data.names())
	}
	example := nlu.Example{Source: at}
	example.Text, _ = scalarText(data[max(column, 0)].raw)
	if id := task.get("id"); !id.isNull() {
		example.Fields = []nlu.Field{{Name: "id", Value: decodeValue(id.raw)}}
	}
	annotations = slices.DeleteFunc(annotations, func(a studioAnnotation) bool { return a.WasCancelled })
	switch {
	case len(annotations) == 0 && j.opts.Unlabelled:
		return j.add(example)
	case len(annotations) == 0:
		j.leave(at, "left out a task that has no annotation")
		return nil
	case len(annotations) > 1:
		j.leave(at, "a task has several annotations, and only its ground truth or else its last was read")
	}
	chosen := slices.IndexFunc(annotations, func(a studioAnnotation) bool { return a.GroundTruth })
	if chosen < 0 {
		chosen = len(annotations) - 1
	}
	return j.addAnnotated(example, annotations[chosen])
}

func (r *reader) addAnnotated(example nlu.Example, annotation studioAnnotation) error {
	var choices, quotes []string
	for _, result := range annotation.Result {
		value := result.Value
		start, end := offsetOf(json.Number(bytes.Trim(value.Start, `"`))), offsetOf(json.Number(bytes.Trim(value.End, `"`)))
		switch {
		case result.Type == "labels" && start >= 0:
			quote, _ := scalarText([]byte(value.Text))
			for _, label := range value.Labels {
				example.Entities, quotes = append(example.Entities, nlu.Entity{Type: label, Start: start, End: end}), append(quotes, quote)
			}
		case result.Type == "choices" && value.Start == nil:
			choices = append(choices, value.Choices...)
		case result.Type == "relation":
			r.leave(example.Source, noRelations)
		default:
			r.leave(example.Source, "left out a result that is neither a labelled span nor a choice for the whole text")
		}
	}
	slices.Sort(choices)
	example.Intent = strings.Join(choices, labelJoiner)
	example.Entities = r.placeQuoted(example.Text, example.Entities, quotes, example.Source)
	return r.addFlat(example)
}
