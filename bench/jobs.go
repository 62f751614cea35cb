package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// A job trains one system on one set, and keeps the model in a folder of its own.
type job struct {
	set string
	// system is the name that -only takes. A peer's is that of its module in peers/.
	system, title string
	// flags are those of `niyet train`. A peer has none.
	flags []string
}

const (
	fastSystem     = "fast"
	accurateSystem = "accurate"
	oneEpochSystem = "accurate-1epoch"
	pytorchSystem  = "pytorch"
	setFitSystem   = "setfit"
)

var (
	fullSets    = []string{"banking77", "clinc150"}
	fewShotSets = []string{"banking77-10shot", "clinc150-10shot"}
	encoderSets = slices.Concat(fullSets, fewShotSets, []string{"snips", "massive-tr", "massive-zh", "cmid", "kuake-qic", "ttc-3600", "bbc-news", "weibo-ner", "turkish-wiki-ner"})

	trainings = slices.Concat(
		recipeJobs(fastSystem, "`fast`", slices.Concat(encoderSets, rail), "fast"),
		recipeJobs(accurateSystem, "`accurate`", encoderSets, "accurate"),
		recipeJobs("accurate-float32", "`accurate`, float32", fewShotSets, "accurate", "--set", "neural.precision=float32"),
		recipeJobs(oneEpochSystem, "`accurate`, one epoch", fullSets, "accurate", "--set", "neural.training.epochs=1"),
		recipeJobs("accurate-mpnet", "`accurate`, larger encoder", fewShotSets, "accurate", "--encoder", "sentence-transformers/all-mpnet-base-v2"),
		railJobs("on"), railJobs("off"),
		jobsOn(slices.Concat(fullSets, fewShotSets), job{system: pytorchSystem, title: "PyTorch bfloat16"}),
		jobsOn(fewShotSets, job{system: setFitSystem, title: "SetFit"}),
	)
	// conversions start from PyTorch's fine-tune on the same set.
	conversions = slices.Concat(
		jobsOn(fullSets, job{system: "onnxruntime", title: "ONNX Runtime int8"}),
		jobsOn(fullSets, job{system: "openvino", title: "OpenVINO int8"}),
	)
	allJobs = slices.Concat(trainings, conversions)
)

func jobsOn(sets []string, j job) (jobs []job) {
	for _, j.set = range sets {
		jobs = append(jobs, j)
	}
	return jobs
}

func recipeJobs(system, title string, sets []string, recipe string, flags ...string) []job {
	return jobsOn(sets, job{system: system, title: title, flags: append([]string{"--recipe", recipe}, flags...)})
}

func railJobs(augment string) []job {
	variant := func(system string, sets []string, recipe string, flags ...string) []job {
		title := fmt.Sprintf("`%s`, augmentation %s", recipe, augment)
		return recipeJobs(system+"-augment-"+augment, title, sets, recipe, append(flags, "--set", "augment="+augment)...)
	}
	return slices.Concat(
		variant("accurate", rail, "accurate"),
		variant("rcnn", []string{"rail-en"}, "rcnn", "--encoder", "sentence-transformers/all-MiniLM-L6-v2"),
		variant("rcnn", []string{"rail-zh"}, "rcnn", "--encoder", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"),
		variant("rcnn-none", rail, "rcnn", "--encoder", "none"),
	)
}

func (j job) isPeer() bool { return j.flags == nil }

func (j job) isRail() bool { return slices.Contains(rail, j.set) }

func (j job) isBot() bool { return slices.Contains(botSets, j.set) }

func (j job) key() string {
	if j.isBot() {
		return path.Join("bots", j.set, j.system)
	}
	return path.Join("encoders", j.set, j.system)
}

func (b *bench) selects(j job) bool {
	return b.sets.has(j.set) && (b.only.has(j.system) || !j.isPeer() && b.only.has(ours.name))
}

// keptPath is the path of a job's folder, or of a file in it.
func (b *bench) keptPath(j job, file string) string { return filepath.Join(b.work, j.key(), file) }

const (
	modelFile = "model.niyet"
	// A job writes replyFile last, so it marks a finished training.
	replyFile = "reply.json"
)

// trainingReply is what a training leaves beside its model. Only a peer's has predictions.
type trainingReply struct {
	figures
	Predictions []nlu.Example `json:"predictions,omitzero"`
}

// measureEncoders can run jobs at once, because it times them in CPU seconds.
func (b *bench) measureEncoders(ctx context.Context) error {
	for _, jobs := range [][]job{trainings, conversions} {
		var group errgroup.Group
		group.SetLimit(b.jobs)
		failures := make([]error, len(jobs))
		for i, j := range jobs {
			if !b.selects(j) {
				continue
			}
			// One failure does not stop the others, which may have run for minutes.
			group.Go(func() error {
				if ctx.Err() == nil {
					failures[i] = b.record(j.key(), func() (figures, error) { return b.runJob(ctx, j) })
				}
				return ctx.Err()
			})
		}
		stopped := group.Wait()
		if err := errors.Join(append(failures, stopped)...); err != nil {
			return err
		}
	}
	return nil
}

// trained returns the reply of a job's training, which a resumed run does not repeat.
func (b *bench) trained(ctx context.Context, j job) (reply trainingReply, err error) {
	if _, missing := os.Stat(b.keptPath(j, replyFile)); !b.resume || errors.Is(missing, fs.ErrNotExist) {
		if j.isPeer() {
			_, err = b.runKeptPeer(ctx, j.system, j)
		} else {
			err = b.trainRecipe(ctx, j)
		}
		if err != nil {
			return reply, err
		}
	}
	err = readJSON(b.keptPath(j, replyFile), &reply)
	return reply, err
}

// requireKept fails if a job that another section depends on has not finished.
func (b *bench) requireKept(j job) error {
	if _, err := os.Stat(b.keptPath(j, replyFile)); err != nil {
		section, _, _ := strings.Cut(j.key(), "/")
		return fmt.Errorf("%w\nmake the model first: -sections %s -resume -sets %s -only %s", err, section, j.set, j.system)
	}
	return nil
}

func (b *bench) runJob(ctx context.Context, j job) (figures, error) {
	reply, err := b.trained(ctx, j)
	if err != nil {
		return figures{}, err
	}
	if !j.isPeer() {
		return b.scoreRecipe(ctx, j, reply.figures)
	}
	test, err := b.load(ctx, j.set, testSplit)
	if err != nil {
		return figures{}, err
	}
	if err := checkCount(reply.Predictions, test); err != nil {
		return figures{}, err
	}
	reply.Score = accuracy(test, reply.Predictions)
	return reply.figures, nil
}
