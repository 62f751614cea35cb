package experiment

import (
	"slices"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// nameTheSet makes the set of a prediction's intents its best guess, spelled as the gold
// label is if that holds the same ones. Every score of intents is then one of exact sets.
func nameTheSet(p *nlu.Prediction, gold string) {
	// A reply with no intent lists sentences under their topics.
	if p.Intents == nil || p.Intent.Name == "" {
		return
	}
	all := p.Together()
	if len(p.Intents) > 1 && nlu.SetLabel(p.BestGuess().Name) != all.Name {
		// The rivals were those of one part.
		p.Intent, p.Ranking = all, []nlu.Intent{all}
	}
	set := nlu.SetLabel(gold)
	if nlu.SetLabel(p.Intent.Name) == set {
		p.Intent.Name = gold
	}
	for i := range p.Ranking {
		if nlu.SetLabel(p.Ranking[i].Name) == set {
			p.Ranking[i].Name = gold
		}
	}
}

// unknownIntents lists the labels that a model cannot predict, alone or together.
func unknownIntents(labels map[string]bool, model niyet.Info) []string {
	var known []string
	for _, label := range model.Intents {
		known = append(known, nlu.IntentsOf(label)...)
	}
	return slices.DeleteFunc(missing(labels, model.Intents), func(label string) bool {
		return model.MultipleIntents && !slices.ContainsFunc(nlu.IntentsOf(label), func(name string) bool { return !slices.Contains(known, name) })
	})
}
