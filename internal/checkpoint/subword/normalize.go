package subword

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// clean drops control characters and turns all whitespace into spaces, as BERT does.
func clean(_ *scratch, out, word []char) []char {
	for _, c := range word {
		switch {
		case ' ' <= c.r && c.r <= '~':
		case c.r == '\t' || c.r == '\n' || c.r == '\r':
			c.r = ' '
		case c.r == utf8.RuneError || unicode.In(c.r, unicode.Cc, unicode.Cf, unicode.Co):
			continue
		case unicode.IsSpace(c.r):
			c.r = ' '
		}
		out = append(out, c)
	}
	return out
}

// spaceHan makes each Chinese character a word.
func spaceHan(_ *scratch, out, word []char) []char {
	for _, c := range word {
		if isBertHan(c.r) {
			out = append(out, char{' ', c.at}, c, char{' ', c.at})
		} else {
			out = append(out, c)
		}
	}
	return out
}

// isBertHan has Hugging Face's ranges, in which extension E starts at 2B920 and not 2B820.
func isBertHan(r rune) bool {
	return r >= 0x3400 && (r <= 0x4DBF || 0x4E00 <= r && r <= 0x9FFF || 0xF900 <= r && r <= 0xFAFF ||
		0x20000 <= r && r <= 0x2A6DF || 0x2A700 <= r && r <= 0x2B81F ||
		0x2B920 <= r && r <= 0x2CEAF || 0x2F800 <= r && r <= 0x2FA1F)
}

// decompose brings a word into NFD or NFKD. It works a character at a time, because package
// norm tells no sources and puts a joiner into long runs of marks.
func decompose(form norm.Form) rewrite {
	const continued = -1 // in place of a source, on all but the first character of a decomposition
	return func(s *scratch, out, word []char) []char {
		if !slices.ContainsFunc(word, func(c char) bool { return c.r >= utf8.RuneSelf }) {
			return append(out, word...)
		}
		start := len(out)
		for _, c := range word {
			for _, r := range string(s.decomposition(form, c.r)) {
				out = append(out, char{r, c.at})
				c.at = continued
			}
		}
		result := out[start:]
		sortMarks(result)
		// Sources are dealt out after sorting, so that they stay in order.
		source := -1
		for i, c := range result {
			if c.at != continued {
				source++
			}
			result[i].at = word[max(source, 0)].at
		}
		return out
	}
}

// decomposition is valid until s.bytes is next used.
func (s *scratch) decomposition(form norm.Form, r rune) []byte {
	// Hangul syllables decompose by arithmetic (Unicode, section 3.12), and are in no table.
	const syllables, leads, vowels, tails = 0xAC00, 19, 21, 28
	if n := r - syllables; 0 <= n && n < leads*vowels*tails {
		s.bytes = utf8.AppendRune(utf8.AppendRune(s.bytes[:0], 0x1100+n/(vowels*tails)), 0x1161+n/tails%vowels)
		if n%tails > 0 {
			s.bytes = utf8.AppendRune(s.bytes, 0x11A7+n%tails)
		}
		return s.bytes
	}
	s.bytes = utf8.AppendRune(s.bytes[:0], r)
	if parts := form.Properties(s.bytes).Decomposition(); parts != nil {
		return parts
	}
	return s.bytes
}

// firstMark is the lowest combining character.
const firstMark = 0x300

func combiningClass(r rune) uint8 {
	if r < firstMark {
		return 0
	}
	return norm.NFD.PropertiesString(string(r)).CCC()
}

// sortMarks puts each run of combining characters into canonical order.
func sortMarks(text []char) {
	for i := 0; i < len(text); i++ {
		n := leading(text[i:], func(r rune) bool { return combiningClass(r) != 0 })
		if n > 1 {
			slices.SortStableFunc(text[i:i+n], func(a, b char) int { return cmp.Compare(combiningClass(a.r), combiningClass(b.r)) })
		}
		i += n
	}
}

func dropMarks(marks *unicode.RangeTable) rewrite {
	return func(_ *scratch, out, word []char) []char {
		for _, c := range word {
			if c.r < firstMark || !unicode.Is(marks, c.r) {
				out = append(out, c)
			}
		}
		return out
	}
}

// lower has no regard for language or context, as the encoders' own lower-casing had none.
func lower(_ *scratch, out, word []char) []char {
	for _, c := range word {
		out = append(out, char{unicode.ToLower(c.r), c.at})
		if c.r == 'İ' { // the one letter whose lower case is two characters
			out = append(out, char{'\u0307', c.at})
		}
	}
	return out
}

func trimLeft(_ *scratch, out, word []char) []char {
	return append(out, word[leading(word, unicode.IsSpace):]...)
}

func trimRight(_ *scratch, out, word []char) []char {
	return append(out, word[:len(word)-trailing(word, unicode.IsSpace)]...)
}

// replace puts content in place of each match, with the source of the match's last character.
// match gives the length of the match that starts a text, or 0.
func replace(match func([]char) int, content string) rewrite {
	return func(_ *scratch, out, word []char) []char {
		for len(word) > 0 {
			n := match(word)
			if n == 0 {
				out, word = append(out, word[0]), word[1:]
				continue
			}
			out, word = appendFrom(out, content, word[n-1]), word[n:]
		}
		return out
	}
}

// appendFrom appends text, all of which comes from where source does.
func appendFrom(out []char, text string, source char) []char {
	for _, r := range text {
		out = append(out, char{r, source.at})
	}
	return out
}

// repeatedSpaces matches " {2,}".
func repeatedSpaces(text []char) int {
	if n := leading(text, func(r rune) bool { return r == ' ' }); n > 1 {
		return n
	}
	return 0
}
