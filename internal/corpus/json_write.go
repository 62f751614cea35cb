package corpus

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func writeJSONLines(w io.Writer, data *nlu.Dataset, lost *tally) error {
	for _, example := range data.Examples {
		object, err := encodeExample(&example, lost)
		if err != nil {
			return err
		}
		if _, err := w.Write(append(object, '\n')); err != nil {
			return err
		}
	}
	return nil
}

func writeJSONArray(w io.Writer, data *nlu.Dataset, lost *tally) error {
	if _, err := io.WriteString(w, "["); err != nil {
		return err
	}
	comma := ""
	for _, example := range data.Examples {
		object, err := encodeExample(&example, lost)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(w, "%s\n  %s", comma, object); err != nil {
			return err
		}
		comma = ","
	}
	_, err := io.WriteString(w, "\n]\n")
	return err
}

// encodeExample writes the fields as further keys.
func encodeExample(example *nlu.Example, lost *tally) ([]byte, error) {
	object, err := encodeValue(example)
	if err != nil {
		return nil, example.Source.Problemf("%v", err)
	}
	for _, field := range keptFields(example, lost) {
		extra, err := encodeValue(map[string]any{field.Name: field.Value})
		if err != nil {
			return nil, example.Source.Problemf("%v", err)
		}
		object[len(object)-1] = ','
		object = append(object, extra[1:]...)
	}
	return object, nil
}

// encodeValue leaves <, > and & readable.
func encodeValue(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}
