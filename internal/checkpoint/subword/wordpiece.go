package subword

// wordPiece takes the longest piece that fits, again and again. A word that cannot be
// finished so is unknown as a whole.
type wordPiece struct {
	inner int32 // the node below which the pieces that continue a word lie, or none
}

func newWordPiece(t *Tokenizer) wordPiece {
	node := int32(root)
	for _, r := range t.settings.Continuation {
		if node = t.pieces.child(node, r); node == none {
			break
		}
	}
	return wordPiece{node}
}

func (m wordPiece) cut(w *work, word []char) {
	before := len(w.found)
	for rest, node := word, int32(root); len(rest) > 0; node = m.inner {
		id, n := w.pieces.longest(node, rest)
		if n == 0 || len(word) > w.settings.LongestWord {
			w.found = w.found[:before]
			w.emit(w.settings.Unknown, word)
			return
		}
		w.emit(id, rest[:n])
		rest = rest[n:]
	}
}
