package pipeline

import (
	"math/rand/v2"

	"github.com/niyet-nlu/niyet/internal/augment"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// augment adds noisy copies of the examples. A copy is held out with its original, and is never calibrated on.
func (c *course) augment(augmenter *augment.Augmenter, catalogs []nlu.Catalog, seed uint64) {
	byFold := map[int]*augment.Augmenter{}
	random := rand.New(rand.NewPCG(seed, 1))
	var doc text.Doc
	for i := range c.keys {
		fold := c.items[i].Fold
		if byFold[fold] == nil {
			byFold[fold] = augmenter.From(augment.Stock{Examples: c.seenWith(fold), Catalogs: catalogs})
		}
		for _, noisy := range byFold[fold].Copies(*c.examples[i], random) {
			if doc.Reset(noisy.Text); len(doc.Tokens) > 0 {
				c.add(&doc, &noisy, nlu.Item{Class: c.items[i].Class, Fold: fold}, func(nlu.Problem) {})
			}
		}
	}
}

// seenWith lists the examples that are learned from whenever those of a fold are.
// A copy that drew on any other would show a model what is held out from it.
func (c *course) seenWith(fold int) (examples []*nlu.Example) {
	for i := range c.keys {
		if other := c.items[i].Fold; other == fold || other == nlu.Never {
			examples = append(examples, c.examples[i])
		}
	}
	return examples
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
