package explore

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/graph"
)

// ParseValue reads a parameter's value as JSON or, if it is none, as text.
func ParseValue(text string) any {
	var value any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if !json.Valid([]byte(text)) || decoder.Decode(&value) != nil {
		return text
	}
	return withNumbers(value)
}

func withNumbers(value any) any {
	switch value := value.(type) {
	case json.Number:
		if n, err := value.Int64(); err == nil {
			return n
		}
		// More digits than an integer holds are a code, not a quantity.
		if x, err := value.Float64(); err == nil && strings.ContainsAny(value.String(), ".eE") {
			return x
		}
		return value.String()
	case []any:
		for i, item := range value {
			value[i] = withNumbers(item)
		}
	case map[string]any:
		for key, item := range value {
			value[key] = withNumbers(item)
		}
	}
	return value
}

// Cell writes a value for a table: text as it is, and anything else as Cypher would.
func Cell(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return literal(value)
}

func literal(value any) string {
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		return strconv.Quote(value)
	case float64:
		if encoded, err := json.Marshal(value); err == nil {
			return string(encoded)
		}
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = literal(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case map[string]any:
		var pairs []string
		for _, key := range slices.Sorted(maps.Keys(value)) {
			pairs = append(pairs, Name(key)+": "+literal(value[key]))
		}
		return "{" + strings.Join(pairs, ", ") + "}"
	case graph.Node:
		return "(" + element(value.Labels, value.Properties) + ")"
	case graph.Relationship:
		return "[" + element([]string{value.Type}, value.Properties) + "]"
	case graph.Path:
		// A path does not say which way its relationships point.
		var steps []string
		for i, node := range value.Nodes {
			if steps = append(steps, literal(node)); i < len(value.Relationships) {
				steps = append(steps, literal(value.Relationships[i]))
			}
		}
		return strings.Join(steps, "-")
	}
	return fmt.Sprint(value)
}

func element(names []string, properties map[string]any) string {
	if len(properties) == 0 {
		return Labels(names)
	}
	return strings.TrimSpace(Labels(names) + " " + literal(properties))
}

// Labels writes ":A:B", as a query needs them.
func Labels(names []string) (text string) {
	for _, name := range names {
		text += ":" + Name(name)
	}
	return text
}

// Name puts backticks around a name that needs them in a query.
func Name(name string) string {
	for i, r := range name {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return "`" + strings.ReplaceAll(name, "`", "``") + "`"
		}
	}
	return name
}
