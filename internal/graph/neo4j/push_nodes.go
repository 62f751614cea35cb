package neo4j

import (
	"context"
	"maps"
	"slices"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/niyet-nlu/niyet/internal/graph"
)

// createLabels makes the labels in the order in which they came, because that is how labels() lists them in Neo4j.
func (p *pusher) createLabels(ctx context.Context) error {
	used := map[graph.Name]bool{}
	for id := range graph.NodeID(p.store.NodeCount()) {
		for _, label := range p.store.Labels(id) {
			used[label] = true
		}
	}
	rows := []any{}
	for _, label := range slices.Sorted(maps.Keys(used)) {
		rows = append(rows, p.store.Text(label))
	}
	return p.exchange(ctx, "UNWIND $rows AS label CALL db.createLabel(label)", rows, nil)
}

func (p *pusher) pushNodes(ctx context.Context) error {
	identities := make([]identity, p.store.NodeCount())
	for id, node := range p.store.Nodes() {
		identities[id] = identify(p.store, id, node)
	}
	outdated, err := p.findNodes(ctx, identities)
	if err != nil {
		return err
	}
	additions, updates := map[string][]uint32{}, map[string][]uint32{}
	for id, node := range p.store.Nodes() {
		labels := quoteLabels(node.Labels)
		if p.elements[id] == "" {
			text := "CREATE (n" + labels + ") SET n = row[2] RETURN row[0], elementId(n)"
			additions[text] = append(additions[text], id)
		} else if outdated[id] {
			text := "MATCH (n) WHERE elementId(n) = row[1] SET n += row[2]"
			if labels != "" {
				text += ", n" + labels
			}
			updates[text] = append(updates[text], id)
		}
	}
	row := func(id graph.NodeID) []any {
		properties := p.store.Node(id).Properties
		if identities[id].property == keyProperty {
			properties[keyProperty] = identities[id].value
		}
		return []any{int64(id), p.elements[id], properties}
	}
	p.NodesAdded, err = p.send(ctx, "adding nodes", additions, row, func(row []any) { p.elements[row[0].(int64)] = row[1].(string) })
	if err != nil {
		return err
	}
	p.NodesUpdated, err = p.send(ctx, "updating nodes", updates, row, nil)
	return err
}

// findNodes fills in the elements that Neo4j has already, and returns the nodes that differ there.
func (p *pusher) findNodes(ctx context.Context, identities []identity) (outdated map[graph.NodeID]bool, err error) {
	wanted, labels := map[identity]graph.NodeID{}, map[string]bool{}
	for id, identity := range identities {
		wanted[identity], labels[identity.label] = graph.NodeID(id), true
	}
	outdated = map[graph.NodeID]bool{}
	matched, found := map[string]bool{}, 0 // by element, for all that were seen
	for _, label := range slices.Sorted(maps.Keys(labels)) {
		text := "MATCH (n:" + quote(label) + ") RETURN n"
		if label == "" {
			text = "MATCH (n) WHERE labels(n) = [] RETURN n"
		}
		err := p.exchange(ctx, text, nil, func(row []any) {
			there := row[0].(bolt.Node)
			taken := matched[there.ElementId]
			for _, name := range slices.Sorted(maps.Keys(there.Props)) {
				value, _ := graph.ScalarKey(there.Props[name])
				if id, ok := wanted[identity{label, name, value}]; ok && !taken && p.elements[id] == "" {
					p.elements[id], outdated[id], taken = there.ElementId, !covers(there, p.store.Node(id)), true
					found++
				}
			}
			matched[there.ElementId] = taken
			p.progress("comparing nodes", found, len(identities))
		})
		if err != nil {
			return nil, err
		}
	}
	p.ExtraNodes = len(matched) - found
	return outdated, nil
}

// covers reports whether a node in Neo4j has all the labels and properties of one in the store.
func covers(there bolt.Node, node graph.Node) bool {
	for name, value := range node.Properties {
		if spell(there.Props[name]) != spell(value) {
			return false
		}
	}
	return !slices.ContainsFunc(node.Labels, func(label string) bool { return !slices.Contains(there.Labels, label) })
}
