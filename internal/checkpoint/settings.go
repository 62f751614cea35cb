package checkpoint

import (
	"cmp"
	"encoding/json"
	"fmt"
)

// settings is a config.json being read. The defaults given for its keys are those of transformers.
type settings struct {
	values map[string]json.RawMessage
	err    error // the first fault

	// reservedPositions counts the rows of the position table that come before the first token's.
	reservedPositions int
}

func setting[T any](s *settings, key string, value T) T {
	if raw, ok := s.values[key]; ok && json.Unmarshal(raw, &value) != nil {
		s.err = cmp.Or(s.err, fmt.Errorf("%s is %.40s, where a value such as %#v is expected", key, raw, value))
	}
	return value
}

// require refuses an option that changes the arithmetic in a way that Config cannot express.
func require[T comparable](s *settings, key string, only T) {
	if value := setting(s, key, only); value != only {
		s.err = cmp.Or(s.err, fmt.Errorf("%s is %#v, and only %#v is supported", key, value, only))
	}
}

func (s *settings) activation(key, value string) string {
	switch value = setting(s, key, value); value {
	case "gelu_python":
		return "gelu"
	case "gelu_new", "gelu_fast", "gelu_accurate", "gelu_pytorch_tanh", "gelu_python_tanh":
		return "gelu_tanh"
	case "swish":
		return "silu"
	}
	return value
}

var bertDefaults = Config{Layers: 12, Width: 768, Heads: 12, Inner: 3072, Activation: "gelu", Dropout: 0.1}

// readCommon reads the keys of BERT, which most families share.
func readCommon(c *Config, s *settings, defaults Config) {
	c.Layers = setting(s, "num_hidden_layers", defaults.Layers)
	c.Width = setting(s, "hidden_size", defaults.Width)
	c.Heads = setting(s, "num_attention_heads", defaults.Heads)
	c.Inner = setting(s, "intermediate_size", defaults.Inner)
	c.EmbeddingWidth = c.Width
	if defaults.EmbeddingWidth > 0 {
		c.EmbeddingWidth = setting(s, "embedding_size", defaults.EmbeddingWidth)
	}
	c.Activation = s.activation("hidden_act", defaults.Activation)
	c.Epsilon = setting(s, "layer_norm_eps", 1e-12)
	c.Dropout = setting(s, "hidden_dropout_prob", defaults.Dropout)
	c.AttentionDropout = setting(s, "attention_probs_dropout_prob", defaults.Dropout)
	c.Window = setting(s, "max_position_embeddings", 512) - s.reservedPositions
}

func configureBERT(c *Config, s *settings) { readCommon(c, s, bertDefaults) }

func configureELECTRA(c *Config, s *settings) {
	readCommon(c, s, Config{Layers: 12, Width: 256, Heads: 4, Inner: 1024, EmbeddingWidth: 128, Activation: "gelu", Dropout: 0.1})
}

func configureALBERT(c *Config, s *settings) {
	require(s, "num_hidden_groups", 1)
	require(s, "inner_group_num", 1)
	readCommon(c, s, Config{Layers: 12, Width: 4096, Heads: 64, Inner: 16384, EmbeddingWidth: 128, Activation: "gelu_new"})
	c.SharedLayers = true
}

// RoBERTa counts positions from just after the id of its padding.
func configureRoBERTa(c *Config, s *settings) {
	s.reservedPositions = max(setting(s, "pad_token_id", 1)+1, 0)
	configureBERT(c, s)
}

// MPNet counts positions as RoBERTa does, but always takes the id of its padding for 1.
func configureMPNet(c *Config, s *settings) {
	s.reservedPositions = 2
	configureBERT(c, s)
	c.RelativeBuckets = setting(s, "relative_attention_num_buckets", mpnetBuckets)
}

func configureDistilBERT(c *Config, s *settings) {
	c.Layers = setting(s, "n_layers", 6)
	c.Width = setting(s, "dim", 768)
	c.Heads = setting(s, "n_heads", 12)
	c.Inner = setting(s, "hidden_dim", 3072)
	c.EmbeddingWidth = c.Width
	c.Activation = s.activation("activation", "gelu")
	c.Epsilon = 1e-12
	c.Dropout = setting(s, "dropout", 0.1)
	c.AttentionDropout = setting(s, "attention_dropout", 0.1)
	c.Window = setting(s, "max_position_embeddings", 512)
}

func configureXLNet(c *Config, s *settings) {
	require(s, "attn_type", "bi")
	require(s, "bi_data", false)
	c.Layers = setting(s, "n_layer", 24)
	c.Width = setting(s, "d_model", 1024)
	c.Heads = setting(s, "n_head", 16)
	c.Inner = setting(s, "d_inner", 4096)
	c.EmbeddingWidth = c.Width
	c.Activation = s.activation("ff_activation", "gelu")
	c.Epsilon = setting(s, "layer_norm_eps", 1e-12)
	c.Dropout = setting(s, "dropout", 0.1)
	c.AttentionDropout = c.Dropout
	c.Window = 512 // XLNet has no limit of its own; it was trained on this length.
	c.ClampLength = max(setting(s, "clamp_len", -1), 0)
}
