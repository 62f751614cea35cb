package corpus

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"fmt"
	"slices"
	"strings"
)

// scalarText is a string's content, a number or truth value as written, or "" for null.
func scalarText(raw jsontext.Value) (string, bool) {
	switch raw.Kind() {
	case '"':
		if bytes.IndexByte(raw, '\\') < 0 {
			return string(raw[1 : len(raw)-1]), true
		}
		text, err := jsontext.AppendUnquote(nil, raw)
		return string(text), err == nil
	case 'n':
		return "", true
	case '0', 't', 'f':
		return string(raw), true
	}
	return "", false
}

// labelText also takes a list of labels, and the {"name": ...} of a parse.
func labelText(raw jsontext.Value) (string, bool) {
	if text, ok := scalarText(raw); ok {
		return text, true
	}
	var labels []string
	switch value := decodeValue(raw).(type) {
	case map[string]any:
		name, present := value["name"]
		text, isText := name.(string)
		return text, isText || present && name == nil
	case []any:
		for _, label := range value {
			if label == nil || !isValue(label) {
				return "", false
			}
			labels = append(labels, fmt.Sprint(label))
		}
	}
	slices.Sort(labels)
	return strings.Join(labels, labelJoiner), true
}

// decodeValue keeps numbers as they were written. It is nil for anything but valid JSON.
func decodeValue(raw jsontext.Value) (value any) {
	if !raw.IsValid() {
		return nil
	}
	switch raw = bytes.TrimSpace(raw); raw.Kind() {
	case '"':
		value, _ = scalarText(raw)
		return value
	case '0':
		return json.Number(raw)
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	if decoder.Decode(&value) != nil {
		return nil
	}
	return value
}
