package serve_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/niyet-nlu/niyet/internal/serve"
)

func TestV1Parse(t *testing.T) {
	s := start(t, serve.Config{}, "travel", "faq")
	s.call("POST /v1/parse", `{"text": "will it rain in Oslo", "explain": true}`).want(200, "intent.name", "weather", "entities.0.value", "Oslo", "explanation.words.0.intent", "weather")
	s.call("POST /v1/parse", `{"text": "will it rain in Oslo", "intents": ["greet"]}`).want(200, "intent.name", "nlu_fallback")
	s.call("POST /v1/parse", `{"text": "can my dog come", "model": "faq"}`).want(200, "intent.name", "faq")
	s.call("POST /v1/parse/batch", `{"texts": ["hello", "", "thanks"]}`).want(200, "results.0.intent.name", "greet", "results.1.intent.name", "nlu_fallback", "results.2.intent.name", "thank")
	s.call("POST /v1/parse/batch", `{"texts": []}`).want(200, "results", "[]")

	s.call("POST /v1/parse", `{"text": "hi", "model": "other"}`).want(404, "status", "404", "detail", `~"other"`)
	s.call("POST /v1/parse", `{"text": "hi", "intents": ["gret"]}`).want(400, "detail", `~no intent "gret"`)
	s.call("POST /v1/parse", `{"txt": "hi"}`).want(422, "detail", "~body.txt")
	if stray := s.call("POST /v1/parse", `{"a": 1, "b": 1, "c": 1, "d": 1, "text": "`+strings.Repeat("a", 9999)+`"}`).want(422); len(stray.body) > 1000 {
		t.Errorf("the error has %d bytes", len(stray.body))
	}
	s.call("POST /v1/parse", `{"text": `).want(400)
	s.call("POST /v1/parse", "{\"text\": \"\xff\"}").want(400)
	s.call("POST /v1/parse", "").want(400, "title", "Bad Request")
	s.call("POST /v1/parse/batch", `{"texts": [`+strings.Repeat(`"a",`, 1000)+`"a"]}`).want(413, "detail", "~limit is 1000")
	s.call("POST /v1/parse/batch", `{"texts": ["a", "`+strings.Repeat("a", 1<<18)+`"]}`).want(413, "detail", "~texts[1]")
	s.call("POST /v1/ask", text("hello")).want(400, "detail", "~no graph")
}

func TestV1Ask(t *testing.T) {
	s := start(t, serve.Config{}, "offices")
	whole := s.call("POST /v1/ask", text("Which teams work in Oslo?")).want(200, "answer.status", "answered", "answer.parameters.city", "Oslo")
	var lacking struct{ Answer json.RawMessage }
	must(0, json.Unmarshal(s.call("POST /v1/ask", text("Which teams work in")).want(200, "answer.needs.slot", "city").body, &lacking))
	s.call("POST /v1/ask", fmt.Sprintf(`{"text": "Oslo", "previous": %s}`, lacking.Answer)).want(200, "answer.status", "answered", "answer.rows", whole.at("answer.rows"))
	s.call("POST /v1/ask", fmt.Sprintf(`{"text": "Oslo", "previous": %s, "intents": ["large_teams"]}`, lacking.Answer)).want(200, "answer.status", "fallback")
	s.call("POST /v1/ask", `{"text": "Oslo", "previous": {"parameters": {"team": ["a"]}}}`).want(400)
	long := s.call("POST /v1/ask", `{"text": "Oslo", "previous": {"intent": "floor", "parameters": {"team": 9007199254740993}, "needs": {"slot": "city", "type": "city"}}}`).want(200)
	if !strings.Contains(string(long.body), `"team":9007199254740993`) {
		t.Errorf("a long number came back as %s", long.at("answer.parameters"))
	}
	s.call("POST /v1/ask/batch", `{"texts": ["qzxvk wjpf", "Which teams work in Oslo?"]}`).want(200, "results.0.answer.status", "fallback", "results.1.answer.rows", whole.at("answer.rows"))
	s.call("POST /v1/ask", text(strings.Repeat("Oslo ", 1000))).want(413)

	sample := s.call("GET /v1/models", "").want(200).at("models.0.samples.0")
	s.call("POST /v1/ask", text(sample)).want(200, "answer.status", "answered")
}

func TestV1Models(t *testing.T) {
	s := start(t, serve.Config{}, "travel")
	s.call("PUT /v1/models/a-help", `{"file": "faq.niyet"}`).want(204)
	s.call("GET /v1/models", "").want(200, "models.0.name", "travel", "models.0.default", "true", "models.0.samples", "~book flight", "models.1.name", "a-help", "models.1.intents", "[faq greet]")
	s.call("POST /v1/parse", `{"text": "can my dog come", "model": "a-help"}`).want(200, "intent.name", "faq")
	s.call("DELETE /v1/models/a-help", "").want(204)
	s.call("DELETE /v1/models/a-help", "").want(404)
	s.call("GET /v1/models", "").want(200, "models.1", "<nil>")
}

func TestOpenAPIDescribesTheCalls(t *testing.T) {
	start(t, serve.Config{Token: "secret"}, "travel").call("GET /openapi.json", "").want(200,
		"paths./v1/parse.post.responses.200.content.application/json.schema.$ref", "#/components/schemas/Prediction",
		"components.schemas.AskRequest.required", "[text]", "components.schemas.Reply.properties.answer.$ref", "~Answer",
		"components.schemas.Prediction.properties.response_selector.type", "object")
}

func TestConcurrentRequestsToANetworkGetTheirOwnReplies(t *testing.T) {
	s := start(t, serve.Config{}, "network")
	var clients sync.WaitGroup
	for _, words := range []string{"fly to Oslo", "fly to Rome", "hello", "thanks", "cancel my booking", "will it rain"} {
		alone := s.call("POST /v1/parse", text(words)).want(200)
		clients.Go(func() {
			for range 10 {
				s.call("POST /v1/parse", text(words)).want(200, "intent_ranking.0.name", alone.at("intent_ranking.0.name"), "intent_ranking.1.name", alone.at("intent_ranking.1.name"))
			}
		})
	}
	clients.Wait()
}
