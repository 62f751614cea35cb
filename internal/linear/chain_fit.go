package linear

import (
	"context"
	"math/rand/v2"

	"github.com/niyet-nlu/niyet/internal/crf"
)

// chainTrainer fits a chain by AdaGrad on the log-likelihood. Gradients are
// sparse, because the lattice is, and a weight gets memory only once it has
// had a gradient: most never do.
type chainTrainer struct {
	scheme crf.Scheme
	sequences

	weights      []learning // by attribute
	moveScores   []float32
	moveSquares  []float32
	moves        *crf.Moves
	rate         float32
	emissions    emissions
	lattice      crf.Lattice
	shown        []use
	moved        []int32
	errors       []tagError
	errorsBefore []int32 // by padded position: the errors at earlier ones
}

// tagError is the gradient of one cell of the emissions.
type tagError struct {
	cell  int32
	value float32
}

const (
	// Training ignores tags that are e^4 times less likely than the best, and gradients below smallError.
	trainingBeam = 4
	smallError   = 0.02
	// adagradFloor keeps a weight's first, small gradient from taking a full step.
	adagradFloor = 0.1
	// minSteps gives a small data set more epochs, up to ten times as many.
	minSteps = 3000
	// Past ampleSequences, the epochs become fewer, down to one: most of what a second
	// look at a sequence would teach, the others like it have taught.
	ampleSequences = 125_000
)

// The margins by which the right tag should beat another label, Outside, and, if it is Outside, any label.
// Most tokens are outside, so without the difference the tagger would miss more than it invents.
const wrongMargin, missMargin, falseMargin = 2, 1.2, 0.6

func stepsFor(sequences, epochs int) int {
	return max(epochs*min(sequences, ampleSequences), sequences, min(minSteps, 10*epochs*sequences))
}

func (t *chainTrainer) fit(ctx context.Context, settings EntitySettings, seed uint64, progress func(done, total int)) (*chain, error) {
	tags := t.scheme.Tags()
	t.moveScores, t.moveSquares = make([]float32, (tags+1)*tags), make([]float32, (tags+1)*tags)
	t.moves = crf.NewMoves(t.scheme, t.moveScores)
	random := rand.NewPCG(seed, 0)
	shuffler := rand.New(random)
	steps := stepsFor(len(t.list), settings.Epochs)
	for step := range steps {
		i := step % len(t.list)
		if i == 0 {
			shuffler.Shuffle(len(t.list), func(i, j int) { t.list[i], t.list[j] = t.list[j], t.list[i] })
		}
		if step%1024 == 0 {
			if progress(step, steps); ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
		// Ever smaller steps do what averaging the weights would, without a second copy.
		t.rate = float32(settings.Rate) * (1 - 0.9*float32(step)/float32(steps))
		if s := t.at(i); len(s.gold) > 0 {
			t.weights = append(t.weights, make([]learning, len(t.numbers.keys)-len(t.weights))...)
			t.learn(s, random)
		}
	}
	progress(steps, steps)
	return &chain{scheme: t.scheme, rows: t.prunedRows(), moveScores: t.moveScores, moves: t.moves}, nil
}

func (t *chainTrainer) learn(s *sequence, random *rand.PCG) {
	t.emissions.reset(len(s.gold), t.scheme.Tags())
	t.shown = t.shown[:0]
	var dice uint64
	for i, u := range s.uses {
		if dice >>= 8; i%8 == 0 {
			dice = random.Uint64()
		}
		if uint8(dice) >= u.dropout {
			t.shown = append(t.shown, u)
		}
	}
	for _, u := range t.shown {
		t.weights[u.id].addTo(t.emissions.window(u.first, u.reach))
	}
	t.addMargins(s.gold)
	t.lattice.Run(t.moves, t.emissions.inner(), trainingBeam, s.gold)
	if t.findErrors(s.gold); len(t.errors) > 0 {
		t.updateWeights()
		t.updateMoves(s.gold)
	}
}

// addMargins makes the right tag win by a margin (Gimpel and Smith 2010).
func (t *chainTrainer) addMargins(gold []int32) {
	scores, tags := t.emissions.inner(), t.emissions.tags
	for position, tag := range gold {
		if t.scheme.Spans && tag == crf.Outside {
			scores[position*tags] -= falseMargin
			continue
		}
		scores[position*tags+int(tag)] -= wrongMargin
		if t.scheme.Spans {
			scores[position*tags] += missMargin - wrongMargin
		}
	}
}

func (t *chainTrainer) findErrors(gold []int32) {
	t.errors, t.errorsBefore = t.errors[:0], append(t.errorsBefore[:0], make([]int32, maxReach+1)...)
	for position, tag := range gold {
		for _, state := range t.lattice.At(position) {
			value := state.Chance()
			if state.Tag == tag {
				value--
			}
			if value > smallError || value < -smallError {
				t.errors = append(t.errors, tagError{cell: int32((position+maxReach)*t.emissions.tags) + state.Tag, value: value})
			}
		}
		t.errorsBefore = append(t.errorsBefore, int32(len(t.errors)))
	}
	for range maxReach {
		t.errorsBefore = append(t.errorsBefore, int32(len(t.errors)))
	}
}

func (t *chainTrainer) updateWeights() {
	tags := int32(t.emissions.tags)
	for _, u := range t.shown {
		first := u.first + maxReach
		for _, e := range t.errors[t.errorsBefore[first]:t.errorsBefore[first+int32(u.reach)]] {
			weight, squares := t.weights[u.id].cell(e.cell-first*tags, int32(u.reach)*tags)
			t.step(weight, squares, e.value)
		}
	}
}

func (t *chainTrainer) step(weight, squares *float32, gradient float32) {
	*squares += gradient * gradient
	*weight -= t.rate * gradient / sqrt(*squares+adagradFloor)
}

func (t *chainTrainer) updateMoves(gold []int32) {
	tags := int32(t.emissions.tags)
	goldFrom := tags
	for position, goldTo := range gold {
		previous, current := t.lattice.At(position-1), t.lattice.At(position)
		for i := range previous {
			for j := range current {
				from, to := &previous[i], &current[j]
				gradient := t.lattice.MoveChance(from, to)
				if from.Tag == goldFrom && to.Tag == goldTo {
					gradient--
				}
				if gradient > smallError || gradient < -smallError {
					move := from.Tag*tags + to.Tag
					t.step(&t.moveScores[move], &t.moveSquares[move], gradient)
					t.moved = append(t.moved, move)
				}
			}
		}
		goldFrom = goldTo
	}
	// Only now, because the lattice's chances are of the moves as they were.
	for _, move := range t.moved {
		t.moves.Set(int(move), t.moveScores[move])
	}
	t.moved = t.moved[:0]
}

func (t *chainTrainer) prunedRows() *rows {
	var packed []float32
	kept := 0
	for i := range t.weights {
		if t.weights[i].values != nil {
			kept++
		}
	}
	table := newRows(kept)
	for id := range t.weights {
		if packed = t.weights[id].appendLarge(packed[:0]); len(packed) > 0 {
			table.add(t.numbers.keys[id], 0, packed, int(t.weights[id].width))
		}
	}
	return table.seal()
}
