package serve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/answer"
	"github.com/niyet-nlu/niyet/internal/entity/values"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Choices are what a call to parse or ask may add to its text, over HTTP and MCP alike.
type Choices struct {
	Model   string   `json:"model,omitempty" doc:"The model's name, if not the default one" jsonschema:"The model's name, if not the default one"`
	Explain bool     `json:"explain,omitempty" doc:"Add the words that decided the intent" jsonschema:"Add the words that decided the intent"`
	Intents []string `json:"intents,omitempty" doc:"The only intents that may be predicted" jsonschema:"The only intents that may be predicted"`
	Now     string   `json:"reference_time,omitempty" doc:"The time that tomorrow counts from, such as 2024-03-01T09:30:00+03:00" jsonschema:"The time that tomorrow counts from, such as 2024-03-01T09:30:00+03:00"`
	Zone    string   `json:"timezone,omitempty" doc:"The zone of the text's times, such as Europe/Istanbul" jsonschema:"The zone of the text's times, such as Europe/Istanbul"`
}

func referenceOptions(referenceTime, zoneName string) ([]niyet.ParseOption, error) {
	if referenceTime == "" && zoneName == "" {
		return nil, nil
	}
	now, zone, err := values.ParseReference(referenceTime, zoneName)
	if err != nil {
		return nil, badRequest("%v", err)
	}
	return []niyet.ParseOption{niyet.At(now), niyet.In(zone)}, nil
}

// Previous is the part of an answer that a follow-up needs.
type Previous struct {
	_          struct{}                   `json:"-" additionalProperties:"true"`
	Intent     string                     `json:"intent,omitempty"`
	Parameters map[string]json.RawMessage `json:"parameters,omitempty"`
	Needs      *nlu.Need                  `json:"needs,omitempty"`
}

// option takes only what an answer of ours could hold: the values of slots are strings and numbers.
func (p *Previous) option() (niyet.ParseOption, error) {
	if p == nil {
		return niyet.ParseOption{}, nil
	}
	parameters := map[string]any{}
	for name, raw := range p.Parameters {
		var value any
		json.Unmarshal(raw, &value)
		switch value.(type) {
		case string, nil:
		case float64:
			// A float64 would round a long id to another.
			if whole, err := strconv.ParseInt(string(raw), 10, 64); err == nil {
				value = whole
			}
		default:
			return niyet.ParseOption{}, badRequest("the parameter %q of previous is no string or number; send the answer as it came", name)
		}
		parameters[name] = value
	}
	return niyet.After(niyet.Reply{Answer: niyet.Answer{Intent: p.Intent, Parameters: parameters, Needs: p.Needs}}), nil
}

// with checks a call, and runs it on its model.
func (s *Server) with(c Choices, texts []string, run func(*model, []niyet.ParseOption) error) error {
	if len(texts) > maxBatch {
		return failf(http.StatusRequestEntityTooLarge, "PayloadTooLarge", "the batch has %d texts, and the limit is %d; split it", len(texts), maxBatch)
	}
	for i, text := range texts {
		if err := s.checkText(text); err != nil {
			return ofText(i, texts, err)
		}
	}
	m, err := s.models.acquire(c.Model)
	if err != nil {
		return err
	}
	defer m.release()
	options, err := referenceOptions(c.Now, c.Zone)
	if err != nil {
		return err
	}
	options = append(options, niyet.OnlyIntents(c.Intents...))
	if len(c.Intents) > 0 {
		if _, err := m.Parse("", options...); err != nil {
			return badRequest("%v", err)
		}
	}
	if c.Explain {
		options = append(options, niyet.Explain())
	}
	return run(m, options)
}

// ofText says which text of a batch an error is about.
func ofText(i int, texts []string, err error) error {
	if len(texts) == 1 {
		return err
	}
	f := failureOf(err)
	f.message = fmt.Sprintf("texts[%d]: %s", i, f.message)
	return f
}

// partTexts is how many texts of a batch are parsed between looks at whether the client has gone.
const partTexts = 250

func (s *Server) parse(ctx context.Context, c Choices, texts ...string) ([]niyet.Prediction, error) {
	predictions := []niyet.Prediction{}
	err := s.with(c, texts, func(m *model, options []niyet.ParseOption) error {
		for len(predictions) < len(texts) && ctx.Err() == nil {
			part, err := m.ParseAll(texts[len(predictions):min(len(predictions)+partTexts, len(texts))], options...)
			if predictions = append(predictions, part...); err != nil {
				return ofText(len(predictions), texts, err)
			}
			for i := range part {
				m.count(&part[i])
			}
		}
		return ctx.Err()
	})
	return predictions, err
}

func (s *Server) ask(ctx context.Context, c Choices, previous *Previous, texts ...string) ([]niyet.Reply, error) {
	after, err := previous.option()
	if err != nil {
		return nil, err
	}
	replies := []niyet.Reply{}
	err = s.with(c, texts, func(m *model, options []niyet.ParseOption) error {
		for i, text := range texts {
			reply, err := m.Ask(ctx, text, append(options, after)...)
			switch {
			case errors.Is(err, niyet.ErrNoGraph):
				return badRequest("the model %q has no graph to answer from; use parse", m.name)
			case ctx.Err() != nil:
				return ctx.Err()
			case len(text) > answer.MaxQuestionBytes:
				return ofText(i, texts, failf(http.StatusRequestEntityTooLarge, "PayloadTooLarge", "%v", err))
			case err != nil:
				return ofText(i, texts, err)
			}
			m.count(&reply.Prediction)
			replies = append(replies, reply)
		}
		return nil
	})
	return replies, err
}
