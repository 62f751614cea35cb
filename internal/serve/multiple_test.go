package serve_test

import (
	"path/filepath"
	"testing"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/serve"
)

func TestEveryAPIListsSeveralIntents(t *testing.T) {
	s := start(t, serve.Config{}, "travel")
	data := must(niyet.Read([]string{"../../examples/travel/train.yml"}, niyet.ReadOptions{}))
	model := must(niyet.Train(t.Context(), data, niyet.TrainOptions{Set: []string{"intents=multiple"}}))
	must(0, model.Save(filepath.Join(s.folder, "several.niyet")))
	s.call("PUT /v1/models/travel", `{"file": "several.niyet"}`).want(204)
	both := text("cancel my booking and will it rain in Oslo")
	for _, call := range []string{"POST /v1/parse", "POST /model/parse"} {
		s.call(call, both).want(200, "intent.name", "weather", "intents.0.end", "17", "intents.1.name", "weather", "intents.1.start", "22")
	}
	s.call("POST /model/parse?emulation_mode=wit", both).want(200, "intents.0.name", "weather", "intents.1.name", "~cancel")
	s.call("GET /openapi.json", "").want(200, "components.schemas.Prediction.properties.intents.items.$ref", "~Part",
		"components.schemas.Prediction.required", "[text intent entities text_tokens intent_ranking]")
}
