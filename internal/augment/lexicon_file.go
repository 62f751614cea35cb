package augment

import (
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/table"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// readLexicon reads a group from each line or row of a user's file.
func (a *Augmenter) readLexicon(path string) (*lexicon, error) {
	l := newLexicon()
	groups := 0
	var lone []int
	err := EachRow(path, a.settings.Encoding, func(line int, cells []string) {
		words, coded := groupOf(cells)
		if l.add(words); len(words) > 1 {
			groups++
		} else if len(words) == 1 && !coded {
			lone = append(lone, line)
		}
	})
	if err != nil {
		return nil, err
	}
	const remedy = "put the words of a group on one line, parted by tabs, commas or spaces"
	if groups == 0 {
		return nil, nlu.Source{File: path}.Problemf("the lexicon has no group of two or more words; %s", remedy)
	}
	if len(lone) > 0 {
		a.Warnings = append(a.Warnings, nlu.Source{File: path, Line: lone[0]}.Problemf("skipped a word that stands alone (%d in all); %s", len(lone), remedy))
	}
	return l, nil
}

// EachGroup visits the words of each row of a lexicon, without comments and Cilin's codes.
func EachGroup(path, encoding string, visit func(line int, words []string)) error {
	return EachRow(path, encoding, func(line int, cells []string) {
		if words, coded := groupOf(cells); len(words) > 1 || len(words) == 1 && !coded {
			visit(line, words)
		}
	})
}

// EachRow visits the cells of each row of a list of words, in any layout that a lexicon may have.
func EachRow(path, encoding string, visit func(line int, cells []string)) error {
	if table.FormatOf(path) != "" {
		return eachTableRow(path, encoding, visit)
	}
	text, err := textfile.OpenText(path, encoding)
	if err != nil {
		return err
	}
	defer text.Close()
	lines := textfile.NewLines(text, path)
	for lines.Next() {
		visit(lines.At.Line, splitLine(lines.Text()))
	}
	return lines.Err()
}

func eachTableRow(path, encoding string, visit func(line int, cells []string)) error {
	file, err := textfile.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	headless := table.Options{Score: func([]string) int { return 0 }}
	rows, err := table.NewReader(file, path, encoding, headless)
	for err == nil {
		var row table.Row
		if row, err = rows.Next(); err == nil {
			visit(row.Line, row.Cells)
		}
	}
	if err == io.EOF {
		return nil
	}
	return err
}

// splitLine cuts at separators, so that entries may be phrases, or else at spaces.
func splitLine(line string) []string {
	isSeparator := func(r rune) bool { return strings.ContainsRune("\t,;|，；、", r) }
	if cells := strings.Fields(line); len(cells) == 0 || isCilinCode(cells[0]) || !strings.ContainsFunc(strings.TrimSpace(line), isSeparator) {
		return cells
	}
	return tidy(strings.FieldsFunc(line, isSeparator))
}

func tidy(cells []string) []string {
	for i, cell := range cells {
		cells[i] = strings.Join(strings.Fields(cell), " ")
	}
	return slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
}

// groupOf returns a row's words, and whether a code or a syllable stood before them.
func groupOf(cells []string) (words []string, coded bool) {
	switch cells = tidy(cells); {
	case len(cells) == 0 || strings.HasPrefix(cells[0], "#"):
		return nil, false
	case isCilinCode(cells[0]) && !strings.HasSuffix(cells[0], "="):
		return nil, true // # marks words that are merely related, and @ a word with no kin
	case isCilinCode(cells[0]):
		return cells[1:], true
	case len(cells) > 1 && isPinyinRow(cells):
		return strings.Split(strings.ReplaceAll(strings.Join(cells[1:], ""), " ", ""), ""), true
	}
	return cells, false
}

// isCilinCode matches the likes of Aa01A01=.
func isCilinCode(s string) bool {
	return len(s) == 8 && strings.Contains("=#@", s[7:]) && strings.Trim(s[2:4]+s[5:7], "0123456789") == ""
}

// isPinyinRow matches a syllable and then single characters, such as "zhan 站 战 占".
func isPinyinRow(cells []string) bool {
	for _, character := range strings.Fields(strings.Join(cells[1:], " ")) {
		if runes := []rune(character); len(runes) > 1 || runes[0] < '⺀' {
			return false
		}
	}
	return unicode.Is(unicode.Latin, []rune(cells[0])[0])
}
