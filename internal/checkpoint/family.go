package checkpoint

import (
	"fmt"
	"strings"
)

// family is an architecture: how its config.json is read, and what it calls each of our modules.
type family struct {
	prefix    string // precedes every name in a checkpoint that has a task head
	configure func(*Config, *settings)
	names     *names
}

// names holds Hugging Face's names of modules. An empty one is a module that the family lacks.
type names struct {
	words, positions, types, embeddingNorm, projection, relativeBias string

	layer                     string // precedes the names below, with %d for the layer's number
	query, key, value, output string
	relativeAttention         string // XLNet's, in place of those four
	attentionNorm             string
	expand, shrink            string
	outputNorm                string
}

var families = map[string]family{
	"albert":      {"albert.", configureALBERT, &albertNames},
	"bert":        {"bert.", configureBERT, &bertNames},
	"camembert":   {"roberta.", configureRoBERTa, &bertNames},
	"distilbert":  {"distilbert.", configureDistilBERT, &distilbertNames},
	"electra":     {"electra.", configureELECTRA, &bertNames},
	"mpnet":       {"mpnet.", configureMPNet, &mpnetNames},
	"roberta":     {"roberta.", configureRoBERTa, &bertNames},
	"xlm-roberta": {"roberta.", configureRoBERTa, &bertNames},
	"xlnet":       {"transformer.", configureXLNet, &xlnetNames},
}

const (
	wordEmbeddings     = "embeddings.word_embeddings"
	positionEmbeddings = "embeddings.position_embeddings"
	typeEmbeddings     = "embeddings.token_type_embeddings"
	embeddingNorm      = "embeddings.LayerNorm"
)

var bertNames = names{
	words: wordEmbeddings, positions: positionEmbeddings, types: typeEmbeddings, embeddingNorm: embeddingNorm,
	projection: "embeddings_project",
	layer:      "encoder.layer.%d.",
	query:      "attention.self.query", key: "attention.self.key", value: "attention.self.value",
	output: "attention.output.dense", attentionNorm: "attention.output.LayerNorm",
	expand: "intermediate.dense", shrink: "output.dense", outputNorm: "output.LayerNorm",
}

var albertNames = names{
	words: wordEmbeddings, positions: positionEmbeddings, types: typeEmbeddings, embeddingNorm: embeddingNorm,
	projection: "encoder.embedding_hidden_mapping_in",
	layer:      "encoder.albert_layer_groups.0.albert_layers.%d.",
	query:      "attention.query", key: "attention.key", value: "attention.value",
	output: "attention.dense", attentionNorm: "attention.LayerNorm",
	expand: "ffn", shrink: "ffn_output", outputNorm: "full_layer_layer_norm",
}

var distilbertNames = names{
	words: wordEmbeddings, positions: positionEmbeddings, embeddingNorm: embeddingNorm,
	layer: "transformer.layer.%d.",
	query: "attention.q_lin", key: "attention.k_lin", value: "attention.v_lin",
	output: "attention.out_lin", attentionNorm: "sa_layer_norm",
	expand: "ffn.lin1", shrink: "ffn.lin2", outputNorm: "output_layer_norm",
}

var mpnetNames = names{
	words: wordEmbeddings, positions: positionEmbeddings, embeddingNorm: embeddingNorm,
	relativeBias: "encoder.relative_attention_bias",
	layer:        "encoder.layer.%d.",
	query:        "attention.attn.q", key: "attention.attn.k", value: "attention.attn.v",
	output: "attention.attn.o", attentionNorm: "attention.LayerNorm",
	expand: "intermediate.dense", shrink: "output.dense", outputNorm: "output.LayerNorm",
}

var xlnetNames = names{
	words:             "word_embedding",
	layer:             "layer.%d.",
	relativeAttention: "rel_attn", attentionNorm: "rel_attn.layer_norm",
	expand: "ff.layer_1", shrink: "ff.layer_2", outputNorm: "ff.layer_norm",
}

// anyRows stands in a shape for a number of rows that Config does not hold.
const anyRows = -1

// part pairs one of our weights with Hugging Face's, and says how theirs becomes ours.
type part struct {
	ours, theirs string
	shape        []int // as stored
	perHead      bool  // the last two axes are joined
	transposed   bool  // after joining
	skippedRows  int
}

// partList names its parts below a prefix of ours and one of theirs.
type partList struct {
	parts        []part
	ours, theirs string
}

func (l *partList) add(p part) {
	p.ours, p.theirs = l.ours+p.ours, l.theirs+p.theirs
	l.parts = append(l.parts, p)
}

func (l *partList) table(ours, theirs string, skipped, rows, width int) {
	if theirs != "" {
		l.add(part{ours: ours, theirs: theirs + ".weight", shape: []int{skipped + rows, width}, skippedRows: skipped})
	}
}

func (l *partList) norm(ours, theirs string, width int) {
	if theirs != "" {
		l.add(part{ours: ours + ".gain", theirs: theirs + ".weight", shape: []int{width}})
		l.add(part{ours: ours + ".bias", theirs: theirs + ".bias", shape: []int{width}})
	}
}

func (l *partList) dense(ours, theirs string, in, out int) {
	if theirs != "" {
		l.add(part{ours: ours + ".weight", theirs: theirs + ".weight", shape: []int{out, in}})
		l.add(part{ours: ours + ".bias", theirs: theirs + ".bias", shape: []int{out}})
	}
}

func (l *partList) relativeAttention(module string, c Config) {
	if module == "" {
		return
	}
	add := func(ours, theirs string, rows ...int) {
		shape := append(rows, c.Heads, c.Width/c.Heads)
		l.add(part{ours: ours, theirs: module + "." + theirs, shape: shape, perHead: true, transposed: strings.HasSuffix(ours, ".weight") && theirs != "o"})
	}
	add("query.weight", "q", c.Width)
	add("key.weight", "k", c.Width)
	add("value.weight", "v", c.Width)
	add("relative.weight", "r", c.Width)
	add("output.weight", "o", c.Width)
	add("content_bias", "r_w_bias")
	add("position_bias", "r_r_bias")
	add("segment_bias", "r_s_bias")
	add("segments", "seg_embed", 2)
}

// parts lists every weight of an encoder.
func (f family) parts(c Config, reservedPositions int) []part {
	var l partList
	n := f.names
	l.table("words", n.words, 0, anyRows, c.EmbeddingWidth)
	l.table("positions", n.positions, reservedPositions, c.Window, c.EmbeddingWidth)
	l.table("types", n.types, 0, anyRows, c.EmbeddingWidth)
	l.norm("embedding_norm", n.embeddingNorm, c.EmbeddingWidth)
	if c.Family == "albert" || c.EmbeddingWidth != c.Width {
		l.dense("projection", n.projection, c.EmbeddingWidth, c.Width)
	}
	l.table("relative_bias", n.relativeBias, 0, c.RelativeBuckets, c.Heads)
	layers := c.Layers
	if c.SharedLayers {
		layers = 1
	}
	for i := range layers {
		l.ours, l.theirs = fmt.Sprintf("layer.%d.", i), fmt.Sprintf(n.layer, i)
		l.dense("query", n.query, c.Width, c.Width)
		l.dense("key", n.key, c.Width, c.Width)
		l.dense("value", n.value, c.Width, c.Width)
		l.dense("output", n.output, c.Width, c.Width)
		l.relativeAttention(n.relativeAttention, c)
		l.norm("attention_norm", n.attentionNorm, c.Width)
		l.dense("expand", n.expand, c.Width, c.Inner)
		l.dense("shrink", n.shrink, c.Inner, c.Width)
		l.norm("output_norm", n.outputNorm, c.Width)
	}
	return l.parts
}
