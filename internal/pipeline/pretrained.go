package pipeline

import (
	"context"

	"github.com/niyet-nlu/niyet/internal/entity"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/recipe"
)

// Pretrained opens a token-classification checkpoint, from a folder or the hub, as a model
// of entities alone. Progress, which may be nil, follows downloads in bytes.
func Pretrained(ctx context.Context, name string, progress func(stage string, done, total int)) (*Model, error) {
	r, err := recipe.Load("accurate", []string{"learner=neural", "neural.parts.tagger=softmax"})
	if err != nil {
		return nil, err
	}
	r.Name, r.Description, r.Neural.Encoder = "pretrained", "A token-classification checkpoint, as it was published.", name
	learner, types, err := r.Neural.OpenTagger(ctx, progress)
	if err != nil {
		return nil, err
	}
	m := &Model{manifest: manifest{Recipe: r.WithoutFolders(), Language: "und", Types: types, Learned: len(types), NormPooled: true}}
	if m.rules, err = entity.NewRules(&nlu.Dataset{}, nil, m.Language, nil); err != nil {
		return nil, err
	}
	m.setLearner(learner)
	m.intents = newIntentTable(nil)
	m.entities, _ = newEntityModel(m.rules, types)
	return m, nil
}
