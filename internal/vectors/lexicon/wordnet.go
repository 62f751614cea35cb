package lexicon

import (
	"archive/tar"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
	"github.com/niyet-nlu/niyet/internal/vectors"
)

var dataFiles = []string{"data.noun", "data.verb", "data.adj", "data.adv"}

const notWordNet = "this is not WordNet; name its .tar.gz, or the folder that holds data.noun, data.verb, data.adj and data.adv"

// A synset is known by its part of speech and its offset in that part's file.
type synset struct {
	part   byte
	offset int
}

// A pointer relates two synsets, or one word of each if it has their numbers, which count from 1.
type pointer struct {
	from, to         synset
	fromWord, toWord int
	relation         vectors.Relation
}

type wordNet struct {
	*collector
	synsets  map[synset][]int
	pointers []pointer
}

func (c *collector) readWordNet() error {
	w := &wordNet{collector: c, synsets: map[synset][]int{}}
	read := w.readArchive
	if info, err := os.Stat(c.WordNet); err == nil && info.IsDir() {
		read = w.readFolder
	}
	if err := read(); err != nil {
		return err
	}
	if len(w.synsets) == 0 {
		return nlu.Source{File: c.WordNet}.Problemf(notWordNet)
	}
	for _, p := range w.pointers {
		c.relate(w.words(p.from, p.fromWord), w.words(p.to, p.toWord), p.relation)
	}
	return nil
}

func (w *wordNet) words(s synset, number int) []int {
	rows := w.synsets[s]
	if number == 0 {
		return rows
	}
	return rows[min(number-1, len(rows)):min(number, len(rows))]
}

func (w *wordNet) readFolder() error {
	for _, folder := range []string{w.WordNet, filepath.Join(w.WordNet, "dict")} {
		for _, name := range dataFiles {
			name = filepath.Join(folder, name)
			file, err := os.Open(name)
			if errors.Is(err, fs.ErrNotExist) {
				continue
			} else if err != nil {
				return textfile.CannotRead(name, err)
			}
			if err := errors.Join(w.readData(file, name), file.Close()); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *wordNet) readArchive() error {
	file, err := textfile.Open(w.WordNet)
	if err != nil {
		return err
	}
	defer file.Close()
	archive := tar.NewReader(file)
	for first := true; ; first = false {
		entry, err := archive.Next()
		switch {
		case err == io.EOF || err != nil && first:
			return nil
		case err != nil:
			return textfile.CannotRead(w.WordNet, err)
		case slices.Contains(dataFiles, path.Base(entry.Name)):
			if err := w.readData(archive, w.WordNet+"/"+entry.Name); err != nil {
				return err
			}
		}
	}
}

func (w *wordNet) readData(raw io.Reader, name string) error {
	decoded, err := textfile.Decode(raw, name, w.Encoding)
	if err != nil {
		return err
	}
	lines := textfile.NewLines(decoded, name)
	for lines.Next() {
		// The licence's lines start with spaces.
		if line := lines.Text(); line != "" && line[0] != ' ' && !w.addSynset(line) {
			return lines.At.Problemf("this is not a synset as WordNet writes them; copy or download WordNet again")
		}
	}
	return lines.Err()
}

// addSynset reads "offset file part count (word id)… count (symbol offset part words)… | gloss", as in wndb(5).
func (w *wordNet) addSynset(line string) (ok bool) {
	line, _, _ = strings.Cut(line, " | ")
	fields := strings.Fields(line)
	ok = true
	next := func() (field string) {
		if ok = ok && len(fields) > 0; !ok {
			return "0"
		}
		field, fields = fields[0], fields[1:]
		return field
	}
	number := func(base int) int {
		n, err := strconv.ParseUint(next(), base, 31)
		ok = ok && err == nil
		return int(n)
	}
	// Satellites are in the adjectives' file.
	part := func() byte { return strings.Replace(next(), "s", "a", 1)[0] }

	from := synset{offset: number(10)}
	next()
	from.part = part()
	var words []string
	for left := number(16); left > 0 && ok; left-- {
		word, _, _ := strings.Cut(next(), "(") // an adjective's position, as in galore(ip)
		words = append(words, word)
		next()
	}
	rows := w.rows(words)
	w.synsets[from] = rows
	w.relate(rows, rows, vectors.Synonym)
	for left := number(10); left > 0 && ok; left-- {
		relation, to, words := relationOf(next()), synset{offset: number(10), part: part()}, number(16)
		w.pointers = append(w.pointers, pointer{from, to, words >> 8, words & 0xff, relation})
	}
	return ok
}

// relationOf takes related words from WordNet's other pointers, where the paper has the Macmillan Dictionary.
func relationOf(symbol string) vectors.Relation {
	switch symbol[0] {
	case '!':
		return vectors.Antonym
	case '@', '~':
		return vectors.Hypernym
	}
	return vectors.Related
}
