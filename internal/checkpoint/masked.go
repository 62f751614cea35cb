package checkpoint

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
)

// Masked is an encoder as a masked language model, with all that is needed to write it again.
type Masked struct {
	*Checkpoint
	// Mask is the piece that hides another.
	Mask int32
	// Head is nil where the checkpoint has none that is tied to its vocabulary. Else it holds:
	//
	//	masked.dense.{weight,bias}    from Width to EmbeddingWidth
	//	masked.norm.{gain,bias}
	//	masked.bias                   [pieces]
	Head map[string]Tensor
	// HeadActivation follows masked.dense.
	HeadActivation string

	parts  []part            // what is written, under its whole names
	spare  map[string]Tensor // the weights that only transformers uses
	config map[string]json.RawMessage
	files  map[string][]byte // the tokenizer's
}

// maskedHead holds a family's names for its class of masked language models.
type maskedHead struct {
	class             string
	dense, norm, bias string
	pooler            string
	alwaysGELU        bool // whatever the encoder's activation
}

func lmHead(class string) maskedHead {
	return maskedHead{class, "lm_head.dense", "lm_head.layer_norm", "lm_head.bias", "pooler.dense", true}
}

func maskedHeadOf(family string) (maskedHead, bool) {
	head, ok := map[string]maskedHead{
		"albert":      {"Albert", "predictions.dense", "predictions.LayerNorm", "predictions.bias", "pooler", false},
		"bert":        {"Bert", "cls.predictions.transform.dense", "cls.predictions.transform.LayerNorm", "cls.predictions.bias", "pooler.dense", false},
		"camembert":   lmHead("Camembert"),
		"distilbert":  {"DistilBert", "vocab_transform", "vocab_layer_norm", "vocab_projector.bias", "", false},
		"electra":     {"Electra", "generator_predictions.dense", "generator_predictions.LayerNorm", "generator_lm_head.bias", "", true},
		"mpnet":       lmHead("MPNet"),
		"roberta":     lmHead("Roberta"),
		"xlm-roberta": lmHead("XLMRoberta"),
	}[family]
	return head, ok
}

// MaskedBias is the name of the head's score for each piece.
const MaskedBias = "masked.bias"

func (h maskedHead) parts(c Config, pieces int) []part {
	var l partList
	l.dense("masked.dense", h.dense, c.Width, c.EmbeddingWidth)
	l.norm("masked.norm", h.norm, c.EmbeddingWidth)
	l.add(part{ours: MaskedBias, theirs: h.bias, shape: []int{pieces}})
	return l.parts
}

var tokenizerFiles = []string{
	"tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json",
	"vocab.txt", "vocab.json", "merges.txt", "spiece.model", "sentencepiece.bpe.model",
}

// OpenMasked takes what Open does.
func OpenMasked(ctx context.Context, name string, progress func(stage string, done, total int)) (*Masked, error) {
	from, config, parts, err := describe(ctx, name, progress)
	if err != nil {
		return nil, err
	}
	names, ok := maskedHeadOf(config.Family)
	if !ok {
		return nil, fmt.Errorf("%s is an XLNet, which is a permutation language model and not a masked one; pretrain an encoder of another family, such as BERT", from.name)
	}
	m := &Masked{HeadActivation: config.Activation, parts: parts, files: map[string][]byte{}}
	if names.alwaysGELU {
		m.HeadActivation = "gelu"
	}
	if m.Checkpoint, err = from.readEncoder(ctx, config, parts); err != nil {
		return nil, err
	}
	if m.Mask, ok = m.Tokenizer.Mask(); !ok {
		return nil, fmt.Errorf("the tokenizer of %s has no special token [MASK] or <mask>; pretrain another encoder", from.name)
	}
	if err := m.readFiles(ctx, from); err != nil {
		return nil, err
	}
	if err := m.readRest(ctx, from, names); err != nil {
		return nil, err
	}
	from.remember()
	return m, nil
}

func (m *Masked) readFiles(ctx context.Context, from source) error {
	for _, name := range tokenizerFiles {
		if data, err := from.read(ctx, name); err == nil {
			m.files[name] = data
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return from.readJSON(ctx, "config.json", &m.config)
}

// readRest reads the weights that an encoder does without, and completes the list of those to write.
func (m *Masked) readRest(ctx context.Context, from source, names maskedHead) (err error) {
	a := archive{tensors: map[string]stored{}}
	defer a.close()
	if err := a.open(ctx, from); err != nil {
		return err
	}
	prefix := families[m.Config.Family].prefix
	var spare partList
	if spare.dense("pooler", names.pooler, m.Config.Width, m.Config.Width); !a.has(prefix, spare.parts) {
		spare.parts = nil
	}
	// The table of positions is written with its reserved rows.
	at := slices.IndexFunc(m.parts, func(p part) bool { return p.ours == "positions" })
	spare.add(part{ours: "all positions", theirs: m.parts[at].theirs, shape: m.parts[at].shape})
	if m.spare, err = a.read(ctx, from, prefix, spare.parts); err != nil {
		return err
	}
	m.parts = append(slices.Delete(m.parts, at, at+1), spare.parts...)
	for i := range m.parts {
		m.parts[i].theirs = prefix + m.parts[i].theirs
	}
	head := names.parts(m.Config, m.Weights["words"].Shape[0])
	if m.parts = append(m.parts, head...); a.has("", head) && setting(&settings{values: m.config}, "tie_word_embeddings", true) {
		m.Head, err = a.read(ctx, from, "", head)
	}
	return err
}
