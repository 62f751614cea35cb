package main

import (
	"net/http"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/niyet-nlu/niyet/internal/llm/llmtest"
)

// TestEndpointScripts gives each script a language model of its own at $ENDPOINT, which is busy at first.
func TestEndpointScripts(t *testing.T) {
	answers := map[string]any{
		"fly to {city}":   []string{"{city} by plane", "by plane", "2 seats to {city}"},
		"money back":      "Refund",
		"where's my box":  "delivery",
		"nice weather":    "nlu_fallback",
		"you are useless": "complaint",
	}
	model := func(w http.ResponseWriter, r llmtest.Request) {
		switch key := r.Header.Get("Authorization"); {
		case key == "":
			http.Error(w, "who are you?", http.StatusUnauthorized)
		case key != "Bearer right-key":
			http.Error(w, "unknown: "+key, http.StatusUnauthorized)
		case r.Number == 1:
			w.Header().Set("Retry-After", "0")
			http.Error(w, "<html>Slow down</html>", http.StatusTooManyRequests)
		case strings.Contains(r.Instruction, `refund, as in ["I want a refund"]`):
			r.Answer(w, func(string) any { return "refund" })
		default:
			r.Answer(w, func(text string) any { return answers[text] })
		}
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/endpoint",
		Setup: func(env *testscript.Env) error {
			server := llmtest.New(model)
			env.Defer(server.Close)
			env.Setenv("ENDPOINT", server.URL+"/v1")
			env.Setenv("KEY", "right-key")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}
