package mayfly

import (
	"cmp"
	"math"
	"slices"
)

// Equations are numbered as in "Computational Linguistics with Deep-Learning-Based Intent Detection for Natural
// Language Understanding", section 3.3, which gives no constants. Lengths are shares of the cube's side.
const (
	ownPull, socialPull     = 1.0, 1.5 // a1 and a2
	visibility              = 2.0      // β
	mostGravity, lowGravity = 0.8, 0.4
	firstStep               = 0.2  // of the dance and the random flight, d0 and fl0
	lastStep                = 1e-4 // where the budget allows that much decay
	fastestDecay            = 0.85 // δ
	topSpeed                = 0.15
	mutationSpread          = 0.3  // σ
	mutatedShare            = 0.05 // of a mutant's coordinates
	largestSex              = 20
)

type fly struct {
	at, velocity []float64
	cost         float64
	// best is the best place that the fly has been. Only males use it.
	best  []float64
	least float64
}

// swarm alternates between a flight of all its members and their mating.
type swarm struct {
	random         *sampler
	males, females []*fly // fittest first
	asked          []*fly
	flying         bool
	best           []float64
	least          float64

	size, hatch             int // of each sex, and of the first sample
	generation, generations int
	decay                   float64
}

// New returns the mayfly algorithm.
func New(opts Options) Method {
	// A small budget is better spent on more generations than on more flies.
	size := min(max(int(math.Sqrt(float64(opts.Budget))/3), 2), largestSex)
	// The paper starts from the first points that it draws. A swarm of four needs the pick of a wider sample.
	hatch := max(2*size, min(opts.Budget/2, 2*largestSex))
	generations := max((opts.Budget-hatch)/(4*size), 1)
	return &swarm{
		random: newSampler(opts), size: size, hatch: hatch, generations: generations,
		decay: max(math.Pow(lastStep/firstStep, 1/float64(generations)), fastestDecay),
	}
}

func (s *swarm) Ask() [][]float64 {
	switch {
	case s.males == nil:
		s.asked = newborn(s.random.draw(s.hatch))
	case s.flying:
		s.fly()
		s.asked = slices.Concat(s.males, s.females)
	default:
		s.asked = newborn(s.mate())
	}
	points := make([][]float64, len(s.asked))
	for i, f := range s.asked {
		points[i] = f.at
	}
	return points
}

func (s *swarm) Tell(costs []float64) {
	for i, f := range s.asked {
		f.cost = orWorst(costs[i])
		if f.best == nil || f.cost < f.least { // Eq. 19
			f.best, f.least = f.at, f.cost
		}
		if s.best == nil || f.cost < s.least {
			s.best, s.least = f.at, f.cost
		}
	}
	if s.flying {
		s.generation++
	} else {
		for young := range slices.Chunk(fittest(s.asked, len(s.asked)), 2) {
			s.males, s.females = append(s.males, young[0]), append(s.females, young[1:]...)
		}
	}
	s.males, s.females = fittest(s.males, s.size), fittest(s.females, s.size)
	s.flying = !s.flying
}

func newborn(points [][]float64) []*fly {
	flies := make([]*fly, len(points))
	for i, point := range points {
		flies[i] = &fly{at: point, velocity: make([]float64, len(point))}
	}
	return flies
}

func fittest(flies []*fly, count int) []*fly {
	slices.SortStableFunc(flies, func(a, b *fly) int { return cmp.Compare(a.cost, b.cost) })
	return flies[:count]
}

func (s *swarm) fly() {
	gravity := mostGravity - (mostGravity-lowGravity)*min(float64(s.generation)/float64(s.generations), 1) // Eq. 18
	step := firstStep * math.Pow(s.decay, float64(min(s.generation, s.generations)))                       // Eqs. 25 and 26
	for rank, male := range s.males {
		female := s.females[rank]
		// Eq. 20 has no gravity, without which the dancer's speed would only grow.
		male.slow(gravity)
		female.slow(gravity)
		if female.cost > male.cost { // Eq. 22
			female.pull(male.at, socialPull)
		} else {
			s.flutter(female, step)
		}
		if male.cost > s.least { // Eq. 17
			male.pull(male.best, ownPull)
			male.pull(s.best, socialPull)
		} else {
			s.flutter(male, step) // the dance, Eq. 20
		}
		male.move()
		female.move()
	}
}

func (f *fly) slow(gravity float64) {
	for j := range f.velocity {
		f.velocity[j] *= gravity
	}
}

// pull takes r² as the mean square over the coordinates. With the paper's sum, exp(-βr²) vanishes in many dimensions.
func (f *fly) pull(towards []float64, strength float64) {
	var squares float64
	for j, x := range f.at {
		squares += (towards[j] - x) * (towards[j] - x)
	}
	strength *= math.Exp(-visibility * squares / float64(len(f.at)))
	for j, x := range f.at {
		f.velocity[j] += strength * (towards[j] - x)
	}
}

func (s *swarm) flutter(f *fly, step float64) {
	for j := range f.velocity {
		f.velocity[j] += step * (2*s.random.Float64() - 1)
	}
}

// move uses the new velocity, where Eqs. 16 and 21 print the old one, which would ignore the last costs.
// It leaves the old place unchanged, since others hold it.
func (f *fly) move() {
	at := make([]float64, len(f.at))
	for j, x := range f.at {
		at[j] = inCube(x + min(max(f.velocity[j], -topSpeed), topSpeed))
		f.velocity[j] = at[j] - x
	}
	f.at = at
}

// mate returns two offspring of each pair of equal rank, of which the second mutates.
func (s *swarm) mate() (offspring [][]float64) {
	for rank, male := range s.males {
		female := s.females[rank]
		plain, mutant := make([]float64, len(male.at)), make([]float64, len(male.at))
		for j, x := range male.at {
			// Eq. 23, with an L for each coordinate: one L would keep the offspring on the line between their parents.
			towards := s.random.Float64() * (female.at[j] - x)
			plain[j], mutant[j] = inCube(x+towards), inCube(female.at[j]-towards)
		}
		// Eq. 24. The paper's prose calls the noise uniform, but its formula is Gaussian.
		for range int(math.Ceil(mutatedShare * float64(len(mutant)))) {
			j := s.random.IntN(len(mutant))
			mutant[j] = inCube(mutant[j] + mutationSpread*s.random.NormFloat64())
		}
		offspring = append(offspring, plain, mutant)
	}
	return offspring
}

func inCube(x float64) float64 { return min(max(x, 0), 1) }
