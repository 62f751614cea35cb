package neo4j_test

import (
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/graph/cypher"
	"github.com/niyet-nlu/niyet/internal/graph/load"
	"github.com/niyet-nlu/niyet/internal/knowledge"
	"github.com/niyet-nlu/niyet/internal/knowledge/source"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
)

func TestFactsAreThoseOfTheFiles(t *testing.T) {
	server := emptyServer(t)
	files, err := load.Files([]project.GraphFile{{Path: "../../../examples/people/graph"}}, "", func(p nlu.Problem) { t.Error(p) })
	if err != nil {
		t.Fatal(err)
	}
	push(t, files)
	collect := func(g graph.Graph, properties []string) []knowledge.Entity {
		job := source.Job{Source: source.Graph{Graph: g}, Output: filepath.Join(t.TempDir(), "facts"), Progress: func(string, int, int) {}}
		job.Partial, job.Settings.Properties = job.Output+".partial", properties
		if err := job.Settle(t.Context()); err != nil {
			t.Fatal(err)
		}
		result, err := job.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return slices.Collect(result.Store.Entities())
	}
	for _, properties := range [][]string{nil, {"OCCUPATION", "aliases"}} {
		if got, want := collect(server, properties), collect(cypher.New(files), properties); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
