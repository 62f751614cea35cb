package subword

import "slices"

// unigram takes the pieces whose scores have the highest sum.
type unigram struct {
	unknownScore float64
}

func newUnigram(t *Tokenizer) unigram {
	const unknownPenalty = 10 // SentencePiece's
	return unigram{slices.Min(t.scores) - unknownPenalty}
}

// A path is the best way to cut a word up to some place, told by its last piece.
type path struct {
	score      float64
	id, length int32 // length is 0 while no way is known
}

func (p *path) consider(other path) {
	if p.length == 0 || other.score > p.score {
		*p = other
	}
}

func (m unigram) cut(w *work, word []char) {
	w.paths = slices.Grow(w.paths[:0], len(word)+1)
	paths, pieces, unknown := w.paths[:len(word)+1], &w.pieces, w.settings.Unknown
	clear(paths)
	for start := range word {
		score, known := paths[start].score, false
		for end, node := start+1, int32(root); end <= len(word); end++ {
			if node = pieces.child(node, word[end-1].r); node == none {
				break
			}
			if id := pieces.ids[node]; id != none {
				paths[end].consider(path{score + w.scores[id], id, int32(end - start)})
				known = known || end == start+1
			}
		}
		if !known {
			paths[start+1].consider(path{score + m.unknownScore, unknown, 1})
		}
	}
	before := len(w.found)
	for end := int32(len(word)); end > 0; {
		id, start := paths[end].id, end-paths[end].length
		for id == unknown && start > 0 && paths[start].id == unknown {
			start -= paths[start].length
		}
		w.emit(id, word[start:end])
		end = start
	}
	slices.Reverse(w.found[before:])
}
