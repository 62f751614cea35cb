package niyet

import "github.com/niyet-nlu/niyet/internal/pipeline"

// Model is a trained model. It is safe to share between goroutines.
type Model struct {
	pipeline *pipeline.Model
}

// Load reads a model file. A cut, damaged or newer file is an error that says so.
func Load(path string) (*Model, error) {
	loaded, err := pipeline.Load(path)
	if err != nil {
		return nil, err
	}
	return &Model{pipeline: loaded}, nil
}

// Save writes the model to one file. If it fails, an earlier file at path stays whole.
func (m *Model) Save(path string) error { return m.pipeline.Save(path) }

// Info describes the model.
func (m *Model) Info() Info { return m.pipeline.Info() }

// TrainedOn reports whether the training data held this text, case and spacing aside.
func (m *Model) TrainedOn(text string) bool { return m.pipeline.TrainedOn(text) }

// Parse finds the intent and the entities of a text. The text must be valid
// UTF-8 of at most MaxTextBytes. A retrieval intent's responses are shared
// between predictions, and must not be changed.
func (m *Model) Parse(text string, opts ...ParseOption) (Prediction, error) {
	return m.pipeline.Parse(text, requestOf(opts))
}

// ParseOption changes one call of Parse.
type ParseOption struct{ request pipeline.Request }

// Explain adds the deciding words to the prediction, and the nearest training examples if the model keeps them.
func Explain() ParseOption { return ParseOption{pipeline.Request{Explain: true}} }

// OnlyIntents rules out all other intents; a text that fits none of these falls
// back. With no names it rules out nothing.
func OnlyIntents(names ...string) ParseOption { return ParseOption{pipeline.Request{Intents: names}} }

func requestOf(opts []ParseOption) (request pipeline.Request) {
	for _, option := range opts {
		request.Explain = request.Explain || option.request.Explain
		request.Intents = append(request.Intents, option.request.Intents...)
	}
	return request
}
