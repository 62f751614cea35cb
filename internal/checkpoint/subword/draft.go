package subword

import (
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"
)

// A draft is a tokenizer that is being read, from whichever files.
type draft struct {
	Tokenizer
	ids      map[string]int32 // the model's vocabulary
	pairs    []pair           // BPE's merges, best first
	specials []int32          // the ids that no text may produce
}

func (d *draft) normalize(kinds ...string) {
	for _, kind := range kinds {
		d.settings.Normalizers = append(d.settings.Normalizers, step{Kind: kind})
	}
}

// normalizeBy adds a SentencePiece map. An empty one stands for no normalizing.
func (d *draft) normalizeBy(table charsmap) {
	if len(table) > 0 {
		d.charsmap = table
		d.normalize("charsmap")
	}
}

func (d *draft) split(steps ...step) { d.settings.Splitters = append(d.settings.Splitters, steps...) }

// bertOptions are the options of BertNormalizer.
type bertOptions struct {
	Clean        bool  `json:"clean_text"`
	SpaceHan     bool  `json:"handle_chinese_chars"`
	StripAccents *bool `json:"strip_accents"` // nil follows Lower
	Lower        bool  `json:"lowercase"`
}

func (d *draft) normalizeAsBert(options bertOptions) {
	if options.Clean {
		d.normalize("clean")
	}
	if options.SpaceHan {
		d.normalize("space_han")
	}
	if or(options.StripAccents, options.Lower) {
		d.normalize("nfd", "drop_nonspacing_marks")
	}
	if options.Lower {
		d.normalize("lower")
	}
}

func (d *draft) splitAsBert() {
	d.split(step{Kind: "split_whitespace"}, step{Kind: "split_punctuation"})
}

func (d *draft) splitAsBytes(prefixSpace, byClass bool) {
	if prefixSpace {
		d.split(step{Kind: "prefix_words", To: " "})
	}
	if byClass {
		d.split(step{Kind: "split_classes"})
	}
	d.split(step{Kind: "bytes"})
}

// splitAsMetaspace writes spaces as mark. scheme says which words start with it: "always",
// "first" or "never".
func (d *draft) splitAsMetaspace(mark, scheme string, split bool) {
	d.split(step{Kind: "replace", From: " ", To: mark})
	switch scheme {
	case "always":
		d.split(step{Kind: "prefix_words", To: mark})
	case "first":
		d.split(step{Kind: "prefix_text", To: mark})
	}
	if split {
		d.split(step{Kind: "split_before", From: mark})
	}
}

// or is the value of an option, or its default.
func or(option *bool, otherwise bool) bool {
	if option == nil {
		return otherwise
	}
	return *option
}

// addScored gives a Unigram piece the next id.
func (d *draft) addScored(piece string, score float64) {
	d.ids[piece] = int32(len(d.scores))
	d.scores = append(d.scores, score)
}

// A listedToken is an added token as a checkpoint lists it.
type listedToken struct {
	addedToken
	Special bool `json:"special"`
}

func (d *draft) add(token listedToken) {
	d.settings.Added = append(d.settings.Added, token.addedToken)
	if token.Special {
		d.specials = append(d.specials, token.ID)
	}
}

func (d *draft) id(piece string) (int32, error) {
	id, ok := d.ids[piece]
	if !ok {
		return 0, damaged(fmt.Errorf("the vocabulary lacks %q", piece))
	}
	return id, nil
}

func (d *draft) findMask(special map[int32]bool) {
	for _, name := range []string{"[MASK]", "<mask>"} {
		id, ok := d.ids[name]
		if at := slices.IndexFunc(d.settings.Added, func(token addedToken) bool { return token.Content == name }); at >= 0 {
			id, ok = d.settings.Added[at].ID, true
		}
		if ok && special[id] {
			d.mask, d.hasMask = id, true
		}
	}
}

// finish uses up the draft.
func (d *draft) finish() (*Tokenizer, error) {
	s := &d.settings
	for _, token := range slices.Concat(s.Frame.Before, s.Frame.After) {
		d.specials = append(d.specials, token.ID)
	}
	if s.Model != "BPE" {
		d.specials = append(d.specials, s.Unknown)
	}
	special := map[int32]bool{}
	for _, id := range d.specials {
		special[id], s.Size = true, max(s.Size, id+1)
	}
	d.findMask(special)
	s.Added = slices.DeleteFunc(s.Added, func(token addedToken) bool { return special[token.ID] })
	for _, token := range s.Added {
		s.Size = max(s.Size, token.ID+1)
	}
	for piece, id := range d.ids {
		if id < 0 || id >= 1<<30 {
			return nil, damaged(fmt.Errorf("%q has the id %d", piece, id))
		}
		s.Size = max(s.Size, id+1)
	}
	for _, pair := range d.pairs {
		var ids [3]uint32
		for i, piece := range [...]string{pair[0], pair[1], pair[0] + pair[1]} {
			id, err := d.id(piece)
			if err != nil {
				return nil, fmt.Errorf("the merge of %q and %q: %w", pair[0], pair[1], err)
			}
			ids[i] = uint32(id)
		}
		if !special[int32(ids[2])] {
			d.merges = append(d.merges, ids[:]...)
		}
	}
	// BPE reaches its longer pieces by merges, and so needs no spelling of them.
	maps.DeleteFunc(d.ids, func(piece string, id int32) bool {
		return special[id] || !utf8.ValidString(piece) || s.Model == "BPE" && utf8.RuneCountInString(piece) > 1
	})
	t := d.Tokenizer // a copy, which does not keep the draft's map alive
	t.pieces = newTrie(d.ids)
	if err := t.prepare(); err != nil {
		return nil, err
	}
	return &t, nil
}
