package network

import (
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"

	"github.com/niyet-nlu/niyet/internal/keyword"
)

// Keywords is how a network finds and uses them.
type Keywords struct {
	// Policy means that the network decides, and not Cue.Chosen.
	Policy bool   `json:"policy"`
	Use    string `json:"use"`
}

// Validate reports an unknown use.
func (k *Keywords) Validate() error {
	if keywordUses[k.Use] == nil {
		return unknownPart("use", keywordUses)
	}
	return nil
}

// Cue is what is known of a piece as a keyword.
type Cue struct {
	keyword.Word
	Chosen bool
}

// Strength is how much the word counts as a keyword.
func (c *Cue) Strength() float32 { return max(c.Reward, 0) }

// cues is [rows, length, 1], with 0 at padding and at words that point to no class.
func cues[T element](b *builder, value func(*Cue) T) *node {
	return input(b, []axis{rows, length, fixed(1)}, func(s *Sequence, row []T) {
		for at := range s.Cues {
			if s.Cues[at].Class >= 0 {
				row[at] = value(&s.Cues[at])
			}
		}
	})
}

// keywordUses pool states. actions is [rows, length, 1], with 1 at each keyword.
var keywordUses = map[string]func(b *builder, states, actions *node) *node{
	// The paper's α is indexed by token. It is learned for each class here, as its prose has it.
	"weight": func(b *builder, states, actions *node) *node {
		alpha := graph.Gather(graph.Exp(b.weight("keywords.alpha", zeros, b.Classes, 1)), cues(b, func(c *Cue) int32 { return c.Class }))
		return b.pool(graph.Mul(states, graph.OnePlus(graph.Mul(graph.Mul(alpha, cues(b, (*Cue).Strength)), actions))))
	},
	"edges": func(b *builder, states, actions *node) *node {
		return b.pool(graph.Mul(states, graph.OnePlus(graph.Mul(cues(b, func(c *Cue) float32 { return c.Edge }), actions))))
	},
	"vector": func(b *builder, states, actions *node) *node {
		strengths := graph.ReduceSum(graph.Mul(actions, input(b, []axis{rows, length, fixed(b.Classes)}, func(s *Sequence, row []float32) {
			for at, cue := range s.Cues {
				if cue.Class >= 0 {
					row[at*b.Classes+int(cue.Class)] = cue.Strength()
				}
			}
		})), 1)
		joined := []*node{unit(b.pool(states))}
		for _, name := range []string{"keywords.first", "keywords.second"} {
			// No class is the strongest where there is no keyword, which leaves the zero vector.
			strongest := positive(graph.Sub(strengths, graph.MulScalar(graph.ReduceAndKeep(strengths, graph.ReduceMax, -1), 0.9999)))
			joined = append(joined, product(strongest, b.weight(name, gaussian, categoryWidth, b.Classes)))
			strengths = graph.Mul(strengths, graph.OneMinus(strongest))
		}
		return graph.Concatenate(joined, -1)
	},
}

const categoryWidth = 8

// positive is 1 where x is above 0, and 0 elsewhere. It passes no gradient.
func positive(x *node) *node { return graph.StopGradient(graph.Sign(graph.MaxScalar(x, 0))) }

// withKeywords fills in the heads of the classes, and the keywords.
func (b *builder) withKeywords(states *node) (h heads) {
	use := func(actions *node) heads { return b.classHeads(keywordUses[b.Keywords.Use](b, states, actions)) }
	chosen := cues(b, func(c *Cue) float32 {
		if c.Chosen {
			return 1
		}
		return 0
	})
	if !b.Keywords.Policy {
		h = use(chosen)
		h.keywords = chosen
		return h
	}
	rewards, known := cues(b, func(c *Cue) float32 { return c.Reward }), cues(b, func(*Cue) float32 { return 1 })
	logits := b.policy(states, rewards)
	likeliest := graph.Mul(positive(logits), known)
	if h = use(likeliest); b.variables == nil {
		h.keywords = likeliest
		return h
	}
	exploring := byRow(b, []axis{rows, length, fixed(1)}, func(x *batch, i int, row []float32) {
		if !x.samples[i].Warm {
			setAll(row, 1)
		}
	})
	draws := feed(b, []axis{rows, length, fixed(1)}, func(x *batch, values []float32) {
		for i := range values {
			values[i] = x.random.Float32()
		}
	})
	chances := activation.Apply(activation.TypeSigmoid, logits)
	exploring = graph.Mul(exploring, known)
	actions := graph.Add(graph.Mul(exploring, positive(graph.Sub(chances, draws))), graph.Mul(graph.OneMinus(exploring), chosen))
	baseline := h.cosines
	h = use(actions)
	h.episode = &episode{chances: chances, actions: actions, rewards: rewards, exploring: exploring, baseline: baseline}
	return h
}

// policy gives each word's log odds of being a keyword. It starts as the word-frequency reward, and learns
// from the states where to differ. It leaves the states as they are, or its noisy gradient would cost the classifier.
func (b *builder) policy(states, rewards *node) *node {
	if b.Parts.Context == GCN {
		states = graph.Concatenate([]*node{states, graph.Mul(graph.ExpandAxes(poolings["mean"](b, states), 1), b.present())}, -1)
	}
	b.weight("policy.weight", zeros, 1, states.Shape().Dim(-1))
	return graph.Add(graph.MulScalar(rewards, 2), b.dense("policy", graph.StopGradient(states), 1))
}

// episode is the policy's actions on a batch. All but the baseline are [rows, length, 1].
type episode struct {
	chances, actions, rewards *node
	// exploring is 1 where an action was drawn.
	exploring *node
	// baseline is the cosines that the likeliest actions give.
	baseline *node
}

// policyLoss is REINFORCE, for which the paper gives no update. The reward is the mean of the words' rewards plus
// log p(gold). The baseline of a word's own reward is its expectation, and that of log p(gold) what the likeliest actions get.
func (b *builder) policyLoss(e *episode, classLoss *node, o Objective) *node {
	gain := graph.ExpandAxes(graph.Sub(b.classLoss(graph.MulScalar(e.baseline, o.Sharpness)), classLoss), 1, 2)
	own := graph.Div(graph.Mul(graph.MulScalar(e.rewards, 2), graph.Sub(e.actions, e.chances)), graph.ReduceAndKeep(b.present(), graph.ReduceSum, 1))
	advantage := graph.StopGradient(graph.Mul(graph.Add(own, gain), e.exploring))
	taken := graph.Add(graph.Mul(e.actions, e.chances), graph.Mul(graph.OneMinus(e.actions), graph.OneMinus(e.chances)))
	return graph.Neg(graph.ReduceSum(graph.Mul(advantage, graph.Log(graph.AddScalar(taken, 1e-6))), 1, 2))
}
