package neo4j

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/graph"
)

// keyProperty holds the key of a node that has no property to be known by. convert hides it from results.
const keyProperty = "_niyet_key"

// identity is how a node of the store is recognised in Neo4j. The label is empty for a node without any.
type identity struct {
	label, property string
	value           any
}

// identify prefers the node's own property that its key was made from, such as an id or a name.
// That needs no bookkeeping in Neo4j, and finds nodes that another tool imported from the same files.
func identify(store *graph.Store, id graph.NodeID, node graph.Node) identity {
	key := store.Key(id)
	byKey := identity{property: keyProperty, value: key}
	label := graph.NoName
	if labels := store.Labels(id); len(labels) > 0 {
		label = labels[0]
		byKey.label = store.Text(label)
	}
	// A key is fields between tabs, and ends with its values. If it has several, no one property is the identity.
	fields := strings.Split(key, "\t")
	found := byKey
	for _, name := range slices.Sorted(maps.Keys(node.Properties)) {
		value, isScalar := graph.ScalarKey(node.Properties[name])
		switch at := slices.Index(fields, fmt.Sprint(value)); {
		case !isScalar || at < 0:
		case fields[at] != fields[len(fields)-1]:
			return byKey
		case found == byKey && isOnly(store, id, label, store.Index(store.Name(name)).Seek(value)):
			found.property, found.value = name, value
		}
	}
	return found
}

// isOnly reports whether no other of the nodes has the label or, for NoName, lacks labels.
func isOnly(store *graph.Store, id graph.NodeID, label graph.Name, nodes []graph.NodeID) bool {
	return !slices.ContainsFunc(nodes, func(other graph.NodeID) bool {
		labels := store.Labels(other)
		return other != id && (slices.Contains(labels, label) || label == graph.NoName && len(labels) == 0)
	})
}

// spell gives equal values, or maps of them, the same text. As in Cypher, 1 equals 1.0.
func spell(value any) string { return fmt.Sprintf("%#v", value) }

// quote makes a name safe to put in a statement. Neo4j reads \u0060 as a backtick even inside a quoted name.
func quote(name string) string {
	return "`" + strings.NewReplacer("`", "``", `\`, `\u005C`).Replace(name) + "`"
}

// quoteLabels gives ":`A`:`B`", or nothing.
func quoteLabels(labels []string) string {
	var text strings.Builder
	for _, label := range labels {
		text.WriteString(":" + quote(label))
	}
	return text.String()
}
