package subword

import "unicode"

// An addedToken was added to the vocabulary after it was trained. It is found before the text
// is split into words.
type addedToken struct {
	ID         int32  `json:"id"`
	Content    string `json:"content"`
	Normalized bool   `json:"normalized,omitempty"`  // sought after normalizing, and not before
	SingleWord bool   `json:"single_word,omitempty"` // never part of a longer word
	TakesLeft  bool   `json:"lstrip,omitempty"`      // takes in the whitespace before it
	TakesRight bool   `json:"rstrip,omitempty"`
}

// indexAdded needs the normalizers to be ready.
func (t *Tokenizer) indexAdded() {
	raw, normalized := map[string]int32{}, map[string]int32{}
	var s scratch
	for i, token := range t.settings.Added {
		if !token.Normalized {
			raw[token.Content] = int32(i)
			continue
		}
		var content []rune
		for _, c := range s.apply(t.normalizers, appendText(nil, token.Content), &s.normalized) {
			content = append(content, c.r)
		}
		normalized[string(content)] = int32(i)
	}
	t.addedRaw, t.addedNormalized = newTrie(raw), newTrie(normalized)
}

// aroundAdded emits the added tokens in text, leftmost and longest first, and calls cut on
// what lies before, between and after them.
func (w *work) aroundAdded(tokens *trie, text []char, cut func(*work, []char)) {
	done := 0
	for i := 0; i < len(text) && !tokens.empty(); {
		index, n := tokens.longest(root, text[i:])
		if n == 0 {
			i++
			continue
		}
		token, start, end := w.settings.Added[index], i, i+n
		i = end
		if token.SingleWord && (start > 0 && inWord(text[start-1].r) || end < len(text) && inWord(text[end].r)) {
			continue
		}
		if token.TakesLeft {
			start -= trailing(text[done:start], unicode.IsSpace)
		}
		if token.TakesRight {
			end += leading(text[end:], unicode.IsSpace)
		}
		cut(w, text[done:start])
		w.emit(token.ID, text[start:end])
		done, i = end, end
	}
	cut(w, text[done:])
}

// inWord is \w as Unicode defines it.
func inWord(r rune) bool {
	return unicode.In(r, unicode.L, unicode.Nl, unicode.Other_Alphabetic, unicode.M, unicode.Nd, unicode.Pc, unicode.Join_Control)
}
