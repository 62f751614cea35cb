package pipeline

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/text"
)

// joiner makes texts of one, two or three requests from examples of one.
type joiner struct {
	finder *gapFinder
	// byClass holds the texts of each class that has any.
	byClass [][]string
	bytes   int
	// space parts two words, and is empty in Chinese.
	space  string
	random *rand.Rand
	doc    text.Doc
}

// joined is a text with the bytes at which each request but the last ends.
type joined struct {
	text string
	ends []int
}

// seamAt returns the number of the request that ends at a gap, or -1.
func (j *joined) seamAt(doc *text.Doc, g gap) int {
	return slices.IndexFunc(j.ends, func(end int) bool {
		return int(doc.Tokens[g.from-1].ByteEnd) <= end && end <= int(doc.Tokens[g.to].ByteStart)
	})
}

// The shares of the texts that are an example as it is, and a decoy. The rest are joined.
const plainShare, decoyShare = 0.45, 0.15

func (j *joiner) next() joined {
	class := j.random.IntN(len(j.byClass))
	result := joined{text: j.textOf(class)}
	switch draw := j.random.Float64(); {
	case draw < plainShare:
	case draw < plainShare+decoyShare:
		result.text = j.decoy(result.text)
	default:
		for range 1 + j.random.IntN(4)/3 {
			class = (class + 1 + j.random.IntN(len(j.byClass)-1)) % len(j.byClass)
			result.text = strings.TrimRight(result.text, separators+"？！ ")
			result.ends = append(result.ends, len(result.text))
			result.text += j.connective() + j.textOf(class)
		}
	}
	return result
}

func (j *joiner) textOf(class int) string {
	return j.byClass[class][j.random.IntN(len(j.byClass[class]))]
}

// connective returns a word, a mark, both or neither.
func (j *joiner) connective() string {
	mark := []string{"", "", "", "", "", "", ",", ",", ",", ".", "?", ";", "!"}[j.random.IntN(13)]
	if mark == "." && j.space == "" {
		mark = "。"
	}
	if n := len(j.finder.words); n > 0 && j.random.IntN(5) < 3 {
		return mark + j.space + j.finder.words[j.random.IntN(1+j.random.IntN(n))] + j.space
	}
	return mark + j.space
}

// decoy puts a connective inside one request, as in "a table for me and my wife",
// alone or with a few words from within any example. Few examples might never show that.
func (j *joiner) decoy(request string) string {
	connective := "," + j.space
	if len(j.finder.words) > 0 && j.random.IntN(3) > 0 {
		connective = j.space + j.finder.words[0] + j.space
	}
	j.doc.Reset(j.textOf(j.random.IntN(len(j.byClass))))
	var words string
	if n := len(j.doc.Tokens); n > 2 && j.random.IntN(3) > 0 {
		length := 1 + j.random.IntN(min(3, n/2))
		from := 1 + j.random.IntN(n-length)
		words = j.doc.Slice(from, from+length)
	}
	j.doc.Reset(request)
	tokens := j.doc.Tokens
	at := int(tokens[min(j.random.IntN(len(tokens)*3/2), len(tokens)-1)].ByteEnd)
	return request[:at] + connective + words + cmp.Or(request[at:], j.space)
}
