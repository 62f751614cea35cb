package serve_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/serve"
)

const parse = "POST /model/parse"

func TestRasaParse(t *testing.T) {
	s := start(t, serve.Config{}, "travel")
	s.call(parse, `{"text": "😀 a ticket from Rome to NYC", "token": null, "message_id": "7"}`).want(200,
		"intent.name", "book_flight", "intent_ranking.0.name", "book_flight", "text_tokens.1", "[2 3]",
		"entities.0.start", "16", "entities.0.role", "from", "entities.1.value", "New York")
	s.call(parse, `{"text": ["hello", "thanks"]}`).want(200, "intent.name", "greet")
	s.call(parse, text("qzxvk wjpf")).want(200, "intent.name", "nlu_fallback")
	s.call(parse, text("")).want(200, "intent.name", "nlu_fallback", "entities", "[]")
	s.call(parse, "\ufeff"+text("hello")).want(200, "intent.name", "greet")

	s.call(parse, "").want(400, "status", "failure", "code", "400", "reason", "BadRequest", "version", "3.6.21", "details", "map[]")
	s.call(parse, `{"txt": "hello"}`).want(500, "reason", "ParsingError")
	s.call(parse, `[]`).want(400, "message", "body has the wrong JSON type for this call")
	s.call(parse, `{"text": "hel`).want(400, "message", "~JSON")
	s.call(parse, "{\"text\": \"\xff\"}").want(400, "message", "~UTF-8")
	s.call(parse, `{"text": "\ud83d"}`).want(400)
	s.call(parse, text(strings.Repeat("a ", serve.DefaultMaxTextBytes))).want(413, "message", "~--max-text-bytes")
	s.call("GET /model/parse", "").want(405, "message", "~POST")
	s.call("POST /webhooks/rest/webhook", "{}").want(404, "status", "failure")
	s.call(parse, text("hello")).want(200, "intent.name", "greet")
}

func TestRasaRetrievalIntent(t *testing.T) {
	start(t, serve.Config{}, "faq").call(parse, text("can my dog come")).want(200, "intent.name", "faq",
		"response_selector.all_retrieval_intents", "[faq]", "intent.full_retrieval_intent_name", "faq/pets", "response_selector.default.response.intent_response_key", "faq/pets",
		"response_selector.faq.response.utter_action", "utter_faq/pets", "response_selector.faq.response.responses.0.text", "Small ones only")
}

func TestRasaShortcuts(t *testing.T) {
	s := start(t, serve.Config{}, "travel")
	s.call(parse, text(" /restart ")).want(200, "text", "/restart", "intent.name", "restart", "intent.confidence", "1", "entities", "[]", "intent_ranking.0.name", "restart")
	s.call(parse, text(`/订票@0.8{"city": ["北京", "Oslo"], "seats": 2, "window": false}`)).want(200, "intent.name", "订票", "intent.confidence", "0.8",
		"entities.0.value", "北京", "entities.0.start", "7", "entities.0.end", "60", "entities.1.entity", "city", "entities.2.value", "2", "entities.3.value", "false")
	s.call(parse, text(`/greet@7{"city": broken}`)).want(200, "intent.name", "greet", "intent.confidence", "1", "entities", "[]")
	s.call(parse, text("/ please cancel my booking")).want(200, "intent.name", "cancel_booking")
	s.call("POST /v1/parse", text("/restart")).want(200, "intent.name", "nlu_fallback")
}

func TestRasaEmulations(t *testing.T) {
	s, ticket := start(t, serve.Config{}, "travel"), text("😀 a ticket from Rome to NYC")
	s.call(parse+"?emulation_mode=WIT", ticket).want(200, "intents.0.name", "book_flight", "entities.city:to.0.body", "NYC", "entities.city:to.0.value", "New York")
	s.call(parse+"?emulation_mode=luis", ticket).want(200, "prediction.topIntent", "book_flight", "prediction.entities.from", "[Rome]", "prediction.entities.$instance.from.0.length", "4")
	s.call(parse+"?emulation_mode=dialogflow", ticket).want(200, "queryResult.intent.displayName", "book_flight", "queryResult.parameters.city", "[Rome New York]")
	s.call(parse+"?emulation_mode=siri", ticket).want(400)
}

func TestRasaTrainLoadAndUnload(t *testing.T) {
	s := start(t, serve.Config{}, "travel")
	if hello := s.call("GET /", "").want(200); !bytes.HasPrefix(hello.body, []byte("Hello from Rasa: 3.")) {
		t.Errorf("GET / gives %q", hello.body)
	}
	s.call("GET /version", "").want(200, "version", "3.6.21")
	before := s.call("GET /status", "").want(200, "model_file", "travel.niyet", "num_active_training_jobs", "0").at("model_id")

	trained := s.call("POST /model/train", "language: tr\npipeline: []\nintents: [greet, faq]\n"+faq).want(200)
	name := trained.header.Get("filename")
	if saved, err := os.ReadFile(filepath.Join(s.folder, name)); err != nil || !bytes.Equal(saved, trained.body) {
		t.Fatalf("the reply is not the file %q: %v", name, err)
	}
	s.call("GET /status", "").want(200, "model_id", before)
	s.call("PUT /model", `{"model_file": "`+name+`"}`).want(204)
	s.call(parse, text("how heavy can a bag be")).want(200, "intent.name", "faq")
	s.call("GET /v1/models", "").want(200, "models.0.file", name, "models.0.language", "tr")

	for range 20 {
		s.call("POST /model/train?save_to_default_model_directory=false", faq).want(200)
	}
	unsaved := s.call("POST /model/train?save_to_default_model_directory=false", faq).want(200).header.Get("filename")
	if _, err := os.Stat(filepath.Join(s.folder, unsaved)); err == nil {
		t.Error("the model was saved")
	}
	if bad := s.call("POST /model/train", "nlu:\n- intent: a\n   examples: [").want(400, "message", "~body:"); strings.Contains(bad.at("message"), os.TempDir()) {
		t.Errorf("the error shows a path: %s", bad.body)
	}
	s.call("POST /model/train", "graph:\n  files: ["+s.folder+"]\nquestions: q.yaml\n").want(400)
	s.call("POST /model/train?callback_url="+s.url, faq).want(400, "message", "~calls no URL")

	s.call("DELETE /model", "").want(204)
	s.call("GET /status", "").want(409)
	s.call(parse, text("hello")).want(409, "reason", "Conflict")
	s.call("GET /readyz", "").want(503)
	s.call("GET /healthz", "").want(200)
	s.call("PUT /model", string(must(json.Marshal(map[string]string{"model_file": filepath.Join(s.folder, "travel.niyet")})))).want(204)
	s.call("GET /status", "").want(200, "model_id", before)
	s.call("GET /readyz", "").want(200)
}

func TestRasaEvaluation(t *testing.T) {
	s := start(t, serve.Config{}, "travel")
	const examples = "nlu:\n- intent: greet\n  examples: |\n    - hello\n    - thanks a lot\n- intent: book_flight\n  examples: |\n    - a ticket to [Oslo](city)\n"
	s.call("POST /model/test/intents", examples).want(200,
		"intent_evaluation.accuracy", "~0.666", "intent_evaluation.report.greet.recall", "0.5", "intent_evaluation.report.greet.confused_with.thank", "1",
		"intent_evaluation.predictions.2.predicted", "book_flight", "intent_evaluation.errors.0.intent_prediction.name", "thank",
		"entity_evaluation.niyet.report.city.f1-score", "1", "response_selection_evaluation", "<nil>")
	s.call("POST /model/test/intents?model=faq.niyet", faq).want(200, "intent_evaluation.accuracy", "1", "response_selection_evaluation.accuracy", "1")
	skipping := s.call("POST /model/test/intents", examples+"    no dash\n- intent: nlu_fallback\n  examples: |\n    - qzxvk\n").want(200, "intent_evaluation.predictions.3", "<nil>")
	if warning := skipping.header.Get("Niyet-Warning"); !strings.Contains(warning, "body:9") {
		t.Errorf("the warning is %q", warning)
	}
	s.call("POST /model/test/intents?model=../faq.niyet", faq).want(403)
}

func TestCrossValidation(t *testing.T) {
	s := start(t, serve.Config{}) // it needs no model
	const call, examples = "POST /model/test/intents?cross_validation_folds=", `language: en
recipe: /no/such/recipe.yaml
nlu:
- intent: greet
  examples: |
    - hello there
    - hello friend
    - well hello
- intent: thank
  examples: |
    - thanks a lot
    - many thanks
    - thanks again
- intent: bye
  examples: |
    - goodbye
`
	folded := s.call(call+"3", examples).want(200, "intent_evaluation.report.greet.support", "3", "intent_evaluation.report.bye", "<nil>",
		"intent_evaluation.f1_score", "1", "entity_evaluation.errors", "[]", "response_selection_evaluation.precision", "<nil>")
	if warning := folded.header.Get("Niyet-Warning"); !strings.Contains(warning, "never tested: bye") {
		t.Errorf("the warning is %q", warning)
	}
	for _, folds := range []string{"1", "7", "21", "many"} {
		s.call(call+folds, examples).want(400)
	}
}
