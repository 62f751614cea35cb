package cascade

import (
	"cmp"
	"math"
	"slices"

	"github.com/niyet-nlu/niyet/internal/blend"
	"github.com/niyet-nlu/niyet/internal/crf"
)

// usualTuning is about what large data sets give. A few held-out texts move it only a little.
var usualTuning = tuning{FastEvidence: 0.3, FastTags: 0.6, SlowTags: 0.5}

// firmness is the log loss that a weight has to save, for the square of its distance from the usual.
const firmness = 100

func strain(weight, usual float32) float64 { return firmness * float64((weight-usual)*(weight-usual)) }

func (l *Learner) tuneEvidence(checks []check) {
	var scored []blend.Check
	for _, c := range checks {
		if c.item.Class >= 0 {
			both := blend.Check{First: make([]float32, l.classes), Second: make([]float32, l.classes), Class: c.item.Class}
			l.fast.Score(c.in, both.First)
			l.slow.Score(c.in, both.Second)
			scored = append(scored, both)
		}
	}
	l.FastEvidence = blend.Prior{Share: usualTuning.FastEvidence, Firmness: firmness}.Best(scored)
}

// tuneTags finds the blend under which the right tags are likeliest, which also calibrates their confidence.
func (l *Learner) tuneTags(checks []check) {
	if l.scheme.Labels == 0 {
		return
	}
	var s scratch
	chosen, least := l.tuning, math.Inf(1)
	for _, fast := range []float32{0.2, 0.4, 0.6, 0.8, 1.1} {
		for _, slow := range []float32{0.1, 0.3, 0.5, 0.7} {
			t := l.tuning
			t.FastTags, t.SlowTags = fast, slow
			l.tune(t)
			loss := strain(fast, usualTuning.FastTags) + strain(slow, usualTuning.SlowTags)
			for _, c := range checks {
				gold := crf.Encode(c.item.Spans, len(c.in.Tokens))
				l.runBlended(c.in, l.classForTags(c.item.Class), &s, gold)
				loss -= s.lattice.LogChance(gold)
			}
			if loss < least {
				chosen, least = t, loss
			}
		}
	}
	l.tune(chosen)
}

// allowedLoss is the share of intents, and of tag sequences, that the linear learner may get wrong where the blend would not.
const allowedLoss = 0.002

// cautious is what large data sets come to at most. It stands where too few texts are held out to measure so small a loss.
var cautious = sureness{Lead: 0.5, Tags: -0.05}

// leastLead keeps texts that may be about something else on their way to the network, which knows them better.
// Held-out texts are all in scope, and cannot show that.
const leastLead = 0.3

// tuneSureness lets the linear learner answer as many texts as the allowed loss permits.
func (l *Learner) tuneSureness(checks []check) {
	var s scratch
	var lostIntents, lostTags []float32 // the sureness of each loss
	evidence, intents := make([]float32, l.classes), 0
	for _, c := range checks {
		fastClass, lead := l.lead(c.in, &s)
		class := -1
		if l.classes > 0 {
			l.Score(c.in, evidence)
			class = best(evidence)
		}
		if c.item.Class >= 0 {
			if intents++; class == c.item.Class && fastClass != class {
				lostIntents = append(lostIntents, lead)
			}
		}
		gold := crf.Encode(c.item.Spans, len(c.in.Tokens))
		if tags, chance := l.fastTags(c.in, fastClass, &s); tags != nil && !slices.Equal(tags, gold) {
			if l.runBlended(c.in, l.classForTags(class), &s, nil); slices.Equal(crf.TagsOf(s.lattice.Best()), gold) {
				lostTags = append(lostTags, chance)
			}
		}
	}
	l.Sure = &sureness{}
	if l.classes > 0 {
		l.Sure.Lead = max(threshold(lostIntents, intents, cautious.Lead), leastLead)
	}
	if l.scheme.Labels > 0 {
		l.Sure.Tags = threshold(lostTags, len(checks), cautious.Tags)
	}
}

// threshold lies just above the k-th surest loss among n texts. A new text is then lost with a chance of k in n + 1.
func threshold(losses []float32, n int, cautious float32) float32 {
	slices.SortFunc(losses, func(a, b float32) int { return cmp.Compare(b, a) })
	above := func(loss float32) float32 { return math.Nextafter32(loss, math.MaxFloat32) }
	k := int(allowedLoss * float64(n+1))
	switch {
	case len(losses) == 0:
		return cautious
	case k == 0:
		return max(above(losses[0]), cautious)
	}
	return above(losses[min(k, len(losses))-1])
}
