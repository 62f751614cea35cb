package corpus

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// reader is the state of one Read or Each, which every format adds to.
type reader struct {
	opts  Options
	visit func(nlu.Example) error
	// data takes everything but the examples.
	data *nlu.Dataset
	// verbatim means that the texts are to be parsed, so a table without labels holds no markup.
	verbatim bool
	// domain holds the entities of the Rasa domain, and is nil without one.
	domain map[string]bool
	// choice is the last pick among splits, if the data held any.
	choice splitChoice
	// checking means that a row which cannot be read goes to faults, and the reading goes on.
	checking bool
	faults   []nlu.Problem
	// left counts what the importers had no place for, and prebuilt holds the entities that they have warned of.
	left     tally
	prebuilt map[string]bool
	// olderRasa holds the paths of Rasa's Markdown and JSON files, and lookupFiles those of the lists that they name.
	olderRasa, lookupFiles map[string]bool
	slots                  openSlots

	// lookups holds the places in data.Lookups.
	lookups map[string]int
	// archives counts those that the file being read lies in.
	archives int

	seen counts
	// before, mended and bare belong to the file being read.
	before       counts
	mended, bare tally
}

// counts says how many examples there were, and how many had each kind of label.
type counts struct{ examples, intents, entities int }

// notData is the error for a file that is not a list of examples. A folder may hold such files.
type notData struct{ nlu.Problem }

func (r *reader) warn(warning nlu.Problem) {
	if r.opts.Warn != nil {
		r.opts.Warn(warning)
	}
}

// goOn is given the outcome of reading one row. It returns what must end the reading.
func (r *reader) goOn(err error) error {
	if failed, ok := err.(notData); ok && r.seen != r.before {
		// A file that has given examples is data, with a fault in it.
		err = failed.Problem
	}
	if fault, ok := err.(nlu.Problem); ok && r.checking {
		if len(r.faults) == maxProblems {
			return fmt.Errorf("more than %d rows cannot be read; the first is %v", maxProblems, r.faults[0])
		}
		r.faults = append(r.faults, fault)
		return nil
	}
	return err
}

func (r *reader) readPaths(paths []string) error {
	if r.opts.Format != "" {
		if _, err := formatNamed(r.opts.Format); err != nil {
			return err
		}
	}
	for _, path := range paths {
		e, err := statEntry(path)
		if err != nil {
			return err
		}
		if err := r.readEntry(e); err != nil {
			if failed, ok := errors.AsType[notData](err); ok {
				return failed.Problem
			}
			return err
		}
	}
	err := r.fillSlots()
	for _, warning := range r.left.problems() {
		r.warn(warning)
	}
	return err
}

func (r *reader) readEntry(e *entry) error {
	switch {
	case e.isFolder:
		return r.readFolder(e)
	case r.opts.Documents && r.opts.Format == "" && isPlain(e.path):
		return r.readDocument(e, "")
	case isArchive(e.path):
		if r.archives++; r.archives > maxArchiveDepth {
			return e.whole().Problemf("the archive lies inside %d others; unpack them and name the folder", maxArchiveDepth)
		}
		defer func() { r.archives-- }()
		root, err := unpack(e)
		if err != nil {
			return err
		}
		return r.readFolder(root)
	}
	in, err := r.open(e)
	if err != nil {
		return err
	}
	defer in.raw.Close()
	r.before = r.seen
	format, err := r.detect(in)
	if err == nil {
		err = format.read(r, in)
	}
	if err := r.goOn(err); err != nil {
		return err
	}
	// Among texts that teach only entities, one without any is no mistake.
	if r.seen.intents > r.before.intents || r.seen.entities == r.before.entities {
		r.mended = append(r.mended, r.bare...)
	}
	for _, warning := range r.mended.problems() {
		r.warn(warning)
	}
	r.mended, r.bare = nil, nil
	return nil
}

// add is the gate that every example passes.
func (r *reader) add(example nlu.Example) error {
	at := example.Source
	if len(example.Text) > nlu.MaxTextBytes {
		return r.goOn(textTooLong(at))
	}
	if !r.verbatim && strings.TrimSpace(example.Text) == "" {
		r.warn(at.Problemf("skipped an example that has no text"))
		return nil
	}
	example.Intent = strings.TrimSpace(example.Intent)
	example.ResponseKey = strings.TrimSpace(example.ResponseKey)
	if err := r.tidyEntities(&example); err != nil {
		return r.goOn(err)
	}
	if !r.verbatim {
		r.takeKeywords(&example)
	}
	r.seen.examples++
	if example.Intent != "" {
		r.seen.intents++
	}
	if len(example.Entities) > 0 {
		r.seen.entities++
	} else if example.Intent == "" && !r.opts.Unlabelled {
		r.bare.note(at, "the text has no intent")
	}
	return r.visit(example)
}

func textTooLong(at nlu.Source) error {
	return at.Problemf("the text is longer than %d MiB; split it into shorter ones", nlu.MaxTextBytes>>20)
}

// maxCovered bounds the sum of an example's spans, and so the work on those that overlap.
const maxCovered = 10_000_000

func (r *reader) tidyEntities(example *nlu.Example) error {
	var runes []rune
	covered := 0
	for i := range example.Entities {
		entity := &example.Entities[i]
		if fits(*entity, len(example.Text)) {
			if covered += entity.End - entity.Start; covered > maxCovered {
				return example.Source.Problemf("the entities cover more than %d characters between them; remove those that overlap", maxCovered)
			}
		}
		entity.Type = strings.TrimSpace(entity.Type)
		if bare := strings.Trim(entity.Type, "\"'“”‘’`"); bare != entity.Type {
			r.warn(example.Source.Problemf("the entity name %s was read as %s; remove the quotes", entity.Type, bare))
			entity.Type = bare
		}
		if entity.Type == "" {
			return example.Source.Problemf(`an entity has no name; give it one, as in "entity": "city"`)
		}
		if value, ok := entity.Value.(string); ok {
			if runes == nil {
				runes = []rune(example.Text)
			}
			if value == "" || fits(*entity, len(runes)) && value == string(runes[entity.Start:entity.End]) {
				entity.Value = nil
			}
		}
	}
	return nil
}

// fits reports whether an entity covers part of a text of that many code points.
func fits(entity nlu.Entity, length int) bool {
	return 0 <= entity.Start && entity.Start < entity.End && entity.End <= length
}

// byPlace returns a copy of entities in the order of the text.
func byPlace(entities []nlu.Entity) []nlu.Entity {
	return slices.SortedStableFunc(slices.Values(entities), func(a, b nlu.Entity) int {
		return cmp.Or(a.Start-b.Start, b.End-a.End)
	})
}

// input is an open file. A format reads either its raw bytes or its text.
type input struct {
	*entry
	raw  io.ReadCloser
	text *bufio.Reader
}

// headBytes is how much of a file is looked at to tell its format.
const headBytes = 16 << 10

func (r *reader) open(e *entry) (*input, error) {
	raw, err := e.open()
	if err != nil {
		return nil, err
	}
	text, err := textfile.Decode(raw, e.path, r.opts.Encoding)
	if err != nil {
		raw.Close()
		return nil, err
	}
	return &input{entry: e, raw: raw, text: bufio.NewReaderSize(text, headBytes)}, nil
}

func (in *input) lines() *textfile.Lines { return textfile.NewLines(in.text, in.path) }

// head returns the start of the text without using it up.
func (in *input) head() (string, error) {
	head, err := in.text.Peek(headBytes)
	if err == io.EOF {
		err = nil
	}
	return string(head), err
}
