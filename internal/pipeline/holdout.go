package pipeline

import (
	"cmp"
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

const (
	// parts is the number of parts that a class is cut into.
	parts = 5
	// Small data sets hold out one part after another until they have about enoughHeldOut examples.
	enoughHeldOut = 250
	// Large ones cut more parts, so as to hold out about mostHeldOut.
	mostHeldOut = 5000
)

// holdOut chooses the items that calibration is measured on, and returns the
// number of folds. Every class gives its share, and copies of a text stay together.
func (c *course) holdOut(seed uint64) (folds int) {
	n := len(c.keys)
	if len(c.items) > n {
		folds = 1
	} else if len(c.classes) > 0 {
		folds = min(parts, (enoughHeldOut*parts+n-1)/n)
		c.assignFolds(seed, folds, max(parts, n/mostHeldOut))
	}
	for i := range c.items {
		if c.items[i].Fold != nlu.Never {
			c.items[i].HeldOut = make([]float32, len(c.classes))
		}
	}
	return folds
}

func (c *course) assignFolds(seed uint64, folds, parts int) {
	type member struct {
		order uint64
		item  int
	}
	members := make([][]member, len(c.classes))
	for i, key := range c.keys {
		if class := c.items[i].Class; class >= 0 {
			members[class] = append(members[class], member{text.Chain(seed, key), i})
		}
	}
	turn := 0
	for _, class := range members {
		slices.SortFunc(class, func(a, b member) int { return cmp.Compare(a.order, b.order) })
		// A class's only text must stay, or nothing could be right about it.
		if len(class) == 0 || class[0].order == class[len(class)-1].order {
			continue
		}
		for i, m := range class {
			if i == 0 || m.order != class[i-1].order {
				turn++
			}
			if part := turn % parts; part < folds {
				c.items[m.item].Fold = part
			}
		}
	}
}
