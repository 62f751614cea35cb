package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/explore"
	"github.com/niyet-nlu/niyet/internal/graph/neo4j"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

func (e *explorer) printRows(result explore.Result) {
	var rows terminal.Table
	rows.Add(result.Columns...)
	for _, row := range result.Rows {
		cells := make([]string, len(row))
		for i, value := range row {
			cells[i] = explore.Cell(value)
		}
		rows.Add(cells...)
	}
	rows.Print(e.out)
	e.printf("")
	e.printf("%s", terminal.Count(len(result.Rows), "row"))
}

func (e *explorer) printSchema(schema explore.Schema) {
	const exampleLength = 30
	rows := terminal.Table{Align: "lr"}
	for _, kind := range slices.Concat(schema.Nodes, schema.Relationships) {
		rows.Add(kind.Pattern(), strconv.Itoa(kind.Count))
		for _, p := range kind.Properties {
			rows.Add("  "+explore.Name(p.Name), strconv.Itoa(p.Count), strings.Join(p.Types, " or "), terminal.Shorten(explore.Cell(p.Example), exampleLength))
		}
	}
	rows.Print(e.out)
	e.printf("")
	e.printf("%s, %s", terminal.Count(schema.NodeCount, "node"), terminal.Count(schema.RelationshipCount, "relationship"))
}

func (e *explorer) printPushed(pushed neo4j.Pushed) {
	e.printf("Added %s and %s to %s, and updated %s.", terminal.Count(pushed.NodesAdded, "node"),
		terminal.Count(pushed.EdgesAdded, "relationship"), pushed.Address, terminal.Count(pushed.NodesUpdated, "node"))
	if pushed.ExtraNodes+pushed.ExtraEdges > 0 {
		e.printf("Neo4j also holds %s and %s of the same labels and types that this graph lacks; answers will show them.",
			terminal.Count(pushed.ExtraNodes, "node"), terminal.Count(pushed.ExtraEdges, "relationship"))
	}
}
