package vectors

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/niyet-nlu/niyet/internal/vec"
)

const (
	gloveRate = 0.1
	// firstSquares starts AdaGrad's sums. The original's rate starts lower and barely falls, which learns less from little text.
	firstSquares = 0.1
	// fullCount is the count of co-occurrences from which a pair has its full weight. The paper's 100 is for billions of tokens.
	fullCount  = 10
	biasEpochs = 5
	// cellsPerJob is how many pairs a thread takes at a time.
	cellsPerJob = 4096
)

// cell is a pair of words that occur together. It stands for both orders.
type cell struct {
	a, b             int32
	logCount, weight float32
}

// cooccurrences counts neighbours at 1/distance. It goes word by word through
// the places of each, so that a plain array does the counting, with no hash table.
func (m *model) cooccurrences(ctx context.Context) ([]cell, error) {
	const gap = -1
	stream := append(make([]int32, 0, m.tokens+m.tokens/8), gap)
	places := make([][]int, len(m.words))
	for row, count := range m.counts {
		places[row] = make([]int, 0, count)
	}
	for _, chunk := range m.chunks {
		for sentence := range m.sentences(chunk) {
			for i, row := range sentence {
				places[row] = append(places[row], len(stream)+i)
			}
			stream = append(append(stream, sentence...), gap)
		}
	}
	cells := make([][]cell, len(m.words))
	err := share(ctx, m.Threads, len(m.words), stage(m.Progress, "counting pairs", len(m.words)), func() func(int) {
		counts := make([]float64, len(m.words))
		var met []int32
		return func(job int) {
			row := int32(job)
			for _, place := range places[row] {
				for _, side := range [...]int{-1, 1} {
					for distance := 1; distance <= m.Window && stream[place+side*distance] != gap; distance++ {
						if other := stream[place+side*distance]; other <= row {
							if counts[other] == 0 {
								met = append(met, other)
							}
							counts[other] += 1 / float64(distance)
						}
					}
				}
			}
			cells[row] = make([]cell, len(met))
			for i, other := range met {
				cells[row][i] = cell{row, other, float32(math.Log(counts[other])), float32(math.Pow(min(counts[other]/fullCount, 1), 0.75))}
				counts[other] = 0
			}
			met = met[:0]
		}
	})
	return slices.Concat(cells...), err
}

// side is what GloVe keeps beside a vector: its bias, and AdaGrad's sums of squared gradients.
// The original has a sum for each number. One for the whole vector halves the memory to walk.
type side struct{ bias, biasSquares, squares float32 }

func (s *side) stepBias(slope float32) {
	s.biasSquares += slope * slope
	s.bias -= gloveRate * slope / sqrt(firstSquares+s.biasSquares)
}

// rate is how much of other the vector should add, whose gradient is slope × other.
func (s *side) rate(slope float32, other []float32, width int) float32 {
	squared := vec.Dot(other, other)
	s.squares += slope * slope * squared / float32(width)
	// The original clips the slope. This cap keeps a step from overshooting, however long other is.
	return -slope * min(gloveRate/sqrt(firstSquares+s.squares), 0.25/squared)
}

func (m *model) fitGloVe(ctx context.Context, random *rand.Rand) error {
	cells, err := m.cooccurrences(ctx)
	if err != nil {
		return err
	}
	random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	sides := make([]struct{ word, context side }, len(m.words))
	// The biases go first, or the vectors would spend themselves on how frequent their words are.
	for range biasEpochs {
		for _, c := range cells {
			slope := c.weight * (sides[c.a].word.bias + sides[c.b].word.bias - c.logCount)
			sides[c.a].word.stepBias(slope)
			sides[c.b].word.stepBias(slope)
		}
	}
	for i := range sides {
		sides[i].context = sides[i].word
	}
	learn := func(a, b int32, c cell) {
		word, context := vec.Flat(m.word(a)), vec.Flat(m.context(b))
		miss := vec.Dot(word, context) + sides[a].word.bias + sides[b].context.bias - c.logCount
		sides[a].word.stepBias(c.weight * miss)
		sides[b].context.stepBias(c.weight * miss)
		wordRate, contextRate := sides[a].word.rate(c.weight*miss, context, m.Width), sides[b].context.rate(c.weight*miss, word, m.Width)
		if !m.fixed[a] {
			vec.AddScaled(word, context, wordRate)
		}
		vec.AddScaled(context, word, contextRate)
	}
	jobs := (len(cells) + cellsPerJob - 1) / cellsPerJob
	err = share(ctx, m.Threads, m.Epochs*jobs, stage(m.Progress, "training vectors", m.Epochs*jobs), func() func(int) {
		return func(job int) {
			rest := cells[job%jobs*cellsPerJob:]
			for i, c := range rest[:min(cellsPerJob, len(rest))] {
				ahead := rest[min(i+2, len(rest)-1)]
				for _, row := range [...]int32{ahead.a, ahead.b} {
					vec.Prefetch(m.word(row))
					vec.Prefetch(m.context(row))
				}
				if learn(c.a, c.b, c); c.a != c.b {
					learn(c.b, c.a, c)
				}
			}
		}
	})
	// GloVe's result is the sum of a word's two vectors, but only the first lies in the space of known ones.
	if m.Known == nil {
		vec.AddScaled(vec.Flat(m.pool), vec.Flat(m.pool[len(m.pool)/2:]), 1)
	}
	return err
}
