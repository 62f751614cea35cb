package cluster

import (
	"context"

	"github.com/niyet-nlu/niyet/internal/cluster/queue"
	"github.com/niyet-nlu/niyet/internal/cluster/wire"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/recipe"
)

type foldTask struct {
	Training training
	// Job has neither a recipe nor a fold.
	Job experiment.Job
}

// lexicons are the files of a job's noise.
func lexicons(job *experiment.Job) []recipe.Path {
	if job.Noise == nil {
		return nil
	}
	return []recipe.Path{{Value: &job.Noise.Settings.Synonyms}, {Value: &job.Noise.Settings.Homophones}}
}

// Fold is job.Run on a worker.
func (p *Pool) Fold(ctx context.Context, job experiment.Job) (*experiment.Outcome, error) {
	r, err := recipe.Choose(job.Recipe, job.Set, "", job.Device)
	if err != nil {
		return nil, err
	}
	sent := parcel{Pool: p}
	training, how, err := sent.pack(r, []experiment.Fold{job.Fold})
	if err != nil {
		return nil, err
	}
	if job.Recipe, job.Set, job.Fold = "", nil, (experiment.Fold{}); job.Noise != nil {
		job.Noise = new(*job.Noise)
	}
	for _, path := range lexicons(&job) {
		if err := eachName(path, sent.add); err != nil {
			return nil, err
		}
	}
	how.Alone = how.Alone || job.Timed
	got, err := p.do(ctx, &task{Files: sent.files, Fold: &foldTask{training, job}}, how, nil)
	if err != nil {
		return nil, err
	} else if got.Outcome == nil {
		return nil, wire.ErrDamaged
	}
	for i := range got.Outcome.Warnings {
		warning := &got.Outcome.Warnings[i]
		warning.File, warning.Message = asTyped(warning.File), asTyped(warning.Message)
	}
	return got.Outcome, nil
}

func (s *session) fold(ctx context.Context, from *queue.Taken, t *foldTask) (*experiment.Outcome, error) {
	ctx, recipeFile, folds, err := s.unpack(ctx, from, &t.Training)
	if err != nil {
		return nil, err
	}
	job := t.Job
	job.Recipe, job.Set, job.Fold, job.Threads = recipeFile, nil, folds[0], from.Threads
	for _, path := range lexicons(&job) {
		if err := eachName(path, s.locate); err != nil {
			return nil, err
		}
	}
	outcome, err := job.Run(ctx, nil)
	if err != nil {
		return nil, err
	}
	for i := range outcome.Warnings {
		warning := &outcome.Warnings[i]
		warning.File, warning.Message = s.asSent(warning.File), s.asSent(warning.Message)
	}
	return outcome, nil
}
