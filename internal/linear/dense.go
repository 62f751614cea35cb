package linear

import (
	"context"
	"math/rand/v2"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// Dense is the classifier's SVM over vectors that are given, of about length 1.
type Dense struct {
	weights  []float32 // laid out [class][width]
	handicap handicap
}

// FitDense learns from a vector for each item, all of which have a class, and fills in the lesson's HeldOut.
func FitDense(ctx context.Context, lesson *nlu.Lesson, given [][]float32, cost float64) (d *Dense, err error) {
	width := len(given[0])
	v := &vectors{features: make([]feature, width)}
	var arena []vec.Entry
	for _, i := range rand.New(rand.NewPCG(lesson.Seed, 0)).Perm(len(given)) {
		item := &lesson.Items[i]
		t := newTextVector(item, take(&arena, width)[:0])
		for feature, value := range given[i] {
			if value != 0 {
				t.entries, t.squaredNorm = append(t.entries, vec.Entry{Index: uint32(feature), Value: value}), t.squaredNorm+value*value
			}
		}
		v.texts = append(v.texts, t)
	}
	d = &Dense{weights: make([]float32, len(lesson.Classes)*width)}
	d.handicap, err = v.solve(ctx, lesson, cost, &nameParts{}, func(_ int, s *svm) {
		for feature := range s.weights {
			for lane, weight := range s.weights[feature][:s.lanes] {
				d.weights[(s.first+lane)*width+feature] = weight
			}
		}
	})
	return d, err
}

// Score writes the evidence for each class. It cannot fail.
func (d *Dense) Score(vector, evidence []float32) error {
	for class := range evidence {
		evidence[class] = vec.Dot(d.weights[class*len(vector):], vector)
	}
	d.handicap.apply(evidence)
	return nil
}

// Save adds the classifier's members, under a name.
func (d *Dense) Save(w *bundle.Writer, name string) {
	bundle.PutArray(w, name, d.weights)
	w.JSON(name+".json", d.handicap)
}

// LoadDense reads what Save wrote.
func LoadDense(r *bundle.Reader, name string, classes, width int) *Dense {
	d := &Dense{weights: bundle.Array[float32](r, name)}
	r.JSON(name+".json", &d.handicap)
	r.Require(len(d.weights) == classes*width && uint(d.handicap.Class) < uint(classes), name)
	return d
}
