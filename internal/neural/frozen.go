package neural

import (
	"context"
	"fmt"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Frozen is an encoder as it was pretrained, which makes vectors of texts. It is a Learner whose one class is never asked for.
type Frozen struct{ learner *Learner }

// Reading is what an encoder makes of a text.
type Reading struct {
	// Windows holds the mean of each window's states, with length 1. There is at least one, and all read as many pieces.
	Windows [][]float32
	// Legibility is as Learner.Legibility gives it.
	Legibility float32
}

// FrozenKey is the same wherever Freeze gives the same encoder.
func (s *Settings) FrozenKey(language string) string {
	return fmt.Sprintln(s.encoderFor(language), s.Window, s.Precision, language)
}

// HasEncoder is false where a network reads words.
func (s *Settings) HasEncoder() bool { return s.encoderFor("") != noEncoder }

// Freeze opens the encoder for the lesson's language. The settings must have one.
func (s *Settings) Freeze(ctx context.Context, lesson *nlu.Lesson) (*Frozen, error) {
	if err := (network.Device{}).Check(); err != nil {
		return nil, err
	}
	t := &training{Settings: s, lesson: lesson}
	t.summary = summary{Reader: &reader{Window: s.Window, Language: lesson.Language}, NetworkInfo: nlu.NetworkInfo{EncoderShare: 1}}
	spec := network.Spec{Parts: plainParts, Classes: 1}
	weights, err := t.openEncoder(ctx, &spec)
	if err != nil {
		return nil, err
	}
	spec.Vocabulary, spec.Frozen = t.summary.Reader.size(), spec.Encoder.Layers
	n, err := network.New(spec, weights, 0)
	if err != nil {
		return nil, err
	}
	learner, err := newLearner(t.summary, t.served(n), network.Device{})
	return &Frozen{learner}, err
}

// plainParts have no weights of their own.
var plainParts = network.Parts{Context: "none", Width: 1, Pooling: "mean", Tagger: network.LinearTagger}

// Width is that of the vectors.
func (f *Frozen) Width() int { return f.learner.runner.Encoder.Width }

// Describe names the encoder.
func (f *Frozen) Describe() nlu.NetworkInfo { return f.learner.Describe() }

// Passage is a text, and the entities whose facts are read after it.
type Passage struct {
	Text  string
	Links []nlu.Linked
}

// Read runs the encoder. No reading depends on the other texts.
func (f *Frozen) Read(texts []Passage) ([]Reading, error) {
	inputs := make([]*nlu.Input, len(texts))
	for i, text := range texts {
		inputs[i] = &nlu.Input{}
		inputs[i].Reset(text.Text)
		inputs[i].Links = text.Links
	}
	f.learner.Prepare(inputs)
	readings := make([]Reading, len(texts))
	for i, in := range inputs {
		if in.Failure != nil {
			return nil, in.Failure
		}
		m := f.learner.memoOf(in)
		readings[i].Legibility = m.legibility
		for _, output := range m.outputs {
			readings[i].Windows = append(readings[i].Windows, output.Pooled)
		}
	}
	return readings, nil
}

// Weigh adds to each word of the numbered window what is lost in the window's vector without it. The text is read with its facts appended.
func (f *Frozen) Weigh(in *nlu.Input, window int, weights []float32, lostIn func(rest []float32) float32) {
	f.learner.weighWindow(in, &f.learner.Reader.read(in)[window], weights, func(rest *network.Output) float32 { return lostIn(rest.Pooled) })
}

// Save writes the members of a Learner.
func (f *Frozen) Save(w *bundle.Writer) { f.learner.Save(w) }

// LoadFrozen reads what Save wrote. It returns nil if the reader has failed.
func LoadFrozen(r *bundle.Reader) *Frozen {
	learner, _ := new(Settings).Load(r, 1, 0).(*Learner)
	if r.Failed() || !r.Require(learner.runner.Encoder != nil && learner.runner.Parts == plainParts, networkName) {
		return nil
	}
	return &Frozen{learner}
}
