package main

import (
	"context"
	"io"
	"math"
	"path"
	"slices"
)

// A survey is a section with a row of figures for each of its sets.
type survey struct {
	name, title string
	sets        []string
	// splits lists those that the survey can score. Timings have none, and run under any.
	splits  []string
	columns []column
	// take returns a value for each column, or NaN for one that it did not measure.
	take func(b *bench, ctx context.Context, set string) ([]float64, error)
}

type column struct {
	title  string
	format func(float64) string
}

const (
	devSplit  = "dev"
	testSplit = "test"
)

var (
	bothSplits = []string{devSplit, testSplit}
	testOnly   = []string{testSplit}
)

func (s survey) section() section { return section{s.name, s.measure, s.print} }

// key is "" for a set that the flags leave out.
func (s survey) key(b *bench, set string) string {
	switch {
	case !b.sets.has(set):
		return ""
	case s.splits == nil:
		return path.Join(s.name, set)
	case slices.Contains(s.splits, b.split):
		return path.Join(s.name, set, b.split)
	}
	return ""
}

func (s survey) measure(b *bench, ctx context.Context) error {
	for _, set := range s.sets {
		key := s.key(b, set)
		if key == "" || !b.only.has(ours.name) {
			continue
		}
		err := b.record(key, func() (figures, error) {
			values, err := s.take(b, ctx, set)
			f := figures{Columns: map[string]float64{}}
			for i, value := range values {
				if !math.IsNaN(value) {
					f.Columns[s.columns[i].title] = value
				}
			}
			return f, err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s survey) print(b *bench, out io.Writer) {
	var rows [][]string
	for _, set := range s.sets {
		f, saved := b.results.Figures[s.key(b, set)]
		if !saved {
			continue
		}
		rows = append(rows, append([]string{set}, namesOf(s.columns, func(c column) string {
			if value, measured := f.Columns[c.title]; measured {
				return c.format(value)
			}
			return ""
		})...))
	}
	title := s.title
	if s.splits != nil && b.split == devSplit {
		title += " (dev)"
	}
	printTable(out, title, append([]string{"Set"}, namesOf(s.columns, func(c column) string { return c.title })...), rows)
}

func countOf(title string) column {
	return column{title, func(n float64) string { return count(int(n)) }}
}

func shareOf(title string) column { return column{title + " (%)", percent} }

func timeOf(title string) column { return column{title, duration} }

func sizeOf(title string) column {
	return column{title, func(bytes float64) string { return megabytes(int64(bytes)) }}
}

// share is NaN for a whole of none.
func share(part, whole int) float64 { return float64(part) / float64(whole) }
