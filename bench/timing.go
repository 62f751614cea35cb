package main

import (
	"context"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// A growth is a section that runs each of its errands on an input, and on one ten times as large.
type growth struct {
	name, title, note string
	errands           []errand
}

type errand struct {
	// subject is what -only picks: a recipe or a command.
	subject, way string
	// size is that of the small input, in units. Without units, the input has no size.
	size  int
	units string
	run   func(b *bench, ctx context.Context, size int) (cost, error)
}

var growths = []growth{recipeGrowth, commandGrowth, streamGrowth}

func timedSubjects() (subjects []string) {
	for _, g := range growths {
		subjects = append(subjects, namesOf(g.errands, func(t errand) string { return t.subject })...)
	}
	return subjects
}

func (g growth) section() section { return section{g.name, g.measure, g.print} }

func (g growth) key(t errand, size int) string {
	return path.Join(g.name, t.subject, t.way, fmt.Sprint(size))
}

func (t errand) sizes() []int {
	if t.units == "" {
		return []int{t.size}
	}
	return []int{t.size, 10 * t.size}
}

func (t errand) isChosen(b *bench) bool { return b.only.has(ours.name) || b.only.has(t.subject) }

const cpuKey, wallKey, peakKey = "cpu", "wall", "peak"

func (g growth) measure(b *bench, ctx context.Context) error {
	for _, t := range g.errands {
		for _, size := range t.sizes() {
			if !t.isChosen(b) {
				continue
			}
			if err := b.buildProgram(ctx); err != nil {
				return err
			}
			if err := b.record(g.key(t, size), func() (figures, error) {
				spent, err := t.run(b, ctx, size)
				return figures{Columns: map[string]float64{cpuKey: spent.CPUSeconds, wallKey: spent.Seconds, peakKey: float64(spent.PeakBytes)}}, err
			}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g growth) print(b *bench, out io.Writer) {
	var rows [][]string
	for _, t := range g.errands {
		small, large := b.results.Figures[g.key(t, t.size)].Columns, b.results.Figures[g.key(t, 10*t.size)].Columns
		if small == nil || !t.isChosen(b) {
			continue
		}
		row := []string{fmt.Sprintf("`%s` %s", t.subject, t.way), "", duration(small[cpuKey]), "", "", "", megabytes(int64(small[peakKey])), "", ""}
		if t.units != "" && large != nil {
			row[1] = count(t.size) + " " + t.units
			row[3], row[4], row[5] = duration(large[cpuKey]), times(large[cpuKey]/small[cpuKey]), duration(large[wallKey])
			row[7], row[8] = megabytes(int64(large[peakKey])), times(large[peakKey]/small[peakKey])
		}
		rows = append(rows, row)
	}
	printTable(out, g.title, []string{"Job", "Small input", "CPU time", "Tenfold", "Growth", "Tenfold, by the clock", "Peak memory", "Tenfold", "Growth"}, rows)
	if len(rows) > 0 {
		fmt.Fprintf(out, "\n%s\n", g.note)
	}
}

// scratch names a file of the growths.
func (b *bench) scratch(name ...any) string {
	return filepath.Join(b.work, "timing", fmt.Sprint(name...))
}

// costOfNiyet runs a command of the program.
func (b *bench) costOfNiyet(ctx context.Context, input io.Reader, args ...string) (cost, error) {
	return costOf(ctx, input, append([]string{b.niyet}, args...)...)
}

// An untuned set had no part in choosing any default.
type untuned struct {
	name  string
	files []string
}

var (
	xsid = untuned{"xsid", []string{"en.test.conll", "en.valid.conll"}}
	smp  = untuned{"smp2019", []string{"train.json"}}
)

// examples shuffles the set, and splices more if it has too few. No text comes twice.
func (u untuned) examples(b *bench, n int) ([]nlu.Example, error) {
	data, err := corpus.Read(namesOf(u.files, func(file string) string { return locate(b.data, u.name, file) }), corpus.Options{})
	if err != nil {
		return nil, missingSet(u.name, err)
	}
	all := data.Examples
	for i := range all {
		all[i].Intent = strings.ReplaceAll(all[i].Intent, "/", "_") // Rasa's YAML keeps the slash for retrieval intents
	}
	newGenerator().Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	seen := map[uint64]bool{}
	return slices.DeleteFunc(enlarged(all, 2+2*n/len(all)).Examples, func(e nlu.Example) bool {
		key := text.Key(e.Text)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})[:n], nil
}

// file writes n examples in the format of an extension.
func (u untuned) file(b *bench, n int, extension string) (string, error) {
	examples, err := u.examples(b, n)
	if err != nil {
		return "", err
	}
	file := b.scratch(u.name, "-", n, extension)
	return file, writeExamples(file, examples)
}
