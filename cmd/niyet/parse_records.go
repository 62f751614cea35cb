package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/record"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

// recordFlags are those of parse --records.
type recordFlags struct {
	wanted bool
	types  record.Options
	graph  string
}

func (r *recordFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&r.wanted, "records", false, "give each text's attributes and its events in time order; a text file is one text")
	flags.StringSliceVar(&r.types.Attributes, "attributes", nil, "the entity `types` that describe a record (default: what comes before its first time)")
	flags.StringSliceVar(&r.types.Places, "places", nil, "the entity `types` that are an event's places (default: by their names)")
	flags.StringVar(&r.graph, "graph", "", "write the records as graph tables into this `folder`")
}

// prepareRecords checks the flags against each other and against the model.
func (p *parser) prepareRecords() (err error) {
	r := &p.records
	switch {
	case !r.wanted && (r.graph != "" || r.types.Attributes != nil || r.types.Places != nil):
		return misusef("--attributes, --places and --graph need --records")
	case !r.wanted:
		return nil
	case p.explain || len(p.intents) > 0:
		return misusef("--records cannot be used with --explain or --intents")
	case r.graph != "" && (p.output != "" || p.readable):
		return misusef("--graph cannot be used with -o or --table")
	}
	for _, names := range [][]string{r.types.Attributes, r.types.Places} {
		for i, name := range names {
			names[i] = strings.TrimSpace(name)
		}
	}
	info := p.job.Model.Info()
	if p.job.Records, err = record.NewLayout(info, r.types); err != nil {
		return misusef("--records: %w", err)
	}
	if !slices.Contains(info.Values, nlu.Time.String()) {
		p.warn(nlu.Problem{Message: "the model finds no times, so events stay in the text's order; train it with --set values=time"})
	}
	p.noun, p.data.Documents = "document", true
	return nil
}

func (p *parser) writeGraph(source batch.Source, modelPath string) error {
	for _, path := range record.Paths(p.records.graph) {
		if err := checkOutput(path, append(p.inputs, modelPath)...); err != nil {
			return err
		}
		source = batch.Sparing(source, path)
	}
	ctx, stop := interruptible()
	defer stop()
	var graph record.Graph
	err := p.job.Each(ctx, source, func(reply *batch.Reply) error {
		// A graph that lacks a document would give wrong answers.
		if p.tally.Count(reply.Item); reply.Err != nil {
			return reply.Failure()
		}
		graph.Add(&reply.Example, *reply.Record)
		return nil
	})
	if err != nil {
		return err
	}
	if err := graph.Write(p.records.graph); err != nil {
		return err
	}
	result := struct {
		Output string `json:"output"`
		record.Counts
	}{p.records.graph, graph.Counts()}
	return p.result(result, func() {
		p.printf("Wrote %s with %s to %s.", terminal.Count(result.Records, "record"), terminal.Count(result.Events, "event"), result.Output)
	})
}

func addRecord(rows *terminal.Table, r *record.Record) {
	if attributes := batch.Attributes(r); len(attributes) > 0 {
		rows.Add("attributes", batch.Listed(attributes))
	}
	for _, event := range r.Events {
		from, until := event.Stamps()
		if until != "" {
			from = strings.TrimSpace(from + " until " + until)
		}
		sentence := "“" + terminal.Shorten(strings.Join(strings.Fields(event.Sentence.Text), " "), shownText) + "”"
		rows.Add(cmp.Or(from, "no time"), strings.TrimSpace(event.Topic+" "+sentence))
		if len(event.Places)+len(event.Entities) > 0 {
			rows.Add("", batch.Listed(append(event.Places, event.Entities...)))
		}
	}
	for _, date := range r.ImpossibleDates {
		rows.Add("impossible date", date.Text)
	}
	if len(r.Events) == 0 {
		rows.Add("no events")
	}
}
