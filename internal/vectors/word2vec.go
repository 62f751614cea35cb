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

// sigmoidLimit is the score beyond which a pair takes no step, as in gensim.
// Otherwise a window that repeats one word can overshoot further each time.
const sigmoidLimit = 6

const sigmoidSlots = 1024

// word2vec is what the threads share.
type word2vec struct {
	*model
	// keep is each word's chance to survive thinning, out of 2³².
	keep    []uint32
	noise   []alias
	sigmoid [sigmoidSlots]float32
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
		w.sigmoid[i] = 1 / (1 + vec.Exp(sigmoidLimit-(float32(i)+0.5)*2*sigmoidLimit/sigmoidSlots))
	}
	rate := float32(skipGramRate)
	if m.Method == CBOW {
		rate = cbowRate
	}
	// Data is often sorted by class, and the last one would have the last word.
	random.Shuffle(len(m.chunks), func(i, j int) { m.chunks[i], m.chunks[j] = m.chunks[j], m.chunks[i] })
	total := m.Epochs * len(m.chunks)
	return share(ctx, m.Threads, total, stage(m.Progress, "training vectors", total), func() func(int) {
		s := &stepper{word2vec: w, random: *rand.NewPCG(random.Uint64(), 1),
			scratch: make([]vec.Row, m.stride), mean: make([]float32, m.stride*vec.Lanes)}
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
	// drawn holds noise words, of which the next is at used.
	drawn [512]int32
	used  int
	// targets are the context vectors of the middle word and of the noise words.
	targets vec.Six
	// steps is an array, since two threads' small slices could share a cache line.
	steps   [2 * MaxWindow]steps
	scratch []vec.Row
	mean    []float32
}

// steps holds how far a vector should move towards each target.
type steps = [1 + negatives]float32

func (s *stepper) learn(sentence []int32) {
	sentence = slices.DeleteFunc(sentence, func(row int32) bool { return uint32(s.random.Uint64()) > s.keep[row] })
	if len(sentence) < 2 {
		return
	}
	for i, middle := range sentence {
		reach := 1 + below(uint32(s.random.Uint64()), s.Window)
		s.around = append(append(s.around[:0], sentence[max(i-reach, 0):i]...), sentence[i+1:min(i+1+reach, len(sentence))]...)
		s.targets[0] = s.context(middle)
		vec.Prefetch(s.context(sentence[min(i+1, len(sentence)-1)]))
		vec.Prefetch(s.word(sentence[min(i+1+s.Window, len(sentence)-1)]))
		rates := steps{s.rate}
		for k := 1; k <= negatives; k++ {
			noise := s.nextNoise()
			if s.targets[k] = s.context(noise); noise != middle {
				rates[k] = s.rate
			}
		}
		if s.Method == CBOW {
			s.stepCBOW(&rates)
		} else {
			s.stepSkipGram(&rates)
		}
	}
}

// nextNoise draws a few words ahead, so that each one's vector is in the cache when its turn comes.
func (s *stepper) nextNoise() int32 {
	if s.used == 0 {
		for i := range s.drawn {
			s.drawn[i] = draw(s.noise, s.random.Uint64())
		}
	}
	vec.Prefetch(s.context(s.drawn[min(s.used+negatives, len(s.drawn)-1)]))
	noise := s.drawn[s.used]
	s.used = (s.used + 1) % len(s.drawn)
	return noise
}

// judge turns a vector's products with the targets into steps.
func (s *stepper) judge(products, rates *steps) {
	label := float32(1)
	for k, product := range products {
		products[k] = 0
		if slot := uint(int((product+sigmoidLimit)*(sigmoidSlots/(2.0*sigmoidLimit))+1) - 1); slot < sigmoidSlots {
			products[k] = rates[k] * (label - s.sigmoid[slot])
		}
		label = 0
	}
}

// stepSkipGram departs from the original, which draws noise for every pair. Here a window shares
// its noise words, so that they are fetched once, and all its products come before any step,
// so that none waits for another.
func (s *stepper) stepSkipGram(rates *steps) {
	for i, row := range s.around {
		vec.Dots(&s.steps[i], s.word(row), &s.targets)
	}
	for i := range s.around {
		s.judge(&s.steps[i], rates)
	}
	for i, row := range s.around {
		vector := s.word(row)
		if s.fixed[row] {
			vector = append(s.scratch[:0], vector...)
		}
		vec.Pull(vector, &s.targets, &s.steps[i])
	}
}

func (s *stepper) stepCBOW(rates *steps) {
	clear(s.mean)
	for _, row := range s.around {
		vec.AddScaled(s.mean, vec.Flat(s.word(row)), 1/float32(len(s.around)))
	}
	change := vec.Flat(s.scratch)
	copy(change, s.mean)
	vec.Dots(&s.steps[0], s.scratch, &s.targets)
	s.judge(&s.steps[0], rates)
	vec.Pull(s.scratch, &s.targets, &s.steps[0])
	vec.AddScaled(change, s.mean, -1)
	for _, row := range s.around {
		if !s.fixed[row] {
			vec.AddScaled(vec.Flat(s.word(row)), change, 1)
		}
	}
}
