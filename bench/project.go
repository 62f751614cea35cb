package main

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/graph/load"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// fileOf returns the path of a file in a set's folder.
func (b *bench) fileOf(set, name string) (string, error) {
	folder, err := b.folderOf(set)
	return filepath.Join(folder, name), err
}

const projectFile = "niyet.yaml"

// trainSet trains on a set's project.
func (b *bench) trainSet(ctx context.Context, set string) (*niyet.Model, error) {
	file, err := b.fileOf(set, projectFile)
	if err != nil {
		return nil, err
	}
	return b.trainOn(ctx, file)
}

// trainOn trains with the defaults. The caller closes the model.
func (b *bench) trainOn(ctx context.Context, paths ...string) (*niyet.Model, error) {
	data, err := niyet.Read(paths, niyet.ReadOptions{})
	if err != nil {
		return nil, err
	}
	model, err := niyet.Train(ctx, data, niyet.TrainOptions{Threads: 1})
	if err != nil {
		return nil, err
	}
	defer model.Close()
	return b.throughFile(model)
}

// generated returns questions made from a project's templates, with other values than training had.
func generated(ctx context.Context, file string) ([]nlu.Example, error) {
	data, err := niyet.Read([]string{file}, niyet.ReadOptions{})
	if err != nil {
		return nil, err
	}
	if data, err = niyet.Generate(ctx, data, niyet.TrainOptions{Seed: 7}); err != nil {
		return nil, err
	}
	return data.Examples, nil
}

func loadGraph(file string) (*project.Project, *graph.Store, error) {
	p, err := project.Read(file, "")
	if err != nil {
		return nil, nil, err
	}
	store, err := load.Files(p.Graph.Files, "", func(nlu.Problem) {})
	return p, store, err
}

// withGraph writes a project beside file that differs from it only under "graph".
func withGraph(file, name string, graph map[string]any) (string, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	var keys map[string]any
	if err := yaml.Unmarshal(text, &keys); err != nil {
		return "", err
	}
	keys["graph"] = graph
	variant := filepath.Join(filepath.Dir(file), "niyet."+name+".yaml")
	return variant, writeYAML(variant, keys)
}

// writeGraph writes the nodes that keep accepts, and the edges between them, as import tables. Edges lose their properties.
func writeGraph(folder string, store *graph.Store, keep func(graph.Node) bool) error {
	kept, fields := make([]bool, store.NodeCount()), map[string]bool{}
	for id, node := range store.Nodes() {
		kept[id] = keep(node)
		for name, value := range node.Properties {
			field, _ := importCell(name, value)
			fields[field] = true
		}
	}
	header := append([]string{":ID", ":LABEL"}, slices.Sorted(maps.Keys(fields))...)
	nodes := [][]string{header}
	for id, node := range store.Nodes() {
		row := make([]string, len(header))
		row[0], row[1] = strconv.Itoa(int(id)), strings.Join(node.Labels, ";")
		for name, value := range node.Properties {
			field, cell := importCell(name, value)
			row[slices.Index(header, field)] = cell
		}
		if kept[id] {
			nodes = append(nodes, row)
		}
	}
	edges := [][]string{edgeHeader}
	for id, edge := range store.Edges() {
		if from, to := store.Ends(id); kept[from] && kept[to] {
			edges = append(edges, []string{strconv.Itoa(int(from)), strconv.Itoa(int(to)), edge.Type})
		}
	}
	return writeTables(folder, nodes, edges)
}

var edgeHeader = []string{":START_ID", ":END_ID", ":TYPE"}

func importCell(name string, value any) (field, cell string) {
	switch value := value.(type) {
	case float64:
		return name + ":float", fmt.Sprint(value)
	case []any:
		return name + ":string[]", strings.Join(namesOf(value, func(item any) string { return fmt.Sprint(item) }), ";")
	}
	return name, fmt.Sprint(value)
}

func writeTables(folder string, nodes, edges [][]string) error {
	for name, rows := range map[string][][]string{"nodes.csv": nodes, "edges.csv": edges} {
		if err := textfile.Write(filepath.Join(folder, name), func(w io.Writer) error { return csv.NewWriter(w).WriteAll(rows) }); err != nil {
			return err
		}
	}
	return nil
}
