package neural

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/checkpoint"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// OpenTagger makes a learner of the token-classification checkpoint that Encoder names, and returns its
// entity types. Of the other settings, only Window and Precision count.
func (s *Settings) OpenTagger(ctx context.Context, progress func(stage string, done, total int)) (*Learner, []string, error) {
	if err := (network.Device{}).Check(); err != nil {
		return nil, nil, err
	}
	c, err := checkpoint.OpenTagger(ctx, s.Encoder, progress)
	if err != nil {
		return nil, nil, err
	}
	labels, types := readLabels(c.Labels)
	if len(types) == 0 {
		return nil, nil, fmt.Errorf("none of the labels of %s names an entity type; correct \"id2label\" in its config.json", c.Name)
	}
	// The network has a second set of scores for words inside a piece. This head has only the one.
	for _, name := range []string{"tags.weight", "tags.bias"} {
		head := c.Weights[name]
		head.Shape[0] *= 2
		c.Weights[name] = checkpoint.Tensor{Shape: head.Shape, Values: slices.Repeat(head.Values, 2)}
	}
	spec := network.Spec{
		Encoder: new(c.Config), Vocabulary: c.Tokenizer.Size(), Frozen: c.Config.Layers, Parts: plainParts, Types: len(labels), ForeignTags: true,
	}
	spec.Parts.Tagger = "softmax"
	n, err := network.New(spec, c.Weights, 0)
	if err != nil {
		return nil, nil, err
	}
	if s.Precision == "int8" {
		n = n.Quantized()
	}
	l, err := newLearner(summary{
		NetworkInfo: nlu.NetworkInfo{Encoder: nameOf(c.Checkpoint), EncoderShare: 1},
		Reader:      &reader{Window: min(s.Window, c.Config.Window), Verbatim: true, tokenizer: c.Tokenizer},
		Labels:      labels,
	}, n, network.Device{})
	return l, types, err
}

// label is what one of a checkpoint's labels says of a word.
type label struct {
	// Type is -1 outside any entity.
	Type   int  `json:"type"`
	Begins bool `json:"begins,omitempty"`
	Ends   bool `json:"ends,omitempty"`
}

// readLabels knows IOB1, IOB2, BIOES, BILOU, BMES and bare types, which differ only in which ends of a span they mark.
func readLabels(names []string) (labels []label, types []string) {
	for _, name := range names {
		prefix := "I"
		switch {
		case slices.Contains([]string{"O", "0", "X", "PAD"}, strings.ToUpper(name)) || strings.ContainsAny(name[:1], "[<"): // as in [CLS] and <pad>
			labels = append(labels, label{Type: -1})
			continue
		case name == "B" || name == "I":
			prefix, name = name, "entity"
		case len(name) > 2 && strings.ContainsAny(name[:1], "BIMESLU") && strings.ContainsAny(name[1:2], "-_"):
			prefix, name = name[:1], name[2:]
		}
		if !slices.Contains(types, name) {
			types = append(types, name)
		}
		labels = append(labels, label{slices.Index(types, name), strings.Contains("BSU", prefix), strings.Contains("ELSU", prefix)})
	}
	return labels, types
}

// hasTypes reports whether a stored network tags so many entity types.
func (s *summary) hasTypes(n *network.Network, types int) bool {
	if !n.ForeignTags {
		return n.Types == types && s.Labels == nil
	}
	return n.Types == len(s.Labels) && !slices.ContainsFunc(s.Labels, func(l label) bool { return l.Type >= types })
}

// appendLabelled takes each word's likeliest label, as transformers does with aggregation_strategy="first". The
// head never learned which labels may follow which, so a span starts wherever the one before cannot go on.
func appendLabelled(spans []nlu.Span, in *nlu.Input, labels []label, emissions []float32, sharesPiece []bool) []nlu.Span {
	last := label{Type: -1}
	for i, token := range in.Tokens {
		// To an encoder the M of 3M is the rest of a word, where its head was taught no label.
		if sharesPiece[i] || token.Joined && token.Kind == text.Word && in.Tokens[i-1].Kind == text.Number {
			if last.Type >= 0 {
				spans[len(spans)-1].To = i + 1
			}
			continue
		}
		best, chance := likeliest(emissions[i*len(labels):][:len(labels)])
		switch next := labels[best]; {
		case next.Type < 0:
		case next.Type == last.Type && (!next.Begins && !last.Ends || token.Kind == text.Suffix):
			span := &spans[len(spans)-1]
			span.To, span.Confidence = i+1, min(span.Confidence, chance)
		default:
			spans = append(spans, nlu.Span{From: i, To: i + 1, Label: next.Type, Confidence: chance})
		}
		last = labels[best]
	}
	return spans
}

// sharesPiece marks the tokens that start in the same piece as the one before.
func (m *memo) sharesPiece() (shares []bool) {
	for _, w := range m.windows {
		for _, word := range w.Words[w.ownFrom-w.firstWord : w.ownTo-w.firstWord] {
			shares = append(shares, word.Inside)
		}
	}
	return shares
}

func likeliest(scores []float32) (best int, chance float32) {
	top := slices.Max(scores)
	var sum float32
	for _, score := range scores {
		sum += vec.Exp(max(score-top, -20))
	}
	return slices.Index(scores, top), min(1/sum, 1)
}
