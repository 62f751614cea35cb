package corpus

import (
	"fmt"
	"io"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// readLines takes each line that is not blank as a text.
func (r *reader) readLines(in *input) error {
	return eachLine(in, func(line string, at nlu.Source) error {
		return r.add(nlu.Example{Text: line, Source: at})
	})
}

func eachLine(in *input, visit func(line string, at nlu.Source) error) error {
	lines := in.lines()
	for lines.Next() {
		if line := lines.Text(); strings.TrimSpace(line) != "" {
			if err := visit(line, lines.At); err != nil {
				return err
			}
		}
	}
	return lines.Err()
}

// readText returns a whole file that is to be one text.
func (r *reader) readText(e *entry) (string, error) {
	in, err := r.open(e)
	if err != nil {
		return "", err
	}
	defer in.raw.Close()
	content, err := io.ReadAll(io.LimitReader(in.text, nlu.MaxTextBytes+1))
	if err == nil && len(content) > nlu.MaxTextBytes {
		err = textTooLong(e.whole())
	}
	return string(content), err
}

// readDocument takes a whole file as one text.
func (r *reader) readDocument(e *entry, class string) error {
	text, err := r.readText(e)
	if err != nil {
		return err
	}
	if !r.verbatim {
		text = strings.TrimSpace(text)
	}
	return r.add(nlu.Example{Text: text, Intent: class, Source: e.whole()})
}

func writeLines(w io.Writer, data *nlu.Dataset, lost *tally) error {
	for _, example := range data.Examples {
		if _, err := fmt.Fprintln(w, oneLine(example.Text, example.Source, lost)); err != nil {
			return err
		}
	}
	return nil
}
