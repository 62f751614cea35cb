package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// Config describes an encoder of any family. It is stored in model files.
type Config struct {
	Family           string  `json:"family"` // Hugging Face's model_type
	Layers           int     `json:"layers"`
	Width            int     `json:"width"`
	Heads            int     `json:"heads"`
	Inner            int     `json:"inner"` // the width inside a feed-forward block
	EmbeddingWidth   int     `json:"embedding_width"`
	SharedLayers     bool    `json:"shared_layers,omitempty"` // every layer uses the weights of layer.0
	Activation       string  `json:"activation"`              // "gelu" (exact), "gelu_tanh", "relu" or "silu"
	Epsilon          float64 `json:"epsilon"`
	Dropout          float64 `json:"dropout"`
	AttentionDropout float64 `json:"attention_dropout"`
	Window           int     `json:"window"`                     // most tokens in a sequence, special ones included
	RelativeBuckets  int     `json:"relative_buckets,omitempty"` // MPNet's
	ClampLength      int     `json:"clamp_length,omitempty"`     // XLNet's longest distance, or 0 for any
}

const (
	maxLayers = 1 << 8
	maxSize   = 1 << 17
	// minWindow has room for one piece between two special tokens.
	minWindow = 3
	// mpnetBuckets is fixed in transformers, whatever config.json says.
	mpnetBuckets = 32
)

// Validate reports a setting that no encoder can have.
func (c Config) Validate() error {
	if _, err := familyOf(c.Family); err != nil {
		return err
	}
	buckets := 0
	if c.Family == "mpnet" {
		buckets = mpnetBuckets
	}
	for _, size := range []struct {
		name               string
		value, least, most int
	}{
		{"number of layers", c.Layers, 1, maxLayers},
		{"width", c.Width, 1, maxSize},
		{"number of heads", c.Heads, 1, maxSize},
		{"inner width", c.Inner, 1, maxSize},
		{"embedding width", c.EmbeddingWidth, 1, maxSize},
		{"window", c.Window, minWindow, maxSize},
		{"clamp length", c.ClampLength, 0, maxSize},
	} {
		if size.value < size.least || size.value > size.most {
			return fmt.Errorf("the %s is %d, but must be from %d to %d", size.name, size.value, size.least, size.most)
		}
	}
	switch {
	case c.Width%c.Heads != 0:
		return fmt.Errorf("a width of %d cannot be shared among %d heads", c.Width, c.Heads)
	case c.RelativeBuckets != buckets:
		return fmt.Errorf("there are %d relative position buckets, but %s has %d", c.RelativeBuckets, c.Family, buckets)
	case !slices.Contains([]string{"gelu", "gelu_tanh", "relu", "silu"}, c.Activation):
		return fmt.Errorf("the activation %q is not a GELU, ReLU or SiLU", c.Activation)
	case !(c.Epsilon > 0 && c.Epsilon < 1):
		return fmt.Errorf("the layer norm's epsilon is %v, but must be between 0 and 1", c.Epsilon)
	case !(min(c.Dropout, c.AttentionDropout) >= 0 && max(c.Dropout, c.AttentionDropout) < 1):
		return fmt.Errorf("the dropout rates are %v and %v, but must be from 0 to below 1", c.Dropout, c.AttentionDropout)
	}
	return nil
}

func familyOf(name string) (family, error) {
	f, ok := families[name]
	if !ok {
		return f, fmt.Errorf("the architecture %q is not one of %s", name, familyNames())
	}
	return f, nil
}

func familyNames() string { return strings.Join(slices.Sorted(maps.Keys(families)), ", ") }

// readConfig also returns the weights that the settings call for.
func readConfig(ctx context.Context, from source) (Config, []part, error) {
	var keys settings
	err := from.readJSON(ctx, "config.json", &keys.values)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s has no config.json; name the folder that holds it, the tokenizer and the weights", from.name)
	}
	if err != nil {
		return Config{}, nil, err
	}
	c := Config{Family: setting(&keys, "model_type", "")}
	if c.Family == "" {
		return c, nil, fmt.Errorf("config.json of %s names no architecture; give it a \"model_type\", one of %s", from.name, familyNames())
	}
	parts, err := c.fill(&keys)
	if err != nil {
		return c, nil, fmt.Errorf("cannot use %s: in its config.json, %w; choose another encoder", from.name, err)
	}
	return c, parts, nil
}

func (c *Config) fill(keys *settings) ([]part, error) {
	f, err := familyOf(c.Family)
	if err != nil {
		return nil, err
	}
	require(keys, "is_decoder", false)
	require(keys, "position_embedding_type", "absolute")
	f.configure(c, keys)
	if keys.err != nil {
		return nil, keys.err
	}
	if err := c.Validate(); err != nil {
		return nil, err
	}
	return f.parts(*c, keys.reservedPositions), nil
}
