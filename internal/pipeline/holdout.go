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
	// A network is too costly to train once a fold. It holds out one part, of at least this many where there are enough.
	networkHeldOut = 1000
)

// holdOut chooses the items that calibration is measured on, and returns the
// number of folds. Every class gives its share, and copies of a text stay
// together, as do the examples of a family.
func (c *course) holdOut(seed uint64, hasNetwork bool) (folds int) {
	n := len(c.keys)
	if len(c.items) > n {
		folds = 1
	} else if hasNetwork {
		groups, count := c.groups()
		folds = 1
		c.assignFolds(groups, seed, folds, max(parts, count/networkHeldOut), true)
	} else if len(c.classes) > 0 {
		groups, count := c.groups()
		folds = min(parts, (enoughHeldOut*parts+count-1)/count)
		c.assignFolds(groups, seed, folds, max(parts, count/mostHeldOut), false)
	}
	for i := range c.items {
		if c.items[i].Fold != nlu.Never && c.items[i].Class >= 0 {
			c.items[i].HeldOut = make([]float32, len(c.classes))
		}
	}
	return folds
}

// groups returns the key of each example's family, or else of its text, and about how many there are.
func (c *course) groups() (keys []uint64, count int) {
	keys = slices.Clone(c.keys)
	families := map[string]uint64{}
	for i := range keys {
		family := c.examples[i].Family()
		key, known := families[family]
		if !known {
			key = keys[i]
			count++
		}
		if keys[i] = key; family != "" {
			families[family] = key
		}
	}
	return keys, count
}

// assignFolds can also deal out the items that have no class, whose tags are then checked.
func (c *course) assignFolds(groups []uint64, seed uint64, folds, parts int, classless bool) {
	type member struct {
		order uint64
		item  int
	}
	members := make([][]member, 1+len(c.classes))
	for i, key := range groups {
		if class := c.items[i].Class; class >= 0 || classless {
			members[1+class] = append(members[1+class], member{text.Chain(seed, key), i})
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
