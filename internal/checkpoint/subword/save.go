package subword

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/niyet-nlu/niyet/internal/bundle"
)

// settings is all of a tokenizer but its tables.
type settings struct {
	Model        string       `json:"model"` // WordPiece, Unigram or BPE
	Size         int32        `json:"size"`
	Normalizers  []step       `json:"normalizers,omitempty"`
	Splitters    []step       `json:"splitters,omitempty"`
	Added        []addedToken `json:"added,omitempty"`
	Frame        Frame        `json:"frame"`
	Unknown      int32        `json:"unknown"`
	Continuation string       `json:"continuation,omitempty"` // WordPiece: starts the pieces inside a word
	LongestWord  int          `json:"longest_word,omitempty"` // WordPiece: a word of more characters is unknown
	TrimSpans    bool         `json:"trim_spans,omitempty"`   // spans leave out the spaces of their pieces
	PrefixSpace  bool         `json:"prefix_space,omitempty"` // but for one before the first piece
}

// Save adds the tokenizer to a model file, as members whose names start with name.
func (t *Tokenizer) Save(w *bundle.Writer, name string) {
	scores := make([]uint64, len(t.scores))
	for id, score := range t.scores {
		scores[id] = math.Float64bits(score)
	}
	w.JSON(name+".json", t.settings)
	bundle.PutArray(w, name+".pieces", t.pieces.encode())
	bundle.PutArray(w, name+".scores", scores)
	bundle.PutArray(w, name+".merges", t.merges)
	bundle.PutArray(w, name+".charsmap", t.charsmap)
}

// Load returns the tokenizer that Save wrote, or nil once r has failed.
func Load(r *bundle.Reader, name string) *Tokenizer {
	t := &Tokenizer{
		merges:   bundle.Array[uint32](r, name+".merges"),
		charsmap: bundle.Array[uint8](r, name+".charsmap"),
	}
	r.JSON(name+".json", &t.settings)
	scores := bundle.Array[uint64](r, name+".scores")
	t.scores = make([]float64, len(scores))
	for id, bits := range scores {
		t.scores[id] = math.Float64frombits(bits)
	}
	var whole bool
	t.pieces, whole = decodeTrie(bundle.Array[uint8](r, name+".pieces"), max(t.settings.Size, 0))
	if !r.Require(whole, name+".pieces") {
		return nil
	}
	if err := t.prepare(); err != nil {
		r.Fail(fmt.Errorf("%s: %w", name, err))
		return nil
	}
	return t
}

// prepare checks all that Append relies on, and derives what is not saved.
func (t *Tokenizer) prepare() (err error) {
	if !t.idsFit() {
		return errors.New("an id lies outside the vocabulary")
	}
	if t.normalizers, err = t.rewrites(t.settings.Normalizers); err != nil {
		return err
	}
	if t.splitters, err = t.rewrites(t.settings.Splitters); err != nil {
		return err
	}
	t.indexAdded()
	switch t.settings.Model {
	case "WordPiece":
		t.model = newWordPiece(t)
	case "Unigram":
		if len(t.scores) <= max(int(slices.Max(t.pieces.ids)), 0) {
			return errors.New("some pieces have no score")
		}
		t.model = newUnigram(t)
	case "BPE":
		if steps := t.settings.Splitters; len(steps) == 0 || steps[len(steps)-1].Kind != "bytes" {
			return unsupported("BPE without the pre-tokenizer", "ByteLevel")
		}
		t.model, err = newBPE(t)
	default:
		return unsupported("the model", t.settings.Model)
	}
	return err
}

func (t *Tokenizer) idsFit() bool {
	s := &t.settings
	outside := func(id int32) bool { return id < 0 || id >= s.Size }
	return !outside(s.Unknown) && s.Frame.Type >= 0 &&
		!slices.ContainsFunc(s.Added, func(token addedToken) bool { return outside(token.ID) }) &&
		!slices.ContainsFunc(t.merges, func(id uint32) bool { return outside(int32(id)) }) &&
		!slices.ContainsFunc(slices.Concat(s.Frame.Before, s.Frame.After), func(token Special) bool { return outside(token.ID) || token.Type < 0 })
}

func (t *Tokenizer) rewrites(steps []step) ([]rewrite, error) {
	rewrites := make([]rewrite, len(steps))
	for i, step := range steps {
		if rewrites[i] = step.rewrite(t.charsmap); rewrites[i] == nil {
			return nil, fmt.Errorf("the step %q is unknown", step.Kind)
		}
		if step.Kind == "charsmap" && !t.charsmap.valid() {
			return nil, errors.New("the precompiled character map is cut short")
		}
	}
	return rewrites, nil
}
