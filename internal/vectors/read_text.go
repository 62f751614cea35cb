package vectors

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// blanks part a row's fields. Other white space, such as U+00A0, occurs in words.
const blanks = " \t"

func (r *reader) readText(ctx context.Context, in io.Reader) error {
	decoded, err := textfile.Decode(in, r.file.File, r.Encoding)
	if err != nil {
		return err
	}
	lines := textfile.NewLines(decoded, r.file.File)
	for ctx.Err() == nil && !r.full() && lines.Next() {
		if line := bytes.TrimRight(lines.Bytes(), blanks); len(line) > 0 {
			if err := r.readLine(line, lines.At); err != nil {
				return err
			}
		}
	}
	return errors.Join(ctx.Err(), lines.Err())
}

func (r *reader) readLine(line []byte, at nlu.Source) error {
	if r.table.Width == 0 {
		if words, width, ok := header(line); ok {
			r.promised = words
			return r.setWidth(width, at)
		}
		if err := r.setWidth(trailingNumbers(fieldsOf(line)), at); err != nil {
			return err
		}
	}
	space := []byte{' '}
	word, numbers, _ := bytes.Cut(line, space)
	if bytes.Count(line, space) != r.table.Width || bytes.Contains(line, []byte("  ")) || bytes.IndexByte(line, '\t') >= 0 {
		// Either other spacing, or a word with spaces, such as glove.840B's ". . .", or a ragged row.
		fields := fieldsOf(line)
		count := trailingNumbers(fields)
		if line[0] == ' ' && len(fields) == r.table.Width {
			count = len(fields) // the vector of a space
		}
		if count != r.table.Width {
			return at.Problemf("%.40q has %d numbers, but the file's vectors have %d; mend or remove this line", fields[0], count, r.table.Width)
		}
		word, numbers = bytes.Join(fields[:len(fields)-count], space), bytes.Join(fields[len(fields)-count:], space)
	}
	row := r.add(string(word))
	for i := range row {
		var field []byte
		field, numbers, _ = bytes.Cut(numbers, space)
		value, err := strconv.ParseFloat(string(field), 32)
		if err != nil || !usable(value) {
			return at.Problemf("%.40q has %.40q where a finite number such as -0.25 should be; mend or remove this line", word, field)
		}
		row[i] = float32(value)
	}
	return nil
}

func fieldsOf(line []byte) [][]byte {
	return bytes.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' })
}

// trailingNumbers counts the numbers that end a row. The first field is a word, whatever it looks like.
func trailingNumbers(fields [][]byte) (count int) {
	for i := len(fields) - 1; i > 0; i-- {
		// A decimal comma counts, so that it is refused later, and not taken for part of a word.
		if _, err := strconv.ParseFloat(strings.Replace(string(fields[i]), ",", ".", 1), 64); err != nil {
			break
		}
		count++
	}
	return count
}
