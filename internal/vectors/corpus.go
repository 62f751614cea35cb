package vectors

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"
	"strings"
)

// chunkBytes is about how much of a corpus a thread takes at a time.
const chunkBytes = 4096

// Corpus holds sentences to train on, in about two bytes a word. The zero value is empty.
type Corpus struct {
	ids    map[string]int
	words  []string
	counts []int
	tokens int
	// A chunk holds whole sentences as varints: each word's id plus one, and then 0.
	chunks [][]byte
	open   []byte
	cutter cutter
}

// Add appends a sentence of words that are cut and folded already.
func (c *Corpus) Add(words []string) {
	if len(words) == 0 {
		return
	}
	if c.ids == nil {
		c.ids = map[string]int{}
	}
	for _, word := range words {
		id, ok := c.ids[word]
		if !ok {
			id, word = len(c.words), strings.Clone(word) // a word may be part of a long text
			c.ids[word], c.words, c.counts = id, append(c.words, word), append(c.counts, 0)
		}
		c.counts[id]++
		c.open = binary.AppendUvarint(c.open, uint64(id+1))
	}
	c.tokens += len(words)
	if c.open = append(c.open, 0); len(c.open) >= chunkBytes {
		c.chunks, c.open = append(c.chunks, slices.Clone(c.open)), c.open[:0]
	}
}

// Tokens is the number of words added, repeats included.
func (c *Corpus) Tokens() int { return c.tokens }

// vocabulary is the part of a corpus that is frequent enough to train on, most frequent first.
type vocabulary struct {
	words  []string
	counts []int
	tokens int
	chunks [][]byte
	// rows holds the place in words of each of the corpus's ids, or -1.
	rows []int32
}

func (c *Corpus) vocabulary(minCount int) *vocabulary {
	v := &vocabulary{rows: make([]int32, len(c.words)), chunks: append(slices.Clone(c.chunks), c.open)}
	var kept []int
	for id, count := range c.counts {
		if v.rows[id] = -1; count >= minCount {
			kept = append(kept, id)
		}
	}
	slices.SortStableFunc(kept, func(a, b int) int { return cmp.Compare(c.counts[b], c.counts[a]) })
	for row, id := range kept {
		v.rows[id], v.words, v.counts = int32(row), append(v.words, c.words[id]), append(v.counts, c.counts[id])
		v.tokens += c.counts[id]
	}
	return v
}

// sentences yields a chunk's sentences as rows, in memory that the next one reuses.
func (v *vocabulary) sentences(chunk []byte) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		sentence := make([]int32, 0, 256)
		for rest := chunk; len(rest) > 0; {
			id, size := binary.Uvarint(rest)
			rest = rest[size:]
			switch {
			case id == 0:
				if !yield(sentence) {
					return
				}
				sentence = sentence[:0]
			case v.rows[id-1] >= 0:
				sentence = append(sentence, v.rows[id-1])
			}
		}
	}
}
