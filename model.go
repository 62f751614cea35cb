package niyet

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/niyet-nlu/niyet/internal/answer"
	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/checkpoint"
	"github.com/niyet-nlu/niyet/internal/evenly"
	"github.com/niyet-nlu/niyet/internal/neural"
	"github.com/niyet-nlu/niyet/internal/pipeline"
)

// Model is a trained model, from Train or Load. It is safe to share between goroutines.
type Model struct {
	pipeline *pipeline.Model
	answerer *answer.Answerer // nil without a graph
	// stateFile outlives the training, so that a failure to save does not lose it.
	stateFile string
}

// Load reads a model file. A cut, damaged or newer file is an error that says so.
// If the model's graph is in Neo4j, Load connects and reads the slots' values anew.
//
// It also takes a token-classification checkpoint, which finds entities alone: a folder, or
// a name on the Hugging Face hub such as "dslim/bert-base-NER", which it downloads. A name
// that could be a mistyped path goes to the hub only with a revision, as in "owner/name@main".
func Load(path string, opts ...LoadOption) (*Model, error) {
	var all LoadOption
	for _, option := range opts {
		if all.withoutCascade = all.withoutCascade || option.withoutCascade; option.progress != nil {
			all.progress = option.progress
		}
	}
	if checkpoint.IsNamedBy(path) {
		tagger, err := pipeline.Pretrained(context.Background(), path, all.progress)
		if err != nil {
			return nil, err
		}
		return &Model{pipeline: tagger}, nil
	}
	var stored *answer.Stored
	loaded, err := pipeline.Load(path, func(r *bundle.Reader) { stored = answer.Read(r) })
	if err != nil {
		return nil, err
	}
	m := &Model{pipeline: loaded}
	if all.withoutCascade {
		loaded.OpenCascade()
	}
	if stored != nil {
		if m.answerer, err = stored.Connect(context.Background()); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		loaded.Rules().Link(m.answerer.Catalogs, loaded.Language)
	}
	return m, nil
}

// LoadOption changes how a model is loaded, or how it then answers.
type LoadOption struct {
	withoutCascade bool
	progress       func(stage string, done, total int)
}

// WithProgress follows the download of a checkpoint, in bytes.
func WithProgress(progress func(stage string, done, total int)) LoadOption {
	return LoadOption{progress: progress}
}

// WithoutCascade sends every text of an accurate model through its encoder, which
// is slower and a little more accurate. Other models stay as they are.
func WithoutCascade() LoadOption { return LoadOption{withoutCascade: true} }

// Save writes the model to one file. If it fails, an earlier file at path stays whole.
func (m *Model) Save(path string) error {
	err := m.pipeline.Save(path, func(w *bundle.Writer) {
		if m.answerer != nil {
			m.answerer.Save(w)
		}
	})
	if err != nil {
		return err
	}
	return neural.RemoveState(m.stateFile)
}

// Close ends the model's connection to Neo4j. Other models need no closing.
func (m *Model) Close() error {
	if m.answerer == nil {
		return nil
	}
	return m.answerer.Close()
}

// Info describes the model.
func (m *Model) Info() Info {
	info := m.pipeline.Info()
	if m.answerer != nil {
		info.Questions = m.answerer.Queries()
	}
	return info
}

// mostSamples is what a page can show.
const mostSamples = 12

// Samples returns a few texts to try, each of another intent: a project's questions, or
// examples if the model keeps them, or else the words of the intents' names that it accepts.
func (m *Model) Samples() []string {
	var all []string
	if m.answerer != nil {
		all = m.answerer.Samples()
	}
	if len(all) == 0 {
		all = m.pipeline.Samples(mostSamples)
	}
	return evenly.Pick(all, mostSamples)
}

// TrainedOn reports whether the training data held this text, case and spacing aside.
func (m *Model) TrainedOn(text string) bool { return m.pipeline.TrainedOn(text) }

// Parse finds the intent and the entities of a text. The text must be valid
// UTF-8 of at most MaxTextBytes. A retrieval intent's responses are shared
// between predictions, and must not be changed.
func (m *Model) Parse(text string, opts ...ParseOption) (Prediction, error) {
	return m.pipeline.Parse(text, joined(opts).request)
}

// ParseAll gives what Parse does for each text, and is faster where the model has an encoder. If a
// text fails, it returns the error with the predictions of the texts before it.
func (m *Model) ParseAll(texts []string, opts ...ParseOption) ([]Prediction, error) {
	return m.pipeline.ParseAll(texts, joined(opts).request)
}

// Ask parses a question and answers it from the graph. A question that cannot be
// answered has a status that says why. An error means that the text is too long,
// or that the query failed or passed its limits, or ErrNoGraph.
func (m *Model) Ask(ctx context.Context, question string, opts ...ParseOption) (Reply, error) {
	if m.answerer == nil {
		return Reply{}, ErrNoGraph
	}
	all := joined(opts)
	return m.answerer.Ask(ctx, m.pipeline, question, all.request, all.previous)
}

// ParseOption changes one call of Parse or Ask.
type ParseOption struct {
	request  pipeline.Request
	previous *Answer
}

// After lets Ask take a text that is only a value, such as "Oslo", as the slot that previous needs. Any other text is a new question.
func After(previous Reply) ParseOption { return ParseOption{previous: &previous.Answer} }

// Explain adds the deciding words to the prediction, and the nearest training examples if the model keeps them.
func Explain() ParseOption { return ParseOption{request: pipeline.Request{Explain: true}} }

// OnlyIntents rules out all other intents; a text that fits none of these falls
// back. With no names it rules out nothing.
func OnlyIntents(names ...string) ParseOption {
	return ParseOption{request: pipeline.Request{Intents: names}}
}

// At sets the time that "tomorrow" and "last May" count from, in place of the clock's. Its zone is used unless In names one.
func At(now time.Time) ParseOption { return ParseOption{request: pipeline.Request{Now: now}} }

// In sets the zone of a text's dates and times.
func In(zone *time.Location) ParseOption { return ParseOption{request: pipeline.Request{Zone: zone}} }

func joined(opts []ParseOption) (all ParseOption) {
	for _, option := range opts {
		all.request.Explain = all.request.Explain || option.request.Explain
		all.request.Intents = append(all.request.Intents, option.request.Intents...)
		all.request.Now, all.request.Zone = cmp.Or(option.request.Now, all.request.Now), cmp.Or(option.request.Zone, all.request.Zone)
		all.previous = cmp.Or(option.previous, all.previous)
	}
	return all
}
