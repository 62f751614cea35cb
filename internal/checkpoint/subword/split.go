package subword

import (
	"unicode"
	"unicode/utf8"
)

func splitWhitespace(_ *scratch, out, word []char) []char {
	for _, c := range word {
		if unicode.IsSpace(c.r) {
			c = gap
		}
		out = append(out, c)
	}
	return out
}

// splitPunctuation makes each punctuation mark a word. For BERT, ASCII's symbols are such marks.
func splitPunctuation(_ *scratch, out, word []char) []char {
	for _, c := range word {
		if unicode.IsPunct(c.r) || c.r < utf8.RuneSelf && unicode.IsSymbol(c.r) {
			out = append(out, gap, c, gap)
		} else {
			out = append(out, c)
		}
	}
	return out
}

// prefixWords starts each word with mark, or only the word that starts the text.
func prefixWords(mark string, onlyFirst bool) rewrite {
	return func(_ *scratch, out, word []char) []char {
		if prefix(word, mark) == 0 && (!onlyFirst || word[0].at == 0) {
			out = appendFrom(out, mark, word[0])
		}
		return append(out, word...)
	}
}

// splitBefore starts a new word at each mark.
func splitBefore(mark string) rewrite {
	r, _ := utf8.DecodeRuneInString(mark)
	return func(_ *scratch, out, word []char) []char {
		for _, c := range word {
			if c.r == r {
				out = append(out, gap)
			}
			out = append(out, c)
		}
		return out
	}
}

// splitClasses cuts a text as GPT-2's pattern does:
//
//	's|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+
func splitClasses(_ *scratch, out, word []char) []char {
	for len(word) > 0 {
		n := classRun(word)
		out, word = append(append(out, word[:n]...), gap), word[n:]
	}
	return out
}

func classRun(text []char) int {
	if text[0].r == '\'' {
		for _, contraction := range [...]string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"} {
			if n := prefix(text, contraction); n > 0 {
				return n
			}
		}
	}
	space := prefix(text, " ")
	for _, class := range [...]func(rune) bool{unicode.IsLetter, unicode.IsNumber, isOtherMark} {
		if n := leading(text[space:], class); n > 0 {
			return space + n
		}
	}
	n := leading(text, unicode.IsSpace)
	if 1 < n && n < len(text) {
		return n - 1 // the last space may belong to the next word
	}
	return n
}

func isOtherMark(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsSpace(r)
}

// spellBytes writes each byte of a word's UTF-8 as the character that stands for it.
func spellBytes(_ *scratch, out, word []char) []char {
	var buffer [utf8.UTFMax]byte
	for _, c := range word {
		for _, b := range utf8.AppendRune(buffer[:0], c.r) {
			out = append(out, char{byteRune(b), c.at})
		}
	}
	return out
}

const lastByteRune = 0x143

// byteRune is GPT-2's alphabet: a byte that prints in Latin-1 stands for itself, and the
// others are numbered from U+0100.
func byteRune(b byte) rune {
	switch {
	case b <= ' ':
		return 0x100 + rune(b)
	case 0x7F <= b && b <= 0xA0:
		return 0x121 + rune(b-0x7F)
	case b == 0xAD:
		return lastByteRune
	}
	return rune(b)
}
