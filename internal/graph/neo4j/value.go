package neo4j

import (
	"encoding/base64"
	"fmt"
	"slices"
	"time"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/niyet-nlu/niyet/internal/graph"
)

// convert turns the driver's value into one of the graph package's, without keyProperty. It reuses lists and maps.
func convert(value any) any {
	switch value := value.(type) {
	case nil, bool, int64, float64, string:
		return value
	case []any:
		return slices.DeleteFunc(convertAll(value), func(item any) bool { return item == keyProperty })
	case map[string]any:
		return convertMap(value)
	case bolt.Node:
		return convertNode(value)
	case bolt.Relationship:
		return convertRelationship(value)
	case bolt.Path:
		return convertPath(value)
	case time.Time:
		return value.Format(time.RFC3339Nano)
	case bolt.Point2D:
		return map[string]any{"srid": int64(value.SpatialRefId), "x": value.X, "y": value.Y}
	case bolt.Point3D:
		return map[string]any{"srid": int64(value.SpatialRefId), "x": value.X, "y": value.Y, "z": value.Z}
	case []byte:
		return base64.StdEncoding.EncodeToString(value)
	}
	// The driver's dates, times and durations print as ISO 8601.
	return fmt.Sprint(value)
}

func convertAll(values []any) []any {
	for i, value := range values {
		values[i] = convert(value)
	}
	return values
}

func convertMap(values map[string]any) map[string]any {
	delete(values, keyProperty)
	for name, value := range values {
		values[name] = convert(value)
	}
	return values
}

func convertNode(node bolt.Node) graph.Node {
	slices.Sort(node.Labels)
	return graph.Node{Labels: node.Labels, Properties: convertMap(node.Props)}
}

func convertRelationship(relationship bolt.Relationship) graph.Relationship {
	return graph.Relationship{Type: relationship.Type, Properties: convertMap(relationship.Props)}
}

// convertPath follows the relationships, because the driver lists a node once however often the path visits it.
func convertPath(p bolt.Path) graph.Path {
	nodes := make(map[string]graph.Node, len(p.Nodes))
	for _, node := range p.Nodes {
		nodes[node.ElementId] = convertNode(node)
	}
	at := p.Nodes[0].ElementId
	path := graph.Path{Nodes: []graph.Node{nodes[at]}, Relationships: []graph.Relationship{}}
	for _, step := range p.Relationships {
		if at == step.StartElementId {
			at = step.EndElementId
		} else {
			at = step.StartElementId
		}
		path.Nodes = append(path.Nodes, nodes[at])
		path.Relationships = append(path.Relationships, convertRelationship(step))
	}
	return path
}
