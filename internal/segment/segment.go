// Package segment joins a text's tokens into words: Chinese ones, and the terms of a user's lists.
package segment

import (
	"maps"
	"slices"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Word is the tokens from From up to To.
type Word struct{ From, To int }

// Key is the same for words that fold alike.
func (w Word) Key(doc *text.Doc) uint64 {
	if w.To-w.From == 1 {
		return doc.Tokens[w.From].Hash
	}
	return doc.SpanKey(w.From, w.To)
}

// Dictionary is the words that a text may be cut into.
type Dictionary struct {
	entries map[uint64]entry
	// Lists counts the user's.
	Lists int
}

type entry struct {
	// cost is the word's negative log probability, in tenths.
	cost   uint8
	tokens uint8
	list   uint8
}

const (
	// strayCost is that of a token that is no known word.
	strayCost = 180
	// termCost is that of a common word, and so less than that of any two but the commonest.
	termCost = 70
	// MaxTokens is the length of the longest word, and MaxLists the most lists.
	MaxTokens, MaxLists = 24, 64
)

// New returns an empty dictionary, which leaves each token a word.
func New() *Dictionary { return &Dictionary{entries: map[uint64]entry{}} }

// Has reports whether a key is a word's.
func (d *Dictionary) Has(key uint64) bool { return d.entries[key].tokens > 0 }

// List returns the last of the user's lists that has a word, from 1, or else 0.
func (d *Dictionary) List(key uint64) int { return int(d.entries[key].list) }

// Keep drops the words of several tokens that are neither wanted nor in a list. Those then fall into their parts.
func (d *Dictionary) Keep(wanted func(key uint64) bool) {
	kept := map[uint64]entry{}
	for key, e := range d.entries {
		if e.list > 0 || wanted(key) {
			kept[key] = e
		}
	}
	d.entries = kept
}

// Cut returns the likeliest words of a text.
func (d *Dictionary) Cut(doc *text.Doc) []Word {
	n := len(doc.Tokens)
	// costs holds the least cost of the text from each token on, and ends where its first word then ends.
	costs, ends := make([]int32, n+1), make([]int32, n)
	for from := n - 1; from >= 0; from-- {
		costs[from], ends[from] = strayCost+costs[from+1], int32(from+1)
		key, chain := doc.Tokens[from].Hash, uint64(0)
		for to := from + 1; to <= min(n, from+MaxTokens); to++ {
			if chain = text.Chain(chain, doc.Tokens[to-1].Hash); to > from+1 {
				key = chain
			}
			if e := d.entries[key]; int(e.tokens) == to-from && int32(e.cost)+costs[to] <= costs[from] {
				costs[from], ends[from] = int32(e.cost)+costs[to], int32(to)
			}
		}
	}
	words := make([]Word, 0, n)
	for from := 0; from < n; from = int(ends[from]) {
		words = append(words, Word{from, int(ends[from])})
	}
	return words
}

// Save adds the dictionary's members, under a name.
func (d *Dictionary) Save(w *bundle.Writer, name string) {
	keys := slices.Sorted(maps.Keys(d.entries))
	var entries []uint8
	for _, key := range keys {
		entries = append(entries, d.entries[key].cost, d.entries[key].tokens, d.entries[key].list)
	}
	bundle.PutArray(w, name+"/keys", keys)
	bundle.PutArray(w, name+"/entries", entries)
}

// Load reads what Save wrote, of a dictionary with so many lists.
func Load(r *bundle.Reader, name string, lists int) *Dictionary {
	keys, entries := bundle.Array[uint64](r, name+"/keys"), bundle.Array[uint8](r, name+"/entries")
	d := &Dictionary{entries: make(map[uint64]entry, len(keys)), Lists: lists}
	for i := 0; i < len(keys) && r.Require(len(entries) == 3*len(keys) && int(entries[3*i+2]) <= lists, name); i++ {
		d.entries[keys[i]] = entry{entries[3*i], entries[3*i+1], entries[3*i+2]}
	}
	return d
}
