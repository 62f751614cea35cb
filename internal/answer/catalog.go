package answer

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
)

var catalogLimits = graph.Limits{Time: 5 * time.Minute, Rows: 5_000_000}

// readCatalog runs a slot type's query. Its values are sorted, so that the order of the store's rows cannot change the model.
func (a *Answerer) readCatalog(ctx context.Context, slot project.SlotType, warn func(nlu.Problem)) (nlu.Catalog, error) {
	catalog, at := nlu.Catalog{Name: slot.Name}, slot.Query.Source
	query, err := a.prepare(ctx, slot.Query, "the slot "+slot.Name)
	if err != nil {
		return catalog, err
	}
	if parameters := query.Parameters(); len(parameters) > 0 {
		return catalog, at.Problemf("the query of the slot %s uses $%s; a slot's query takes no parameters", slot.Name, parameters[0])
	}
	rows, err := query.Run(ctx, nil, catalogLimits)
	if ctx.Err() != nil {
		return catalog, ctx.Err()
	} else if err != nil {
		return catalog, at.Problemf("the query of the slot %s failed: %v", slot.Name, err)
	}
	places := make(map[any]int, len(rows))
	aliased := len(query.Columns()) == 1
	for _, row := range rows {
		if row[0] == nil {
			continue
		}
		own, ok := appendNames(nil, row[0])
		if _, isList := row[0].([]any); !ok || isList {
			return catalog, at.Problemf("the first column of the slot %s must be a string or a number; return a property such as n.name, or UNWIND a list", slot.Name)
		}
		if len(own) == 0 {
			continue
		}
		place, known := places[row[0]]
		if !known {
			place, places[row[0]] = len(catalog.Values), len(catalog.Values)
			catalog.Values = append(catalog.Values, nlu.Named{Value: row[0], Names: own})
		}
		names := &catalog.Values[place].Names
		if *names, ok = appendNames(*names, row[1:]); !ok {
			return catalog, at.Problemf("the aliases of the slot %s must be strings or lists of them; return properties such as n.aliases", slot.Name)
		}
		aliased = aliased || len(*names) > 1
	}
	if !aliased && len(catalog.Values) > 0 {
		warn(at.Problemf("the alias columns of the slot %s are all empty; check the property's name", slot.Name))
	}
	for i := range catalog.Values {
		names := catalog.Values[i].Names
		slices.Sort(names[1:])
		catalog.Values[i].Names = slices.Compact(names)
	}
	slices.SortFunc(catalog.Values, func(a, b nlu.Named) int { return strings.Compare(a.Names[0], b.Names[0]) })
	return catalog, nil
}

func appendNames(names []string, value any) (_ []string, ok bool) {
	switch value := value.(type) {
	case nil:
	case string, int64, float64:
		if name := strings.TrimSpace(Written(value, "")); name != "" {
			names = append(names, name)
		}
	case []any:
		for _, item := range value {
			if names, ok = appendNames(names, item); !ok {
				return nil, false
			}
		}
	default:
		return nil, false
	}
	return names, true
}
