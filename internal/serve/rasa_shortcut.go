package serve

import (
	"encoding/json"
	"encoding/json/jsontext"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet"
)

var shortcutPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)^/([^{@]+)(?:@([0-9.]+))?(\{.*)?$`) })

// shortcut reads a button's payload, such as /inform@0.8{"city": "Oslo"}. A bot's domain has
// intents that no model knows, such as restart, so any name counts unless it reads as a sentence.
func shortcut(text string, intents []string) (p niyet.Prediction, ok bool) {
	if text = strings.TrimSpace(text); !strings.HasPrefix(text, "/") {
		return p, false
	}
	parts := shortcutPattern().FindStringSubmatch(text)
	if parts == nil {
		return p, false
	}
	intent := niyet.Intent{Name: strings.TrimSpace(parts[1]), Confidence: 1}
	if intent.Name == "" || strings.ContainsFunc(intent.Name, unicode.IsSpace) && !slices.Contains(intents, intent.Name) {
		return p, false
	}
	if parts[2] != "" {
		confidence, _ := strconv.ParseFloat(parts[2], 64) // 0 if it is no number, as in Rasa
		intent.Confidence = min(confidence, 1)
	}
	object, entities := shortcutEntities(parts[3])
	start := utf8.RuneCountInString(text) - utf8.RuneCountInString(parts[3])
	for i := range entities {
		entities[i].Start, entities[i].End = start, start+utf8.RuneCount(object)
	}
	return niyet.Prediction{Text: text, Intent: intent, Ranking: []niyet.Intent{intent}, Entities: entities}, true
}

// shortcutEntities reads the JSON object that s starts with, in its order. A list gives several values. A broken object gives none.
func shortcutEntities(s string) (object jsontext.Value, entities []niyet.Entity) {
	object, err := jsontext.NewDecoder(strings.NewReader(s)).ReadValue()
	if err != nil {
		return nil, nil
	}
	members := jsontext.NewDecoder(strings.NewReader(string(object)))
	for members.ReadToken(); members.PeekKind() == '"'; {
		key, _ := members.ReadToken()
		name := key.String()
		value, _ := members.ReadValue()
		var values []json.RawMessage
		if value.Kind() != '[' || json.Unmarshal(value, &values) != nil {
			values = []json.RawMessage{json.RawMessage(value.Clone())}
		}
		for _, value := range values {
			entities = append(entities, niyet.Entity{Type: name, Value: value, Extractor: "RegexMessageHandler"})
		}
	}
	return object, entities
}
