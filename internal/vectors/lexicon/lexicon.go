// Package lexicon reads what is known about words: WordNet, lists of related words, and similarity ratings.
package lexicon

import (
	"cmp"
	"slices"

	"github.com/niyet-nlu/niyet/internal/augment"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vectors"
)

// maxGroup bounds the pairs of one line, which grow with the square of its words. Cilin's longest has under 600.
const maxGroup = 1000

// Sources names the files of each relation.
type Sources struct {
	WordNet                                string
	Synonyms, Antonyms, Related, Hypernyms []string
	Encoding                               string
	Warn                                   func(nlu.Problem)
}

// Files lists what was named.
func (s Sources) Files() []string {
	files := slices.Concat(s.Synonyms, s.Antonyms, s.Related, s.Hypernyms)
	if s.WordNet != "" {
		files = append(files, s.WordNet)
	}
	return files
}

// collector keeps the pairs of which a table has both words.
type collector struct {
	Sources
	index *vectors.Index
	pairs vectors.Pairs
	// found counts those of the current file, repeats included.
	found int
}

// Read returns the pairs of which table has both words.
func (s Sources) Read(table *vectors.Table) (vectors.Pairs, error) {
	c := &collector{Sources: s, index: table.Index(), pairs: vectors.Pairs{}}
	if s.WordNet != "" {
		if err := c.readWordNet(); err != nil {
			return nil, err
		}
		c.finish(s.WordNet)
	}
	for relation, paths := range [...][]string{vectors.Synonym: s.Synonyms, vectors.Antonym: s.Antonyms, vectors.Related: s.Related, vectors.Hypernym: s.Hypernyms} {
		for _, path := range paths {
			if err := c.readList(path, vectors.Relation(relation)); err != nil {
				return nil, err
			}
			c.finish(path)
		}
	}
	return c.pairs, nil
}

func (c *collector) warn(problem nlu.Problem) {
	if c.Warn != nil {
		c.Warn(problem)
	}
}

func (c *collector) finish(path string) {
	if c.found == 0 {
		c.warn(nlu.Source{File: path}.Problemf("the vectors have both words of none of its pairs"))
	}
	c.found = 0
}

// rows has -1 for a word that the table lacks.
func (c *collector) rows(words []string) []int {
	rows := make([]int, len(words))
	for i, word := range words {
		var ok bool
		if rows[i], ok = c.index.Find(word); !ok {
			rows[i] = -1
		}
	}
	return rows
}

// relate pairs each of from with each of to.
func (c *collector) relate(from, to []int, relation vectors.Relation) {
	for _, a := range from {
		for _, b := range to {
			if a >= 0 && b >= 0 && a != b {
				c.pairs.Add(a, b, relation)
				c.found++
			}
		}
	}
}

// readList relates a line's first word to each of the others, and synonyms all to each other.
func (c *collector) readList(path string, relation vectors.Relation) error {
	const remedy = "put two or more words on each line, parted by tabs, commas or spaces"
	var lone []int
	var tooLong error
	groups := 0
	err := augment.EachGroup(path, c.Encoding, func(line int, words []string) {
		switch {
		case len(words) == 1:
			lone = append(lone, line)
			return
		case len(words) > maxGroup:
			tooLong = cmp.Or(tooLong, error(nlu.Source{File: path, Line: line}.Problemf("the line has more than %d words; give each group a line of its own", maxGroup)))
		case relation == vectors.Synonym:
			rows := c.rows(words)
			c.relate(rows, rows, relation)
		default:
			rows := c.rows(words)
			c.relate(rows[:1], rows[1:], relation)
		}
		groups++
	})
	if err = cmp.Or(err, tooLong); err != nil {
		return err
	}
	if groups == 0 {
		return nlu.Source{File: path}.Problemf("the list has no pair of words; %s", remedy)
	}
	if len(lone) > 0 {
		c.warn(nlu.Source{File: path, Line: lone[0]}.Problemf("skipped a word that stands alone (%d in all); %s", len(lone), remedy))
	}
	return nil
}
