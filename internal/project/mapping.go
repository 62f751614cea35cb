package project

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// NodeMapping makes a node of each row, as in "Movie: [mid, title as name, rating:float]".
type NodeMapping struct {
	Label string
	// Key holds the columns that identify the node.
	Key, Properties []ColumnMapping
	Source          nlu.Source
}

// EdgeMapping makes edges of each row, as in "Person(pid) -ACTED_IN-> Movie(mid): [role]".
type EdgeMapping struct {
	From, To EndMapping
	// Either Type or TypeColumn is set.
	Type, TypeColumn string
	Properties       []ColumnMapping
	Source           nlu.Source
}

// EndMapping is the node that Column names or, without one, the row's own node of this label.
// Property is set only if the mapping says what the column holds, as in "Movie(film as title)".
type EndMapping struct {
	Label string
	ColumnMapping
}

// ColumnMapping makes a property of a column. An empty Type means text.
type ColumnMapping struct{ Column, Property, Type string }

func (f *GraphFile) addNode(label, value graphItem) error {
	if slices.ContainsFunc(f.Nodes, func(n NodeMapping) bool { return n.Label == label.Value }) {
		return label.at().Problemf("%q is given twice; an edge reaches a second one as %[1]s(column)", label.Value)
	}
	specs, err := value.columnSpecs()
	if err != nil {
		return err
	}
	if len(specs) == 0 {
		return label.at().Problemf("%s has no columns; the first one identifies the node", label.Value)
	}
	f.Nodes = append(f.Nodes, NodeMapping{
		Label: label.Value, Source: label.at(),
		Key: columnMappings(strings.Split(specs[0], " + ")), Properties: columnMappings(specs[1:]),
	})
	return nil
}

const edgeExample = "Person(person_id) -ACTED_IN-> Movie(movie_id)"

func (f *GraphFile) addEdges(value graphItem) error {
	for _, item := range value.list() {
		var err error
		if item.Kind == yaml.ScalarNode {
			err = f.addEdge(item, nil)
		} else {
			err = item.each(edgeExample+": [role]", func(pattern, properties graphItem) error {
				specs, err := properties.columnSpecs()
				if err != nil {
					return err
				}
				return f.addEdge(pattern, specs)
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *GraphFile) addEdge(pattern graphItem, specs []string) error {
	rest, to, _ := strings.Cut(pattern.Value, "->")
	// A column's name may hold a hyphen, so the arrow is looked for after a bracket or a space first.
	from, kind, found := strings.Cut(strings.Replace(rest, ")-", ") -", 1), " -")
	if !found {
		from, kind, _ = strings.Cut(rest, "-")
	}
	// Cypher's own -[:TYPE]-> is taken too.
	middle := endMapping(strings.Trim(kind, "-[:] "))
	edge := EdgeMapping{
		From: endMapping(from), To: endMapping(to), Type: middle.Label, TypeColumn: middle.Column,
		Properties: columnMappings(specs), Source: pattern.at(),
	}
	if edge.From.Label == "" || edge.To.Label == "" || (edge.Type == "") == (edge.TypeColumn == "") || strings.Contains(to, "->") {
		return pattern.at().Problemf("cannot read the edge %q; write one a line, like %s", pattern.Value, edgeExample)
	}
	f.Edges = append(f.Edges, edge)
	return nil
}

func endMapping(text string) EndMapping {
	label, column, _ := strings.Cut(strings.TrimSpace(text), "(")
	end := EndMapping{strings.TrimSpace(label), columnMappings([]string{strings.TrimSuffix(column, ")")})[0]}
	if !strings.Contains(column, " as ") {
		end.Property = ""
	}
	return end
}

func (g graphItem) columnSpecs() (specs []string, err error) {
	for _, item := range g.list() {
		// With a space after its colon, YAML reads "age: int" as a map.
		if item.Kind == yaml.MappingNode && len(item.Content) == 2 {
			specs = append(specs, item.Content[0].Value+":"+item.Content[1].Value)
			continue
		}
		spec, err := item.text()
		if err != nil {
			return nil, err
		}
		specs = append(specs, spec)
	}
	return specs, nil
}

// columnMappings reads specs of the form "column as property:type".
func columnMappings(specs []string) (columns []ColumnMapping) {
	for _, spec := range specs {
		var c ColumnMapping
		column, property, renamed := strings.Cut(spec, " as ")
		if !renamed {
			property = column
		}
		if c.Property, c.Type, _ = strings.Cut(property, ":"); !renamed {
			column = c.Property
		}
		columns = append(columns, ColumnMapping{strings.TrimSpace(column), strings.TrimSpace(c.Property), strings.TrimSpace(c.Type)})
	}
	return columns
}
