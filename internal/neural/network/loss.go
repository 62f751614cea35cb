package network

import (
	"cmp"
	"slices"

	"github.com/gomlx/gomlx/core/graph"

	"github.com/niyet-nlu/niyet/internal/vec"
)

// Sample is a sequence with its labels.
type Sample struct {
	Sequence
	// Class is -1 if the sample teaches none.
	Class int
	// Tags has one for each word.
	Tags []int32
	// Weight is the sample's share in the loss of a step.
	Weight float32
	// Place is the sample's own row in the Memory.
	Place int
	// Warm means that the sample's keywords are the Chosen ones, and teach the policy nothing.
	Warm bool
}

// Objective is how the losses are scaled and mixed.
type Objective struct {
	// Sharpness turns cosines into logits.
	Sharpness float64
	// ClassWeight is that of the class's loss beside the tags'. 0 means 1.
	ClassWeight float64
	// Contrast is the weight of the contrastive loss, which needs a Memory.
	Contrast float64
	// Memory holds what each sample is contrasted with.
	Memory *Memory
}

// Memory is the pooled vector that each sample had when it was last seen. With
// many classes a batch seldom holds two samples of one, so the contrastive loss looks here.
type Memory struct {
	Classes []int // -1 for a sample that was not seen yet
	Vectors []float32
}

// NewMemory has room for some samples' vectors.
func NewMemory(samples, width int) *Memory {
	return &Memory{Classes: slices.Repeat([]int{-1}, samples), Vectors: make([]float32, samples*width)}
}

// Note replaces a sample's vector.
func (m *Memory) Note(sample *Sample, pooled []float32) {
	m.Classes[sample.Place] = sample.Class
	copy(m.Vectors[sample.Place*len(pooled):], pooled)
}

// loss returns each row's loss on its labels, before its weight.
func (b *builder) loss(h heads, o Objective) *node {
	var losses []*node
	if h.cosines != nil {
		losses = append(losses, b.classLoss(graph.MulScalar(h.cosines, o.Sharpness)))
	}
	if h.episode != nil {
		b.sideLoss = b.policyLoss(h.episode, losses[0], o)
	}
	if h.emissions != nil {
		tags := b.Scheme().Tags()
		gold := byRow(b, []axis{rows, words, fixed(tags)}, func(x *batch, i int, row []float32) {
			for word, tag := range x.samples[i].Tags {
				row[word*tags+int(tag)] = 1
			}
		})
		losses = append(losses, tagLosses[b.Parts.Tagger](b, h.emissions, gold))
	}
	if len(losses) == 1 {
		return losses[0]
	}
	return graph.Add(graph.MulScalar(losses[0], cmp.Or(o.ClassWeight, 1)), losses[1])
}

func (b *builder) classLoss(logits *node) *node {
	return crossEntropy(logits, b.goldClasses(logits.Shape().Dim(-1)))
}

func (b *builder) goldClasses(classes int) *node {
	return byRow(b, []axis{rows, fixed(classes)}, func(x *batch, i int, row []float32) {
		if class := x.samples[i].Class; class >= 0 {
			row[class] = 1
		}
	})
}

// crossEntropy takes gold as the chance of each label, or zeros where there is none.
func crossEntropy(logits, gold *node) *node {
	return graph.Neg(graph.ReduceSum(graph.Mul(graph.LogSoftmax(logits, -1), gold), -1))
}

// contrastiveLoss draws a sample to the others of its class, and away from the rest (Khosla et al., 2020).
func (b *builder) contrastiveLoss(pooled *node, o Objective) *node {
	classes := o.Memory.Classes
	vectors := feed(b, []axis{fixed(len(classes)), fixed(pooled.Shape().Dim(-1))}, func(_ *batch, values []float32) { copy(values, o.Memory.Vectors) })
	itself := byRow(b, []axis{rows, fixed(len(classes))}, func(x *batch, i int, row []float32) { row[x.samples[i].Place] = -1e4 })
	alike := byRow(b, []axis{rows, fixed(len(classes))}, func(x *batch, i int, row []float32) {
		sample, count := x.samples[i], float32(0)
		for place, class := range classes {
			if class == sample.Class && class >= 0 && place != sample.Place {
				row[place], count = 1, count+1
			}
		}
		vec.AddScaled(row, row, 1/max(count, 1)-1)
	})
	return crossEntropy(graph.Add(graph.MulScalar(product(pooled, vectors), o.Sharpness), itself), alike)
}

// tagLosses take emissions and the gold tags as ones, both [rows, words, tags].
var tagLosses = map[string]func(b *builder, emissions, gold *node) *node{
	"softmax": func(_ *builder, emissions, gold *node) *node {
		return graph.ReduceSum(crossEntropy(emissions, gold), 1)
	},
	"crf": (*builder).chainLoss,
}

// chainLoss is the negative log-likelihood of the gold path among the legal ones.
// It runs the forward algorithm on rescaled chances, so that a step is one matrix product.
func (b *builder) chainLoss(emissions, gold *node) *node {
	scheme := b.Scheme()
	tags := scheme.Tags()
	legal := make([]float32, (tags+1)*tags)
	for i := range legal {
		if scheme.Legal(i/tags, i%tags) {
			legal[i] = 1
		}
	}
	moves := b.weight(movesName, zeros, tags+1, tags)
	factors := graph.Mul(graph.Exp(moves), constant(b, "legal moves", legal, tags+1, tags))
	onward := graph.Transpose(graph.Slice(factors, graph.AxisRange(0, tags)), 0, 1)
	// Lowering all of a word's scores alike changes no chance, and keeps Exp in range.
	emissions = graph.Sub(emissions, graph.StopGradient(graph.ReduceAndKeep(emissions, graph.ReduceMax, -1)))

	incoming, sums := graph.Slice(factors, graph.AxisElem(tags)), []*node{}
	for _, chances := range steps(graph.Exp(emissions)) {
		forward := graph.Mul(incoming, chances)
		sum := graph.AddScalar(graph.ReduceAndKeep(forward, graph.ReduceSum, -1), 1e-18)
		incoming, sums = product(graph.Div(forward, sum), onward), append(sums, sum)
	}
	taken := byRow(b, []axis{rows, words, fixed(2)}, func(x *batch, i int, row []int32) {
		last := int32(tags)
		for word, tag := range x.samples[i].Tags {
			row[2*word], row[2*word+1], last = last, tag, tag
		}
	})
	perWord := graph.Sub(graph.Log(graph.Concatenate(sums, -1)), graph.Gather(moves, taken))
	return graph.ReduceSum(graph.Mul(graph.Sub(graph.ExpandAxes(perWord, -1), emissions), gold), 1, 2)
}
