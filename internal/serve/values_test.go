package serve_test

import (
	"path/filepath"
	"testing"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/serve"
)

func TestEveryAPITakesAReferenceTime(t *testing.T) {
	s := start(t, serve.Config{}, "travel")
	s.call("POST /model/parse", `{"text": "hello", "time": "noon"}`).want(200) // it has no use for the field
	data := must(niyet.Read([]string{"../../examples/travel/train.yml"}, niyet.ReadOptions{}))
	model := must(niyet.Train(t.Context(), data, niyet.TrainOptions{Set: []string{"values=all"}}))
	must(0, model.Save(filepath.Join(s.folder, "values.niyet")))
	s.call("PUT /v1/models/travel", `{"file": "values.niyet"}`).want(204)
	const want = "2024-02-15T00:00:00.000+08:00"
	for _, call := range []string{"POST /v1/parse", "POST /model/parse"} {
		s.call(call, `{"text": "tomorrow", "reference_time": "2024-02-13T23:00:00Z", "timezone": "Asia/Shanghai"}`).want(200, "entities.0.value", want, "entities.0.additional_info.grain", "day")
		s.call(call, `{"text": "tomorrow", "timezone": "../etc/passwd"}`).want(400)
	}
	s.call("POST /model/parse", `{"text": "tomorrow", "time": 1707865200, "timezone": "Asia/Shanghai"}`).want(200, "entities.0.value", want)
}
