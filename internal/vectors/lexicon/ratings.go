package lexicon

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/augment"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/table"
	"github.com/niyet-nlu/niyet/internal/vectors"
)

const ratingsRemedy = "each line should be two words and a score such as 7.5, or a header should name the columns word1, word2 and score"

// columns says where a list has its words and scores, and how many cells a row has.
type columns struct{ a, b, score, cells int }

// ReadRatings reads SimLex-999's layout, or lines of two words and a score, with or without a header.
func ReadRatings(path, encoding string) ([]vectors.Rating, error) {
	var rows []table.Row
	err := augment.EachRow(path, encoding, func(line int, cells []string) {
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if joined := strings.Join(cells, ""); joined != "" && joined[0] != '#' {
			rows = append(rows, table.Row{Line: line, Cells: cells})
		}
	})
	if err != nil {
		return nil, err
	}
	var header []string
	if len(rows) > 0 && !slices.ContainsFunc(rows[0].Cells, isNumber) {
		header, rows = rows[0].Cells, rows[1:]
	}
	if len(rows) == 0 {
		return nil, nlu.Source{File: path}.Problemf("there are no rated pairs; %s", ratingsRemedy)
	}
	layout := columnsOf(header, rows[0].Cells)
	ratings := make([]vectors.Rating, len(rows))
	for i, row := range rows {
		at := nlu.Source{File: path, Line: row.Line}
		if len(row.Cells) != layout.cells {
			return nil, at.Problemf("the line has %d fields, not %d; %s", len(row.Cells), layout.cells, ratingsRemedy)
		}
		if layout.score < 0 || !isNumber(row.Cells[layout.score]) {
			return nil, at.Problemf("cannot tell the score in %.80q; %s", strings.Join(row.Cells, " "), ratingsRemedy)
		}
		score, _ := strconv.ParseFloat(row.Cells[layout.score], 64)
		ratings[i] = vectors.Rating{A: row.Cells[layout.a], B: row.Cells[layout.b], Score: score}
	}
	return ratings, nil
}

// columnsOf goes by the header's names. Else the words come first, and the score is the only number after them.
func columnsOf(header, first []string) columns {
	named := func(names ...string) int {
		return slices.IndexFunc(header, func(name string) bool {
			return slices.Contains(names, strings.NewReplacer(" ", "", "_", "").Replace(strings.ToLower(name)))
		})
	}
	c := columns{named("word1"), named("word2"), named("simlex999", "score", "similarity", "human(mean)"), len(header)}
	if header == nil {
		c.cells = len(first)
	}
	if c.a < 0 || c.b < 0 {
		c.a, c.b = 0, 1
	}
	if c.cells < 3 {
		c.score = -1
	} else if c.score < 0 {
		for i := max(c.a, c.b) + 1; i < len(first); i++ {
			if isNumber(first[i]) {
				if !slices.ContainsFunc(first[i+1:], isNumber) {
					c.score = i
				}
				break
			}
		}
	}
	return c
}

func isNumber(cell string) bool {
	value, err := strconv.ParseFloat(cell, 64)
	return err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}
