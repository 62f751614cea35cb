// Package network builds, runs and trains neural networks out of parts, as
// GoMLX graphs. One graph function serves both: it takes its weights as
// variables while training, and as packed constants afterwards.
package network

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"

	"github.com/niyet-nlu/niyet/internal/checkpoint"
	"github.com/niyet-nlu/niyet/internal/crf"
)

// Parts is the choice of what follows the encoder or the word embeddings.
type Parts struct {
	Mix     bool   `yaml:"mix" json:"mix"`
	Context string `yaml:"context" json:"context"`
	// Width is that of the context's states, in each direction, and of word embeddings.
	Width   int    `yaml:"width" json:"width"`
	Join    bool   `yaml:"join" json:"join"`
	Pooling string `yaml:"pooling" json:"pooling"`
	// Layers counts the dense layers after the pooling. Each is Hidden wide.
	Layers     int    `yaml:"layers" json:"layers"`
	Hidden     int    `yaml:"hidden" json:"hidden"`
	Activation string `yaml:"activation" json:"activation"`
	Tagger     string `yaml:"tagger" json:"tagger"`
	Staged     bool   `yaml:"staged" json:"staged"`
}

// LinearTagger is the Tagger of a network that leaves entities to the linear learner.
const LinearTagger = "linear"

// Validate reports an unknown part, by its setting's name.
func (p *Parts) Validate() error {
	switch {
	case contexts[p.Context] == nil:
		return unknownPart("context", contexts)
	case poolings[p.Pooling] == nil:
		return unknownPart("pooling", poolings)
	case tagLosses[p.Tagger] == nil && p.Tagger != LinearTagger:
		return unknownPart("tagger", tagLosses, LinearTagger)
	case p.Width < 1 || p.Width > 4096:
		return fmt.Errorf("width must be from 1 to 4096")
	case p.Layers < 0 || p.Layers > 8:
		return fmt.Errorf("layers must be from 0 to 8")
	case p.Layers > 0 && (p.Hidden < 2 || p.Hidden > 4096):
		return fmt.Errorf("hidden must be from 2 to 4096")
	case p.Layers > 0 && hiddenActivations[p.Activation] == activation.TypeNone:
		return unknownPart("activation", hiddenActivations)
	}
	return nil
}

func unknownPart[T any](kind string, known map[string]T, others ...string) error {
	return fmt.Errorf("%s must be one of: %s", kind, strings.Join(append(slices.Sorted(maps.Keys(known)), others...), ", "))
}

// Spec is the shape of a network.
type Spec struct {
	// Encoder is nil for word embeddings alone, of which there are Vocabulary.
	Encoder    *checkpoint.Config `json:"encoder,omitempty"`
	Vocabulary int                `json:"vocabulary"`
	// Vectors is nil where word embeddings start from nothing.
	Vectors *Vectors `json:"vectors,omitempty"`
	// Given is the width of the vector that each sequence brings in place of pieces, or 0.
	Given int `json:"given,omitempty"`
	// Spelled means that sequences have Spellings. Lists counts the lists of terms, and Linked the words that have edges.
	Spelled  bool      `json:"spelled,omitempty"`
	Lists    int       `json:"lists,omitempty"`
	Linked   int       `json:"linked,omitempty"`
	Keywords *Keywords `json:"keywords,omitempty"`
	// TypesOf lists the entity types of each class, if the tagger is staged.
	TypesOf [][]int `json:"types_of,omitempty"`
	// Frozen counts the encoder's lower layers that training leaves as they are.
	Frozen  int   `json:"frozen"`
	Parts   Parts `json:"parts"`
	Classes int   `json:"classes"`
	Types   int   `json:"types"`
	Marks   int   `json:"marks"`
	// ForeignTags means that the emissions are of a checkpoint's own labels, which Types then counts.
	ForeignTags bool `json:"foreign_tags,omitempty"`
}

// Scheme is that of the network's emissions.
func (s *Spec) Scheme() crf.Scheme { return crf.Scheme{Labels: s.Types, Spans: !s.ForeignTags} }

// Network is a spec with its weights, which are never changed in place.
type Network struct {
	Spec
	weights map[string]*weight
}

// New takes the encoder's weights from a checkpoint, and draws the others.
func New(spec Spec, pretrained map[string]checkpoint.Tensor, seed uint64) (n *Network, err error) {
	defer caught(&err)
	n = &Network{Spec: spec, weights: map[string]*weight{}}
	for name, tensor := range pretrained {
		n.weights[name] = &weight{Shape: tensor.Shape, values: tensor.Values}
	}
	// Tracing the graph once meets every weight, so no list of them has to be kept in step with the parts.
	b := newBuilder(serving(), n, &constants{}, size{length: 1, words: 1})
	defer b.g.Finalize()
	b.random = rand.New(rand.NewPCG(seed, 2))
	b.variables = map[string]*node{}
	b.loss(b.forward(), Objective{})
	return n, nil
}

// Sequence is a text, or a window of one, as a network reads it.
type Sequence struct {
	Pieces []Piece
	Marks  []Mark
	// Words holds, for each word to tag, the piece that it starts in.
	Words []Word
	// Spellings and Cues have one for each piece, or are nil.
	Spellings []Spelling
	Cues      []Cue
	// Vector is all that a network of given vectors reads.
	Vector []float32 `json:",omitempty"`
}

// Piece is an entry of the vocabulary, and its token type or, for a word, the number of its list.
type Piece struct{ ID, Type int32 }

// Mark is a fact about the piece at a position, such as that a lookup's value begins there.
type Mark struct{ Position, Label int32 }

// Word is where a word starts. Inside means that it shares the piece with the word before, as Chinese characters do.
type Word struct {
	Position int32
	Inside   bool
}

// heads is what a network computes. A head that the spec lacks is nil.
type heads struct {
	pooled    *node // [rows, width], of length 1
	cosines   *node // [rows, classes]
	emissions *node // [rows, words, tags]
	keywords  *node // [rows, length, 1], when serving
	episode   *episode
}

func (b *builder) embed() *node {
	if b.Encoder != nil {
		states := b.encode()
		if b.isRecurrent() && !b.Parts.Join {
			// An encoder's states are long and much alike. A few steps would saturate every gate, and no join leads around them.
			return graph.MulScalar(states, 2/math.Sqrt(float64(b.Encoder.Width)))
		}
		return states
	}
	return b.marked(b.wordVectors())
}

func (b *builder) forward() (h heads) {
	if b.Given > 0 {
		return b.classHeads(b.givenVector())
	}
	embed := b.embed
	if b.isRecurrent() && b.variables == nil {
		embed = b.ledStates
	}
	states := b.inContext(embed())
	if b.Keywords != nil {
		h = b.withKeywords(states)
	} else if b.Classes > 0 {
		h = b.classHeads(b.pool(states))
	}
	if b.Types > 0 {
		h.emissions = b.emissions(states, h.cosines)
	}
	return h
}

func (b *builder) classHeads(pooled *node) (h heads) {
	h.pooled = unit(b.hidden(pooled))
	h.cosines = product(h.pooled, unit(b.weight(classesName, gaussian, b.Classes, h.pooled.Shape().Dim(-1))))
	return h
}

const classesName, movesName = "intent.classes", "tags.moves"

func unit(x *node) *node {
	return graph.Mul(x, graph.Rsqrt(graph.AddScalar(graph.ReduceAndKeep(graph.Square(x), graph.ReduceSum, -1), 1e-12)))
}

// marked adds a learned vector for each mark. They start at zero, and so leave a pretrained encoder undisturbed.
func (b *builder) marked(states *node) *node {
	if b.Marks == 0 {
		return states
	}
	marks := input(b, []axis{rows, length, fixed(b.Marks)}, func(s *Sequence, row []float32) {
		for _, mark := range s.Marks {
			row[int(mark.Position)*b.Marks+int(mark.Label)] = 1
		}
	})
	return graph.Add(states, product(marks, b.weight("marks", zeros, states.Shape().Dim(-1), b.Marks)))
}

// emissions gives each piece two sets of scores: for the word that starts it, and for words inside it.
func (b *builder) emissions(states, cosines *node) *node {
	tags := b.Scheme().Tags()
	states = b.dropout(states)
	b.weight("tags.weight", zeros, 2*tags, states.Shape().Dim(-1))
	both := b.dense("tags", states, 2*tags)
	if b.TypesOf != nil {
		both = graph.Add(both, b.stagedScores(states, cosines))
	}
	return graph.Gather(splitLast(both, 2), positions(b, []axis{rows, words, fixed(3)}, func(s *Sequence, row []int32) {
		for i, word := range s.Words {
			if row[3*i+1] = word.Position; word.Inside {
				row[3*i+2] = 1
			}
		}
	}))
}

// Moves returns the scores of moves between tags, as crf.NewMoves takes them.
func (n *Network) Moves() []float32 {
	if moves := n.weights[movesName]; moves != nil {
		return moves.values
	}
	tags := n.Scheme().Tags()
	return make([]float32, (tags+1)*tags)
}

// Directions returns the direction of each class, laid out [class][width]. Their lengths do not count.
func (n *Network) Directions() []float32 { return n.weights[classesName].values }

// WithDirections returns the network with other Directions.
func (n *Network) WithDirections(directions []float32) *Network {
	changed := n.clone()
	changed.weights[classesName] = n.weights[classesName].holding(directions)
	return changed
}

func (n *Network) clone() *Network {
	return &Network{Spec: n.Spec, weights: maps.Clone(n.weights)}
}
