package corpus

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// Write replaces path with data in a format, which the name implies if it is
// empty. The problems list what the format could not carry.
func Write(path string, data *nlu.Dataset, format string) ([]nlu.Problem, error) {
	if format == "" {
		if format = formatOf(path).name; format == "" {
			return nil, fmt.Errorf("the name %s implies no format; end it in .jsonl, .yml, .csv or the like, or name one of %s", path, strings.Join(WrittenFormats(), ", "))
		}
	}
	f, err := writtenFormat(format)
	if err != nil {
		return nil, err
	}
	lost := f.carries.lostFrom(data)
	if f.name == formatSeq {
		err = writeSeq(path, data, &lost)
	} else {
		err = textfile.Write(path, func(w io.Writer) error { return f.write(w, data, &lost) })
	}
	return lost.problems(), err
}

// WriteTo is Write for a stream.
func WriteTo(w io.Writer, data *nlu.Dataset, format string) ([]nlu.Problem, error) {
	f, err := writtenFormat(format)
	if err != nil {
		return nil, err
	}
	lost, buffered := f.carries.lostFrom(data), bufio.NewWriter(w)
	if err := f.write(buffered, data, &lost); err != nil {
		return nil, err
	}
	return lost.problems(), buffered.Flush()
}

func writtenFormat(name string) (format, error) {
	f, err := formatNamed(name)
	if err == nil && f.write == nil {
		err = fmt.Errorf("the format %s is read but not written; use one of %s", f.name, strings.Join(WrittenFormats(), ", "))
	}
	return f, err
}

// parts is a set of the things, beside texts, that a data set may hold.
type parts uint

const (
	intents parts = 1 << iota
	responseKeys
	spans
	// details are the values, roles and groups of entities.
	details
	metadata
	fields
	// rules are the lookups, regexes, synonyms and responses.
	rules
)

func (carried parts) lostFrom(data *nlu.Dataset) (lost tally) {
	check := func(part parts, present bool, at nlu.Source, message string) {
		if present && carried&part == 0 {
			lost.note(at, message)
		}
	}
	const noPlace = "the format has no place for "
	for _, e := range data.Examples {
		check(intents, e.Intent != "", e.Source, noPlace+"an intent")
		check(responseKeys, e.ResponseKey != "" && carried&intents != 0, e.Source, "a response key became part of its intent's name")
		check(metadata, len(e.Metadata) > 0, e.Source, noPlace+"metadata")
		check(fields, len(e.Fields) > 0, e.Source, noPlace+"an id or other columns")
		check(fields, e.Keywords != nil, e.Source, noPlace+"keywords")
		for _, entity := range e.Entities {
			check(spans, true, e.Source, noPlace+"an entity")
			check(details, carried&spans != 0 && (entity.Value != nil || entity.Role != "" || entity.Group != ""), e.Source, noPlace+"an entity's value, role or group")
		}
	}
	for _, lookup := range data.Lookups {
		check(rules, true, lookup.Source, noPlace+"a lookup")
	}
	for _, regex := range data.Regexes {
		check(rules, true, regex.Source, noPlace+"a regex")
	}
	for _, synonym := range data.Synonyms {
		check(rules, true, synonym.Source, noPlace+"a synonym")
	}
	check(rules, len(data.Responses) > 0, nlu.Source{}, noPlace+"the responses")
	return lost
}

// oneLine fits a text to a format that ends it at a line break and trims it.
func oneLine(text string, at nlu.Source, lost *tally) string {
	line := strings.TrimSpace(strings.Map(func(r rune) rune {
		if r == '\n' || r == '\r' || r == 0 {
			return ' '
		}
		return r
	}, text))
	if line != text {
		lost.note(at, "line breaks became spaces, and the spaces around a text were left out")
	}
	return line
}

// oneWord fits a label to a format that ends it at a space.
func oneWord(label string, at nlu.Source, lost *tally) string {
	if !strings.ContainsFunc(label, unicode.IsSpace) {
		return label
	}
	lost.note(at, "the spaces in a label became underscores")
	return strings.Join(strings.Fields(label), "_")
}
