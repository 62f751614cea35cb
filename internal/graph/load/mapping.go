package load

import (
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
)

// mapping is a file's mapping, bound to its header. read fills in the values of one row.
type mapping struct {
	nodes []*mappedNode
	edges []*mappedEdge
}

type mappedNode struct {
	project.NodeMapping
	key, columns []column
	// keys holds the key of each node of the row: several, if the key's cell is a list.
	keys       [][]any
	properties []graph.Property
}

type mappedEdge struct {
	project.EdgeMapping
	ends       [2]*mappedEnd
	kind       *column
	columns    []column
	kinds      []any
	properties []graph.Property
}

// mappedEnd is either the row's own node, or the nodes that a column names.
type mappedEnd struct {
	label string
	own   *mappedNode
	// column.property is what the values are, if the mapping says so.
	column column
	values []any
	ways   []way
	// isNew means that no file defines the label, so that each value makes a node.
	isNew bool
}

// use is a column that a mapping reads, and where it says so.
type use struct {
	name string
	at   nlu.Source
}

func (p *part) uses() (uses []use) {
	add := func(at nlu.Source, columns []project.ColumnMapping) {
		for _, c := range columns {
			if c.Column != "" && !slices.ContainsFunc(uses, func(u use) bool { return u.name == c.Column }) {
				uses = append(uses, use{c.Column, at})
			}
		}
	}
	for _, n := range p.Nodes {
		add(n.Source, slices.Concat(n.Key, n.Properties))
	}
	for _, e := range p.Edges {
		add(e.Source, append([]project.ColumnMapping{e.From.ColumnMapping, e.To.ColumnMapping, {Column: e.TypeColumn}}, e.Properties...))
	}
	return uses
}

// columnsNamed finds a name in a header, in another case if not as it is written.
func columnsNamed(header []string, name string) (found []int) {
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		for i, cell := range header {
			if same(clean(cell), clean(name)) {
				found = append(found, i)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

func (p *part) countColumns(cells []string) (n int) {
	for _, u := range p.uses() {
		n += min(1, len(columnsNamed(cells, u.name)))
	}
	return n
}

func (p *part) checkColumns() (problem nlu.Problem, ok bool) {
	header := p.header
	if header == nil {
		header = p.sample[0].Cells
	}
	for _, u := range p.uses() {
		switch found := columnsNamed(p.header, u.name); {
		case len(found) == 0:
			return u.at.Problemf("%s has no column %q; its columns are %.40q", p.name, u.name, header), false
		case len(found) > 1:
			return p.headerAt.Problemf("two columns are called %q; rename one", u.name), false
		}
	}
	return nlu.Problem{}, true
}

func (p *part) bind() (*mapping, error) {
	err := p.checkOptions(func(name string) bool {
		return slices.ContainsFunc(p.uses(), func(u use) bool { return u.name == name })
	})
	// bind keeps the first error.
	bind := func(at nlu.Source, mapped ...project.ColumnMapping) (columns []column) {
		for _, m := range mapped {
			c, failed := p.newColumn(at, columnsNamed(p.header, m.Column)[0], m.Column, m.Property, m.Type)
			if columns = append(columns, c); err == nil {
				err = failed
			}
		}
		if err == nil {
			err = checkDistinct(at, columns)
		}
		return columns
	}
	m := &mapping{}
	for _, n := range p.Nodes {
		columns := bind(n.Source, slices.Concat(n.Key, n.Properties)...)
		node := &mappedNode{NodeMapping: n, key: columns[:len(n.Key)], columns: columns[len(n.Key):]}
		if len(n.Key) > 1 && slices.ContainsFunc(node.key, func(c column) bool { return c.separators != nil }) {
			return nil, n.Source.Problemf("columns that identify a node together cannot be lists; take them out of split")
		}
		m.nodes = append(m.nodes, node)
	}
	for _, e := range p.Edges {
		edge := &mappedEdge{EdgeMapping: e, columns: bind(e.Source, e.Properties...), kinds: []any{e.Type}}
		if e.TypeColumn != "" {
			edge.kind = &bind(e.Source, project.ColumnMapping{Column: e.TypeColumn})[0]
		}
		for i, end := range []project.EndMapping{e.From, e.To} {
			edge.ends[i] = &mappedEnd{label: end.Label}
			if end.Column != "" {
				edge.ends[i].column = bind(e.Source, end.ColumnMapping)[0]
			} else {
				edge.ends[i].own = m.nodes[slices.IndexFunc(p.Nodes, func(n project.NodeMapping) bool { return n.Label == end.Label })]
			}
		}
		m.edges = append(m.edges, edge)
	}
	return m, err
}

// read takes in a whole row before any of it is used, so that a bad row leaves nothing behind.
func (m *mapping) read(at nlu.Source, cells []string) (err error) {
	for _, n := range m.nodes {
		if err := n.read(at, cells); err != nil {
			return err
		}
	}
	for _, e := range m.edges {
		if e.properties, err = appendProperties(e.properties[:0], at, e.columns, cells); err != nil {
			return err
		}
		if e.kind != nil {
			if e.kinds, err = e.kind.values(at, cells); err != nil {
				return err
			}
		}
		for _, end := range e.ends {
			if end.own == nil {
				if end.values, err = end.column.values(at, cells); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (n *mappedNode) read(at nlu.Source, cells []string) (err error) {
	if n.properties, err = appendProperties(n.properties[:0], at, n.columns, cells); err != nil {
		return err
	}
	n.keys = nil
	var values []any
	for i := range n.key {
		more, err := n.key[i].values(at, cells)
		if err != nil {
			return err
		}
		if len(more) == 0 && len(n.properties) > 0 {
			return badRowf(at, "the column %s, which identifies the %s, is empty; fill it in (merged cells repeat their value in .xlsx only)", n.key[i].name, n.Label)
		} else if len(more) == 0 {
			return nil
		}
		values = append(values, more...)
	}
	n.keys = slices.Collect(slices.Chunk(values, len(n.key)))
	return nil
}
