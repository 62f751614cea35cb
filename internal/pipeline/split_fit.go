package pipeline

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/niyet-nlu/niyet/internal/entity"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// usualTraitWeights is about what most data sets give. Few examples move the weights only a little from it.
var usualTraitWeights = traits{
	partEvidence: 1.3, partDoubt: -1.8, partLead: 1, partMass: 1.8, partBrevity: -1.8, wholeEvidence: -0.1, wholeLead: -0.2,
	cutCount: -0.6, cutOdds: 2.3, cutDoubt: 0.5, cutConnective: 0.5, cutWeaker: -0.2, cutOverlap: -2.2, cutUnion: 0.3, cutBoth: 1.3, cutShorter: 1.6,
}

// Each held-out example is joined a few times, up to this many texts and bytes in all.
const trialsPerExample, mostTrials, mostTrialBytes = 6, 5000, 1 << 20

// fitSplitter weighs the traits on held-out examples joined at random, which a scout and seams
// that never saw them read. It returns nil if the data has no two intents to join.
func (m *Model) fitSplitter(ctx context.Context, c *course, lesson *nlu.Lesson) (*splitter, error) {
	s := &splitter{finder: newGapFinder(m.Language), classes: len(m.Classes)}
	random := rand.New(rand.NewPCG(lesson.Seed, 2))
	joinerOf := func(takes func(*nlu.Item) bool) *joiner { return m.newJoiner(c, &s.finder, random, takes) }
	learned := func(item *nlu.Item) bool { return item.Fold != nlu.Always }
	all := joinerOf(learned)
	if all == nil {
		return nil, nil
	}
	const stage = "learning to split"
	var trials []trial
	var err error
	for fold := range lesson.Folds {
		lesson.Progress(stage, fold, lesson.Folds+1)
		held := func(item *nlu.Item) bool { return item.Fold == fold || item.Fold == nlu.Always }
		rest := func(item *nlu.Item) bool { return !held(item) }
		heldOut, others := joinerOf(held), joinerOf(rest)
		if heldOut == nil || others == nil {
			continue
		}
		if s.scout, err = m.fitScout(ctx, lesson, rest); err != nil {
			return nil, err
		}
		s.seams = fitSeams(others)
		if trials, err = s.appendTrials(trials, heldOut, m.rules, lesson.Folds); err != nil {
			return nil, err
		}
	}
	s.weights, s.seams, s.scout = fitTraitWeights(trials, random), fitSeams(all), m.learner
	if m.needsScout() {
		s.scout, err = m.fitScout(ctx, lesson, learned)
	}
	lesson.Progress(stage, lesson.Folds+1, lesson.Folds+1)
	return s, err
}

// newJoiner takes the examples of one intent each. It returns nil unless they are of two classes.
func (m *Model) newJoiner(c *course, finder *gapFinder, random *rand.Rand, takes func(*nlu.Item) bool) *joiner {
	j := &joiner{finder: finder, random: random, byClass: make([][]string, len(m.Classes)), space: " "}
	if m.Language == "zh" {
		j.space = ""
	}
	for i := range c.items {
		item, text := &c.items[i], c.quotes[i].text
		if item.Class < 0 || !takes(item) {
			continue
		}
		if intent := m.Classes[item.Class].Intent; intent == nlu.FallbackIntent || len(nlu.IntentsOf(intent)) > 1 {
			continue
		}
		if j.doc.Reset(text); len(j.doc.Tokens) > 0 {
			j.byClass[item.Class] = append(j.byClass[item.Class], text)
			j.bytes += len(text)
		}
	}
	if j.byClass = slices.DeleteFunc(j.byClass, func(texts []string) bool { return texts == nil }); len(j.byClass) < 2 {
		return nil
	}
	return j
}

// fitScout trains a linear classifier on some of the items.
func (m *Model) fitScout(ctx context.Context, whole *nlu.Lesson, takes func(*nlu.Item) bool) (nlu.Learner, error) {
	lesson := *whole
	lesson.Types, lesson.Folds, lesson.Progress = 0, 0, func(string, int, int) {}
	lesson.Items = make([]nlu.Item, len(whole.Items))
	for i := range whole.Items {
		if lesson.Items[i] = (nlu.Item{Class: -1, Fold: nlu.Never}); takes(&whole.Items[i]) {
			lesson.Items[i].Class = whole.Items[i].Class
		}
	}
	return m.Recipe.Linear.Fit(ctx, &lesson)
}

// trial is the ways to cut one text.
type trial struct {
	ways  []traits
	right int
}

// appendTrials leaves out the texts that leave no choice, or not the right one.
func (s *splitter) appendTrials(trials []trial, j *joiner, rules *entity.Rules, folds int) ([]trial, error) {
	examples := 0
	for _, texts := range j.byClass {
		examples += len(texts)
	}
	var in nlu.Input
	var reading entity.Reading
	var c cutting
	for n, bytes := 0, 0; n < min(trialsPerExample*examples, mostTrials/folds) && bytes < mostTrialBytes/folds; n++ {
		joined := j.next()
		bytes += len(joined.text)
		in.Reset(joined.text)
		if err := rules.Match(&in, &reading); err != nil {
			return nil, err
		}
		if !s.survey(&in, &c) {
			continue
		}
		var right uint
		for i := 1; i < len(c.gaps)-1; i++ {
			if joined.seamAt(&in.Doc, c.gaps[i]) >= 0 {
				right |= 1 << i
			}
		}
		t := trial{right: -1}
		c.eachWay(func(cuts uint, way *traits) {
			if cuts == right {
				t.right = len(t.ways)
			}
			t.ways = append(t.ways, *way)
		})
		if len(t.ways) > 1 && t.right >= 0 && bits.OnesCount(right) == len(joined.ends) {
			trials = append(trials, t)
		}
	}
	return trials, nil
}

// fitTraitWeights maximises the posterior of a softmax over each trial's ways, by AdaGrad.
func fitTraitWeights(trials []trial, random *rand.Rand) traits {
	const epochs, rate, firmness = 20, 0.5, 2
	weights := usualTraitWeights
	var squares traits
	var chances []float32
	for range epochs {
		for _, i := range random.Perm(len(trials)) {
			t := &trials[i]
			chances = chances[:0]
			for way := range t.ways {
				chances = append(chances, t.ways[way].weigh(&weights))
			}
			top, sum := slices.Max(chances), float32(0)
			for way := range chances {
				chances[way] = vec.Exp(chances[way] - top)
				sum += chances[way]
			}
			var expected traits
			for way, chance := range chances {
				vec.AddScaled(expected[:], t.ways[way][:], chance/sum)
			}
			for k := range weights {
				gradient := expected[k] - t.ways[t.right][k] + firmness*(weights[k]-usualTraitWeights[k])/float32(len(trials))
				squares[k] += gradient * gradient
				weights[k] -= rate * gradient / float32(math.Sqrt(float64(1+squares[k])))
			}
		}
	}
	return weights
}
