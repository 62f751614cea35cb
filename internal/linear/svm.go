package linear

import (
	"context"
	"math/rand/v2"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// svm fits one-against-rest support vector machines with the squared hinge
// loss, for vec.Lanes classes at once, by coordinate descent on the dual
// (Hsieh et al. 2008).
//
// There is no bias: a class's own texts should score at least 1 and all others
// at most a little over 0. So a score means the same with two classes as with hundreds,
// a text of unknown words scores 0, and a large class gets no head start.
type svm struct {
	*vectors
	first int // the column in lane 0
	lanes int
	own   []uint16 // by class: a bit for each lane that its texts belong to
	ridge float32  // 1/(2C)
	// mostDual bounds the pull of one text, by its class, so that wrong labels do less harm.
	mostDual []float32
	weights  []vec.Row
	duals    []vec.Row // by text, positive in its own lanes
	random   *rand.Rand
	resting  []uint8 // by text: the epochs to skip, since it is far from mattering
}

const (
	// ceiling is what the texts of other classes may score without loss.
	ceiling = 0.15
	// minDual is the least dual value, and the least step, worth the cost of an update.
	minDual = 0.003
	// A round ends when an epoch's squared steps are this share of the squared duals, or after maxEpochs.
	tolerance = 0.003
	maxEpochs = 20
	// A text that no class has use for, by restingSlack, skips restingEpochs.
	restingSlack  = 0.05
	restingEpochs = 2
	// longestRun is the most texts visited in their stored order, which the processor can fetch ahead.
	longestRun = 32
)

// fit holds out each fold in turn, and then learns from every text. Each round
// starts from the last one's solution, so later ones take only a few epochs.
func (s *svm) fit(ctx context.Context, folds int, roundDone func()) error {
	for fold := range folds {
		if err := s.solve(ctx, fold); err != nil {
			return err
		}
		for i := range s.texts {
			if t := &s.texts[i]; t.heldOutOf(fold) && t.heldOut != nil {
				scores := s.score(t, s.weights)
				copy(t.heldOut.scores[s.first:], scores[:s.lanes])
			}
		}
		roundDone()
	}
	defer roundDone()
	return s.solve(ctx, folds)
}

func (t *textVector) heldOutOf(fold int) bool { return int(t.fold) == fold || t.fold == nlu.Always }

func (s *svm) solve(ctx context.Context, fold int) error {
	for i := range s.texts {
		if t, dual := &s.texts[i], &s.duals[i]; t.heldOutOf(fold) && *dual != (vec.Row{}) {
			for lane := range dual {
				dual[lane] = -dual[lane]
			}
			s.add(t, s.weights, dual)
			*dual = vec.Row{}
		}
	}
	run := min(1+len(s.texts)/1000, longestRun)
	for range maxEpochs {
		var moved, total float32
		for _, r := range s.random.Perm((len(s.texts) + run - 1) / run) {
			if r%256 == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			for i := r * run; i < min((r+1)*run, len(s.texts)); i++ {
				if s.resting[i] > 0 {
					s.resting[i]--
				} else if t := &s.texts[i]; t.learned && int(t.fold) != fold {
					change, size := s.improve(i)
					moved, total = moved+change, total+size
				}
			}
		}
		if moved <= tolerance*total {
			break
		}
	}
	return nil
}

// improve makes text i's duals optimal given the others. It returns the squared sizes of the change and of the duals.
func (s *svm) improve(i int) (change, size float32) {
	t, dual := &s.texts[i], &s.duals[i]
	scores := s.score(t, s.weights)
	own := s.own[t.class]
	weight := float32(1 + t.repeats)
	ridge, most := s.ridge/weight, s.mostDual[t.class]*weight
	rate := 1 / (t.squaredNorm + ridge)
	var step vec.Row
	slack := float32(1)
	for lane := range s.lanes {
		old := dual[lane]
		gap := ceiling - scores[lane]
		sign := float32(-1)
		if own>>lane&1 != 0 {
			gap, sign = 1-scores[lane], 1
		}
		next := old + (gap-ridge*old)*rate
		if next*sign < minDual {
			next = 0
		} else if next*sign > most {
			next = sign * most
		}
		if -gap*sign < slack {
			slack = -gap * sign
		}
		dual[lane], step[lane] = next, next-old
		change, size = change+step[lane]*step[lane], size+next*next
	}
	if change > minDual*minDual {
		s.add(t, s.weights, &step)
	} else {
		for lane := range dual {
			dual[lane] -= step[lane]
		}
		if size == 0 && slack > restingSlack {
			s.resting[i] = restingEpochs
		}
	}
	return change, size
}
