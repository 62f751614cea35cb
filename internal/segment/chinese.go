package segment

import (
	"compress/gzip"
	_ "embed"
	"io"
	"maps"
	"strconv"
	"strings"
	"sync"

	"github.com/niyet-nlu/niyet/internal/text"
)

// chineseWords has a line for each cost, with its words. It is jieba's dictionary less the rarest words.
// Linking gse for it would add 32 MB to the binary, and a second and 128 MB to every start of a model.
//
//go:generate go run generate.go
//go:embed chinese.txt.gz
var chineseWords string

var chinese = sync.OnceValue(func() map[uint64]entry {
	entries := map[uint64]entry{}
	eachListed(chineseWords, func(first string, key uint64, tokens int) {
		cost, _ := strconv.Atoi(first)
		entries[key] = entry{cost: uint8(cost), tokens: uint8(tokens)}
	})
	return entries
})

// eachListed visits the words of a generated file, each with the first field of its line.
func eachListed(file string, visit func(first string, key uint64, tokens int)) {
	packed, _ := gzip.NewReader(strings.NewReader(file))
	lines, _ := io.ReadAll(packed)
	var doc text.Doc
	for line := range strings.Lines(string(lines)) {
		first, words, _ := strings.Cut(line, " ")
		for word := range strings.FieldsSeq(words) {
			doc.Reset(word)
			visit(first, Word{0, len(doc.Tokens)}.Key(&doc), len(doc.Tokens))
		}
	}
}

// Chinese returns a dictionary of common Chinese words.
func Chinese() *Dictionary { return &Dictionary{entries: maps.Clone(chinese())} }
