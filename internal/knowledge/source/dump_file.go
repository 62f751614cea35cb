package source

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"context"
	"encoding/json/jsontext"
	"errors"
	"io"
	"os"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

const (
	maxEntityBytes = 64 << 20
	// handover is how much one goroutine unpacks while the other reads.
	handover = 1 << 20
	// linesPerReport is how often progress is told.
	linesPerReport = 1024
	layoutAdvice   = "a dump has one whole entity on each line, as \"jq -c\" writes them"
)

// errEnough ends a reading early.
var errEnough = errors.New("enough")

// scanDump calls visit with each entity's line, which is valid until it returns. It takes a JSON array with a line for
// each entity, or JSON Lines. progress is told the thousandths of the file that were read.
func scanDump(ctx context.Context, path string, progress func(thousandths int), visit func(at nlu.Source, line []byte) error) error {
	file, err := os.Open(path)
	if err != nil {
		return textfile.CannotRead(path, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return textfile.CannotRead(path, err)
	}
	text, err := unpack(file, path)
	if err != nil {
		return err
	}
	defer text.Close()

	lines := bufio.NewScanner(bufio.NewReaderSize(text, handover))
	lines.Buffer(make([]byte, handover), maxEntityBytes)
	var unended, opened, closed bool
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, line, err := bufio.ScanLines(data, atEOF)
		unended = advance > 0 && data[advance-1] != '\n'
		return advance, line, err
	})
	at := nlu.Source{File: path}
	cut := func() error { return at.Problemf("the dump is cut short; copy or download it again") }
	for lines.Scan() && lines.Err() == nil {
		if at.Line++; ctx.Err() != nil {
			return ctx.Err()
		}
		if at.Line%linesPerReport == 0 {
			offset, _ := file.Seek(0, io.SeekCurrent)
			progress(int(offset * 1000 / max(info.Size(), 1)))
		}
		switch line := bytes.TrimSpace(bytes.TrimSuffix(bytes.TrimSpace(lines.Bytes()), []byte(","))); {
		case len(line) == 0:
		case string(line) == "[" || string(line) == "]":
			opened, closed = true, line[0] == ']'
		case unended && line[0] == '{' && !jsontext.Value(line).IsValid() && !bytes.HasSuffix(line, []byte("}]")):
			return cut()
		case line[0] != '{' || line[len(line)-1] != '}':
			return at.Problemf("this is not an entity in Wikidata's JSON; " + layoutAdvice)
		default:
			if err := visit(at, line); err == errEnough {
				return nil
			} else if err != nil {
				return err
			}
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		at.Line++
		return at.Problemf("the line is longer than %d MiB; "+layoutAdvice, maxEntityBytes>>20)
	case err != nil:
		return err
	case opened && !closed:
		return cut()
	}
	return nil
}

// unpack returns the file's text, which another goroutine unpacks meanwhile.
func unpack(file io.Reader, path string) (io.ReadCloser, error) {
	packed := bufio.NewReaderSize(file, 1<<16)
	unpacked, err := textfile.Gunzip(packed)
	if err != nil {
		return nil, textfile.CannotRead(path, err)
	}
	if magic, _ := packed.Peek(3); unpacked == io.Reader(packed) && string(magic) == "BZh" {
		unpacked = bzip2.NewReader(packed)
	}
	text, err := textfile.Decode(unpacked, path, textfile.UTF8)
	if err != nil {
		return nil, err
	}
	r, w := io.Pipe()
	go func() {
		buffered := bufio.NewWriterSize(w, handover)
		_, err := buffered.ReadFrom(text)
		buffered.Flush() // fails only if the reader has left
		w.CloseWithError(err)
	}()
	return r, nil
}
