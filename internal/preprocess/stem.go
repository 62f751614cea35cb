package preprocess

import (
	"cmp"
	"hash/maphash"
	"strings"
	"sync/atomic"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/turkish"
)

var snowballs = map[string]func(*snowballstem.Env) bool{
	"de": german.Stem, "en": english.Stem, "es": spanish.Stem, "fr": french.Stem, "it": italian.Stem,
	"nl": dutch.Stem, "pt": portuguese.Stem, "ru": russian.Stem, "tr": turkish.Stem,
}

// stemmer is Snowball behind a cache of a fixed size, in which a word displaces the last one with its slot.
type stemmer struct {
	snowball func(*snowballstem.Env) bool
	lower    func(string) string
	seed     maphash.Seed
	cache    [1 << 17]atomic.Pointer[stemmed]
}

type stemmed struct{ word, stem string }

// longestWord is in bytes. Snowball copies a word for each ending that it takes off.
const longestWord = 80

// newStemmer returns nil for a language that has none.
func newStemmer(language string, lower func(string) string) *stemmer {
	if snowballs[language] == nil {
		return nil
	}
	return &stemmer{snowball: snowballs[language], lower: lower, seed: maphash.MakeSeed()}
}

// stem is in lower case, which is all that Snowball reads.
func (s *stemmer) stem(word string) string {
	if len(word) > longestWord {
		return s.lower(word)
	}
	slot := &s.cache[maphash.String(s.seed, word)%uint64(len(s.cache))]
	if known := slot.Load(); known != nil && known.word == word {
		return known.stem
	}
	word = strings.Clone(word) // or the cache would hold on to the whole text
	lower := s.lower(word)
	env := snowballstem.NewEnv(lower)
	s.snowball(env)
	stem := cmp.Or(env.Current(), lower)
	slot.Store(&stemmed{word, stem})
	return stem
}
