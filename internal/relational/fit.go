package relational

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/niyet-nlu/niyet/internal/blend"
	"github.com/niyet-nlu/niyet/internal/linear"
	"github.com/niyet-nlu/niyet/internal/neural"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// Method is an nlu.Method of intents only, whose learner is an nlu.Heavy.
type Method struct {
	Settings *Settings
	Neural   *neural.Settings
	Linear   *linear.Settings
}

// Validate reports settings that do not fit together.
func (m Method) Validate() error {
	switch {
	case !m.Neural.HasEncoder():
		return errors.New("the learner relational needs an encoder; set neural.encoder to auto, a hub name or a folder, and neural.vectors to none")
	case m.Neural.TunedLayers > 0:
		return errors.New("the learner relational keeps its encoder frozen; set neural.tuned_layers=0, or use the recipe \"accurate\", which takes facts too")
	case m.Neural.Parts.Pooling != "mean" || m.Neural.Parts.Context != "none" || m.Neural.Parts.Mix:
		return errors.New("the learner relational takes the mean of the encoder's last layer, so neural.parts.pooling, context and mix would change nothing; choose with relational.head")
	case m.Settings.Head == mlp && m.Neural.Parts.Layers == 0:
		return errors.New("the head mlp needs dense layers; set neural.parts.layers to 1 or more")
	}
	return m.Settings.Validate()
}

// Fit implements nlu.Method.
func (m Method) Fit(ctx context.Context, lesson *nlu.Lesson) (nlu.Learner, error) {
	if len(lesson.Classes) > linear.MaxClasses {
		return nil, fmt.Errorf("the data has %d intents, and the limit is %d; check that the intent column is the right one", len(lesson.Classes), linear.MaxClasses)
	}
	if len(lesson.Classes) == 1 && m.Settings.Head != svm {
		return nil, fmt.Errorf("the head %s learns nothing from one intent; add another, or set relational.head=svm", m.Settings.Head)
	}
	if lesson.CUDA {
		lesson.Warn(nlu.Problem{Message: "the learner relational trains on the CPU, whatever the device"})
	}
	cache := cacheOf(ctx)
	encoder, err := cache.freeze(ctx, m.Neural, lesson)
	if err != nil {
		return nil, err
	}
	l := &Learner{summary: summary{Facts: m.Settings.Facts, Head: m.Settings.Head}, classes: len(lesson.Classes)}
	l.embedder = newEmbedder(encoder, m.Neural.FrozenKey(lesson.Language), cache, l.Facts)
	if err := m.fitHead(ctx, l, withNames(lesson)); err != nil {
		return nil, err
	}
	if m.Settings.Blend {
		return l, m.fitBlend(ctx, l, lesson)
	}
	return l, nil
}

// withNames returns the lesson of the items that have a class, and of the classes' names, which are examples of them too.
func withNames(lesson *nlu.Lesson) *nlu.Lesson {
	named := *lesson
	named.Items = nil
	var places []int
	for i, item := range lesson.Items {
		if item.Class >= 0 {
			named.Items, places = append(named.Items, item), append(places, i)
		}
	}
	for class, name := range lesson.Classes {
		if name != "" {
			named.Items = append(named.Items, nlu.Item{Class: class, Fold: nlu.Never})
		}
	}
	named.Read = func(i int, in *nlu.Input) {
		if i < len(places) {
			lesson.Read(places[i], in)
		} else {
			in.Reset(lesson.Classes[named.Items[i].Class])
		}
	}
	return &named
}

func (m Method) fitHead(ctx context.Context, l *Learner, lesson *nlu.Lesson) error {
	embeddings, err := l.embedder.embedItems(ctx, lesson)
	if err != nil {
		return err
	}
	vectors := make([][]float32, len(embeddings))
	for i, e := range embeddings {
		// Where no example has a fact, nothing could be learned about their half of the vector.
		if len(e.facts) > 0 && lesson.Items[i].Fold != nlu.Always {
			l.FactWeight = float32(m.Settings.FactWeight)
		}
	}
	for i, e := range embeddings {
		vectors[i] = join(e.text.vector, e.facts, l.FactWeight)
	}
	if l.Head == svm {
		l.head, err = linear.FitDense(ctx, lesson, vectors, m.Settings.Cost)
	} else {
		l.head, err = m.headSettings().FitHead(ctx, lesson, vectors)
	}
	for i, e := range embeddings {
		vec.Scale(lesson.Items[i].HeldOut, e.text.legibility)
	}
	return err
}

// headSettings chooses the parts of a head that is a network.
func (m Method) headSettings() *neural.Settings {
	s := *m.Neural
	switch m.Settings.Head {
	case logistic:
		s.Parts.Layers = 0
	case cnn:
		s.Parts.Context = network.CNN
	}
	return &s
}

// The sparse classifier leads on long texts and the head on a few short ones, so held-out texts may move the share far.
var usualShare = blend.Prior{Share: 0.5, Firmness: 10}

// fitBlend finds the lesson's HeldOut filled by the head, and blends the sparse classifier's into it.
func (m Method) fitBlend(ctx context.Context, l *Learner, lesson *nlu.Lesson) error {
	words := *lesson
	words.Types, words.Items = 0, slices.Clone(lesson.Items)
	words.Read = func(i int, in *nlu.Input) {
		lesson.Read(i, in)
		*in = *l.forSparse(in)
	}
	var checks []blend.Check
	for i, item := range lesson.Items {
		if item.HeldOut != nil {
			words.Items[i].HeldOut = make([]float32, len(item.HeldOut))
			checks = append(checks, blend.Check{First: words.Items[i].HeldOut, Second: item.HeldOut, Class: item.Class})
		}
	}
	sparse, err := m.Linear.Fit(ctx, &words)
	if err != nil {
		return err
	}
	l.sparse, l.SparseShare = sparse.(*linear.Learner), usualShare.Best(checks)
	for _, c := range checks {
		blend.Into(c.Second, c.First, l.SparseShare)
	}
	return nil
}
