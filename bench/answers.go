package main

import (
	"context"
	"math"
	"path/filepath"
	"slices"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

var (
	answerSets = survey{
		name: "answers", title: "Exact answer sets, from raw questions", sets: []string{football, people}, splits: bothSplits,
		columns: []column{
			countOf("Questions"), shareOf("Right"), shareOf("Wrong"), shareOf("Unanswered"), countOf("Not in training"), shareOf("Right of those"),
		},
		take: (*bench).scoreAnswers,
	}
	questionTypes = survey{
		name: "types", title: "Question types and entities, without a graph", sets: []string{metaQA}, splits: testOnly,
		columns: []column{countOf("Questions"), shareOf("Types"), shareOf("Entities found"), shareOf("Entity F1")},
		take:    (*bench).scoreTypes,
	}
	newTemplates = survey{
		name: "templates", title: "Templates that were not trained on", sets: rail, splits: testOnly,
		columns: []column{countOf("Questions"), shareOf("Intents"), shareOf("Accepted and right"), shareOf("Entity F1")},
		take:    (*bench).scoreNewTemplates,
	}
)

// heldOutFile is the project that holds a rail example's test templates.
const heldOutFile = "niyet.test.yaml"

func (b *bench) readSplit(set, split string) ([]nlu.Example, error) {
	file, err := b.fileOf(set, split+".jsonl")
	if err != nil {
		return nil, err
	}
	return readExamples(file)
}

func evaluate(ctx context.Context, model *niyet.Model, examples []nlu.Example) (*experiment.Report, error) {
	return experiment.Evaluate(ctx, model, examples, experiment.Options{Threads: 1})
}

func (b *bench) scoreAnswers(ctx context.Context, set string) ([]float64, error) {
	train, err := b.readSplit(set, "train")
	if err != nil {
		return nil, err
	}
	test, err := b.readSplit(set, b.split)
	if err != nil {
		return nil, err
	}
	model, err := b.trainSet(ctx, set)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	report, err := evaluate(ctx, model, test)
	if err != nil {
		return nil, err
	}
	all := report.Answers
	values := []float64{float64(len(test)), all.Right.Value, all.Wrong.Value, all.Unanswered.Value}

	// The model knows which texts it generated, but not which published questions its templates came from.
	seen := map[string]bool{}
	for _, example := range train {
		seen[example.Text] = true
	}
	unseen := slices.DeleteFunc(test, func(example nlu.Example) bool { return seen[example.Text] })
	if len(unseen) == 0 {
		return append(values, 0, math.NaN()), nil
	}
	if report, err = evaluate(ctx, model, unseen); err != nil {
		return nil, err
	}
	return append(values, float64(len(unseen)), report.Answers.Right.Value), nil
}

func (b *bench) scoreTypes(ctx context.Context, set string) ([]float64, error) {
	test, err := b.readSplit(set, testSplit)
	if err != nil {
		return nil, err
	}
	folder, err := b.folderOf(set)
	if err != nil {
		return nil, err
	}
	model, err := b.trainOn(ctx, filepath.Join(folder, "train.jsonl"), filepath.Join(folder, "lookups.yml"))
	if err != nil {
		return nil, err
	}
	report, err := evaluate(ctx, model, test)
	if err != nil {
		return nil, err
	}
	return []float64{float64(len(test)), report.Accuracy.Value, report.Entities.Micro.Recall, report.Entities.Micro.F1}, nil
}

// railQuestions trains on a rail example. The test questions are from its held-out templates, and the dev ones from its own.
func (b *bench) railQuestions(ctx context.Context, set string) (*niyet.Model, []nlu.Example, error) {
	file, err := b.fileOf(set, map[string]string{devSplit: projectFile, testSplit: heldOutFile}[b.split])
	if err != nil {
		return nil, nil, err
	}
	questions, err := generated(ctx, file)
	if err != nil {
		return nil, nil, err
	}
	model, err := b.trainSet(ctx, set)
	return model, questions, err
}

func (b *bench) scoreNewTemplates(ctx context.Context, set string) ([]float64, error) {
	model, test, err := b.railQuestions(ctx, set)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	report, err := evaluate(ctx, model, test)
	if err != nil {
		return nil, err
	}
	return []float64{float64(len(test)), report.Accuracy.Value, report.AccuracyWithFallback.Value, report.Entities.Micro.F1}, nil
}
