// Package llmtest is a chat endpoint on loopback, for tests.
package llmtest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
)

// Request is what the server was sent.
type Request struct {
	*http.Request
	// Number counts requests from 1.
	Number      int
	Instruction string
	Texts       map[string]string
	HasSchema   bool
}

// Server remembers its requests.
type Server struct {
	*httptest.Server
	mu       sync.Mutex
	requests []Request
}

// New starts a server that passes each request to handle.
func New(handle func(http.ResponseWriter, Request)) *Server {
	s := &Server{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body struct {
			Messages [2]struct{ Content string }
			Format   any `json:"response_format"`
		}
		request := Request{Request: r}
		if r.URL.Path != "/v1/chat/completions" || json.NewDecoder(r.Body).Decode(&body) != nil || json.Unmarshal([]byte(body.Messages[1].Content), &request.Texts) != nil {
			http.NotFound(w, r)
			return
		}
		s.mu.Lock()
		request.Number, request.Instruction, request.HasSchema = len(s.requests)+1, body.Messages[0].Content, body.Format != nil
		s.requests = append(s.requests, request)
		s.mu.Unlock()
		handle(w, request)
	}))
	return s
}

// Requests returns those so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Say replies with a completion.
func Say(w http.ResponseWriter, content string) {
	type object = map[string]any
	json.NewEncoder(w).Encode(object{"choices": []object{{"message": object{"role": "assistant", "content": content}}}})
}

// Answer replies with what answer gives for each text.
func (r Request) Answer(w http.ResponseWriter, answer func(text string) any) {
	answers := map[string]any{}
	for key, text := range r.Texts {
		answers[key] = answer(text)
	}
	content, _ := json.Marshal(answers)
	Say(w, string(content))
}
