package pipeline

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

const mostNeighbours = 3

// keptExamples finds the training examples nearest a text, by the cosine of their rarity-weighted words and pairs.
type keptExamples struct {
	examples []keptExample
	// The index waits for the first explanation, which most programs never ask for.
	indexed sync.Once
	holders map[uint64][]int32
	norms   []float64
}

type keptExample struct {
	Text   string `json:"text"`
	Intent string `json:"intent,omitempty"`
}

func keep(examples []*nlu.Example) *keptExamples {
	k := &keptExamples{}
	seen := map[keptExample]bool{}
	for _, example := range examples {
		if kept := (keptExample{example.Text, example.Label()}); !seen[kept] {
			seen[kept], k.examples = true, append(k.examples, kept)
		}
	}
	return k
}

func wordsAndPairs(doc *text.Doc) []uint64 {
	var keys []uint64
	for i := range doc.Tokens {
		keys = append(keys, doc.SpanKey(i, i+1), doc.SpanKey(max(i-1, 0), i+1))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (k *keptExamples) squaredRarity(key uint64) float64 {
	rarity := math.Log(float64(len(k.examples)+2) / float64(len(k.holders[key])+1))
	return rarity * rarity
}

func (k *keptExamples) index() {
	k.holders, k.norms = map[uint64][]int32{}, make([]float64, len(k.examples))
	var doc text.Doc
	for i, example := range k.examples {
		doc.Reset(example.Text)
		for _, key := range wordsAndPairs(&doc) {
			k.holders[key] = append(k.holders[key], int32(i))
		}
	}
	for i, example := range k.examples {
		doc.Reset(example.Text)
		for _, key := range wordsAndPairs(&doc) {
			k.norms[i] += k.squaredRarity(key)
		}
	}
}

func (k *keptExamples) nearest(doc *text.Doc) []nlu.Neighbour {
	k.indexed.Do(k.index)
	products := make([]float64, len(k.examples))
	var norm float64
	for _, key := range wordsAndPairs(doc) {
		weight := k.squaredRarity(key)
		norm += weight
		for _, i := range k.holders[key] {
			products[i] += weight
		}
	}
	var nearest []nlu.Neighbour
	for i, product := range products {
		if product == 0 {
			continue
		}
		similarity := rounded(float32(product / math.Sqrt(norm*k.norms[i])))
		if len(nearest) < mostNeighbours || similarity > nearest[mostNeighbours-1].Similarity {
			nearest = append(nearest, nlu.Neighbour{Text: k.examples[i].Text, Intent: k.examples[i].Intent, Similarity: similarity})
			slices.SortStableFunc(nearest, func(a, b nlu.Neighbour) int { return cmp.Compare(b.Similarity, a.Similarity) })
			nearest = nearest[:min(len(nearest), mostNeighbours)]
		}
	}
	return nearest
}
