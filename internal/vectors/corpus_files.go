package vectors

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// pieceBytes is the length at which a line of plain text is cut.
const pieceBytes = 1 << 16

// cutter holds the memory that AddText reuses.
type cutter struct {
	doc    text.Doc
	folded []byte
	ends   []int
	words  []string
}

// AddText appends a text's folded tokens, which are what the recipes look up, as one sentence.
func (c *Corpus) AddText(s string) {
	cut := &c.cutter
	cut.doc.Reset(s)
	cut.folded, cut.ends, cut.words = cut.folded[:0], cut.ends[:0], cut.words[:0]
	for i := range cut.doc.Tokens {
		for _, r := range cut.doc.Folded(i) {
			cut.folded = utf8.AppendRune(cut.folded, r)
		}
		cut.ends = append(cut.ends, len(cut.folded))
	}
	folded, start := string(cut.folded), 0
	for _, end := range cut.ends {
		// A few marks fold to a space and an accent, or to a control character, which no file of vectors can hold.
		if word := folded[start:end]; word != "" && !strings.ContainsFunc(word, func(r rune) bool { return r <= ' ' }) {
			cut.words = append(cut.words, word)
		}
		start = end
	}
	c.Add(cut.words)
}

// EachText visits the texts of any readable data, plain text with lines of any length included, and lists the files that they came from.
func EachText(ctx context.Context, paths []string, opts corpus.Options, visit func(text string)) (files []string, err error) {
	add := func(example nlu.Example) error {
		if len(files) == 0 || files[len(files)-1] != example.Source.File {
			files = append(files, example.Source.File)
		}
		visit(example.Text)
		return ctx.Err()
	}
	var others []string
	for _, path := range paths {
		if !isPlain(path, opts.Format) {
			others = append(others, path)
		} else if err := eachPiece(path, opts.Encoding, add); err != nil {
			return nil, err
		}
	}
	if len(others) > 0 {
		err = corpus.Each(others, opts, add)
	}
	// Prose with tabs or brackets is taken for a table or for marked-up examples.
	var problem nlu.Problem
	if errors.As(err, &problem) && opts.Format == "" && textfile.Ext(problem.File) == ".txt" {
		err = fmt.Errorf("%w; if it is plain text, pass --format text", err)
	}
	return files, err
}

// isPlain is true of a file that is said to be plain text, and of the likes of text8, which is one endless line.
func isPlain(path, format string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	if format != "" || !slices.Contains([]string{"", ".txt"}, textfile.Ext(path)) {
		return format == "text"
	}
	file, err := textfile.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, pieceBytes)
	_, err = io.ReadFull(file, start)
	return err == nil && !bytes.ContainsAny(start, "\r\n{")
}

// eachPiece visits the lines of a file, and cuts the long ones at a space or else between characters.
func eachPiece(path, encoding string, visit func(nlu.Example) error) error {
	decoded, err := textfile.OpenText(path, encoding)
	if err != nil {
		return err
	}
	defer decoded.Close()
	pieces := bufio.NewScanner(decoded)
	pieces.Buffer(nil, 2*pieceBytes)
	pieces.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if advance, line, err := bufio.ScanLines(data, atEOF); advance > 0 || len(data) <= pieceBytes {
			return advance, line, err
		}
		end := cmp.Or(bytes.LastIndexByte(data[:pieceBytes], ' ')+1, pieceBytes)
		for !utf8.RuneStart(data[end]) {
			end--
		}
		return end, data[:end], nil
	})
	for pieces.Scan() {
		if err := visit(nlu.Example{Text: pieces.Text(), Source: nlu.Source{File: path}}); err != nil {
			return err
		}
	}
	return pieces.Err()
}
