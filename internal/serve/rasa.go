package serve

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/batch"
)

// rasaVersion is the release whose API this is. Clients compare it with their own.
const rasaVersion = "3.6.21"

func (s *Server) routeRasa() {
	s.route("GET /version", open, func(w http.ResponseWriter, _ *http.Request) error {
		return reply(w, map[string]string{"version": rasaVersion, "minimum_compatible_version": rasaVersion, "niyet_version": s.config.Version})
	})
	s.route("GET /status", access{token: true}, s.rasaStatus)
	s.route("POST /model/parse", access{body: maxBodyBytes}, s.rasaParse) // its token can be in its body
	s.route("PUT /model", guarded, s.rasaLoad)
	s.route("DELETE /model", guarded, func(w http.ResponseWriter, _ *http.Request) error {
		s.models.unload(s.models.usual)
		w.WriteHeader(http.StatusNoContent)
		return nil
	})
	s.route("POST /model/train", access{token: true, body: maxDataBytes}, s.alone(s.rasaTrain))
	s.route("POST /model/test/intents", access{token: true, body: maxDataBytes}, s.alone(s.rasaTest))
}

func (s *Server) rasaHello(w http.ResponseWriter) error {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	fmt.Fprint(w, "Hello from Rasa: ", rasaVersion)
	return nil
}

func (s *Server) rasaStatus(w http.ResponseWriter, _ *http.Request) error {
	m, err := s.models.acquire("")
	if err != nil {
		return err
	}
	defer m.release()
	return reply(w, map[string]any{"model_file": m.file, "model_id": m.id, "num_active_training_jobs": s.training.Load()})
}

func (s *Server) rasaParse(w http.ResponseWriter, r *http.Request) error {
	var request struct {
		Text  any `json:"text"`
		Token any `json:"token"`
		// Time is the name in Rasa's messages. Rasa passes over these fields, so they may hold anything.
		Time any `json:"time"`
		Now  any `json:"reference_time"`
		Zone any `json:"timezone"`
	}
	err := readJSON(r, &request)
	if token, _ := request.Token.(string); !s.hasToken(r) && !s.isToken(token) {
		return errNoToken
	} else if err != nil {
		return err
	}
	m, err := s.models.acquire("")
	if err != nil {
		return err
	}
	defer m.release()
	emulate, err := emulatorOf(r)
	if err != nil {
		return err
	}
	if several, ok := request.Text.([]any); ok && len(several) > 0 {
		request.Text = several[0]
	}
	text, ok := request.Text.(string)
	if !ok {
		// The fault is the client's, but this is the status that Rasa's clients know.
		return failf(http.StatusInternalServerError, "ParsingError", `the body has no text; send {"text": "..."}`)
	}
	if err := s.checkText(text); err != nil {
		return err
	}
	var options []niyet.ParseOption
	if m.info.Values != nil {
		if options, err = referenceOptions(cmp.Or(scalar(request.Now), scalar(request.Time)), scalar(request.Zone)); err != nil {
			return err
		}
	}
	p, isShortcut := shortcut(text, m.info.Intents)
	if !isShortcut {
		if p, err = m.Parse(text, options...); err != nil {
			return failf(http.StatusInternalServerError, "ParsingError", "%v", err)
		}
		m.count(&p)
	}
	if emulate != nil {
		return reply(w, emulate(&p))
	}
	return replyPrediction(w, &p)
}

func scalar(value any) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

func (s *Server) checkText(text string) error {
	if len(text) > s.config.MaxTextBytes {
		return failf(http.StatusRequestEntityTooLarge, "PayloadTooLarge", "a text has %d bytes, and this server's limit is %d; split it, or raise --max-text-bytes", len(text), s.config.MaxTextBytes)
	}
	return nil
}

func replyPrediction(w http.ResponseWriter, p *niyet.Prediction) error {
	buffer := buffers.Get().(*bytes.Buffer)
	defer recycle(buffer)
	buffer.Grow(8 << 10)
	body, err := batch.AppendJSON(buffer.AvailableBuffer(), p, true)
	if err == nil {
		replyWith(w, body)
	}
	return err
}

func (s *Server) rasaLoad(w http.ResponseWriter, r *http.Request) error {
	var request struct {
		File    string `json:"model_file"`
		Server  any    `json:"model_server"`
		Storage any    `json:"remote_storage"`
	}
	if err := readJSON(r, &request); err != nil {
		return err
	}
	if request.Server != nil || request.Storage != nil {
		return badRequest("this server fetches nothing; copy the model into its model folder, and send model_file")
	}
	file, err := s.models.find(request.File)
	if err == nil {
		err = s.models.load(s.models.usual, file)
	}
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}
