package neural

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/niyet-nlu/niyet/internal/checkpoint"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// pretrained is the weights that a network does not start at random.
type pretrained = map[string]checkpoint.Tensor

// prepare opens the encoder or the word vectors, reads the lesson, and returns the untrained network.
func (t *training) prepare(ctx context.Context) (*network.Network, error) {
	r := &reader{Window: t.Window, Language: t.lesson.Language}
	t.summary = summary{Reader: r, NetworkInfo: nlu.NetworkInfo{Encoder: noEncoder, EncoderShare: 1}}
	spec, open := network.Spec{Parts: t.Parts, Classes: len(t.lesson.Classes), Types: t.lesson.Types}, t.openEncoder
	if t.encoderFor(t.lesson.Language) == noEncoder {
		open = t.openWords
	}
	weights, err := open(ctx, &spec)
	if err != nil {
		return nil, err
	}
	t.findMarks()
	if err := t.readSamples(ctx); err != nil {
		return nil, err
	}
	if spec.Vocabulary, spec.Marks = r.size(), r.marks; spec.Encoder != nil {
		spec.Frozen = t.frozenLayers(spec.Encoder, len(t.stages[0].samples))
	}
	if source := t.Keywords.kind(); source != "" && spec.Classes > 0 {
		r.KeywordSource, t.summary.KeywordSource = source, source
		spec.Keywords = &network.Keywords{Policy: source == policySource, Use: t.Keywords.Use}
		t.countKeywords()
	}
	if t.Parts.Staged && spec.Classes > 0 && spec.Types > 0 {
		spec.TypesOf = typesOfClasses(t.lesson)
	}
	if t.Parts.Context == network.GCN {
		edges := t.wordGraph()
		spec.Linked = len(edges)
		network.AddEdges(weights, edges)
	}
	t.schedule = t.Training.settled(&spec, len(t.stages[0].samples))
	n, err := network.New(spec, weights, t.lesson.Seed)
	if err == nil && t.Precision == "int8" && !t.device.CUDA {
		n = n.FrozenQuantized()
	}
	return n, err
}

func typesOfClasses(lesson *nlu.Lesson) [][]int {
	types := make([][]int, len(lesson.Classes))
	for _, item := range lesson.Items {
		for _, span := range item.Spans {
			if item.Class >= 0 && item.Fold != nlu.Always && !slices.Contains(types[item.Class], span.Label) {
				types[item.Class] = append(types[item.Class], span.Label)
			}
		}
	}
	return types
}

func (t *training) openEncoder(ctx context.Context, spec *network.Spec) (pretrained, error) {
	c, err := checkpoint.Open(ctx, t.encoderFor(t.lesson.Language), t.lesson.Progress)
	if err != nil {
		return nil, err
	}
	t.summary.Encoder = nameOf(c)
	r := t.summary.Reader
	spec.Encoder, r.tokenizer, r.Window = new(c.Config), c.Tokenizer, min(r.Window, c.Config.Window)
	return c.Weights, nil
}

// nameOf leaves out a folder's path, which says where its owner keeps things.
func nameOf(c *checkpoint.Checkpoint) string {
	if c.Revision == "" {
		return filepath.Base(c.Name)
	}
	return c.Name + "@" + c.Revision
}

func (t *training) openWords(ctx context.Context, spec *network.Spec) (pretrained, error) {
	if spec.Classes == 1 && spec.Types == 0 {
		return nil, errors.New("word embeddings learn nothing from one intent; add another, name an encoder, or use the recipe \"fast\"")
	}
	r := t.summary.Reader
	r.Clean = t.Words.Clean
	if err := t.openDictionary(); err != nil {
		return nil, err
	}
	if t.collectWords(); len(r.vocabulary) == 0 {
		return nil, errors.New("the examples have only punctuation, which cleaning removes; set neural.words.clean=false")
	}
	given, err := t.readVectors(ctx)
	if err != nil {
		return nil, err
	}
	if r.dictionary != nil {
		r.dictionary.Keep(func(key uint64) bool { return r.pieceOf(key) > 0 })
		r.Segments, spec.Spelled, spec.Lists = true, true, r.dictionary.Lists
	}
	if !t.hasVectors() {
		return pretrained{}, nil
	}
	return t.wordVectors(ctx, given, spec)
}
