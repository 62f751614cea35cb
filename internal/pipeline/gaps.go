package pipeline

import (
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/text"
)

// connectives are what may stand between two requests, the commonest first.
var connectives = map[string]string{
	"en": "and,and then,and also,then,also,plus,but,after that,as well as,oh and,by the way",
	"tr": "ve,sonra,ayrıca,bir de,ve sonra,ardından,daha sonra,sonra da,ama,bu arada",
	"zh": "然后,还有,另外,顺便,并且,并,而且,以及,同时,接着,然后再,但是,和",
}

const separators = ",;.?!、。"

// gap is a place where one request may end and the next begin. Between them
// lie the tokens from up to to: connectives and separators, or none.
type gap struct {
	from, to int
	// odds is the log odds of that, by the words around it.
	odds float32
}

// gapFinder knows the connectives of a language.
type gapFinder struct {
	words []string
	// byFirst holds the hashes of each connective's tokens, the longest first.
	byFirst map[uint64][][]uint64
}

func newGapFinder(language string) gapFinder {
	f := gapFinder{byFirst: map[uint64][][]uint64{}}
	f.words = strings.FieldsFunc(connectives[language], func(r rune) bool { return r == ',' })
	all := slices.Concat(f.words, strings.Split(separators, ""))
	slices.SortStableFunc(all, func(a, b string) int { return len(b) - len(a) })
	var doc text.Doc
	for _, word := range all {
		doc.Reset(word)
		var hashes []uint64
		for _, token := range doc.Tokens {
			hashes = append(hashes, token.Hash)
		}
		f.byFirst[hashes[0]] = append(f.byFirst[hashes[0]], hashes)
	}
	return f
}

// skip returns the first token from i on that is no connective or separator.
func (f *gapFinder) skip(tokens []text.Token, i int) int {
	for i < len(tokens) && !tokens[i].Joined {
		options := f.byFirst[tokens[i].Hash]
		found := slices.IndexFunc(options, func(hashes []uint64) bool {
			return slices.EqualFunc(hashes, tokens[i:min(i+len(hashes), len(tokens))], func(hash uint64, t text.Token) bool { return hash == t.Hash })
		})
		if found < 0 {
			break
		}
		i += len(options[found])
	}
	return i
}

// appendGaps appends the gaps in order. Each has a token on either side.
func (f *gapFinder) appendGaps(gaps []gap, tokens []text.Token) []gap {
	for from := f.skip(tokens, 0) + 1; from < len(tokens); from++ {
		to := f.skip(tokens, from)
		if to < len(tokens) && !tokens[to].Joined && tokens[to].Kind != text.Suffix {
			gaps = append(gaps, gap{from: from, to: to})
		}
		from = to
	}
	return gaps
}
