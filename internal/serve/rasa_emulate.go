package serve

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet"
)

type object = map[string]any

// emulatorOf returns what rewrites a prediction as Rasa does for another service's clients, or nil.
func emulatorOf(r *http.Request) (func(*niyet.Prediction) object, error) {
	if r.URL.RawQuery == "" {
		return nil, nil
	}
	switch strings.ToLower(r.URL.Query().Get("emulation_mode")) {
	case "":
		return nil, nil
	case "wit":
		return asWit, nil
	case "luis":
		return asLUIS, nil
	case "dialogflow":
		return asDialogflow, nil
	}
	return nil, badRequest("emulation_mode must be wit, luis or dialogflow")
}

func asWit(p *niyet.Prediction) object {
	text, entities := []rune(p.Text), map[string][]object{}
	for _, e := range p.Entities {
		role := cmp.Or(e.Role, e.Type)
		entities[e.Type+":"+role] = append(entities[e.Type+":"+role], object{
			"name": e.Type, "role": role, "value": e.Value, "body": string(text[e.Start:e.End]),
			"start": e.Start, "end": e.End, "confidence": cmp.Or(e.Confidence, 1), "entities": []object{},
		})
	}
	intents := []niyet.Intent{p.Intent}
	for _, part := range p.Intents {
		if !slices.ContainsFunc(intents, func(i niyet.Intent) bool { return i.Name == part.Name }) {
			intents = append(intents, niyet.Intent{Name: part.Name, Confidence: part.Confidence})
		}
	}
	return object{"text": p.Text, "intents": intents, "entities": entities}
}

func asLUIS(p *niyet.Prediction) object {
	intents := object{}
	for _, intent := range p.Ranking {
		intents[intent.Name] = object{"score": intent.Confidence}
	}
	for _, part := range p.Intents {
		intents[part.Name] = object{"score": part.Confidence}
	}
	values, instances := map[string][]any{}, map[string][]object{}
	for _, e := range p.Entities {
		role := cmp.Or(e.Role, e.Type)
		var givenRole any
		if e.Role != "" {
			givenRole = e.Role
		}
		values[role] = append(values[role], e.Value)
		instances[role] = append(instances[role], object{
			"role": givenRole, "type": e.Type, "text": e.Value, "startIndex": e.Start, "length": e.End - e.Start,
			"score": cmp.Or(e.Confidence, 1), "modelType": e.Extractor,
		})
	}
	entities := object{"$instance": instances}
	for role := range values {
		entities[role] = values[role]
	}
	return object{"query": p.Text, "prediction": object{"normalizedQuery": p.Text, "topIntent": p.Intent.Name, "intents": intents, "entities": entities}}
}

func asDialogflow(p *niyet.Prediction) object {
	parameters := map[string][]any{}
	for _, e := range p.Entities {
		parameters[e.Type] = append(parameters[e.Type], e.Value)
	}
	return object{"responseId": rand.Text(), "queryResult": object{
		"queryText": p.Text, "action": p.Intent.Name, "parameters": parameters,
		"intent": object{"name": p.Intent.Name, "displayName": p.Intent.Name}, "intentDetectionConfidence": p.Intent.Confidence,
		"fulfillmentText": "", "fulfillmentMessages": []object{}, "outputContexts": []object{},
	}}
}
