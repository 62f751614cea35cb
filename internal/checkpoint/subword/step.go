package subword

import (
	"iter"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A char is a character on its way to the model, and the index of the code point that it came
// from. Every step hands that index on, and spans are known in no other way.
type char struct {
	r  rune
	at int32
}

// gap stands between two words.
var gap = char{r: -1}

func appendText(out []char, text string) []char {
	at := int32(0)
	for _, r := range text {
		out = append(out, char{r, at})
		at++
	}
	return out
}

// words yields the runs of characters between gaps. None is empty.
func words(text []char) iter.Seq[[]char] {
	return func(yield func([]char) bool) {
		for start := 0; start < len(text); {
			end := start
			for end < len(text) && text[end].r != gap.r {
				end++
			}
			if end > start && !yield(text[start:end]) {
				return
			}
			start = end + 1
		}
	}
}

// leading counts the characters of a class at the start of text.
func leading(text []char, class func(rune) bool) int {
	n := 0
	for n < len(text) && class(text[n].r) {
		n++
	}
	return n
}

// trailing counts the characters of a class at the end of text.
func trailing(text []char, class func(rune) bool) int {
	n := 0
	for n < len(text) && class(text[len(text)-1-n].r) {
		n++
	}
	return n
}

// prefix is the length of literal if text starts with it, and otherwise 0.
func prefix(text []char, literal string) int {
	n := 0
	for _, r := range literal {
		if n == len(text) || text[n].r != r {
			return 0
		}
		n++
	}
	return n
}

// A rewrite appends to out what becomes of one word, which is never empty. A normalizer
// changes its characters, and a splitter puts gaps in it.
type rewrite func(s *scratch, out, word []char) []char

// apply runs steps on text, writing to the two buffers in turn.
func (s *scratch) apply(steps []rewrite, text []char, buffers *[2][]char) []char {
	for i, step := range steps {
		out := buffers[i%2][:0]
		for word := range words(text) {
			if len(out) > 0 {
				out = append(out, gap)
			}
			out = step(s, out, word)
		}
		text, buffers[i%2] = out, out
	}
	return text
}

// A step is a rewrite as the model file names it.
type step struct {
	Kind string `json:"kind"`
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
}

// rewrite returns nil for a step that this build does not know.
func (s step) rewrite(table charsmap) rewrite {
	switch s.Kind {
	case "clean":
		return clean
	case "space_han":
		return spaceHan
	case "nfd":
		return decompose(norm.NFD)
	case "nfkd":
		return decompose(norm.NFKD)
	case "drop_marks":
		return dropMarks(unicode.M)
	case "drop_nonspacing_marks":
		return dropMarks(unicode.Mn)
	case "lower":
		return lower
	case "trim_left":
		return trimLeft
	case "trim_right":
		return trimRight
	case "replace":
		return replace(func(text []char) int { return prefix(text, s.From) }, s.To)
	case "replace_spaces":
		return replace(repeatedSpaces, s.To)
	case "replace_whitespace":
		return replace(func(text []char) int { return leading(text, unicode.IsSpace) }, s.To)
	case "charsmap":
		return table.rewrite
	case "split_whitespace":
		return splitWhitespace
	case "split_punctuation":
		return splitPunctuation
	case "prefix_words":
		return prefixWords(s.To, false)
	case "prefix_text":
		return prefixWords(s.To, true)
	case "split_before":
		return splitBefore(s.From)
	case "split_classes":
		return splitClasses
	case "bytes":
		return spellBytes
	}
	return nil
}
