package vectors

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/niyet-nlu/niyet/internal/vec"
)

// The settings of the original word2vec.
const (
	negatives    = 5
	skipGramRate = 0.025
	cbowRate     = 0.05
	// A word is thinned out once it is more than about this share of the corpus.
	frequentShare = 1e-3
)

// frequentCount spares a small corpus, where nearly every word exceeds frequentShare.
const frequentCount = 50

// sigmoidLimit is the score beyond which the sigmoid counts as 0 or 1.
const sigmoidLimit = 8

// word2vec is what the threads share.
type word2vec struct {
	*model
	// keep is each word's chance to survive thinning, out of 2³².
	keep    []uint32
	noise   []alias
	sigmoid [1024]float32
}

func (m *model) fitWord2Vec(ctx context.Context, random *rand.Rand) error {
	w := &word2vec{model: m, keep: make([]uint32, len(m.words))}
	weights := make([]float64, len(m.words))
	frequent := max(frequentShare*float64(m.tokens), frequentCount)
	for row, count := range m.counts {
		ratio := frequent / float64(count)
		w.keep[row] = uint32(min(math.Sqrt(ratio)+ratio, 1) * math.MaxUint32)
		weights[row] = math.Pow(float64(count), 0.75)
	}
	w.noise = aliasTable(weights)
	for i := range w.sigmoid {
		w.sigmoid[i] = 1 / (1 + vec.Exp(sigmoidLimit-(float32(i)+0.5)*2*sigmoidLimit/float32(len(w.sigmoid))))
	}
	rate := float32(skipGramRate)
	if m.Method == CBOW {
		rate = cbowRate
	}
	// Data is often sorted by class, and the last one would have the last word.
	random.Shuffle(len(m.chunks), func(i, j int) { m.chunks[i], m.chunks[j] = m.chunks[j], m.chunks[i] })
	total := m.Epochs * len(m.chunks)
	return share(ctx, m.Threads, total, stage(m.Progress, "training vectors", total), func() func(int) {
		s := &stepper{word2vec: w, random: *rand.NewPCG(random.Uint64(), 1), mean: make([]float32, m.stride),
			errors: make([][1 + negatives]vec.Entry, 2*m.Window), terms: make([]vec.Entry, 0, 2*m.Window+negatives+2)}
		return func(job int) {
			s.rate = rate * (1 - float32(job)/float32(total))
			for sentence := range m.sentences(m.chunks[job%len(m.chunks)]) {
				s.learn(sentence)
			}
		}
	})
}

// stepper is one thread's state.
type stepper struct {
	*word2vec
	random rand.PCG
	rate   float32
	around []int32
	// targets are the context vectors of the middle word and of the noise words.
	targets [1 + negatives]vec.Entry
	// errors holds the targets again for each word around, with the step towards each.
	errors [][1 + negatives]vec.Entry
	terms  []vec.Entry
	mean   []float32
}

func (s *stepper) learn(sentence []int32) {
	sentence = slices.DeleteFunc(sentence, func(row int32) bool { return uint32(s.random.Uint64()) > s.keep[row] })
	if len(sentence) < 2 {
		return
	}
	for i, middle := range sentence {
		reach := 1 + below(uint32(s.random.Uint64()), s.Window)
		s.around = append(append(s.around[:0], sentence[max(i-reach, 0):i]...), sentence[i+1:min(i+1+reach, len(sentence))]...)
		s.targets[0].Index = s.contextAt(middle)
		for k := 1; k <= negatives; k++ {
			s.targets[k].Index = s.contextAt(draw(s.noise, s.random.Uint64()))
		}
		if s.Method == CBOW {
			s.stepCBOW()
		} else {
			s.stepSkipGram()
		}
	}
}

// judge sets steps to the targets, each with how far x should move towards it.
func (s *stepper) judge(steps *[1 + negatives]vec.Entry, x []float32) {
	*steps = s.targets
	vec.Project(steps[:], s.pool, x)
	for k := range steps {
		const size = len(s.sigmoid)
		chance := s.sigmoid[min(max(int((steps[k].Value+sigmoidLimit)*float32(size/(2*sigmoidLimit))), 0), size-1)]
		switch {
		case k == 0:
			steps[k].Value = s.rate * (1 - chance)
		case steps[k].Index == steps[0].Index:
			steps[k].Value = 0
		default:
			steps[k].Value = -s.rate * chance
		}
	}
}

// stepSkipGram departs from the original, which draws noise for every pair: here a window
// shares its noise words. Each vector is then fetched and written once, not once a pair.
func (s *stepper) stepSkipGram() {
	for i, row := range s.around {
		s.judge(&s.errors[i], s.vector(s.wordAt(row)))
	}
	for k, target := range s.targets {
		terms := append(s.terms, vec.Entry{Index: target.Index, Value: 1})
		for i, row := range s.around {
			terms = append(terms, vec.Entry{Index: s.wordAt(row), Value: s.errors[i][k].Value})
		}
		vec.Combine(s.vector(target.Index), s.pool, terms)
	}
	for i, row := range s.around {
		if !s.fixed[row] {
			terms := append(append(s.terms, vec.Entry{Index: s.wordAt(row), Value: 1}), s.errors[i][:]...)
			vec.Combine(s.vector(s.wordAt(row)), s.pool, terms)
		}
	}
}

func (s *stepper) stepCBOW() {
	terms := s.terms
	for _, row := range s.around {
		terms = append(terms, vec.Entry{Index: s.wordAt(row), Value: 1 / float32(len(s.around))})
	}
	vec.Combine(s.mean, s.pool, terms)
	steps := &s.errors[0]
	s.judge(steps, s.mean)
	for _, step := range steps {
		vec.AddScaled(s.vector(step.Index), s.mean, step.Value)
	}
	change := s.mean
	vec.Combine(change, s.pool, steps[:])
	for _, row := range s.around {
		if !s.fixed[row] {
			vec.AddScaled(s.vector(s.wordAt(row)), change, 1)
		}
	}
}
