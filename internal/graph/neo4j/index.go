package neo4j

import (
	"context"
	"slices"

	"github.com/niyet-nlu/niyet/internal/graph"
)

// longestName, in bytes, tells names from prose. It is far below the 8 kB that a key of an index can take.
const longestName = 500

// createIndexes indexes the properties that questions look nodes up by.
func (p *pusher) createIndexes(ctx context.Context) error {
	columns := nameColumns(p.store)
	for i, c := range columns {
		if err := p.exchange(ctx, "CREATE INDEX IF NOT EXISTS FOR (n:"+quote(c.label)+") ON (n."+quote(c.property)+")", nil, nil); err != nil {
			return err
		}
		p.progress("indexing", i+1, len(columns))
	}
	return p.exchange(ctx, "CALL db.awaitIndexes(3600)", nil, nil)
}

// column is one property of the nodes with one label.
type column struct{ label, property string }

// nameColumns returns the columns of short texts of which at least half are distinct.
func nameColumns(store *graph.Store) []column {
	type tally struct {
		texts, others int
		distinct      map[string]bool
	}
	var columns []column
	tallies := map[column]*tally{}
	for _, node := range store.Nodes() {
		for _, label := range node.Labels {
			for property, value := range node.Properties {
				c := column{label, property}
				if tallies[c] == nil {
					columns, tallies[c] = append(columns, c), &tally{distinct: map[string]bool{}}
				}
				if text, ok := value.(string); ok && len(text) <= longestName {
					tallies[c].texts++
					tallies[c].distinct[text] = true
				} else {
					tallies[c].others++
				}
			}
		}
	}
	return slices.DeleteFunc(columns, func(c column) bool {
		return tallies[c].others > 0 || 2*len(tallies[c].distinct) < tallies[c].texts
	})
}
