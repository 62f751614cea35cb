package segment

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// AddLists adds a list for a file, or for each file of a folder.
func (d *Dictionary) AddLists(path string, warn func(nlu.Problem)) error {
	files, err := os.ReadDir(path)
	if err != nil {
		return d.AddList(path, warn)
	}
	before := d.Lists
	for _, file := range files {
		if textfile.Ext(file.Name()) == ".txt" && !strings.HasPrefix(file.Name(), ".") {
			if err := d.AddList(filepath.Join(path, file.Name()), warn); err != nil {
				return err
			}
		}
	}
	if d.Lists == before {
		return fmt.Errorf("%s has no .txt file; name lists of terms, one a line", path)
	}
	return nil
}

// notes matches what may follow a term: other columns or, after a Chinese one, jieba's count and part of speech.
var notes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s*\t.*|(\p{Han}\S*)(?: +\d+)?(?: +[a-z]{1,3})?$`) })

// AddList adds the terms of a file, one a line.
func (d *Dictionary) AddList(path string, warn func(nlu.Problem)) error {
	if d.Lists++; d.Lists > MaxLists {
		return fmt.Errorf("%s: there may be %d lists of terms; join some", path, MaxLists)
	}
	decoded, err := textfile.OpenText(path, textfile.UTF8)
	if err != nil {
		return err
	}
	defer decoded.Close()
	var doc text.Doc
	terms, lines := 0, textfile.NewLines(decoded, path)
	for lines.Next() {
		term := notes().ReplaceAllString(strings.TrimSpace(lines.Text()), "$1")
		doc.Reset(strings.Trim(term, `",;`)) // as a spreadsheet saves one column
		switch n := len(doc.Tokens); {
		case n == 0 || strings.HasPrefix(term, "#"):
		case n > MaxTokens:
			warn(lines.At.Problemf("the line has more than %d characters or words, so it is skipped; write one term a line", MaxTokens))
		case !slices.ContainsFunc(doc.Tokens, func(t text.Token) bool { return t.Kind != text.Symbol }):
			warn(lines.At.Problemf("the line has no word, so it is skipped"))
		default:
			key := Word{0, n}.Key(&doc)
			e := entry{cost: termCost, tokens: uint8(n), list: uint8(d.Lists)}
			// A listed character must not break up the words that it is a part of.
			if known := d.entries[key]; n == 1 {
				e.cost = cmp.Or(known.cost, strayCost)
			}
			d.entries[key], terms = e, terms+1
		}
	}
	if terms == 0 && lines.Err() == nil {
		return fmt.Errorf("%s has no terms; write one a line", path)
	}
	return lines.Err()
}
