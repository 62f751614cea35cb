package load

import (
	"maps"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// arraySeparator is the import tool's, for arrays and labels.
var arraySeparator = []string{";"}

// column reads the values of one column.
type column struct {
	index          int
	name, property string
	parse          parser
	// separators is nil unless a cell is a list.
	separators []string
	drop       []string
}

// newColumn reads the column called name as a property of a type such as "int" or "string[]". at is where that was asked.
func (p *part) newColumn(at nlu.Source, index int, name, property, kind string) (column, error) {
	c := column{index: index, name: name, property: property, separators: p.Split[name], drop: slices.Concat(p.Drop[""], p.Drop[name])}
	if p.Backslash {
		c.drop = append(c.drop, `\N`)
	}
	item, isArray := strings.CutSuffix(strings.ToLower(kind), "[]")
	if isArray && c.separators == nil {
		c.separators = arraySeparator
	}
	if c.parse = parserOf(item, p.Decimal); c.parse == nil {
		return c, at.Problemf("the column %q has the unknown type %q; use string, int, float, boolean or date, with [] after it for a list", name, kind)
	}
	return c, nil
}

// values returns a cell's values: none, one or, in a list, any number.
func (c *column) values(at nlu.Source, cells []string) (values []any, err error) {
	for _, text := range splitItems(cells[c.index], c.separators) {
		if slices.Contains(c.drop, text) {
			continue
		}
		value, err := c.parse(text)
		if err != nil {
			return nil, badRowf(at, "%.60q in the column %s %v", text, c.name, err)
		}
		values = append(values, value)
	}
	return values, nil
}

// splitItems cuts at each separator, and leaves out empty items. A space stands for any white space.
func splitItems(text string, separators []string) []string {
	items := []string{text}
	for _, separator := range separators {
		var cut []string
		for _, item := range items {
			if separator == " " {
				cut = append(cut, strings.Fields(item)...)
			} else {
				cut = append(cut, strings.Split(item, separator)...)
			}
		}
		items = cut
	}
	for i, item := range items {
		items[i] = strings.TrimSpace(item)
	}
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}

func appendProperties(properties []graph.Property, at nlu.Source, columns []column, cells []string) ([]graph.Property, error) {
	for i := range columns {
		c := &columns[i]
		values, err := c.values(at, cells)
		switch {
		case err != nil:
			return nil, err
		case len(values) == 0:
		case c.separators != nil:
			properties = append(properties, graph.Property{Name: c.property, Value: values})
		default:
			properties = append(properties, graph.Property{Name: c.property, Value: values[0]})
		}
	}
	return properties, nil
}

func checkDistinct(at nlu.Source, columns []column) error {
	seen := map[string]bool{}
	for _, c := range columns {
		if seen[c.property] {
			return at.Problemf("two columns give the property %q; rename one", c.property)
		}
		seen[c.property] = true
	}
	return nil
}

// checkOptions refuses a split or drop that names a column which is not read.
func (p *part) checkOptions(isRead func(name string) bool) error {
	for _, options := range []map[string][]string{p.Split, p.Drop} {
		for _, name := range slices.Sorted(maps.Keys(options)) {
			if name != "" && !isRead(name) {
				return p.Source.Problemf("split or drop names the column %q, which is not among those read from %s; correct it or remove it", name, p.name)
			}
		}
	}
	return nil
}
