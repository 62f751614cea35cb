package cascade

import (
	"context"
	"errors"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Pair is the Method in which a network finds the intent, and the linear learner the entities.
type Pair Method

type pair struct {
	nlu.Heavy
	tagger nlu.Learner
}

// Fit implements nlu.Method.
func (m Pair) Fit(ctx context.Context, lesson *nlu.Lesson) (nlu.Learner, error) {
	if len(lesson.Classes) == 0 {
		return nil, errors.New("this recipe's network learns only intents, and the data has none; use the recipe \"fast\" or \"accurate\"")
	}
	intents, entities := *lesson, *lesson
	intents.Types, entities.Classes = 0, nil
	classifier, err := m.Neural.Fit(ctx, &intents)
	if err != nil {
		return nil, err
	}
	tagger, err := m.Linear.Fit(ctx, &entities)
	return pair{classifier.(nlu.Heavy), tagger}, err
}

// Load implements nlu.Method.
func (m Pair) Load(r *bundle.Reader, classes, types int) nlu.Learner {
	classifier, _ := m.Neural.Load(r, classes, 0).(nlu.Heavy)
	return pair{classifier, m.Linear.Load(r, 0, types)}
}

func (p pair) Tag(in *nlu.Input, class int, spans []nlu.Span) []nlu.Span {
	return p.tagger.Tag(in, class, spans)
}

func (p pair) Save(w *bundle.Writer) {
	p.Heavy.Save(w)
	p.tagger.Save(w)
}
