package neural

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/checkpoint/subword"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/segment"
	"github.com/niyet-nlu/niyet/internal/text"
)

// WordSettings is how a text becomes words, where there is no encoder.
type WordSettings struct {
	Segment      bool   `yaml:"segment" json:"segment"`
	Dictionaries string `yaml:"dictionaries" json:"dictionaries"`
	Clean        bool   `yaml:"clean" json:"clean"`
}

// openDictionary gives the reader one if the settings need it. The user's keywords are its last list.
func (t *training) openDictionary() (err error) {
	r, chinese := t.summary.Reader, false
	if t.Words.Segment {
		t.eachText(func(in *nlu.Input, _ *nlu.Item) {
			chinese = chinese || slices.ContainsFunc(in.Tokens, func(token text.Token) bool { return token.Kind == text.Ideograph })
		})
	}
	switch {
	case chinese:
		r.dictionary = segment.Chinese()
	case t.Words.Dictionaries != "" || t.Keywords.kind() == listSource:
		r.dictionary = segment.New()
	}
	for path := range strings.SplitSeq(t.Words.Dictionaries, ",") {
		if path = strings.TrimSpace(path); path != "" && err == nil {
			err = r.dictionary.AddLists(path, t.lesson.Warn)
		}
	}
	if t.Keywords.kind() == listSource && err == nil {
		if err = r.dictionary.AddList(t.Keywords.Source, t.lesson.Warn); errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%w; neural.keywords.source is policy, frequency, tfidf, none or a file", err)
		}
	}
	return err
}

// A word of several tokens gets a vector if it occurs once, and once more for each textsPerUse
// examples, up to mostUses times. A rarer one is read in its parts.
const textsPerUse, mostUses = 1000, 5

// collectWords makes the reader's vocabulary: the tokens of the examples, and their common words.
func (t *training) collectWords() {
	r, uses := t.summary.Reader, map[uint64]int{}
	leastUses, listed := min(1+len(t.lesson.Items)/textsPerUse, mostUses), false
	t.eachText(func(in *nlu.Input, item *nlu.Item) {
		if item.Fold == nlu.Always {
			return
		}
		for _, word := range r.words(in) {
			key := word.Key(&in.Doc)
			if uses[key]++; t.Keywords.kind() == listSource && r.dictionary.List(key) == r.dictionary.Lists {
				uses[key], listed = leastUses, true
			}
			for _, token := range in.Tokens[word.From:word.To] {
				uses[token.Hash] = leastUses
			}
		}
	})
	if t.Keywords.kind() == listSource && !listed {
		t.lesson.Warn(nlu.Source{File: t.Keywords.Source}.Problemf("no example has any of these keywords; write one a line"))
	}
	maps.DeleteFunc(uses, func(_ uint64, n int) bool { return n < leastUses })
	r.vocabulary = slices.Sorted(maps.Keys(uses))
}

// words leaves out, if the reader cleans, all punctuation but the question mark.
func (r *reader) words(in *nlu.Input) (words []segment.Word) {
	if r.dictionary != nil {
		words = r.dictionary.Cut(&in.Doc)
	} else {
		words = make([]segment.Word, len(in.Tokens))
		for i := range words {
			words[i] = segment.Word{From: i, To: i + 1}
		}
	}
	return slices.DeleteFunc(words, func(w segment.Word) bool {
		return r.Clean && w.To-w.From == 1 && unicode.IsPunct(in.Folded(w.From)[0]) && in.Tokens[w.From].Kind == text.Symbol && in.Folded(w.From)[0] != '?'
	})
}

func (r *reader) cutWords(in *nlu.Input) []subword.Piece {
	words := r.words(in)
	pieces := make([]subword.Piece, len(words))
	for i, word := range words {
		pieces[i] = subword.Piece{ID: r.pieceOf(word.Key(&in.Doc)), Start: in.Tokens[word.From].Start, End: in.Tokens[word.To-1].End}
	}
	return pieces
}

func (r *reader) pieceOf(word uint64) int32 {
	if at, known := slices.BinarySearch(r.vocabulary, word); known {
		return int32(1 + at)
	}
	if at, known := slices.BinarySearch(r.extras, word); known {
		return int32(1 + len(r.vocabulary) + at)
	}
	return 0
}

// spell adds what the dictionary knows of a window's words, and their characters.
func (r *reader) spell(in *nlu.Input, w *window) {
	w.Spellings = make([]network.Spelling, len(w.cut))
	for at, piece := range w.cut {
		from, to := in.Cover(int(piece.Start), int(piece.End))
		if from == to {
			continue
		}
		if w.Pieces[at].Type = int32(r.dictionary.List(segment.Word{From: from, To: to}.Key(&in.Doc))); to-from == 1 {
			continue
		}
		s := &w.Spellings[at]
		for token := from; token < to; token++ {
			if half := len(s.IDs) / 2; token < from+half || token >= to-half {
				s.IDs[s.Count], s.Count = r.pieceOf(in.Tokens[token].Hash), s.Count+1
			}
		}
	}
}
