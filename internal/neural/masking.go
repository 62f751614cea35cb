package neural

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/niyet-nlu/niyet/internal/checkpoint"
	"github.com/niyet-nlu/niyet/internal/neural/network"
)

// masking turns windows into the questions of a masked language model (Devlin et al., 2019).
type masking struct {
	*checkpoint.Masked
	// pieces is the known ones of the text that is learned from, with repeats.
	pieces []int32
	// perWindow is the mean number of positions that are asked for.
	perWindow float32
	// all is the whole vocabulary. Training picks among choices, in which places has the row of each piece.
	all, choices *network.Choices
	places       []int32
}

// open lists the positions that may be asked for.
func (m *masking) open(s *network.Sequence) (positions []int32) {
	frame := m.Tokenizer.Frame()
	for i := len(frame.Before); i < len(s.Pieces)-len(frame.After); i++ {
		if s.Pieces[i].ID != m.Tokenizer.Unknown() {
			positions = append(positions, int32(i))
		}
	}
	return positions
}

// hidden asks for a share of a window's pieces, of which 80% are masked, 10% replaced and 10% left. The Tags are their ids.
func (m *masking) hidden(sample network.Sample, random *rand.Rand) *network.Sample {
	open := m.open(&sample.Sequence)
	random.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
	sample.Pieces = slices.Clone(sample.Pieces)
	for _, at := range open[:max(1, int(network.MaskedShare*float64(len(open))+random.Float64()))] {
		piece := &sample.Pieces[at]
		sample.Words, sample.Tags = append(sample.Words, network.Word{Position: at}), append(sample.Tags, piece.ID)
		if dice := random.IntN(10); dice < 8 {
			piece.ID = m.Mask
		} else if dice == 8 {
			// BERT draws from the vocabulary. In a multilingual one that gives another script, which is no puzzle.
			piece.ID = m.pieces[random.IntN(len(m.pieces))]
		}
	}
	return &sample
}

// varied is hidden for a step of training, in which each asked position weighs the same.
func (m *masking) varied(sample network.Sample, weight float32, random *rand.Rand) *network.Sample {
	hidden := m.hidden(sample, random)
	for i, piece := range hidden.Tags {
		hidden.Tags[i] = m.places[piece]
	}
	hidden.Weight = weight / m.perWindow
	return hidden
}

// mostAbsent bounds the pieces that a step scores although the text lacks them.
const mostAbsent = 1 << 15

// choose settles the vocabulary that training scores. In a large one, a sample of the absent pieces stands for them all.
func (m *masking) choose(mostAbsent int, random *rand.Rand) {
	table := m.Weights["words"]
	rows, width := table.Shape[0], table.Shape[1]
	counts := make([]int, rows)
	for _, piece := range m.pieces {
		counts[piece]++
	}
	m.all = &network.Choices{Vectors: table.Values, Bias: m.Head[checkpoint.MaskedBias].Values, Activation: m.HeadActivation}
	var present, absent []int32
	for piece, count := range counts {
		if count > 0 {
			present = append(present, int32(piece))
		} else {
			absent = append(absent, int32(piece))
		}
		// A new head starts out knowing how common each piece is.
		if m.Head == nil {
			m.all.Bias = append(m.all.Bias, float32(math.Log(float64(count)+unseenCount)))
		}
	}
	random.Shuffle(len(absent), func(i, j int) { absent[i], absent[j] = absent[j], absent[i] })
	drawn := absent[:min(len(absent), mostAbsent)]
	m.choices, m.places = &network.Choices{Activation: m.HeadActivation}, make([]int32, rows)
	for place, piece := range slices.Concat(present, drawn) {
		bias := m.all.Bias[piece]
		if counts[piece] == 0 {
			bias += float32(math.Log(float64(len(absent)) / float64(len(drawn))))
		}
		m.places[piece] = int32(place)
		m.choices.Vectors, m.choices.Bias = append(m.choices.Vectors, table.Values[int(piece)*width:][:width]...), append(m.choices.Bias, bias)
	}
}

// unseenCount is added to the count of every piece, so that none is impossible.
const unseenCount = 0.01
