package serve

import (
	"context"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/record"
)

// RecordRequest asks for the record of a document.
type RecordRequest struct {
	ParseRequest
	Attributes []string `json:"attributes,omitempty" doc:"The entity types that describe the document; by default, the entities before its first time"`
	Places     []string `json:"places,omitempty" doc:"The entity types that are places; by default, those with a name such as location"`
}

func (s *Server) record(_ context.Context, in *body[RecordRequest]) (*body[niyet.Record], error) {
	var reply body[niyet.Record]
	return &reply, s.with(in.Body.Choices, []string{in.Body.Text}, func(m *model, options []niyet.ParseOption) error {
		layout, err := record.NewLayout(m.info, record.Options{Attributes: in.Body.Attributes, Places: in.Body.Places})
		if err != nil {
			return badRequest("%v", err)
		}
		prediction, err := m.Parse(in.Body.Text, options...)
		if err != nil {
			return err
		}
		m.count(&prediction)
		reply.Body = layout.Of(&prediction)
		return nil
	})
}
