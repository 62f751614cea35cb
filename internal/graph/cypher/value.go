package cypher

import (
	"math/bits"
	"strings"

	"github.com/niyet-nlu/niyet/internal/graph"
)

// While a query runs, a value is what a parameter can be, or one of these.
type (
	node graph.NodeID
	edge graph.EdgeID
	path struct{ nodes, edges []any }
)

// kind is a set of types. The bits rise in the order in which ORDER BY sorts the types.
type kind uint

const (
	aMap kind = 1 << iota
	aNode
	anEdge
	aList
	aPath
	aString
	aBoolean
	anInteger
	aFloat
	aNull

	aNumber       = anInteger | aFloat
	anEntity      = aNode | anEdge
	hasProperties = aMap | anEntity
	anything      = aNull - 1
)

func kindOf(value any) kind {
	switch value.(type) {
	case map[string]any:
		return aMap
	case node:
		return aNode
	case edge:
		return anEdge
	case []any:
		return aList
	case path:
		return aPath
	case string:
		return aString
	case bool:
		return aBoolean
	case int64:
		return anInteger
	case float64:
		return aFloat
	}
	return aNull
}

func (k kind) String() string {
	names := [...]string{"a map", "a node", "a relationship", "a list", "a path", "a string", "a boolean", "an integer", "a float", "null"}
	var parts []string
	for ; k != 0; k &= k - 1 {
		parts = append(parts, names[bits.TrailingZeros(uint(k))])
	}
	return strings.Join(parts, " or ")
}

// require fails unless one of the types found is wanted.
func require(at int, found, wanted kind) {
	if found&(wanted|aNull) != 0 {
		return
	}
	remedy := ""
	switch {
	case found == aString && wanted&aNumber != 0:
		remedy = "; convert it with toInteger() or toFloat()"
	case found&aNumber != 0 && wanted == aString:
		remedy = "; convert it with toString()"
	}
	fail(at, "expected %s, found %s%s", wanted, found, remedy)
}

func asFloat(number any) float64 {
	if whole, ok := number.(int64); ok {
		return float64(whole)
	}
	return number.(float64)
}

func isNaN(value any) bool {
	number, ok := value.(float64)
	return ok && number != number
}

// property reads a key of a map, a node or an edge. name is the store's number for key.
func (x *execution) property(at int, owner any, key string, name graph.Name) any {
	switch owner := owner.(type) {
	case node:
		return x.store.NodeProperty(graph.NodeID(owner), name)
	case edge:
		return x.store.EdgeProperty(graph.EdgeID(owner), name)
	case map[string]any:
		return owner[key]
	}
	require(at, kindOf(owner), hasProperties)
	return nil
}

func (x *execution) properties(owner any) map[string]any {
	switch owner := owner.(type) {
	case node:
		return x.spendProperties(x.store.Node(graph.NodeID(owner)).Properties)
	case edge:
		return x.spendProperties(x.store.Relationship(graph.EdgeID(owner)).Properties)
	}
	return owner.(map[string]any)
}
