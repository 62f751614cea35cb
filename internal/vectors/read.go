package vectors

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// maxValue keeps a vector's squared length within a float32.
const maxValue = 1e15

// ReadOptions say how to read a file of vectors. The zero value reads it all, as UTF-8.
type ReadOptions struct {
	Encoding string
	// Keep, if set, picks the rows to read. They count from 0.
	Keep func(row int, word string) bool
	// Limit, if set, ends the reading after that many rows.
	Limit    int
	Warn     func(nlu.Problem)
	Progress func(stage string, done, total int)
}

// otherFiles are what users mistake for vectors, by their first bytes.
var otherFiles = [...]struct{ magic, message string }{
	{"\xba\x16\x4f\x2f", "this is a fastText model; use the .vec file that comes with it"},
	{"PK\x03\x04", "this is a zip archive; unpack it and name the file of vectors in it"},
	{"\x80\x02", gensimModel}, {"\x80\x03", gensimModel}, {"\x80\x04", gensimModel}, {"\x80\x05", gensimModel},
}

const gensimModel = "this is a Python pickle; if gensim saved it, export the vectors with save_word2vec_format"

type reader struct {
	ReadOptions
	file  nlu.Source
	table Table
	// rows counts those that were not kept too. promised is the header's count.
	rows, promised int
	seen           map[string]bool
	repeats        []string
}

// Read loads a GloVe, word2vec or fastText .vec file, text or binary and perhaps
// gzipped, which it tells apart by content. Of a repeated word it keeps the first row.
func Read(ctx context.Context, path string, opts ReadOptions) (*Table, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r := &reader{ReadOptions: opts, file: nlu.Source{File: path}, seen: map[string]bool{}}
	in := bufio.NewReaderSize(file, 1<<16)
	start, err := in.Peek(1024)
	if err != nil && err != io.EOF {
		return nil, textfile.CannotRead(path, err)
	}
	if textfile.Ext(path) == ".niyet" {
		return nil, r.file.Problemf("this is a model; name a file of word vectors, such as one that 'niyet vectors train' wrote")
	}
	for _, other := range otherFiles {
		if bytes.HasPrefix(start, []byte(other.magic)) {
			return nil, r.file.Problemf("%s", other.message)
		}
	}
	if isBinary(path, start) {
		err = r.readBinary(ctx, in)
	} else {
		err = r.readText(ctx, in)
	}
	if err != nil {
		return nil, err
	}
	if r.rows == 0 {
		return nil, r.file.Problemf("there are no vectors; each line should be a word and then its numbers")
	}
	if r.promised != 0 && r.promised != r.rows && !r.full() {
		r.warn(r.file.Problemf("the first line announces %d words, but there are %d; the file may be cut short", r.promised, r.rows))
	}
	if len(r.repeats) > 0 {
		r.warn(r.file.Problemf("rows that repeat a word were skipped: %d, the first for %q", len(r.repeats), r.repeats[0]))
	}
	return &r.table, nil
}

func (r *reader) full() bool { return r.Limit > 0 && r.rows >= r.Limit }

func (r *reader) warn(problem nlu.Problem) {
	if r.Warn != nil {
		r.Warn(problem)
	}
}

// isBinary looks for a header, and then for bytes that text does not have.
func isBinary(path string, start []byte) bool {
	line, rest, _ := bytes.Cut(start, []byte{'\n'})
	if _, _, ok := header(line); !ok {
		return false
	}
	control := func(b byte) bool { return b < ' ' && b != '\t' && b != '\n' && b != '\r' }
	// A few numbers may have no control byte among them.
	return slices.ContainsFunc(rest, control) || textfile.Ext(path) == ".bin" && len(start) < 1024 && !utf8.Valid(rest)
}

// header reads word2vec's first line: the number of words and their width.
func header(line []byte) (words, width int, ok bool) {
	fields := strings.Fields(string(line))
	if len(fields) != 2 {
		return 0, 0, false
	}
	words, badWords := strconv.Atoi(fields[0])
	width, badWidth := strconv.Atoi(fields[1])
	return words, width, badWords == nil && badWidth == nil
}

func (r *reader) setWidth(width int, at nlu.Source) error {
	if width < 1 || width > MaxWidth {
		return at.Problemf("a vector must have 1 to %d numbers, not %d; each line should be a word and then its numbers, with spaces between", MaxWidth, width)
	}
	r.table.Width = width
	return nil
}

// add counts a row, and returns the place for its numbers, or nil if it is not kept.
func (r *reader) add(word string) []float32 {
	if r.rows++; r.Progress != nil && r.rows%1024 == 0 {
		r.Progress("reading vectors", r.rows, 0)
	}
	if word == "" || r.Keep != nil && !r.Keep(r.rows-1, word) {
		return nil
	}
	if r.seen[word] {
		r.repeats = append(r.repeats, word)
		return nil
	}
	r.seen[word] = true
	t := &r.table
	t.Words = append(t.Words, word)
	t.Values = slices.Grow(t.Values, t.Width)[:len(t.Values)+t.Width]
	return t.Row(len(t.Words) - 1)
}

// usable is false for NaN too.
func usable(value float64) bool { return math.Abs(value) <= maxValue }

func (r *reader) readBinary(ctx context.Context, in *bufio.Reader) error {
	line, _ := in.ReadSlice('\n') // isBinary has seen it
	words, width, _ := header(line)
	if err := r.setWidth(width, r.file); err != nil {
		return err
	}
	r.promised = words
	numbers := make([]byte, 4*width)
	for ctx.Err() == nil && !r.full() {
		spelled, err := in.ReadSlice(' ')
		// The original tool ends each row with a line feed, and some others do not.
		word := string(bytes.Trim(spelled, " \n"))
		if err == io.EOF && word == "" {
			return nil
		}
		if err == nil {
			_, err = io.ReadFull(in, numbers)
		}
		if err == io.EOF || err == io.ErrUnexpectedEOF || err == bufio.ErrBufferFull {
			return r.file.Problemf("row %d lacks some of its %d numbers: the file is cut short or damaged; copy or download it again", r.rows+1, width)
		}
		if err != nil {
			return textfile.CannotRead(r.file.File, err)
		}
		if word, err = r.decode(word); err != nil {
			return err
		}
		row := r.add(word)
		for i := range row {
			row[i] = math.Float32frombits(binary.LittleEndian.Uint32(numbers[4*i:]))
			if !usable(float64(row[i])) {
				return r.file.Problemf("row %d, %q, holds %v; the file is damaged, or its training diverged", r.rows, word, row[i])
			}
		}
	}
	return ctx.Err()
}

// decode makes text of a binary file's word. The original tool cuts long words at
// a count of bytes, so a last character may be broken; any other is a wrong encoding.
func (r *reader) decode(word string) (string, error) {
	if r.Encoding != "" && r.Encoding != textfile.UTF8 {
		decoded, err := textfile.DecodeStream(strings.NewReader(word), r.Encoding)
		if err != nil {
			return "", err
		}
		spelled, err := io.ReadAll(decoded)
		if err != nil {
			return "", fmt.Errorf("%s: %w", r.file.File, err)
		}
		word = string(spelled)
	}
	whole := strings.ToValidUTF8(word, "")
	if !strings.HasPrefix(word, whole) || utf8.FullRuneInString(word[len(whole):]) {
		return "", r.file.Problemf("the word of row %d, %q, is not UTF-8; convert the file, or give \"niyet vectors\" its encoding, such as --encoding gb18030 or latin1", r.rows+1, word)
	}
	return whole, nil
}
