package vectors

import "github.com/niyet-nlu/niyet/internal/vec"

// trainingSpread is how far from 0 known vectors lie during training. It is about
// what trained ones reach, so the learning rates suit a file of any scale.
const trainingSpread = 3

// space tells where known vectors lie: around mean, at a distance of about spread.
type space struct {
	mean   []float32
	spread float32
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
	if s.spread = sqrt(max(float32(squares)-vec.Dot(s.mean, s.mean), 0)); s.spread <= norm(s.mean)/100 {
		// One vector, or all alike: only their length says anything.
		clear(s.mean)
		s.spread = max(sqrt(float32(squares)), 1e-6)
	}
	index := m.Known.Index()
	for row, word := range m.words {
		if i, ok := index.Find(word); ok {
			m.fixed[row] = true
			vector := vec.Flat(m.word(int32(row)))
			clear(vector)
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
	}
}
