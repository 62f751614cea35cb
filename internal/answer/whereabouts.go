package answer

import (
	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/project"
)

// GraphOf tells where the graph of a model file is, without opening it. It is zero for a model that has none.
func GraphOf(path string) (graph project.Graph, err error) {
	err = bundle.Read(path, new(any), func(r *bundle.Reader) {
		var stored Stored
		if r.Has(member) {
			r.JSON(member, &stored)
		}
		if stored.Project != nil {
			graph = stored.Project.Graph
		}
	})
	return graph, err
}
