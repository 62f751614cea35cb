package preprocess

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// rewriter applies the settings. It is safe for concurrent use.
type rewriter struct {
	settings Settings
	saved    saved
	stopList stopList
	stemmer  *stemmer // nil unless it stems
}

func newRewriter(settings Settings, s saved) *rewriter {
	r := &rewriter{settings: settings, saved: s, stopList: newStopList(s.StopWords)}
	if settings.Stem {
		r.stemmer = newStemmer(s.Language, r.lower)
	}
	return r
}

// work is the memory of one rewriting.
type work struct {
	in      nlu.Input
	dropped []bool
	written []byte
	// ends holds, for each given token, the length of the new text once it is written or dropped.
	ends []int32
	// origins holds the given token that each new one comes from.
	origins []int
}

var works = sync.Pool{New: func() any { return new(work) }}

// rewrite makes to hold the new text. If it does so already, it keeps its Memo.
func (r *rewriter) rewrite(w *work, from, to *nlu.Input) {
	if s := r.compose(w, from); s != to.Text {
		to.Reset(s)
	}
	w.origins = w.origins[:0]
	origin := 0
	for _, token := range to.Tokens {
		for origin < len(w.ends)-1 && w.ends[origin] <= token.ByteStart {
			origin++
		}
		w.origins = append(w.origins, origin)
	}
	// A learner credits the facts to their mentions, by offset.
	to.Links = slices.Clone(from.Links)
	for i := range to.Links {
		link := &to.Links[i]
		if first, end := w.mapped(from.Cover(link.Start, link.End)); first < end {
			link.Start, link.End = int(to.Tokens[first].Start), int(to.Tokens[end-1].End)
		}
	}
	to.Matches, to.Masks = w.appendMapped(to.Matches[:0], from.Matches), w.appendMapped(to.Masks[:0], from.Masks)
}

// mapped returns the new tokens that come from a run of given ones.
func (w *work) mapped(from, to int) (int, int) {
	from, _ = slices.BinarySearch(w.origins, from)
	to, _ = slices.BinarySearch(w.origins, to)
	return from, to
}

func (w *work) appendMapped(mapped, spans []nlu.Span) []nlu.Span {
	for _, span := range spans {
		if span.From, span.To = w.mapped(span.From, span.To); span.From < span.To {
			mapped = append(mapped, span)
		}
	}
	return mapped
}

// compose returns the new text, and fills in ends. A text that would be left empty stays as it is.
func (r *rewriter) compose(w *work, in *nlu.Input) string {
	r.drop(w, in)
	w.written, w.ends = w.written[:0], w.ends[:0]
	if !slices.Contains(w.dropped, false) {
		for _, token := range in.Tokens {
			w.ends = append(w.ends, token.ByteEnd)
		}
		return in.Text
	}
	for i := range in.Tokens {
		if !w.dropped[i] {
			if len(w.written) > 0 {
				w.written = append(w.written, r.gapBefore(&in.Doc, i, w.dropped[i-1])...)
			}
			w.written = append(w.written, r.form(in.Slice(i, i+1), in.Tokens[i].Kind)...)
		}
		w.ends = append(w.ends, int32(len(w.written)))
	}
	return string(w.written)
}

func (r *rewriter) gapBefore(doc *text.Doc, i int, afterDropped bool) string {
	gap := doc.Text[doc.Tokens[i-1].ByteEnd:doc.Tokens[i].ByteStart]
	if afterDropped || r.settings.Clean && gap != "" {
		return " "
	}
	return gap
}

func (r *rewriter) form(token string, kind text.Kind) string {
	switch {
	case r.stemmer != nil && kind == text.Word:
		return r.stemmer.stem(token)
	case r.settings.Fold:
		return r.lower(token)
	}
	return token
}

func (r *rewriter) lower(s string) string {
	if r.saved.Language == "tr" {
		// İ may come as an I and a dot.
		return strings.ToLowerSpecial(unicode.TurkishCase, norm.NFC.String(s))
	}
	return strings.ToLower(s)
}

// drop fills in dropped.
func (r *rewriter) drop(w *work, in *nlu.Input) {
	w.dropped = append(w.dropped[:0], make([]bool, len(in.Tokens))...)
	if r.settings.Clean {
		dropNoise(w.dropped, &in.Doc)
	}
	r.stopList.drop(w.dropped, &in.Doc)
	for i := range in.Tokens {
		// An ending goes with its word, and a stem has none. The 't of "don't" is Joined.
		if token := &in.Tokens[i]; token.Kind == text.Suffix && (w.dropped[i-1] || r.stemmer != nil && !token.Joined && r.isInflection(in.Folded(i))) {
			w.dropped[i] = true
		}
	}
	// What a lookup or regex matches, or a knowledge base knows, is no noise.
	for _, spans := range [][]nlu.Span{in.Matches, in.Masks} {
		for _, span := range spans {
			clear(w.dropped[span.From:span.To])
		}
	}
	for i := range in.Links {
		from, to := in.Cover(in.Links[i].Start, in.Links[i].End)
		clear(w.dropped[from:to])
	}
}

// isInflection tells Ankara'da and Ada's from O'Brien and l'eau.
func (r *rewriter) isInflection(suffix []rune) bool {
	return r.saved.Language == "tr" || r.saved.Language == "en" && string(suffix) == "'s"
}
