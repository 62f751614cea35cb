package neo4j

import (
	"context"
	"slices"

	"github.com/niyet-nlu/niyet/internal/graph"
)

func (p *pusher) pushEdges(ctx context.Context) (err error) {
	byType := map[string][]graph.EdgeID{}
	for id := range graph.EdgeID(p.store.EdgeCount()) {
		edgeType := p.store.Text(p.store.Type(id))
		byType[edgeType] = append(byType[edgeType], id)
	}
	additions := map[string][]uint32{}
	for edgeType, edges := range byType {
		text := "MATCH (a) WHERE elementId(a) = row[0] MATCH (b) WHERE elementId(b) = row[1] CREATE (a)-[r:" + quote(edgeType) + "]->(b) SET r = row[2]"
		if additions[text], err = p.missingEdges(ctx, edgeType, edges); err != nil {
			return err
		}
	}
	p.EdgesAdded, err = p.send(ctx, "adding edges", additions, p.edgeRow, nil)
	return err
}

func (p *pusher) edgeRow(id graph.EdgeID) []any {
	from, to := p.store.Ends(id)
	return []any{p.elements[from], p.elements[to], p.store.Relationship(id).Properties}
}

// missingEdges returns those edges of one type that Neo4j lacks. As in the store, an edge is its ends, type and properties.
func (p *pusher) missingEdges(ctx context.Context, edgeType string, edges []graph.EdgeID) ([]graph.EdgeID, error) {
	key := func(row []any) [3]string { return [3]string{row[0].(string), row[1].(string), spell(row[2])} }
	there := map[[3]string]int{}
	err := p.exchange(ctx, "MATCH (a)-[r:"+quote(edgeType)+"]->(b) RETURN elementId(a), elementId(b), properties(r)", nil, func(row []any) {
		there[key(row)]++
		p.ExtraEdges++
	})
	return slices.DeleteFunc(edges, func(id graph.EdgeID) bool {
		edge := key(p.edgeRow(id))
		if there[edge] == 0 {
			return false
		}
		there[edge]--
		p.ExtraEdges--
		return true
	}), err
}
