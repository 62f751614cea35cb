package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/knowledge"
	"github.com/niyet-nlu/niyet/internal/knowledge/source"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

type factsReport struct {
	Store string `json:"store"`
	source.Origin
	knowledge.Info
	Lookup *namesReport     `json:"lookup,omitempty"`
	Data   *source.Coverage `json:"data,omitempty"`
}

type namesReport struct {
	Found int `json:"names_in_data"`
	Asked int `json:"names_asked"`
}

// show tells what a store holds, or what it knows of texts.
func (c *collector) show(path string, texts []string) error {
	if len(texts) > 0 && c.inspect != nil {
		return misusef("give TEXT or --input, not both")
	}
	store, origin, err := source.Open(path)
	if err != nil {
		return fmt.Errorf("%w\nto collect facts for data, add -o STORE and one of --endpoint, --dump and --graph", err)
	}
	data := new(niyet.Dataset)
	for _, text := range texts {
		if _, err := os.Stat(text); err == nil {
			c.warn(niyet.Problem{Message: fmt.Sprintf("%s is taken as a text; to read the data of that name, pass it with --input", text)})
		}
		data.Examples = append(data.Examples, niyet.Example{Text: text})
	}
	if c.inspect != nil {
		if data, err = c.read(c.inspect, c.data); err != nil {
			return err
		}
	}
	corpus, err := c.corpus(context.Background(), data.Examples)
	if err != nil {
		return err
	}
	if len(texts) > 0 {
		corpus.Each(store, func(text string, links []nlu.Linked) {
			line := struct {
				Text  string       `json:"text"`
				Links []nlu.Linked `json:"linked_entities"`
			}{text, links}
			err = cmp.Or(err, c.result(line, func() { c.printKnown(text, links) }))
		})
		return err
	}
	report := factsReport{Store: path, Origin: origin, Info: store.Info()}
	if c.inspect != nil {
		report.Data = corpus.Cover(store)
	}
	return c.result(report, func() { c.printReport(report) })
}

func (c *collector) printKnown(text string, links []nlu.Linked) {
	c.printf("%s", text)
	if len(links) == 0 {
		c.printf("  no linked entity")
	}
	for _, link := range links {
		c.printf("  %s: %s (%s), %s", link.Text, link.Label, link.ID, terminal.Percent(link.Confidence))
		var rows terminal.Table
		for _, fact := range link.Facts {
			rows.Add("    "+fact.Property, fact.Words())
		}
		rows.Print(c.out)
	}
}

func (c *collector) printReport(r factsReport) {
	entities := func(n int) string {
		if n == 1 {
			return "1 entity"
		}
		return fmt.Sprint(n, " entities")
	}
	var rows terminal.Table
	if r.Source != "" {
		rows.Add("Source", r.Settings.String())
		rows.Add("Collected", r.Collected.Local().Format(time.DateTime))
	}
	if r.Unfinished {
		rows.Add("Unfinished", "the command that began it goes on from here")
	}
	if r.Lookup != nil {
		rows.Add("Names", fmt.Sprintf("%d in the data, %d asked in this run", r.Lookup.Found, r.Lookup.Asked))
	}
	if d := r.Data; d != nil {
		rows.Add("Texts", fmt.Sprintf("%d, of which %d with a link", d.Texts, d.LinkedTexts))
		rows.Add("Found", fmt.Sprintf("%s of %s, with %s", terminal.Count(d.Mentions, "mention"), entities(d.Entities), terminal.Count(d.Facts, "fact")))
	}
	rows.Add("Store", fmt.Sprintf("%s: %s, %s, %s", r.Store, entities(r.Entities), terminal.Count(r.Names, "name"), terminal.Count(r.Facts, "fact")))
	rows.Print(c.out)
}
