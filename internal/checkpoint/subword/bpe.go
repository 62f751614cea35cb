package subword

import "errors"

// bpe starts from a word's bytes and joins neighbours, the best merge first.
type bpe struct {
	alphabet [lastByteRune + 1]int32 // the id of each character that stands for a byte
	merges   map[[2]int32]merge
}

type merge struct{ rank, id int32 }

func newBPE(t *Tokenizer) (*bpe, error) {
	m := &bpe{merges: make(map[[2]int32]merge, len(t.merges)/3)}
	for b := range byte(0xF5) { // UTF-8 has no higher byte, and no C0 or C1
		r := byteRune(b)
		id, n := t.pieces.longest(root, []char{{r: r}})
		if n == 0 && b != 0xC0 && b != 0xC1 {
			return nil, errors.New("the BPE vocabulary lacks some of the 256 bytes, so it would drop text")
		}
		m.alphabet[r] = id
	}
	for i := 0; i+2 < len(t.merges); i += 3 {
		m.merges[[2]int32{int32(t.merges[i]), int32(t.merges[i+1])}] = merge{int32(i / 3), int32(t.merges[i+2])}
	}
	return m, nil
}

// A symbol is a piece in the making, kept at the place of its first byte.
type symbol struct {
	id, previous, next int32
	withNext           merge // its rank is none if there is no such merge
}

func (m *bpe) cut(w *work, word []char) {
	w.symbols, w.queue = w.symbols[:0], w.queue[:0]
	for i, c := range word {
		w.symbols = append(w.symbols, symbol{id: m.alphabet[c.r], previous: int32(i - 1), next: int32(i + 1)})
	}
	symbols, end := w.symbols, int32(len(word))
	offer := func(i int32) {
		s := &symbols[i]
		s.withNext.rank = none
		if s.next == end {
			return
		}
		if found, ok := m.merges[[2]int32{s.id, symbols[s.next].id}]; ok {
			s.withNext = found
			w.queue.push(found.rank, i)
		}
	}
	for i := range end {
		offer(i)
	}
	for len(w.queue) > 0 {
		rank, i := w.queue.pop()
		left := &symbols[i]
		if left.withNext.rank != rank {
			continue // one of the two has been joined to another since
		}
		right := &symbols[left.next]
		left.id, left.next, right.withNext.rank = left.withNext.id, right.next, none
		if left.next < end {
			symbols[left.next].previous = i
		}
		offer(i)
		if left.previous != none {
			offer(left.previous)
		}
	}
	for i := int32(0); i < end; i = symbols[i].next {
		w.emit(symbols[i].id, word[i:symbols[i].next])
	}
}

// A queue is a heap of merges by rank and then by place. container/heap would allocate for each.
type queue []int64

func (q *queue) push(rank, place int32) {
	*q = append(*q, int64(rank)<<32|int64(place))
	for h, i := *q, len(*q)-1; i > 0 && h[i] < h[(i-1)/2]; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

func (q *queue) pop() (rank, place int32) {
	h, last := *q, len(*q)-1
	best := h[0]
	h[0], *q = h[last], h[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && h[child+1] < h[child] {
			child++
		}
		if h[i] <= h[child] {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	return int32(best >> 32), int32(best)
}
