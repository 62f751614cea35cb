package neural

import (
	"slices"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/checkpoint/subword"
	"github.com/niyet-nlu/niyet/internal/keyword"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/segment"
	"github.com/niyet-nlu/niyet/internal/text"
)

// reader turns a text into the sequences that a network takes.
type reader struct {
	// Window is the most pieces in a sequence.
	Window   int    `json:"window"`
	Language string `json:"language"`
	Clean    bool   `json:"clean,omitempty"`
	// Verbatim skips plain, for a pretrained tagger, which was taught to go by capitals.
	Verbatim bool `json:"verbatim,omitempty"`
	// Segments tells that there is a dictionary.
	Segments      bool   `json:"segments,omitempty"`
	KeywordSource string `json:"keyword_source,omitempty"`

	tokenizer *subword.Tokenizer
	// vocabulary, without a tokenizer, is the sorted hashes of the words of the examples, and extras those
	// of the words that only a file of vectors has. They are the pieces from 1 on. Piece 0 is any other word.
	vocabulary, extras []uint64
	dictionary         *segment.Dictionary
	keywords           keyword.Table
	marks              int
}

// window is a stretch of a text. Those of a long text overlap, so that no word is read without its context.
type window struct {
	network.Sequence
	// cut is the pieces without their frame.
	cut []subword.Piece
	// firstWord is the token of Words[0]. The window speaks for the tokens from ownFrom up to ownTo.
	firstWord, ownFrom, ownTo int
}

func (r *reader) size() int {
	if r.tokenizer != nil {
		return r.tokenizer.Size()
	}
	return 1 + len(r.vocabulary) + len(r.extras)
}

func (r *reader) frame() subword.Frame {
	if r.tokenizer == nil {
		return subword.Frame{}
	}
	return r.tokenizer.Frame()
}

func (r *reader) cut(in *nlu.Input) []subword.Piece {
	if r.tokenizer != nil {
		// Facts follow the text. Their pieces lie past its tokens, so no word is tagged in them.
		return r.tokenizer.Append(make([]subword.Piece, 0, 2*len(in.Tokens)), r.plain(in.Text)+nlu.FactText(in.Links))
	}
	return r.cutWords(in)
}

// legibility falls from 1 to 0 as the share of words that are unknown pieces rises from a half
// to all. The network reads all such words alike, whether they are emoji or Thai.
func (r *reader) legibility(in *nlu.Input, pieces []subword.Piece) float32 {
	var unknown int32
	if r.tokenizer != nil {
		unknown = r.tokenizer.Unknown()
	} else if r.Segments {
		// A new term is legible in its characters.
		pieces = (&reader{vocabulary: r.vocabulary, extras: r.extras}).cutWords(in)
	}
	var words, known float32
	for i, token := range in.Tokens {
		for len(pieces) > 0 && (pieces[0].ID != unknown || pieces[0].End <= token.Start) {
			pieces = pieces[1:]
		}
		if unicode.IsPunct(in.Folded(i)[0]) {
			continue
		}
		if words++; len(pieces) == 0 || pieces[0].Start >= token.End {
			known++
		}
	}
	if words == 0 {
		return 1
	}
	return min(1, 2*known/words)
}

// plain undoes what encoders seldom saw, such as full-width letters and shouting. It keeps every offset.
func (r *reader) plain(s string) string {
	if r.Verbatim {
		return s
	}
	if !strings.ContainsFunc(s, unicode.IsLower) {
		if r.Language == "tr" {
			s = strings.ToLowerSpecial(unicode.TurkishCase, s)
		} else {
			s = strings.ToLower(s)
		}
	}
	if runes := []rune(s); len(runes) < len(s) && text.Plain(runes) {
		return string(runes)
	}
	return s
}

// windows returns at least one, of the pieces that the text was cut into.
func (r *reader) windows(in *nlu.Input, pieces []subword.Piece) (windows []window) {
	frame := r.frame()
	if len(pieces) == 0 {
		pieces = []subword.Piece{{}}
	}
	// starts holds the piece in which each token starts, or the nearest if the tokenizer dropped it.
	starts, at := make([]int, len(in.Tokens)), 0
	for i, token := range in.Tokens {
		if r.Verbatim && token.Kind == text.Suffix {
			token.Start++ // a pretrained tagger labels the apostrophe of O'Brien apart, and poorly
		}
		for at < len(pieces)-1 && pieces[at].End <= token.Start {
			at++
		}
		starts[i] = at
	}
	tokenAt := func(piece int) int {
		token, _ := slices.BinarySearch(starts, piece)
		return token
	}
	room := max(r.Window-len(frame.Before)-len(frame.After), 1)
	overlap := room / 8
	marks := r.marksOf(in, starts)
	// Windows of one size batch together.
	count := max(1, (len(pieces)-2*overlap+room-2*overlap-1)/(room-2*overlap))
	size := min(len(pieces), (len(pieces)+2*overlap*(count-1)+count-1)/count)
	for i := range count {
		from := min(i*(size-2*overlap), len(pieces)-size)
		w := window{firstWord: tokenAt(from), ownTo: len(starts)}
		if i > 0 {
			w.ownFrom = windows[i-1].ownTo
		}
		if i < count-1 {
			w.ownTo = tokenAt(from + size - overlap)
		}
		w.cut = pieces[from : from+size]
		if w.Pieces = framed(w.cut, frame); r.dictionary != nil {
			r.spell(in, &w)
		}
		r.cue(&w.Sequence, r.keywords)
		shift := int32(len(frame.Before) - from)
		for token, end := w.firstWord, tokenAt(from+size); token < end; token++ {
			w.Words = append(w.Words, network.Word{Position: int32(starts[token]) + shift, Inside: token > 0 && starts[token-1] == starts[token]})
		}
		first, _ := slices.BinarySearchFunc(marks, from, func(mark network.Mark, piece int) int { return int(mark.Position) - piece })
		for ; first < len(marks) && int(marks[first].Position) < from+size; first++ {
			w.Marks = append(w.Marks, network.Mark{Position: marks[first].Position + shift, Label: marks[first].Label})
		}
		windows = append(windows, w)
	}
	return windows
}

func (r *reader) read(in *nlu.Input) []window { return r.windows(in, r.cut(in)) }

// keyOf is the same for sequences of the same pieces.
func keyOf(pieces []network.Piece) (key uint64) {
	for _, piece := range pieces {
		key = text.Chain(key, uint64(piece.ID))
	}
	return key
}

func framed(pieces []subword.Piece, frame subword.Frame) []network.Piece {
	all := make([]network.Piece, 0, len(frame.Before)+len(pieces)+len(frame.After))
	for _, special := range frame.Before {
		all = append(all, network.Piece(special))
	}
	for _, piece := range pieces {
		all = append(all, network.Piece{ID: piece.ID, Type: frame.Type})
	}
	for _, special := range frame.After {
		all = append(all, network.Piece(special))
	}
	return all
}

// marksOf marks the tokens of each match of a lookup or regex: the first with one label, the others with the next.
func (r *reader) marksOf(in *nlu.Input, starts []int) (marks []network.Mark) {
	for _, match := range in.Matches {
		for token := match.From; token < match.To && 2*match.Label < r.marks; token++ {
			marks = append(marks, network.Mark{Position: int32(starts[token]), Label: int32(2*match.Label + min(token-match.From, 1))})
		}
	}
	slices.SortStableFunc(marks, func(a, b network.Mark) int { return int(a.Position - b.Position) })
	return marks
}
