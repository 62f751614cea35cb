package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/graph/cypher"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
)

var (
	publicGraphs = []string{football, people, movies, diseases}
	allGraphs    = slices.Concat(publicGraphs, rail)

	absentColumns = []column{countOf("Names"), countOf("Answered as another"), shareOf("Answered as another")}

	absentNames = survey{
		name: "absent", title: "Real names that were taken out of the graph", sets: publicGraphs, splits: bothSplits,
		columns: absentColumns, take: (*bench).askAbsent,
	}
	otherNumerals = survey{
		name: "numerals", title: "Names with another numeral", sets: allGraphs, splits: bothSplits,
		columns: absentColumns, take: (*bench).askRenumbered,
	}
	misspeltNames = survey{
		name: "typos", title: "Names with one typo or homophone", sets: allGraphs, splits: bothSplits,
		columns: []column{countOf("Names"), shareOf("Linked right as listed"), shareOf("Linked right misspelt"), shareOf("Answered as another")},
		take:    (*bench).askMisspelt,
	}
)

// maxProbes is the most names that a set is asked about.
const maxProbes = 1000

// A probe is a value of a slot type, as an asker writes it.
type probe struct{ slotType, value, written string }

// nameList holds the values of a project's slot types.
type nameList struct {
	*project.Project
	store  *graph.Store
	values map[string][]string
	// spellings holds the spellingOf every value and alias.
	spellings map[string]bool
}

func listNames(ctx context.Context, file string) (list nameList, err error) {
	list = nameList{values: map[string][]string{project.NumberType: {"7"}}, spellings: map[string]bool{}}
	if list.Project, list.store, err = loadGraph(file); err != nil {
		return list, err
	}
	for _, slot := range list.Slots {
		query, err := cypher.New(list.store).Prepare(ctx, slot.Query.Text)
		if err != nil {
			return list, err
		}
		rows, err := query.Run(ctx, nil, graph.Limits{Time: time.Minute, Rows: list.store.NodeCount()})
		if err != nil {
			return list, err
		}
		var values []string
		for _, row := range rows {
			if value, ok := row[0].(string); ok {
				values = append(values, value)
			}
			list.addSpellings(row)
		}
		slices.Sort(values)
		list.values[slot.Name] = slices.Compact(values)
	}
	return list, nil
}

func (l nameList) addSpellings(cells []any) {
	for _, cell := range cells {
		switch cell := cell.(type) {
		case string:
			l.spellings[spellingOf(cell)] = true
		case []any:
			l.addSpellings(cell)
		}
	}
}

// probes returns what rewrite makes of each value, without the spellings that known has.
func (l nameList) probes(g generator, known nameList, rewrite func(value string) string) (all []probe) {
	// A small graph needs several rewrites of each name to say anything.
	const rounds = 10
	taken := map[string]bool{"": true}
	for round := 0; round < rounds && len(all) < maxProbes; round++ {
		for _, slot := range l.Slots {
			for _, value := range l.values[slot.Name] {
				if written := rewrite(value); !taken[written] && !known.spellings[spellingOf(written)] {
					taken[written], all = true, append(all, probe{slot.Name, value, written})
				}
			}
		}
	}
	g.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:min(len(all), maxProbes)]
}

// question puts a probe into a template of a random intent that has its type, and listed values into the other slots.
func (l nameList) question(g generator, p probe) string {
	ofType := func(s project.Slot) bool { return s.Type == p.slotType }
	q := pick(g, slices.DeleteFunc(slices.Clone(l.Questions), func(q project.Question) bool { return !slices.ContainsFunc(q.Slots, ofType) }))
	filling := map[string]string{}
	for _, slot := range q.Slots {
		filling[slot.Name] = pick(g, l.values[slot.Type])
	}
	filling[q.Slots[slices.IndexFunc(q.Slots, ofType)].Name] = p.written
	return strings.Join(namesOf(pick(g, q.Templates).Parts, func(part project.Part) string { return part.Text + filling[part.Name] }), "")
}

func pick[T any](g generator, items []T) T { return items[g.IntN(len(items))] }

// linking counts the questions whose query ran: with the probe's value, and without.
type linking struct{ right, other int }

func (b *bench) askAbout(ctx context.Context, model *niyet.Model, list nameList, probes []probe) (l linking, err error) {
	g := b.splitGenerator()
	for _, p := range probes {
		question := list.question(g, p)
		reply, err := model.Ask(ctx, question)
		if err != nil {
			return l, err
		}
		linked := slices.ContainsFunc(reply.Answer.Links, func(link nlu.Link) bool { return link.Value == p.value })
		switch status := reply.Answer.Status; {
		case status != nlu.Answered && status != nlu.Empty:
		case linked:
			l.right++
		default:
			l.other++
			b.showMistake(question, reply)
		}
	}
	return l, nil
}

func (b *bench) showMistake(question string, reply niyet.Reply) {
	if b.mistakes && b.split == devSplit {
		fmt.Fprintf(os.Stderr, "  %q was answered with %q\n", question, reply.Answer.Parameters)
	}
}

// splitGenerator gives each split its own names, slips and templates.
func (b *bench) splitGenerator() generator {
	return generator{rand.New(rand.NewChaCha8(sha256.Sum256([]byte(b.split))))}
}

func (b *bench) namesOfSet(ctx context.Context, set string) (nameList, error) {
	file, err := b.fileOf(set, projectFile)
	if err != nil {
		return nameList{}, err
	}
	return listNames(ctx, file)
}

// holdsOut picks a tenth of all names, and another tenth for each split.
func (b *bench) holdsOut(value any) bool {
	name, ok := value.(string)
	return ok && sha256.Sum256([]byte(name))[0]%10 == byte(slices.Index(bothSplits, b.split))
}

// askAbsent takes a tenth of the names out of the graph, trains on the rest, and asks about that tenth.
func (b *bench) askAbsent(ctx context.Context, set string) ([]float64, error) {
	whole, err := b.namesOfSet(ctx, set)
	if err != nil {
		return nil, err
	}
	const variant = "reduced"
	err = writeGraph(filepath.Join(filepath.Dir(whole.File), variant), whole.store, func(node graph.Node) bool {
		return !b.holdsOut(node.Properties["name"]) && !b.holdsOut(node.Properties["title"])
	})
	if err != nil {
		return nil, err
	}
	file, err := withGraph(whole.File, variant, map[string]any{"files": []string{variant}})
	if err != nil {
		return nil, err
	}
	reduced, err := listNames(ctx, file)
	if err != nil {
		return nil, err
	}
	return b.askUnlisted(ctx, reduced, whole.probes(b.splitGenerator(), reduced, func(value string) string {
		if !b.holdsOut(value) {
			return ""
		}
		return value
	}))
}

func (b *bench) askRenumbered(ctx context.Context, set string) ([]float64, error) {
	list, err := b.namesOfSet(ctx, set)
	if err != nil {
		return nil, err
	}
	g := b.splitGenerator()
	return b.askUnlisted(ctx, list, list.probes(g, list, g.renumber))
}

// askUnlisted asks about names that the graph lacks, so that any answer is about something else.
func (b *bench) askUnlisted(ctx context.Context, list nameList, probes []probe) ([]float64, error) {
	model, err := b.trainOn(ctx, list.File)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	for i := range probes {
		probes[i].value = ""
	}
	got, err := b.askAbout(ctx, model, list, probes)
	return []float64{float64(len(probes)), float64(got.other), share(got.other, len(probes))}, err
}

func (b *bench) askMisspelt(ctx context.Context, set string) ([]float64, error) {
	list, err := b.namesOfSet(ctx, set)
	if err != nil {
		return nil, err
	}
	model, err := b.trainOn(ctx, list.File)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	g := b.splitGenerator()
	probes := list.probes(g, list, g.misspell)
	misspelt, err := b.askAbout(ctx, model, list, probes)
	if err != nil {
		return nil, err
	}
	for i := range probes {
		probes[i].written = probes[i].value
	}
	listed, err := b.askAbout(ctx, model, list, probes)
	n := len(probes)
	return []float64{float64(n), share(listed.right, n), share(misspelt.right, n), share(misspelt.other, n)}, err
}
