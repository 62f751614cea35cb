package neural

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/niyet-nlu/niyet/internal/checkpoint"
	"github.com/niyet-nlu/niyet/internal/neural/network"
)

// Settings is the neural part of a recipe. The recipe "accurate" explains each.
type Settings struct {
	Encoder     string           `yaml:"encoder" json:"encoder"`
	Vectors     string           `yaml:"vectors" json:"vectors"`
	VectorWidth int              `yaml:"vector_width" json:"vector_width"`
	ExtraWords  int              `yaml:"extra_words" json:"extra_words"`
	TunedLayers int              `yaml:"tuned_layers" json:"tuned_layers"`
	Window      int              `yaml:"window" json:"window"`
	Precision   string           `yaml:"precision" json:"precision"`
	Cascade     bool             `yaml:"cascade" json:"cascade"`
	Words       WordSettings     `yaml:"words" json:"words"`
	Keywords    KeywordSettings  `yaml:"keywords" json:"keywords"`
	Parts       network.Parts    `yaml:"parts" json:"parts"`
	Training    TrainingSettings `yaml:"training" json:"training"`
}

// TrainingSettings is the trainer's part of Settings.
type TrainingSettings struct {
	Epochs       int     `yaml:"epochs" json:"epochs"`
	Patience     int     `yaml:"patience" json:"patience"`
	Batch        int     `yaml:"batch" json:"batch"`
	Accumulate   int     `yaml:"accumulate" json:"accumulate"`
	Rate         float64 `yaml:"rate" json:"rate"`
	FreshRate    float64 `yaml:"fresh_rate" json:"fresh_rate"`
	Warmup       float64 `yaml:"warmup" json:"warmup"`
	WeightDecay  float64 `yaml:"weight_decay" json:"weight_decay"`
	Clip         float64 `yaml:"clip" json:"clip"`
	Dropout      float64 `yaml:"dropout" json:"dropout"`
	WordDropout  float64 `yaml:"word_dropout" json:"word_dropout"`
	IntentWeight float64 `yaml:"intent_weight" json:"intent_weight"`
	Sharpness    float64 `yaml:"sharpness" json:"sharpness"`
	Balance      float64 `yaml:"balance" json:"balance"`
	Contrast     float64 `yaml:"contrast" json:"contrast"`
	Review       float64 `yaml:"review" json:"review"`
	StartSearch  int     `yaml:"start_search" json:"start_search"`
}

// The values of Settings.Encoder that name no checkpoint.
const autoEncoder, taggingEncoder, noEncoder = "auto", "tagging", "none"

// The default encoders are pinned, so that the same data gives the same model next year.
const (
	englishEncoder      = "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
	chineseEncoder      = "google-bert/bert-base-chinese@8f23c25b06e129b6c986331a13d8d025a92cf0ea"
	multilingualEncoder = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)

func (s *Settings) hasVectors() bool { return !strings.EqualFold(s.Vectors, "none") }

func (s *Settings) encoderFor(language string) string {
	switch {
	case strings.EqualFold(s.Encoder, noEncoder):
		return noEncoder
	case !strings.EqualFold(s.Encoder, autoEncoder) && !strings.EqualFold(s.Encoder, taggingEncoder):
		return s.Encoder
	case s.hasVectors():
		return noEncoder
	case language == "zh" && strings.EqualFold(s.Encoder, taggingEncoder):
		return chineseEncoder
	case language == "en":
		return englishEncoder
	}
	return multilingualEncoder
}

// Validate reports a setting that is out of range.
func (s *Settings) Validate() error {
	t := &s.Training
	for _, setting := range []struct {
		key              string
		value, low, high float64
	}{
		{"tuned_layers", float64(s.TunedLayers), -1, 1000},
		{"vector_width", float64(s.VectorWidth), 2, 1000},
		{"extra_words", float64(s.ExtraWords), 0, 5_000_000},
		{"window", float64(s.Window), 16, 512},
		{"training.epochs", float64(t.Epochs), 0, 1000},
		{"training.patience", float64(t.Patience), 1, 1000},
		{"training.batch", float64(t.Batch), 1, 4096},
		{"training.accumulate", float64(t.Accumulate), 1, 1000},
		{"training.rate", t.Rate, 0, 1000},
		{"training.fresh_rate", t.FreshRate, 0, 1000},
		{"training.warmup", t.Warmup, 0, 0.9},
		{"training.weight_decay", t.WeightDecay, 0, 1},
		{"training.clip", t.Clip, 0.001, 1000},
		{"training.dropout", t.Dropout, 0, 0.9},
		{"training.word_dropout", t.WordDropout, 0, 0.9},
		{"training.start_search", float64(t.StartSearch), 0, 100_000},
		{"training.intent_weight", t.IntentWeight, 0.001, 100},
		{"training.sharpness", t.Sharpness, 1, 100},
		{"training.balance", t.Balance, 0, 1},
		{"training.contrast", t.Contrast, 0, 100},
		{"training.review", t.Review, 0, 1},
	} {
		if !(setting.value >= setting.low && setting.value <= setting.high) {
			return fmt.Errorf("neural.%s must be from %v to %v", setting.key, setting.low, setting.high)
		}
	}
	if s.Precision != "int8" && s.Precision != "float32" {
		return errors.New("neural.precision must be int8 or float32")
	}
	if s.Encoder == "" {
		return errors.New("neural.encoder must be auto, none, a hub name or a folder")
	}
	if s.Vectors == "" {
		return errors.New("neural.vectors must be none, word2vec, cbow, glove or a file")
	}
	if s.hasVectors() && s.HasEncoder() {
		return errors.New("a network reads an encoder or word vectors, not both; set neural.vectors=none, or leave the encoder out")
	}
	if s.Keywords.Source == "" {
		return errors.New("neural.keywords.source must be none, policy, frequency, tfidf or a file")
	}
	if err := (&network.Keywords{Use: s.Keywords.Use}).Validate(); err != nil {
		return fmt.Errorf("neural.keywords.%w", err)
	}
	if s.HasEncoder() && (s.Words != WordSettings{} || s.Keywords.kind() != "" || s.Parts.Context == network.GCN) {
		return errors.New("neural.words, keywords and the context gcn work on whole words, and an encoder reads pieces; set neural.encoder=none")
	}
	if t.StartSearch > 0 && s.Parts.Layers == 0 {
		return errors.New("neural.training.start_search searches the weights of dense layers, and neural.parts.layers is 0; set it to 1")
	}
	if err := s.Parts.Validate(); err != nil {
		return fmt.Errorf("neural.parts.%w", err)
	}
	return nil
}

// manySamples parts small data from large. Small data gains by tuning every
// layer and by the contrastive loss; large data only spends time on them.
const manySamples = 5000

// frozenLayers counts the lower layers that are not trained.
func (s *Settings) frozenLayers(encoder *checkpoint.Config, samples int) int {
	switch {
	case s.TunedLayers == 0:
		return encoder.Layers
	case encoder.SharedLayers || s.TunedLayers < 0 && samples < manySamples:
		return 0
	case s.TunedLayers < 0:
		return encoder.Layers / 3
	}
	return max(encoder.Layers-s.TunedLayers, 0)
}

// vectorRate is the step size of word vectors, most of which a step does not see. More examples take more steps, and smaller ones.
const vectorRate = 0.02

// settled fills in what is left to the data and the encoder.
func (t TrainingSettings) settled(spec *network.Spec, samples int) TrainingSettings {
	passes := 280 / math.Sqrt(float64(samples))
	if spec.Types > 0 || spec.Encoder == nil {
		passes *= 1.5 // these start from nothing
	}
	t.Epochs = cmp.Or(t.Epochs, min(max(int(math.Ceil(passes)), 2), 30))
	if spec.Encoder != nil {
		// A wider or deeper stack moves further for the same step in each weight.
		rate := 2e-4 * 384 / float64(spec.Encoder.Width) * math.Sqrt(4/float64(max(spec.Encoder.Layers-spec.Frozen, 4)))
		// A handful of examples would bend every other text to their intents.
		t.Rate = cmp.Or(t.Rate, rate*min(1, math.Sqrt(float64(samples)/150)))
	}
	if spec.Vectors != nil {
		t.Rate = cmp.Or(t.Rate, vectorRate*min(1, math.Sqrt(2000/float64(samples))))
	}
	if samples >= manySamples {
		t.Contrast = 0
	}
	return t
}
