package serve_test

import (
	"testing"

	"github.com/niyet-nlu/niyet/internal/serve"
)

func TestCheckpointIsServedAndNoRequestLoadsOne(t *testing.T) {
	const folder = "../checkpoint/testdata/taggers"
	s := start(t, serve.Config{Models: []string{folder + "/roberta"}, Folder: folder})
	s.call("POST /model/parse", text("how much money is in my account")).want(200, "entities.0.value", "much money")
	s.call("PUT /model", `{"model_file": "bert"}`).want(400)
}
