package batch

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/record"
	"github.com/niyet-nlu/niyet/internal/table"
)

// addRecords gives each reply that was parsed its record, if the job makes them.
func (j Job) addRecords(replies []*Reply) {
	for _, reply := range replies {
		if j.Records != nil && reply.Err == nil {
			reply.Record = new(j.Records.Of(&reply.Prediction))
		}
	}
}

// WriteEvents writes a header and a row for each event, and closes rows. A document without events still has a row.
func (j Job) WriteEvents(ctx context.Context, source Source, rows table.Writer, tally *Tally) (err error) {
	defer func() { err = cmp.Or(err, rows.Close()) }()
	if err := rows.Write("document", "attributes", "error", "time", "until", "topic", "places", "entities", "sentence"); err != nil {
		return err
	}
	return j.Each(ctx, source, func(reply *Reply) error {
		tally.Count(reply.Item)
		name := record.DocumentName(&reply.Example)
		if reply.Err != nil {
			return rows.Write(name, nil, reply.Err.Error(), nil, nil, nil, nil, nil, nil)
		}
		attributes, events := Listed(Attributes(reply.Record)), reply.Record.Events
		if len(events) == 0 {
			events = []record.Event{{}}
		}
		for _, event := range events {
			from, until := event.Stamps()
			if err := rows.Write(name, attributes, nil, from, until, event.Topic, Listed(event.Places), Listed(event.Entities), event.Sentence.Text); err != nil {
				return err
			}
			attributes = "" // they may be as long as the document
		}
		return nil
	})
}

// Attributes lists a record's attributes in the order of their types.
func Attributes(r *record.Record) (all []nlu.Entity) {
	for _, name := range slices.Sorted(maps.Keys(r.Attributes)) {
		all = append(all, r.Attributes[name]...)
	}
	return all
}

// Listed writes a record's entities as "team: police; station: Alder".
func Listed(entities []nlu.Entity) string {
	names := make([]string, len(entities))
	for i, entity := range entities {
		names[i] = entity.Type + ": " + record.Name(entity)
	}
	return strings.Join(names, "; ")
}
