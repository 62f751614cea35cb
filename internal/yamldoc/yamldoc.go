// Package yamldoc parses users' YAML into nodes that are safe to walk.
package yamldoc

import (
	"bytes"
	"errors"
	"io"

	"go.yaml.in/yaml/v4"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// maxAliasBytes is about how much longer a file may get if each alias is written out.
const maxAliasBytes = 16 << 20

// Parse returns the root of each document. Nodes keep their lines, and scalars their
// spelling, so that "no" and "007" stay names. An error is a nlu.Problem.
func Parse(content []byte, path string) ([]*yaml.Node, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	aliases := expansion{path: path, sizes: map[*yaml.Node]int{}}
	var roots []*yaml.Node
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if err == io.EOF {
			return roots, nil
		}
		if failed, ok := errors.AsType[*yaml.LoadError](err); ok {
			at := nlu.Source{File: path, Line: failed.Mark.Line}
			return nil, at.Problemf("the YAML is not valid: %s; check the quotes, and indent with spaces", failed.Message)
		} else if err != nil {
			return nil, nlu.Source{File: path}.Problemf("the YAML is not valid: %v", err)
		}
		if _, err := aliases.measure(&document); err != nil {
			return nil, err
		}
		roots = append(roots, document.Content...)
	}
}

// expansion counts what aliases add. The library does so only when it decodes nodes into values.
type expansion struct {
	path string
	// sizes holds the anchored nodes that have ended.
	sizes map[*yaml.Node]int
	added int
}

func (e *expansion) measure(node *yaml.Node) (size int, err error) {
	if node.Kind == yaml.AliasNode {
		at := nlu.Source{File: e.path, Line: node.Line}
		size, ended := e.sizes[node.Alias]
		if !ended {
			return 0, at.Problemf("the YAML is not valid: the alias *%s stands inside its own anchor; remove it", node.Value)
		}
		if e.added += size; e.added > maxAliasBytes {
			return 0, at.Problemf("the aliases up to here repeat more than %d MiB of YAML; use fewer, or write the items out", maxAliasBytes>>20)
		}
		return size, nil
	}
	size = len(node.Value) + len(", ")
	for _, child := range node.Content {
		childSize, err := e.measure(child)
		if err != nil {
			return 0, err
		}
		size += childSize
	}
	if node.Anchor != "" {
		e.sizes[node] = size
	}
	return size, nil
}
