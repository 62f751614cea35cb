package cascade

import (
	"context"
	"errors"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/linear"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Pair is the Method in which one learner finds the intent, and the linear one the entities.
type Pair struct {
	Intents  nlu.Method
	Entities *linear.Settings
}

type pair struct {
	nlu.Learner
	tagger nlu.Learner
}

type heavyPair struct {
	pair
	nlu.Network
}

func newPair(classifier, tagger nlu.Learner) nlu.Learner {
	if heavy, ok := classifier.(nlu.Heavy); ok {
		return heavyPair{pair{classifier, tagger}, heavy}
	}
	return pair{classifier, tagger}
}

// Fit implements nlu.Method.
func (m Pair) Fit(ctx context.Context, lesson *nlu.Lesson) (nlu.Learner, error) {
	if len(lesson.Classes) == 0 {
		return nil, errors.New("this recipe's network or preprocessing is for intents, and the data has none; use the recipe \"fast\" or \"accurate\" as it is")
	}
	intents, entities := *lesson, *lesson
	intents.Types, entities.Classes = 0, nil
	classifier, err := m.Intents.Fit(ctx, &intents)
	if err != nil {
		return nil, err
	}
	tagger, err := m.Entities.Fit(ctx, &entities)
	return newPair(classifier, tagger), err
}

// Load implements nlu.Method.
func (m Pair) Load(r *bundle.Reader, classes, types int) nlu.Learner {
	return newPair(m.Intents.Load(r, classes, 0), m.Entities.Load(r, 0, types))
}

func (p pair) Tag(in *nlu.Input, class int, spans []nlu.Span) []nlu.Span {
	return p.tagger.Tag(in, class, spans)
}

func (p pair) Save(w *bundle.Writer) {
	p.Learner.Save(w)
	p.tagger.Save(w)
}

// Unwrap returns the learner of intents.
func (p pair) Unwrap() nlu.Learner { return p.Learner }
