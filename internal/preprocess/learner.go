package preprocess

import (
	"cmp"
	"slices"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

type learner struct {
	*rewriter
	inner nlu.Learner
}

type heavyLearner struct {
	learner
	network nlu.Heavy
}

func wrap(r *rewriter, inner nlu.Learner) nlu.Learner {
	if network, ok := inner.(nlu.Heavy); ok {
		return heavyLearner{learner{r, inner}, network}
	}
	return learner{r, inner}
}

// with lends use the rewritten text. That is made anew each time, since names may have been masked since the last.
func (l learner) with(in *nlu.Input, use func(w *work)) {
	w, kept := in.Memo.(*work)
	if !kept {
		w = works.Get().(*work)
		w.in.Reset("")
	}
	l.rewrite(w, in, &w.in)
	use(w)
	if in.Failure = cmp.Or(in.Failure, w.in.Failure); w.in.Memo != nil {
		in.Memo = w
	} else if !kept {
		works.Put(w)
	}
}

func (l learner) Score(in *nlu.Input, evidence []float32) {
	l.with(in, func(w *work) { l.inner.Score(&w.in, evidence) })
}

func (l learner) Weigh(in *nlu.Input, class int, weights []float32) {
	clear(weights)
	l.with(in, func(w *work) {
		rewritten := make([]float32, len(w.origins))
		l.inner.Weigh(&w.in, class, rewritten)
		for i, weight := range rewritten {
			weights[w.origins[i]] += weight
		}
	})
}

func (learner) Tag(_ *nlu.Input, _ int, spans []nlu.Span) []nlu.Span { return spans }

func (l learner) Save(w *bundle.Writer) {
	w.JSON(savedName, l.saved)
	l.inner.Save(w)
}

// Unwrap returns the learner that reads the rewritten texts.
func (l learner) Unwrap() nlu.Learner { return l.inner }

func (l heavyLearner) Prepare(inputs []*nlu.Input) {
	rewritten := make([]*nlu.Input, len(inputs))
	for i, in := range inputs {
		w := new(work)
		l.rewrite(w, in, &w.in)
		in.Memo, rewritten[i] = w, &w.in
	}
	l.network.Prepare(rewritten)
	for i, in := range inputs {
		in.Failure = cmp.Or(in.Failure, rewritten[i].Failure)
	}
}

func (l heavyLearner) Describe() nlu.NetworkInfo { return l.network.Describe() }

func (l heavyLearner) Keywords(in *nlu.Input) (keywords []nlu.Span) {
	l.with(in, func(w *work) {
		keywords = slices.Clone(l.network.Keywords(&w.in))
		for i, k := range keywords {
			keywords[i].From, keywords[i].To = w.origins[k.From], w.origins[k.To-1]+1
		}
	})
	return keywords
}
