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
	packed, _ := gzip.NewReader(strings.NewReader(chineseWords))
	lines, _ := io.ReadAll(packed)
	entries := map[uint64]entry{}
	var doc text.Doc
	for line := range strings.Lines(string(lines)) {
		first, words, _ := strings.Cut(line, " ")
		cost, _ := strconv.Atoi(first)
		for word := range strings.FieldsSeq(words) {
			doc.Reset(word)
			entries[Word{0, len(doc.Tokens)}.Key(&doc)] = entry{cost: uint8(cost), tokens: uint8(len(doc.Tokens))}
		}
	}
	return entries
})

// Chinese returns a dictionary of common Chinese words.
func Chinese() *Dictionary { return &Dictionary{entries: maps.Clone(chinese())} }
