package subword

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// A description is the content of tokenizer.json.
type description struct {
	Added         []listedToken  `json:"added_tokens"`
	Normalizer    *normalizer    `json:"normalizer"`
	PreTokenizer  *preTokenizer  `json:"pre_tokenizer"`
	PostProcessor *postProcessor `json:"post_processor"`
	Model         *vocabulary    `json:"model"`
}

// A part is a part of a description, which adds itself to a draft.
type part interface{ addTo(*draft) error }

func addAll[P part](d *draft, parts ...P) error {
	for _, p := range parts {
		if err := p.addTo(d); err != nil {
			return err
		}
	}
	return nil
}

func (f *description) build() (*Tokenizer, error) {
	d := &draft{ids: map[string]int32{}}
	if err := addAll[part](d, f.Model, f.Normalizer, f.PreTokenizer, f.PostProcessor); err != nil {
		return nil, err
	}
	for _, token := range f.Added {
		d.add(token)
	}
	return d.finish()
}

type normalizer struct {
	Type  string        `json:"type"`
	Parts []*normalizer `json:"normalizers"`
	bertOptions
	Pattern    struct{ String, Regex string } `json:"pattern"`
	Content    string                         `json:"content"`
	StripLeft  bool                           `json:"strip_left"`
	StripRight bool                           `json:"strip_right"`
	Charsmap   []byte                         `json:"precompiled_charsmap"`
}

func (n *normalizer) addTo(d *draft) error {
	if n == nil {
		return nil
	}
	switch n.Type {
	case "Sequence":
		return addAll(d, n.Parts...)
	case "BertNormalizer":
		d.normalizeAsBert(n.bertOptions)
	case "NFD", "NFKD":
		d.normalize(strings.ToLower(n.Type))
	case "StripAccents":
		d.normalize("drop_marks")
	case "Lowercase":
		d.normalize("lower")
	case "Strip":
		if n.StripLeft {
			d.normalize("trim_left")
		}
		if n.StripRight {
			d.normalize("trim_right")
		}
	case "Replace":
		// Regular expressions differ between engines, so only those that converters write are read.
		kind, ok := map[string]string{"": "replace", " {2,}": "replace_spaces", `\s+`: "replace_whitespace"}[n.Pattern.Regex]
		if !ok {
			return unsupported("the normalizer Replace with the regular expression", n.Pattern.Regex)
		}
		d.settings.Normalizers = append(d.settings.Normalizers, step{kind, n.Pattern.String, n.Content})
	case "Precompiled":
		if d.charsmap != nil {
			return unsupported("a second normalizer", n.Type)
		}
		d.normalizeBy(n.Charsmap)
	default:
		return unsupported("the normalizer", n.Type)
	}
	return nil
}

type preTokenizer struct {
	Type        string          `json:"type"`
	Parts       []*preTokenizer `json:"pretokenizers"`
	PrefixSpace *bool           `json:"add_prefix_space"`
	UseRegex    *bool           `json:"use_regex"`
	Replacement string          `json:"replacement"`
	Scheme      string          `json:"prepend_scheme"`
	Split       *bool           `json:"split"`
}

func (p *preTokenizer) addTo(d *draft) error {
	if p == nil {
		return nil
	}
	switch p.Type {
	case "Sequence":
		return addAll(d, p.Parts...)
	case "BertPreTokenizer":
		d.splitAsBert()
	case "WhitespaceSplit":
		d.split(step{Kind: "split_whitespace"})
	case "ByteLevel":
		d.splitAsBytes(or(p.PrefixSpace, true), or(p.UseRegex, true))
	case "Metaspace":
		scheme := cmp.Or(p.Scheme, "always")
		if !or(p.PrefixSpace, true) {
			scheme = "never"
		}
		d.splitAsMetaspace(p.Replacement, scheme, or(p.Split, true))
	default:
		return unsupported("the pre-tokenizer", p.Type)
	}
	return nil
}

type postProcessor struct {
	Type        string           `json:"type"`
	Parts       []*postProcessor `json:"processors"`
	Cls         tuple[int32]     `json:"cls"`
	Sep         tuple[int32]     `json:"sep"`
	TrimOffsets bool             `json:"trim_offsets"`
	PrefixSpace bool             `json:"add_prefix_space"`
	Single      []struct {
		SpecialToken, Sequence *struct {
			Name string `json:"id"`
			Type int32  `json:"type_id"`
		}
	} `json:"single"`
	SpecialTokens map[string]struct {
		IDs []int32 `json:"ids"`
	} `json:"special_tokens"`
}

func (p *postProcessor) addTo(d *draft) error {
	if p == nil {
		return nil
	}
	if p.TrimOffsets {
		d.settings.TrimSpans, d.settings.PrefixSpace = true, p.PrefixSpace
	}
	frame := &d.settings.Frame
	switch p.Type {
	case "Sequence":
		return addAll(d, p.Parts...)
	case "ByteLevel":
	case "BertProcessing", "RobertaProcessing":
		*frame = Frame{Before: []Special{{ID: p.Cls.value}}, After: []Special{{ID: p.Sep.value}}}
	case "TemplateProcessing":
		side := &frame.Before
		for _, item := range p.Single {
			if item.Sequence != nil {
				frame.Type, side = item.Sequence.Type, &frame.After
			} else if token := item.SpecialToken; token != nil {
				listed, ok := p.SpecialTokens[token.Name]
				if !ok {
					return damaged(fmt.Errorf("the template's %q has no id", token.Name))
				}
				for _, id := range listed.IDs {
					*side = append(*side, Special{id, token.Type})
				}
			}
		}
	default:
		return unsupported("the post-processor", p.Type)
	}
	return nil
}

// A tuple is a JSON array of a text and a value.
type tuple[T any] struct {
	text  string
	value T
}

func (t *tuple[T]) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[2]any{&t.text, &t.value})
}

// A pair is a merge: ["a", "b"] or, in older files, "a b".
type pair [2]string

func (p *pair) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte("[")) {
		return json.Unmarshal(data, (*[2]string)(p))
	}
	var joined string
	err := json.Unmarshal(data, &joined)
	p[0], p[1], _ = strings.Cut(joined, " ")
	return err
}

type vocabulary struct {
	Type         string          `json:"type"`
	Vocab        json.RawMessage `json:"vocab"`
	Merges       []pair          `json:"merges"`
	UnknownToken string          `json:"unk_token"`
	UnknownID    *int32          `json:"unk_id"`
	Continuation string          `json:"continuing_subword_prefix"`
	WordEnd      string          `json:"end_of_word_suffix"`
	LongestWord  int             `json:"max_input_chars_per_word"`
	ByteFallback bool            `json:"byte_fallback"`
	IgnoreMerges bool            `json:"ignore_merges"`
}

// kind tells the model of an older file, which does not name it, by its fields.
func (v *vocabulary) kind() string {
	switch {
	case v.Type != "":
		return v.Type
	case v.Merges != nil:
		return "BPE"
	case v.LongestWord > 0:
		return "WordPiece"
	case bytes.HasPrefix(v.Vocab, []byte("[")):
		return "Unigram"
	}
	return "WordLevel"
}

func (v *vocabulary) addTo(d *draft) (err error) {
	if v == nil {
		return damaged(errors.New("there is no model in it"))
	}
	s := &d.settings
	switch s.Model = v.kind(); {
	case v.ByteFallback:
		return unsupported(s.Model+" with", "byte_fallback")
	case s.Model == "Unigram":
		return v.addScored(d)
	case s.Model != "WordPiece" && s.Model != "BPE":
		return unsupported("the model", s.Model)
	}
	if err := json.Unmarshal(v.Vocab, &d.ids); err != nil {
		return damaged(err)
	}
	switch {
	case s.Model == "WordPiece":
		s.Continuation, s.LongestWord = v.Continuation, v.LongestWord
		s.Unknown, err = d.id(v.UnknownToken)
	case v.Continuation != "":
		err = unsupported("BPE with", "continuing_subword_prefix")
	case v.WordEnd != "":
		err = unsupported("BPE with", "end_of_word_suffix")
	case v.IgnoreMerges:
		err = unsupported("BPE with", "ignore_merges")
	default:
		d.pairs = v.Merges
	}
	return err
}

func (v *vocabulary) addScored(d *draft) error {
	if v.UnknownID == nil {
		return unsupported("Unigram without", "unk_id")
	}
	d.settings.Unknown = *v.UnknownID
	var pieces []tuple[float64]
	if err := json.Unmarshal(v.Vocab, &pieces); err != nil {
		return damaged(err)
	}
	if id := int(*v.UnknownID); id < 0 || id >= len(pieces) {
		return damaged(fmt.Errorf("unk_id %d is not in the vocabulary", id))
	}
	for _, piece := range pieces {
		d.addScored(piece.text, piece.value)
	}
	return nil
}
