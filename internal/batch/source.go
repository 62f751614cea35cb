package batch

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// Source hands its items to emit in chunks, which it does not touch again, until emit fails.
// A parse takes too little time to be worth a goroutine of its own.
type Source func(emit func([]Item) error) error

const (
	chunkItems = 256
	chunkBytes = 1 << 16
)

type chunker struct {
	emit  func([]Item) error
	items []Item
	bytes int
}

func (c *chunker) add(item Item) error {
	if c.items == nil {
		c.items = make([]Item, 0, chunkItems)
	}
	c.items = append(c.items, item)
	if c.bytes += len(item.Text); c.bytes < chunkBytes && len(c.items) < chunkItems {
		return nil
	}
	return c.flush()
}

func (c *chunker) flush() error {
	if len(c.items) == 0 {
		return nil
	}
	items := c.items
	c.items, c.bytes = nil, 0
	return c.emit(items)
}

// chunked makes a source of fill. What fill added before it failed is still emitted.
func chunked(fill func(*chunker) error) Source {
	return func(emit func([]Item) error) error {
		c := &chunker{emit: emit}
		err := fill(c)
		if flushErr := c.flush(); err == nil {
			return flushErr
		}
		return err
	}
}

// Examples yields examples that are already in memory.
func Examples(examples []nlu.Example) Source {
	return chunked(func(c *chunker) error {
		for _, example := range examples {
			if err := c.add(Item{Example: example}); err != nil {
				return err
			}
		}
		return nil
	})
}

// Files yields the texts of any readable data, labelled or not.
func Files(paths []string, opts corpus.Options) Source {
	return chunked(func(c *chunker) error {
		return corpus.Each(paths, opts, func(example nlu.Example) error { return c.add(Item{Example: example}) })
	})
}

// Sparing fails at the first item that comes from the file at output, which is about to be replaced.
func Sparing(source Source, output string) Source {
	target, err := os.Stat(output)
	if err != nil {
		return source
	}
	return func(emit func([]Item) error) error {
		var checked string
		return source(func(chunk []Item) error {
			for i := range chunk {
				if chunk[i].Source.File == checked {
					continue
				}
				checked = chunk[i].Source.File
				if input, err := os.Stat(checked); err == nil && os.SameFile(input, target) {
					return fmt.Errorf("%s lies among the inputs and would be overwritten; write outside their folder", output)
				}
			}
			return emit(chunk)
		})
	}
}

var (
	errLongLine = fmt.Errorf("the line is longer than %d MiB; split it into shorter texts", nlu.MaxTextBytes>>20)
	errNotUTF8  = errors.New("the line is not UTF-8; name its encoding, such as --encoding gb18030, windows-1254 or utf-16")
)

// Lines yields each line of r, empty ones too, so that line n of the output answers line n of
// the input. It never holds a line back while it waits for the next.
func Lines(r io.Reader, name, encoding string) Source {
	return chunked(func(c *chunker) error {
		text, err := textfile.DecodeStream(r, encoding)
		if err != nil {
			return textfile.CannotRead(name, err)
		}
		lines := bufio.NewReaderSize(text, nlu.MaxTextBytes+len("\r\n"))
		for number := 1; ; number++ {
			item, err := readLine(lines)
			if err == io.EOF {
				return nil
			} else if err != nil {
				return textfile.CannotRead(name, err)
			}
			item.Source = nlu.Source{File: name, Line: number}
			if err := c.add(item); err != nil {
				return err
			}
			if ahead, _ := lines.Peek(lines.Buffered()); bytes.IndexByte(ahead, '\n') < 0 {
				if err := c.flush(); err != nil {
					return err
				}
			}
		}
	})
}

// readLine skips over a line that does not fit in the reader's buffer.
func readLine(lines *bufio.Reader) (item Item, err error) {
	line, err := lines.ReadSlice('\n')
	for err == bufio.ErrBufferFull {
		item.Err = errLongLine
		_, err = lines.ReadSlice('\n')
	}
	if err != nil && (err != io.EOF || len(line) == 0) {
		return Item{}, err
	}
	line = bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r"))
	switch {
	case item.Err != nil:
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0:
		// NULs are what UTF-16 without a byte order mark looks like.
		item.Err = errNotUTF8
	default:
		item.Text = string(line)
	}
	return item, nil
}
