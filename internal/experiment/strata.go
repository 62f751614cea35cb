package experiment

import (
	"cmp"
	"maps"
	"slices"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/augment"
	"github.com/niyet-nlu/niyet/internal/text"
)

// group is examples that must stay on one side of a split.
type group struct {
	parent *group // the group that this one was merged into
	order  uint64 // its place in the shuffle
	counts map[*stratum]int
	part   int
}

// The parts of a group that is in none.
const (
	undealt     = -1
	onlyTrained = -2
)

func (g *group) root() *group {
	for g.parent != nil {
		g.parent = cmp.Or(g.parent.parent, g.parent)
		g = g.parent
	}
	return g
}

// stratum is a label of which every part should get its share.
type stratum struct {
	label  string
	groups []*group
	dealt  []int // examples, by part
}

// groupsOf returns each example's group. A shared text or family joins two groups, whatever their labels.
func groupsOf(examples []niyet.Example, seed uint64) []*group {
	groups, byKey := make([]*group, len(examples)), map[uint64]*group{}
	for i := range examples {
		// An example that stands alone joins the family of its noisy copies and rewrites, which may come from another file.
		member := augment.WithFamily(examples[i])
		for _, key := range []uint64{text.Key(member.Text), text.Key(member.Family())} {
			if byKey[key] == nil {
				byKey[key] = &group{order: text.Chain(seed, key), part: undealt}
			}
			if root := byKey[key].root(); groups[i] == nil {
				groups[i] = root
			} else if root != groups[i] {
				groups[i].parent, root.order = root, min(root.order, groups[i].order)
			}
		}
	}
	for i := range groups {
		groups[i] = groups[i].root()
	}
	return groups
}

// labelsOf is an example's class, or else its entity types, or else "".
func labelsOf(example *niyet.Example) (labels []string) {
	if example.Intent != "" || len(example.Entities) == 0 {
		return []string{example.Label()}
	}
	for _, entity := range example.Entities {
		labels = append(labels, entity.Type)
	}
	return labels
}

// stratify returns each example's group, and the strata with the rarest first.
func stratify(examples []niyet.Example, seed uint64) ([]*group, []*stratum) {
	groups, byLabel := groupsOf(examples, seed), map[string]*stratum{}
	for i, g := range groups {
		if g.counts == nil {
			g.counts = map[*stratum]int{}
		}
		for _, label := range labelsOf(&examples[i]) {
			if byLabel[label] == nil {
				byLabel[label] = &stratum{label: label}
			}
			s := byLabel[label]
			if g.counts[s]++; g.counts[s] == 1 {
				s.groups = append(s.groups, g)
			}
		}
	}
	return groups, slices.SortedFunc(maps.Values(byLabel), func(a, b *stratum) int {
		return cmp.Or(len(a.groups)-len(b.groups), cmp.Compare(a.label, b.label))
	})
}

// deal gives each group to the part that is furthest from its share of the group's rarest label.
// The first parts are tests. One more, if there is one, is only trained on.
func deal(strata []*stratum, shares []float64, tests int) {
	for _, s := range strata {
		s.dealt = make([]int, len(shares))
	}
	totals := make([]int, len(shares))
	for _, s := range strata {
		slices.SortFunc(s.groups, func(a, b *group) int { return cmp.Compare(a.order, b.order) })
		for _, g := range s.groups {
			if g.part != undealt {
				continue
			}
			if len(s.groups) == 1 && s.label != "" {
				g.part = onlyTrained
				continue
			}
			if tests < len(shares) && s.dealt[tests] == 0 {
				g.part = tests
			} else {
				g.part = neediest(shares, s.dealt, totals, g.counts[s])
			}
			for other, count := range g.counts {
				other.dealt[g.part] += count
				totals[g.part] += count
			}
		}
	}
}

// neediest follows Sainte-Laguë's rule for seats. A tie goes to the part with the fewest examples in all.
func neediest(shares []float64, dealt, totals []int, size int) (best int) {
	fullness := func(part int) float64 { return float64(2*dealt[part]+size) / shares[part] }
	for part := range shares {
		if cmp.Or(cmp.Compare(fullness(part), fullness(best)), totals[part]-totals[best]) < 0 {
			best = part
		}
	}
	return best
}
