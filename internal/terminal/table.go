package terminal

import (
	"io"
	"strings"

	"github.com/rivo/uniseg"
)

// Table lines up cells by the columns that they take on screen, where a Han character or an emoji takes two.
type Table struct {
	// Indent goes before every row.
	Indent string
	// Align has an 'r' at the index of each column that is aligned to the right.
	Align string
	rows  [][]string
}

// Add appends a row, and escapes its cells.
func (t *Table) Add(cells ...string) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = Escape(cell)
	}
	t.rows = append(t.rows, row)
}

// Print writes the rows.
func (t *Table) Print(w io.Writer) {
	var widths []int
	for _, row := range t.rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	for _, row := range t.rows {
		line := t.Indent
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell))
			if i < len(t.Align) && t.Align[i] == 'r' {
				line += padding + cell + "  "
			} else {
				line += cell + padding + "  "
			}
		}
		io.WriteString(w, strings.TrimRight(line, " ")+"\n")
	}
}
