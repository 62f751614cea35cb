package main

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// A comparison is the figures of a task's systems on one set, with nil for any not yet measured.
type comparison struct {
	set     set
	figures []*figures
}

func (t task) print(b *bench, out io.Writer) {
	var scores, extraScores, speeds [][]string
	var counted []comparison
	for _, c := range t.comparisons(b) {
		if c.set.extra {
			extraScores = append(extraScores, c.scoreRow())
		} else {
			scores, counted = append(scores, c.scoreRow()), append(counted, c)
		}
		speeds = append(speeds, slices.Concat([]string{c.set.name},
			c.timeCells(func(f *figures) float64 { return f.TrainSeconds }),
			c.timeCells(func(f *figures) float64 { return f.TextSeconds })))
	}
	if len(counted) > 1 {
		scores = append(scores, meanRow(counted))
	}

	titles := namesOf(t.systems, func(s system) string { return s.title })
	header := slices.Concat([]string{"Set"}, titles, []string{"Lead over the best peer"})
	printTable(out, t.scoreName+" (%)", header, scores)
	printTable(out, t.scoreName+" (%) on sets that had no part in choosing the defaults", header, extraScores)

	header = []string{"Set"}
	for _, work := range []string{"Training", "Per text"} {
		header = slices.Concat(header, []string{work + ": " + titles[0]}, titles[1:], []string{"Speed against " + titles[len(titles)-1]})
	}
	printTable(out, "Speed on "+t.name, header, speeds)
}

// comparisons gathers the selected sets that have any figures.
func (t task) comparisons(b *bench) (all []comparison) {
	for _, set := range t.sets(b) {
		c := comparison{set, make([]*figures, len(t.systems))}
		for i, system := range t.systems {
			if f, ok := b.results.Figures[t.key(set, system)]; ok {
				c.figures[i] = &f
			}
		}
		if slices.ContainsFunc(c.figures, func(f *figures) bool { return f != nil }) {
			all = append(all, c)
		}
	}
	return all
}

func bestScore(all []*figures) (best float64) {
	for _, f := range all {
		if f != nil {
			best = max(best, f.Score)
		}
	}
	return best
}

// lead is niyet's score less the best peer's. It is known only once every system has run.
func (c comparison) lead() (_ float64, known bool) {
	if slices.Contains(c.figures, nil) {
		return 0, false
	}
	return c.figures[0].Score - bestScore(c.figures[1:]), true
}

func (c comparison) scoreRow() []string {
	lead, known := c.lead()
	row := []string{c.set.name}
	for _, f := range c.figures {
		switch {
		case f == nil:
			row = append(row, "")
		case known && percent(f.Score) == percent(bestScore(c.figures)):
			row = append(row, "**"+percent(f.Score)+"**")
		default:
			row = append(row, percent(f.Score))
		}
	}
	return append(row, points(lead, known))
}

// meanRow averages each column that has a figure for every set.
func meanRow(all []comparison) []string {
	n := float64(len(all))
	mean := comparison{set{name: "Mean"}, make([]*figures, len(all[0].figures))}
	for i := range mean.figures {
		if slices.ContainsFunc(all, func(c comparison) bool { return c.figures[i] == nil }) {
			continue
		}
		mean.figures[i] = &figures{}
		for _, c := range all {
			mean.figures[i].Score += c.figures[i].Score / n
		}
	}
	// The best peer differs from set to set, so this is not the lead of the means.
	meanLead, allKnown := 0.0, true
	for _, c := range all {
		lead, known := c.lead()
		meanLead, allKnown = meanLead+lead/n, allKnown && known
	}
	row := mean.scoreRow()
	row[len(row)-1] = points(meanLead, allKnown)
	return row
}

// timeCells gives each system's time, then how many times faster niyet is than the last.
func (c comparison) timeCells(seconds func(*figures) float64) []string {
	cells := make([]string, len(c.figures)+1)
	for i, f := range c.figures {
		if f != nil {
			cells[i] = duration(seconds(f))
		}
	}
	if ours, rival := c.figures[0], c.figures[len(c.figures)-1]; ours != nil && rival != nil {
		cells[len(c.figures)] = times(seconds(rival) / seconds(ours))
	}
	return cells
}

// printTable prints a titled Markdown table, or nothing if it has no rows.
func printTable(out io.Writer, title string, header []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(out, "\n## %s\n\n| %s |\n|---|%s\n", title, strings.Join(header, " | "), strings.Repeat("--:|", len(header)-1))
	for _, row := range rows {
		fmt.Fprintf(out, "| %s |\n", strings.Join(row, " | "))
	}
}

func percent(share float64) string { return fmt.Sprintf("%.1f", 100*share) }

func points(difference float64, known bool) string {
	if !known {
		return ""
	}
	return fmt.Sprintf("%+.1f", 100*difference)
}

func times(ratio float64) string { return short(ratio) + "×" }

func megabytes(bytes int64) string { return short(float64(bytes)/1e6) + " MB" }

func count(n int) string { return message.NewPrinter(language.English).Sprint(n) }

func perSecond(rate float64) string { return count(int(rate/100+0.5) * 100) }

func duration(seconds float64) string {
	switch {
	case seconds >= 1:
		return short(seconds) + " s"
	case seconds >= 1e-3:
		return short(seconds*1e3) + " ms"
	}
	return short(seconds*1e6) + " µs"
}

// short keeps one decimal below ten, and none above: times are no steadier than that.
func short(value float64) string {
	if value < 9.95 {
		return strconv.FormatFloat(value, 'f', 1, 64)
	}
	return strconv.FormatFloat(value, 'f', 0, 64)
}
