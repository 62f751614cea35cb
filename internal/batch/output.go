package batch

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Tally counts the texts of a run. A text that fails gets an error in its place and does not end the run.
type Tally struct {
	Texts  int `json:"texts"`
	Failed int `json:"failed"`
	// Progress, if set, is told the number of texts so far.
	Progress func(texts int) `json:"-"`

	first error
}

// Count adds an item that has been parsed.
func (t *Tally) Count(item *Item) {
	t.Texts++
	if item.Err != nil {
		if t.Failed++; t.first == nil {
			t.first = item.Failure()
		}
	}
	if t.Progress != nil && t.Texts%chunkItems == 0 {
		t.Progress(t.Texts)
	}
}

// Err sums up the failures, if there were any.
func (t *Tally) Err() error {
	if t.Failed <= 1 {
		return t.first
	}
	return fmt.Errorf("%d of %d texts got an error; the first is %w", t.Failed, t.Texts, t.first)
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

// WriteJSON writes a line of JSON for each item. With origin set, a line also
// has the item's id, file, line and other fields.
func (j Job) WriteJSON(ctx context.Context, source Source, w io.Writer, origin bool, tally *Tally) error {
	type encoded struct {
		*encoder
		items []Item
	}
	replyTo := j.replier(ctx)
	encode := func(chunk []Item) (encoded, error) {
		replies, err := replyTo(chunk)
		if err != nil {
			return encoded{}, err
		}
		e := encoders.Get().(*encoder)
		*e = encoder{buf: e.buf[:0]}
		for i := range replies {
			e.reply(&replies[i], origin)
		}
		return encoded{e, chunk}, nil
	}
	return inOrder(ctx, j.workers(), source, encode, func(lines encoded) error {
		defer encoders.Put(lines.encoder)
		if lines.err != nil {
			return lines.err
		}
		for i := range lines.items {
			tally.Count(&lines.items[i])
		}
		_, err := w.Write(lines.buf)
		return err
	})
}

// kept is all that came with a text: the other cells of its row, and any labels that it had.
// A name that repeats is numbered, as "note" and "note_2".
func kept(example *nlu.Example) []nlu.Field {
	fields := slices.Clone(example.Fields)
	if example.Keywords != nil {
		fields = append(fields, nlu.Field{Name: "keywords", Value: example.Keywords})
	}
	if example.Intent != "" {
		fields = append(fields, nlu.Field{Name: "input_intent", Value: example.Label()})
	}
	if len(example.Entities) > 0 {
		fields = append(fields, nlu.Field{Name: "input_entities", Value: example.Entities})
	}
	if len(example.Metadata) > 0 {
		fields = append(fields, nlu.Field{Name: "input_metadata", Value: example.Metadata})
	}
	taken := map[string]bool{}
	for i, field := range fields {
		for n := 2; taken[fields[i].Name]; n++ {
			fields[i].Name = fmt.Sprint(field.Name, "_", n)
		}
		taken[fields[i].Name] = true
	}
	return fields
}
