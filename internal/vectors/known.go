package vectors

import "github.com/niyet-nlu/niyet/internal/vec"

// trainingSpread is how far from 0 known vectors lie during training. It is about
// what trained ones reach, so the learning rates suit a file of any scale.
const trainingSpread = 3

// space tells where known vectors lie: around mean, at about spread from it and length from 0.
type space struct {
	mean           []float32
	spread, length float32
}

// plant fixes the known words' vectors in the model, centred and scaled.
func (m *model) plant() space {
	if m.Known == nil || len(m.Known.Words) == 0 {
		return space{}
	}
	s := space{mean: make([]float32, m.Width)}
	share := 1 / float32(len(m.Known.Words))
	var squares float64
	for i := range m.Known.Words {
		vec.AddScaled(s.mean, m.Known.Row(i), share)
		squares += float64(share * vec.Dot(m.Known.Row(i), m.Known.Row(i)))
	}
	s.length = max(sqrt(float32(squares)), 1e-6)
	if s.spread = sqrt(max(float32(squares)-vec.Dot(s.mean, s.mean), 0)); s.spread <= norm(s.mean)/100 {
		// One vector, or all alike: only their length says anything.
		clear(s.mean)
		s.spread = s.length
	}
	index := m.Known.Index()
	for row, word := range m.words {
		vector := vec.Flat(m.word(int32(row)))
		// Word2vec needs all words to share a direction, against which contexts learn how rare they are.
		// Centred vectors have none, and the new words would all drift one way. This one is dropped later.
		vector[m.Width] = trainingSpread
		if i, ok := index.Find(word); ok {
			m.fixed[row] = true
			clear(vector[:m.Width])
			vec.AddScaled(vector, m.Known.Row(i), trainingSpread/s.spread)
			vec.AddScaled(vector, s.mean, -trainingSpread/s.spread)
		}
	}
	return s
}

// admit moves a trained vector to where the known ones lie, if there are any.
func (s space) admit(vector []float32) {
	if s.mean != nil {
		resize(vector, s.spread)
		vec.AddScaled(vector, s.mean, 1)
		resize(vector, s.length)
	}
}
