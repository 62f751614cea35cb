package relational

import (
	"cmp"
	"slices"

	"github.com/niyet-nlu/niyet/internal/blend"
	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/linear"
	"github.com/niyet-nlu/niyet/internal/neural"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// Learner implements nlu.Heavy.
type Learner struct {
	summary
	embedder *embedder
	head     head
	sparse   *linear.Learner // nil without a blend
	classes  int
}

// summary is the readable part of a saved Learner.
type summary struct {
	Facts string `json:"facts"`
	// FactWeight is 0 where no vector of facts is joined.
	FactWeight  float32 `json:"fact_weight"`
	Head        string  `json:"head"`
	SparseShare float32 `json:"sparse_share"`
}

// head classifies a joined vector, on the scale of nlu.Learner's evidence.
type head interface {
	Score(vector, evidence []float32) error
	Save(w *bundle.Writer, name string)
}

// Prepare implements nlu.Heavy.
func (l *Learner) Prepare(inputs []*nlu.Input) {
	for i, e := range l.embedder.embed(inputs) {
		inputs[i].Memo, inputs[i].Failure = e, cmp.Or(inputs[i].Failure, e.wait())
	}
}

// embeddingOf is of no use if the input has a Failure afterwards.
func (l *Learner) embeddingOf(in *nlu.Input) embedding {
	if in.Memo == nil {
		l.Prepare([]*nlu.Input{in})
	}
	return in.Memo.(embedding)
}

// Score implements nlu.Learner.
func (l *Learner) Score(in *nlu.Input, evidence []float32) {
	e := l.embeddingOf(in)
	if clear(evidence); in.Failure != nil {
		return
	}
	in.Failure = l.head.Score(join(e.text.vector, e.facts, l.FactWeight), evidence)
	if vec.Scale(evidence, e.text.legibility); l.sparse != nil {
		sparse := make([]float32, len(evidence))
		l.sparse.Score(l.forSparse(in), sparse)
		blend.Into(evidence, sparse, l.SparseShare)
	}
}

// forSparse hides the facts from the sparse classifier if the head has none either.
func (l *Learner) forSparse(in *nlu.Input) *nlu.Input {
	if l.Facts != ignored {
		return in
	}
	bare := *in
	bare.Links = nil
	return &bare
}

// Tag finds nothing.
func (*Learner) Tag(_ *nlu.Input, _ int, spans []nlu.Span) []nlu.Span { return spans }

// Keywords finds nothing.
func (*Learner) Keywords(*nlu.Input) []nlu.Span { return nil }

// Describe implements nlu.Heavy.
func (l *Learner) Describe() nlu.NetworkInfo {
	info := l.embedder.encoder.Describe()
	if network, ok := l.head.(*neural.Head); ok {
		info.Curve = slices.Clone(network.Curve)
	}
	return info
}

const summaryName, headName, sparseName = "relational.json", "relational/head", "relational/sparse"

// Save implements nlu.Learner.
func (l *Learner) Save(w *bundle.Writer) {
	w.JSON(summaryName, l.summary)
	l.embedder.encoder.Save(w)
	if l.head.Save(w, headName); l.sparse != nil {
		l.sparse.SaveClassifier(w, sparseName)
	}
}

// Load implements nlu.Method.
func (Method) Load(r *bundle.Reader, classes, _ int) nlu.Learner {
	l := &Learner{classes: classes}
	r.JSON(summaryName, &l.summary)
	encoder := neural.LoadFrozen(r)
	if encoder == nil {
		return nil
	}
	l.embedder = newEmbedder(encoder, "", &Cache{}, l.Facts)
	width := len(join(make([]float32, encoder.Width()), nil, l.FactWeight))
	if l.Head == svm {
		l.head = linear.LoadDense(r, headName, classes, width)
	} else {
		l.head = neural.LoadHead(r, headName, classes, width)
	}
	if l.SparseShare > 0 {
		l.sparse = linear.LoadClassifier(r, sparseName, classes)
	}
	return l
}
