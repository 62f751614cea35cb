package vectors

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/textfile"
)

// CheckName fails if Write could not tell a format from path.
func CheckName(path string) error {
	switch textfile.Ext(path) {
	case ".txt", ".vec", ".bin":
		return nil
	}
	return fmt.Errorf("cannot tell a format from the name %s; end it in .txt (GloVe), .vec (word2vec text, fastText) or .bin (word2vec binary)", path)
}

// Write replaces path with the table, in the format that its name implies. No digit is lost.
func (t *Table) Write(ctx context.Context, path string) error {
	if err := CheckName(path); err != nil {
		return err
	}
	ext := textfile.Ext(path)
	return textfile.Write(path, func(w io.Writer) error {
		out := bufio.NewWriterSize(w, 1<<16)
		if ext != ".txt" {
			fmt.Fprintln(out, len(t.Words), t.Width)
		}
		var line []byte
		for i, word := range t.Words {
			if err := ctx.Err(); err != nil {
				return err
			}
			line = append(line[:0], word...)
			if ext == ".bin" {
				if strings.Contains(word, " ") {
					return fmt.Errorf("a binary file cannot hold the word %q, which has a space; end the name %s in .txt or .vec", word, path)
				}
				line = append(line, ' ')
				for _, v := range t.Row(i) {
					line = binary.LittleEndian.AppendUint32(line, math.Float32bits(v))
				}
			} else {
				for _, v := range t.Row(i) {
					line = strconv.AppendFloat(append(line, ' '), float64(v), 'g', -1, 32)
				}
			}
			line = append(line, '\n')
			if _, err := out.Write(line); err != nil {
				return err
			}
		}
		return out.Flush()
	})
}
