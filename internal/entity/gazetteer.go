package entity

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// gazetteer finds listed values by the hash of their folded tokens. It is a
// trie without nodes: a small Bloom filter of every prefix ends most walks at
// their first token, so a million values cost hardly more time than ten.
type gazetteer struct {
	prefixes []uint64 // the filter; its length is a power of two
	keys     []uint64 // sorted; a value under several names has an entry for each
	names    []uint32
	ends     []uint32 // of each entry's spelling
	spelling []byte
	buckets  []uint32 // by the top bits of a key: the first entry that has them, or higher ones
}

// maxValueTokens bounds the walk from each token.
const maxValueTokens = 100

const minUnaccented = 5

type listedValue struct {
	key      uint64
	name     uint32
	spelling string
}

type gazetteerBuilder struct {
	gazetteer
	values []listedValue
	doc    text.Doc
}

// newGazetteerBuilder makes room for about count values, and gives the filter 32 bits or more for each.
func newGazetteerBuilder(count int) *gazetteerBuilder {
	b := &gazetteerBuilder{values: make([]listedValue, 0, count)}
	b.prefixes = make([]uint64, 1<<bits.Len(uint(count/2+8)))
	return b
}

// add lists a value, and reports whether it has a length that can match.
func (b *gazetteerBuilder) add(name int, value string) bool {
	b.doc.Reset(value)
	if n := len(b.doc.Tokens); n == 0 || n > maxValueTokens {
		return false
	}
	spelling := b.doc.Slice(0, len(b.doc.Tokens))
	b.list(name, spelling)
	// People type Şanlıurfa as sanliurfa. A short value stays as it is, or Muş would match "mus".
	if letters := utf8.RuneCountInString(spelling); letters >= minUnaccented && letters < len(spelling) {
		if bare := strings.Map(text.Bare, spelling); bare != spelling {
			b.doc.Reset(bare)
			b.list(name, spelling)
			b.doc.Reset(value)
		}
	}
	return true
}

// list enters spelling under the tokens of b.doc.
func (b *gazetteerBuilder) list(name int, spelling string) {
	var key uint64
	for i := range b.doc.Tokens {
		key = text.Chain(key, b.doc.Tokens[i].Hash)
		word, mask := b.filter(key)
		*word |= mask
	}
	b.values = append(b.values, listedValue{key, uint32(name), spelling})
}

func (b *gazetteerBuilder) build() *gazetteer {
	slices.SortFunc(b.values, func(x, y listedValue) int {
		if x.key != y.key {
			return cmp.Compare(x.key, y.key)
		}
		return cmp.Or(cmp.Compare(x.name, y.name), cmp.Compare(x.spelling, y.spelling))
	})
	b.values = slices.Compact(b.values)
	n, size := len(b.values), 0
	for _, value := range b.values {
		size += len(value.spelling)
	}
	g := &gazetteer{
		prefixes: b.prefixes,
		keys:     make([]uint64, n), names: make([]uint32, n), ends: make([]uint32, n), spelling: make([]byte, 0, size),
	}
	for i, value := range b.values {
		g.spelling = append(g.spelling, value.spelling...)
		g.keys[i], g.names[i], g.ends[i] = value.key, value.name, uint32(len(g.spelling))
	}
	g.fillBuckets()
	return g
}

func (g *gazetteer) filter(key uint64) (word *uint64, mask uint64) {
	return &g.prefixes[(key>>18)&uint64(len(g.prefixes)-1)], 1<<(key&63) | 1<<(key>>6&63) | 1<<(key>>12&63)
}

func (g *gazetteer) bucket(key uint64) int {
	bucket, _ := bits.Mul64(key, uint64(len(g.buckets)-1))
	return int(bucket)
}

func (g *gazetteer) fillBuckets() {
	g.buckets = make([]uint32, len(g.keys)/2+2)
	for _, key := range g.keys {
		g.buckets[g.bucket(key)+1]++
	}
	for i := 1; i < len(g.buckets); i++ {
		g.buckets[i] += g.buckets[i-1]
	}
}

// entries returns the range of the entries that have key.
func (g *gazetteer) entries(key uint64) (from, to int) {
	bucket := g.bucket(key)
	from, end := int(g.buckets[bucket]), int(g.buckets[bucket+1])
	for from < end && g.keys[from] != key {
		from++
	}
	for to = from; to < end && g.keys[to] == key; {
		to++
	}
	return from, to
}

// appendMatches appends every match, by start and then by end.
func (g *gazetteer) appendMatches(matches []nlu.Span, tokens []text.Token) []nlu.Span {
	if len(g.keys) == 0 {
		return matches
	}
	for from := range tokens {
		if tokens[from].Joined {
			continue
		}
		var key uint64
		for to := from + 1; to <= min(len(tokens), from+maxValueTokens); to++ {
			key = text.Chain(key, tokens[to-1].Hash)
			if word, mask := g.filter(key); *word&mask != mask {
				break
			}
			if to < len(tokens) && tokens[to].Joined {
				continue
			}
			first, end := g.entries(key)
			for i := first; i < end; i++ {
				if i == first || g.names[i] != g.names[i-1] {
					matches = append(matches, nlu.Span{From: from, To: to, Label: int(g.names[i])})
				}
			}
		}
	}
	return matches
}

// listed returns how a text is spelled in the list of name, if it is there. Where
// several spellings fold alike, it prefers the one that was written, and then one with the same accents.
func (g *gazetteer) listed(key uint64, name int, written string) (spelling string, ok bool) {
	from, to := g.entries(key)
	for i := from; i < to; i++ {
		if int(g.names[i]) != name {
			continue
		}
		start := uint32(0)
		if i > 0 {
			start = g.ends[i-1]
		}
		if value := g.spelling[start:g.ends[i]]; string(value) == written {
			return written, true
		} else if !ok || text.Key(string(value)) == key {
			spelling, ok = string(value), true
		}
	}
	return spelling, ok
}

func (g *gazetteer) save(w *bundle.Writer) {
	bundle.PutArray(w, "lookups/prefixes", g.prefixes)
	bundle.PutArray(w, "lookups/keys", g.keys)
	bundle.PutArray(w, "lookups/names", g.names)
	bundle.PutArray(w, "lookups/ends", g.ends)
	bundle.PutArray(w, "lookups/values", g.spelling)
}

func loadGazetteer(r *bundle.Reader, names int) *gazetteer {
	g := &gazetteer{
		prefixes: bundle.Array[uint64](r, "lookups/prefixes"),
		keys:     bundle.Array[uint64](r, "lookups/keys"),
		names:    bundle.Array[uint32](r, "lookups/names"),
		ends:     bundle.Array[uint32](r, "lookups/ends"),
		spelling: bundle.Array[uint8](r, "lookups/values"),
	}
	n := len(g.keys)
	r.Require(len(g.prefixes) > 0 && len(g.names) == n && len(g.ends) == n && slices.IsSorted(g.ends) &&
		(n == 0 || int(g.ends[n-1]) == len(g.spelling) && int(slices.Max(g.names)) < names), "lookups")
	g.fillBuckets()
	return g
}
