// Package vectors reads, writes, trains, enriches and scores word vectors.
package vectors

import (
	"math"

	"github.com/niyet-nlu/niyet/internal/text"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// MaxWidth is the most numbers that a word's vector may have.
const MaxWidth = 8192

// Table holds a vector for each word, one after the other.
type Table struct {
	Words  []string
	Width  int
	Values []float32
}

// Row is the vector of word i.
func (t *Table) Row(i int) []float32 { return t.Values[i*t.Width : (i+1)*t.Width : (i+1)*t.Width] }

// Index finds a table's words: as they are spelled, and else folded.
type Index struct {
	words         []string
	exact, folded map[string]int
}

// Index lists the words that the table has now. The result is not safe for concurrent use.
func (t *Table) Index() *Index {
	index := &Index{words: t.Words, exact: make(map[string]int, len(t.Words))}
	for row, word := range t.Words {
		index.exact[word] = row
	}
	return index
}

// Find returns a word's row. Of several that fold alike it takes the first, since files list frequent words first.
func (x *Index) Find(word string) (row int, ok bool) {
	if row, ok = x.exact[word]; ok {
		return row, true
	}
	if x.folded == nil {
		x.folded = make(map[string]int, len(x.words))
		for row := len(x.words) - 1; row >= 0; row-- {
			x.folded[text.Fold(x.words[row])] = row
		}
	}
	row, ok = x.folded[text.Fold(word)]
	return row, ok
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func norm(v []float32) float32 { return sqrt(vec.Dot(v, v)) }

// resize gives v a length, unless it is all zeros.
func resize(v []float32, length float32) {
	if was := norm(v); was > 0 {
		vec.Scale(v, length/was)
	}
}

// cosine is 0 if either vector is all zeros.
func cosine(a, b []float32) float32 {
	if lengths := norm(a) * norm(b); lengths > 0 {
		return vec.Dot(a, b) / lengths
	}
	return 0
}
