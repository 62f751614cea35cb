package pipeline

import (
	"math/rand/v2"

	"github.com/niyet-nlu/niyet/internal/augment"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// augment adds noisy copies of the examples. A copy is held out with its original, and is never calibrated on.
func (c *course) augment(augmenter *augment.Augmenter, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 1))
	var doc text.Doc
	for i := range c.keys {
		for _, noisy := range augmenter.Copies(*c.examples[i], random) {
			if doc.Reset(noisy.Text); len(doc.Tokens) > 0 {
				c.add(&doc, &noisy, nlu.Item{Class: c.items[i].Class, Fold: c.items[i].Fold}, func(nlu.Problem) {})
			}
		}
	}
}

// drill adds examples that are learned from and not counted. Each is held out with its family.
func (c *course) drill(drills []nlu.Example) {
	folds := map[string]int{}
	for i := 0; i < len(c.keys) && len(drills) > 0; i++ {
		folds[c.examples[i].Family()] = c.items[i].Fold
	}
	delete(folds, "")
	var doc text.Doc
	for i := range drills {
		if doc.Reset(drills[i].Text); len(doc.Tokens) > 0 {
			fold, ok := folds[drills[i].Family()]
			if !ok {
				fold = nlu.Never
			}
			c.add(&doc, &drills[i], nlu.Item{Class: c.classNumbers[classOf(&drills[i])], Fold: fold}, func(nlu.Problem) {})
		}
	}
}
