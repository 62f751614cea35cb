// Package subword cuts text into the pieces that a pretrained encoder knows: WordPiece,
// Unigram or byte-level BPE, with the ids and offsets of Hugging Face's tokenizers library.
//
// It departs from that library in three places:
//   - A special token typed in a text stays text, even where a Unigram vocabulary lists it.
//   - A control character that a SentencePiece map removes from the start of a text does not
//     shift the offsets of the rest.
//   - Marks, punctuation and decompositions follow Go's Unicode tables, which are newer.
package subword

import (
	"sync"
	"unicode"
)

// Piece is one entry of the vocabulary, found in a text. Start and End count code points in
// the text as given, End excluded. Pieces that come from one character share its span, and
// the span of a byte-level piece that holds only spaces is empty.
type Piece struct{ ID, Start, End int32 }

// Special is a token that the encoder expects beside the text, with its token type.
type Special struct {
	ID   int32 `json:"id"`
	Type int32 `json:"type"`
}

// Frame is what goes around one sequence, and the token type of the sequence's own pieces.
type Frame struct {
	Before []Special `json:"before"`
	After  []Special `json:"after"`
	Type   int32     `json:"type"`
}

// Tokenizer cuts texts into pieces. It is safe for concurrent use.
type Tokenizer struct {
	// These are saved.
	settings settings
	pieces   trie
	scores   []float64 // Unigram: by id
	merges   []uint32  // BPE: the left, right and joined id of each merge, best first
	charsmap charsmap

	// Only pretraining needs these, and it reads a checkpoint.
	mask    int32
	hasMask bool

	// These follow from them.
	normalizers, splitters    []rewrite
	addedRaw, addedNormalized trie // the ids are places in settings.Added
	model                     model
}

// A model cuts one word, which is never empty, and emits its pieces in order.
type model interface {
	cut(w *work, word []char)
}

// work is the state of one call of Append.
type work struct {
	*Tokenizer
	found []Piece
	first int // where this text's pieces start in found
	scratch
}

// scratch is the memory that calls hand on to each other.
type scratch struct {
	text              []char
	normalized, split [2][]char
	bytes             []byte
	paths             []path
	symbols           []symbol
	queue             queue
}

var works = sync.Pool{New: func() any { return new(work) }}

// Append adds the pieces of text to pieces, without special tokens, truncation or padding.
func (t *Tokenizer) Append(pieces []Piece, text string) []Piece {
	w := works.Get().(*work)
	w.Tokenizer, w.found, w.first = t, pieces, len(pieces)
	w.text = appendText(w.text[:0], text)
	w.aroundAdded(&t.addedRaw, w.text, (*work).cutRaw)
	pieces = w.found
	w.Tokenizer, w.found = nil, nil
	works.Put(w)
	return pieces
}

// Frame returns the special tokens of one sequence. Callers must not change its slices.
func (t *Tokenizer) Frame() Frame { return t.settings.Frame }

// Unknown is the id of what the vocabulary cannot spell. Byte-level BPE spells everything.
func (t *Tokenizer) Unknown() int32 { return t.settings.Unknown }

// Mask is the id of the special token that hides a piece. A tokenizer from Load has none.
func (t *Tokenizer) Mask() (id int32, ok bool) { return t.mask, t.hasMask }

// Size is one more than the largest id.
func (t *Tokenizer) Size() int { return int(t.settings.Size) }

func (w *work) cutRaw(text []char) {
	w.aroundAdded(&w.addedNormalized, w.apply(w.normalizers, text, &w.normalized), (*work).cutNormalized)
}

func (w *work) cutNormalized(text []char) {
	for word := range words(w.apply(w.splitters, text, &w.split)) {
		w.model.cut(w, word)
	}
}

// emit records that the characters of piece have this id.
func (w *work) emit(id int32, piece []char) {
	start, end := piece[0].at, piece[len(piece)-1].at+1
	if w.settings.TrimSpans {
		blank := func(r rune) bool { return r == byteRune(' ') || unicode.IsSpace(r) }
		spaces := leading(piece, blank)
		// A space that was put before the text has no place in it to skip.
		if supplied := w.settings.PrefixSpace && spaces == 1 && (start == 0 || len(w.found) == w.first); !supplied {
			start = min(start+int32(spaces), end)
		}
		if spaces := int32(trailing(piece, blank)); spaces <= end {
			end = max(end-spaces, start)
		}
	}
	w.found = append(w.found, Piece{id, start, end})
}
