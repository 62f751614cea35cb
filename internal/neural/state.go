package neural

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// progress is all that changes during training, beside the trainer's weights and the memory.
type progress struct {
	Stage, Epoch, Step int
	// Plan is the epoch's. Sum and Count are of the losses in it so far.
	Plan  [][][]int
	Sum   float64
	Count int
	// Losses holds each sample's latest.
	Losses []float32
	Curve  []nlu.Epoch

	// best is the first stage's choice. Idle counts the epochs since one improved on the held-out samples.
	best                      *network.Network
	Idle                      int
	LeastLoss, FewestMistakes float64
}

// stateFile keeps the progress between runs. One without a path keeps nothing.
type stateFile struct {
	path string
	// Training is a digest of all that decides the outcome.
	Training string `json:"training"`
	saved    time.Time
}

// saveEvery bounds what a crash or a power cut loses.
const saveEvery = 2 * time.Minute

func (t *training) openState() *stateFile {
	f := &stateFile{path: t.lesson.StateFile, saved: time.Now()}
	if f.path != "" {
		digest := sha256.New()
		encoder := json.NewEncoder(digest)
		encoder.Encode([]any{t.Settings, t.summary.Encoder, t.vectorsDigest, t.progress.best.Spec, t.lesson.Seed, t.device.CUDA, t.heldOut})
		for i := range t.samples {
			encoder.Encode(&t.samples[i])
		}
		f.Training = fmt.Sprintf("%x", digest.Sum(nil))
	}
	return f
}

// keep saves the progress if that is due, or if ctx has ended, whose error it then returns.
func (f *stateFile) keep(ctx context.Context, t *training, trainer *network.Trainer) error {
	if f.path == "" || ctx.Err() == nil && time.Since(f.saved) < saveEvery {
		return ctx.Err()
	}
	err := bundle.Write(f.path, f, func(w *bundle.Writer) {
		w.JSON("progress.json", &t.progress)
		t.progress.best.Save(w, "best")
		trainer.Save(w, "trainer")
		if t.memory != nil {
			w.JSON("memory/classes", t.memory.Classes)
			bundle.PutArray(w, "memory/vectors", t.memory.Vectors)
		}
	})
	if f.saved = time.Now(); err != nil {
		t.lesson.Warn(nlu.Problem{Message: fmt.Sprintf("this training cannot be resumed: %v", err)})
		f.path = ""
	}
	return ctx.Err()
}

// resume returns the trainer of an interrupted run of the same training, or nil.
func (f *stateFile) resume(t *training) (trainer *network.Trainer, err error) {
	if _, err := os.Stat(f.path); err != nil {
		return nil, nil
	}
	var stored stateFile
	failure := bundle.Read(f.path, &stored, func(r *bundle.Reader) {
		if stored.Training != f.Training {
			return
		}
		if trainer, err = t.newTrainer(t.progress.best); err != nil {
			return
		}
		trainer.Restore(r, "trainer")
		r.JSON("progress.json", &t.progress)
		t.progress.best = network.Load(r, "best")
		if t.memory != nil {
			r.JSON("memory/classes", &t.memory.Classes)
			t.memory.Vectors = bundle.Array[float32](r, "memory/vectors")
		}
	})
	switch {
	case failure != nil || stored.Training == "":
		return nil, fmt.Errorf("cannot resume from %s, which is cut short or holds something else; move or delete it", f.path)
	case stored.Training != f.Training:
		t.lesson.Warn(nlu.Problem{Source: nlu.Source{File: f.path}, Message: "the interrupted training had other data or settings, so this one starts afresh"})
	case err == nil:
		t.lesson.Warn(nlu.Problem{Source: nlu.Source{File: f.path}, Message: fmt.Sprintf("resuming the interrupted training in epoch %d", len(t.progress.Curve)+1)})
	}
	return trainer, err
}

// RemoveState removes a training's progress, once its result is on the disk. Any other file stays.
func RemoveState(path string) error {
	var stored stateFile
	if bundle.Read(path, &stored, func(*bundle.Reader) {}) != nil || stored.Training == "" {
		return nil
	}
	return os.Remove(path)
}
