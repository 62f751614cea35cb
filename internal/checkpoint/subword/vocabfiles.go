package subword

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// A family is a kind of tokenizer, as Transformers builds it when there is no tokenizer.json.
type family struct {
	file           string // the vocabulary
	read           func(d *draft, f files, name string, c *config) error
	unknown, cls   tokenName
	sep, pad, mask tokenName
	clsLast        bool
}

// familyOf knows a family by a model type or by the name of its class in Transformers.
func familyOf(name string) (family, bool) {
	name = strings.TrimSuffix(strings.TrimSuffix(name, "Fast"), "Tokenizer")
	switch strings.ReplaceAll(strings.ToLower(name), "-", "") {
	case "bert", "distilbert", "electra":
		return family{"vocab.txt", readWordPiece, "[UNK]", "[CLS]", "[SEP]", "[PAD]", "[MASK]", false}, true
	case "mpnet":
		return family{"vocab.txt", readWordPiece, "[UNK]", "<s>", "</s>", "<pad>", "<mask>", false}, true
	case "roberta":
		return family{"vocab.json", readBPE, "<unk>", "<s>", "</s>", "<pad>", "<mask>", false}, true
	case "xlmroberta":
		return family{"sentencepiece.bpe.model", readXLMR, "<unk>", "<s>", "</s>", "<pad>", "<mask>", false}, true
	case "albert":
		return family{"spiece.model", readALBERT, "<unk>", "[CLS]", "[SEP]", "<pad>", "[MASK]", false}, true
	case "xlnet":
		return family{"spiece.model", readXLNet, "<unk>", "<cls>", "<sep>", "<pad>", "<mask>", true}, true
	}
	return family{}, false
}

// A config is tokenizer_config.json, with the files that older checkpoints keep beside it.
type config struct {
	Class        string      `json:"tokenizer_class"`
	Lower        *bool       `json:"do_lower_case"`
	StripAccents *bool       `json:"strip_accents"`
	KeepAccents  bool        `json:"keep_accents"`
	SpaceHan     *bool       `json:"tokenize_chinese_chars"`
	PrefixSpace  *bool       `json:"add_prefix_space"`
	TrimOffsets  *bool       `json:"trim_offsets"`
	Unknown      tokenName   `json:"unk_token"`
	Cls          tokenName   `json:"cls_token"`
	Sep          tokenName   `json:"sep_token"`
	Pad          tokenName   `json:"pad_token"`
	Mask         tokenName   `json:"mask_token"`
	Bos          tokenName   `json:"bos_token"`
	Eos          tokenName   `json:"eos_token"`
	Others       []tokenName `json:"additional_special_tokens"`

	Added map[int32]listedToken `json:"added_tokens_decoder"`
}

// A tokenName is written as a string, or as an object with the string as its content.
type tokenName string

func (n *tokenName) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte("{")) {
		return json.Unmarshal(data, &struct{ Content *string }{(*string)(n)})
	}
	return json.Unmarshal(data, (*string)(n))
}

func readConfig(f files) (*config, error) {
	c := new(config)
	if err := f.optionalJSON("tokenizer_config.json", c); err != nil {
		return nil, err
	}
	if c.Class == "" {
		class := struct {
			Name *string `json:"tokenizer_class"`
		}{&c.Class}
		if err := f.optionalJSON("config.json", &class); err != nil {
			return nil, err
		}
	}
	if c.Added != nil {
		return c, nil
	}
	var added map[string]int32
	err := cmp.Or(f.optionalJSON("special_tokens_map.json", c), f.optionalJSON("added_tokens.json", &added))
	c.Added = map[int32]listedToken{}
	for content, id := range added {
		c.Added[id] = listedToken{addedToken: addedToken{Content: content, Normalized: true}}
	}
	return c, err
}

// readVocabulary builds the tokenizer of a checkpoint that has no tokenizer.json.
func readVocabulary(f files, modelType string) (*Tokenizer, error) {
	c, err := readConfig(f)
	if err != nil {
		return nil, err
	}
	name := cmp.Or(c.Class, modelType)
	kind, ok := familyOf(name)
	if !ok {
		return nil, fmt.Errorf("there is no tokenizer.json, and without it %w", unsupported("the tokenizer", name))
	}
	t, err := kind.build(f, *c)
	// Chinese checkpoints of every architecture come with BERT's vocabulary, and seldom say so.
	if bert, _ := familyOf("bert"); errors.Is(err, fs.ErrNotExist) && c.Class == "" && kind.file != bert.file {
		t, err = bert.build(f, *c)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the checkpoint has neither tokenizer.json nor %s; save its tokenizer beside its weights", kind.file)
	}
	return t, err
}

func (kind family) build(f files, c config) (*Tokenizer, error) {
	d := &draft{ids: map[string]int32{}}
	c.Unknown, c.Cls, c.Sep = cmp.Or(c.Unknown, kind.unknown), cmp.Or(c.Cls, kind.cls), cmp.Or(c.Sep, kind.sep)
	c.Pad, c.Mask = cmp.Or(c.Pad, kind.pad), cmp.Or(c.Mask, kind.mask)
	if err := kind.read(d, f, kind.file, &c); err != nil {
		return nil, err
	}
	t, err := d.finishWith(&c, kind.clsLast)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", kind.file, err)
	}
	return t, nil
}

// finishWith adds the added and special tokens of c.
func (d *draft) finishWith(c *config, clsLast bool) (*Tokenizer, error) {
	specials := append([]tokenName{c.Unknown, c.Cls, c.Sep, c.Pad, c.Mask, c.Bos, c.Eos}, c.Others...)
	for _, id := range slices.Sorted(maps.Keys(c.Added)) {
		token := c.Added[id]
		token.ID = id
		d.add(token)
		if slices.Contains(specials, tokenName(token.Content)) {
			d.ids[token.Content] = id
		}
	}
	for _, name := range specials {
		if id, ok := d.ids[string(name)]; ok {
			d.specials = append(d.specials, id)
		}
	}
	cls, clsErr := d.id(string(c.Cls))
	sep, sepErr := d.id(string(c.Sep))
	var unknownErr error
	if d.settings.Model == "WordPiece" {
		d.settings.Unknown, unknownErr = d.id(string(c.Unknown))
	}
	if err := cmp.Or(clsErr, sepErr, unknownErr); err != nil {
		return nil, err
	}
	d.settings.Frame = Frame{Before: []Special{{ID: cls}}, After: []Special{{ID: sep}}}
	if clsLast {
		d.settings.Frame = Frame{After: []Special{{ID: sep}, {ID: cls, Type: 2}}}
	}
	return d.finish()
}

// readWordPiece reads a piece a line. A piece's id is its line's, so empty lines count.
func readWordPiece(d *draft, f files, name string, c *config) error {
	text, err := f.text(name)
	if err != nil {
		return err
	}
	for id, line := range strings.Split(string(text), "\n") {
		if piece := strings.TrimSpace(line); piece != "" {
			d.ids[piece] = int32(id)
		}
	}
	d.settings = settings{Model: "WordPiece", Continuation: "##", LongestWord: 100}
	d.normalizeAsBert(bertOptions{Clean: true, SpaceHan: or(c.SpaceHan, true), StripAccents: c.StripAccents, Lower: or(c.Lower, true)})
	d.splitAsBert()
	return nil
}

func readBPE(d *draft, f files, name string, c *config) error {
	var ids map[string]int32
	if err := f.json(name, &ids); err != nil {
		return err
	}
	maps.Copy(d.ids, ids)
	text, err := f.text("merges.txt")
	if errors.Is(err, fs.ErrNotExist) {
		return damaged(fmt.Errorf("%s has no merges.txt beside it", name))
	}
	if err != nil {
		return err
	}
	for i, line := range strings.Split(string(text), "\n") {
		switch parts := strings.Fields(line); {
		case len(parts) == 0 || strings.HasPrefix(line, "#version"):
		case len(parts) == 2:
			d.pairs = append(d.pairs, pair(parts))
		default:
			return damaged(fmt.Errorf("merges.txt:%d: a merge is two pieces with a space between them", i+1))
		}
	}
	// But for the bytes and a few reserved names, each piece comes from a merge.
	if len(d.pairs) < (len(ids)-256)/2 {
		return damaged(fmt.Errorf("merges.txt is cut short: it has %d merges for %d pieces", len(d.pairs), len(ids)))
	}
	d.settings = settings{Model: "BPE", TrimSpans: or(c.TrimOffsets, true), PrefixSpace: or(c.PrefixSpace, false)}
	d.splitAsBytes(d.settings.PrefixSpace, true)
	return nil
}
