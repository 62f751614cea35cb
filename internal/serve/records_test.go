package serve_test

import (
	"path/filepath"
	"testing"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/serve"
)

func TestRecords(t *testing.T) {
	s := start(t, serve.Config{}, "travel")
	s.call("POST /v1/records", text("Hello. Will it rain in Oslo?")).want(200, "events.0.places.0.text", "Oslo", "events.0.sentence.start", "7")

	data := must(niyet.Read([]string{"../../examples/incidents/labelled.tsv"}, niyet.ReadOptions{}))
	model := must(niyet.Train(t.Context(), data, niyet.TrainOptions{Recipe: "../../examples/incidents/notices.yaml"}))
	must(0, model.Save(filepath.Join(s.folder, "incidents.niyet")))
	s.call("PUT /v1/models/travel", `{"file": "incidents.niyet"}`).want(204)
	const report = "Reported by Mira Holt. On 3 March 2026, smoke was seen at Alder Quay."
	s.call("POST /v1/records", text(report)).want(200,
		"attributes.reporter.0.value", "Mira Holt", "events.0.topic", "incident", "events.0.time.value", "~2026-03-03T", "events.0.places.0.value", "Alder Quay")
	s.call("POST /v1/records", `{"text": "`+report+`", "attributes": ["fault"], "places": []}`).want(200,
		"attributes.fault.0.value", "smoke", "events.1.entities.0.value", "Alder Quay")
	s.call("POST /v1/records", `{"text": "x", "places": ["town"]}`).want(400, "detail", "~no entity type")
	s.call("GET /openapi.json", "").want(200, "components.schemas.Record.required", "[attributes events]")
}
