package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/cluster/queue"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/project"
	"github.com/niyet-nlu/niyet/internal/recipe"
)

// training is what folds and trials share: a recipe with every setting, and data.
type training struct {
	Name   string
	Recipe []byte
	Folds  []queue.Blob
	// Project is nil unless the data has one. It is read by the client, so that its paths mean nothing to the worker.
	Project *project.Project
}

// trainTries is how many workers a training may be lost with before it fails.
const trainTries = 3

// graphLevels bounds the depth of a graph's folder, which links could make endless.
const graphLevels = 16

// pack changes r. A network gets all of a worker's threads, and any other training one.
func (p *parcel) pack(r *recipe.Recipe, folds []experiment.Fold) (t training, how queue.Task, err error) {
	for _, path := range r.Paths() {
		if err := eachName(path, p.add); err != nil {
			return t, how, err
		}
	}
	t.Name, t.Recipe, how = r.Name, r.YAML(), queue.Task{Alone: r.HasNetwork(), Tries: trainTries}
	for _, fold := range folds {
		type identity struct {
			train *niyet.Dataset
			test  *niyet.Example
		}
		key := identity{train: fold.Train}
		if len(fold.Test) > 0 {
			key.test = &fold.Test[0]
		}
		blob, err := offerValue(p.Pool, key, &fold)
		if err != nil {
			return t, how, err
		}
		t.Folds = append(t.Folds, blob)
	}
	if data := folds[0].Train; data.Project != "" {
		t.Project, err = p.packProject(data)
	}
	return t, how, err
}

func (p *parcel) packProject(data *niyet.Dataset) (*project.Project, error) {
	read, err := project.Read(data.Project, data.Encoding)
	if err != nil {
		return nil, err
	}
	if read.Graph.Neo4j != "" {
		read.Graph.Files = nil
	}
	for i := range read.Graph.Files {
		path := &read.Graph.Files[i].Path
		if *path, err = p.addTree(*path, graphLevels); err != nil {
			return nil, err
		}
	}
	return read, nil
}

// unpack returns the context to train in, the recipe's file and the folds.
func (s *session) unpack(ctx context.Context, from *queue.Taken, t *training) (_ context.Context, recipeFile string, folds []experiment.Fold, err error) {
	if recipeFile, err = s.writeRecipe(t); err != nil {
		return nil, "", nil, err
	}
	for _, blob := range t.Folds {
		fold, err := fetchValue[experiment.Fold](ctx, s, from, blob)
		if err != nil {
			return nil, "", nil, err
		}
		folds = append(folds, *fold)
	}
	if len(folds) == 0 || slices.ContainsFunc(folds, func(f experiment.Fold) bool { return f.Train == nil || f.Train.Project != "" && t.Project == nil }) {
		return nil, "", nil, errors.New("the job came without its data")
	}
	if t.Project == nil {
		return ctx, recipeFile, folds, nil
	}
	if err := checkGraph(t.Project.Graph); err != nil {
		return nil, "", nil, fmt.Errorf("the worker %s: %w", s.Name, err)
	}
	for i := range t.Project.Graph.Files {
		path := &t.Project.Graph.Files[i].Path
		if *path, err = s.locate(*path, false); err != nil {
			return nil, "", nil, err
		}
	}
	return project.Given(ctx, t.Project), recipeFile, folds, nil
}

// writeRecipe makes a file whose paths all lead into the job's folder. Its name is the recipe's, which the model shows.
func (s *session) writeRecipe(t *training) (string, error) {
	if err := os.MkdirAll(s.folder, 0o700); err != nil {
		return "", err
	}
	folder, err := os.MkdirTemp(s.folder, "recipe-")
	if err != nil {
		return "", err
	}
	file := filepath.Join(folder, filepath.Base(t.Name+".yaml"))
	if err := os.WriteFile(file, t.Recipe, 0o600); err != nil {
		return "", err
	}
	r, err := recipe.Load(file, nil)
	if err != nil {
		return "", err
	}
	for _, path := range r.Paths() {
		if err := eachName(path, s.locate); err != nil {
			return "", err
		}
	}
	return file, os.WriteFile(file, r.YAML(), 0o600)
}
