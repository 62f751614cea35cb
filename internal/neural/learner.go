// Package neural is the learner of the recipes with a network: it reads texts in
// windows, trains the network that the settings describe, and turns its outputs into evidence and tags.
package neural

import (
	"errors"
	"slices"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/checkpoint/subword"
	"github.com/niyet-nlu/niyet/internal/crf"
	"github.com/niyet-nlu/niyet/internal/keyword"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/segment"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// Learner implements nlu.Heavy.
type Learner struct {
	summary
	runner *network.Runner
	moves  *crf.Moves
}

// summary is the readable part of a saved Learner.
type summary struct {
	nlu.NetworkInfo
	Reader *reader `json:"reader"`
	Scale  scale   `json:"scale"`
	// Extras counts the reader's.
	Extras int `json:"extras,omitempty"`
	// Labels are those of a pretrained tagger.
	Labels []label `json:"labels,omitempty"`
}

func newLearner(s summary, n *network.Network, device network.Device) (*Learner, error) {
	runner, err := network.NewRunner(n, device)
	return &Learner{summary: s, runner: runner, moves: crf.NewMoves(n.Scheme(), n.Moves())}, err
}

// memo is what the network made of a text.
type memo struct {
	windows    []window
	outputs    []network.Output
	legibility float32
}

// Prepare implements nlu.Heavy.
func (l *Learner) Prepare(inputs []*nlu.Input) {
	var sequences []*network.Sequence
	for _, in := range inputs {
		pieces := l.Reader.cut(in)
		m := &memo{windows: l.Reader.windows(in, pieces), legibility: l.Reader.legibility(in, pieces)}
		for i := range m.windows {
			sequences = append(sequences, &m.windows[i].Sequence)
		}
		in.Memo = m
	}
	outputs, err := l.runner.Run(sequences)
	if err == nil {
		err = checkNumbers(outputs)
	}
	for _, in := range inputs {
		if m := in.Memo.(*memo); err != nil {
			in.Failure, m.windows = err, nil
		} else {
			m.outputs, outputs = outputs[:len(m.windows)], outputs[len(m.windows):]
		}
	}
}

func checkNumbers(outputs []network.Output) error {
	if slices.ContainsFunc(outputs, isBroken) {
		return errors.New("the neural network gave no number; train the model again")
	}
	return nil
}

func (l *Learner) memoOf(in *nlu.Input) *memo {
	if in.Memo == nil {
		l.Prepare([]*nlu.Input{in})
	}
	return in.Memo.(*memo)
}

// Score takes the mean over the windows.
func (l *Learner) Score(in *nlu.Input, evidence []float32) {
	clear(evidence)
	m := l.memoOf(in)
	for _, output := range m.outputs {
		vec.AddScaled(evidence, output.Cosines, 1/float32(len(m.outputs)))
	}
	for class, cosine := range evidence {
		evidence[class] = m.legibility * (cosine - l.Scale.None) / l.Scale.Span
	}
}

// Legibility is how far the network can read a text, from 0 to 1. Its evidence is already less by that factor.
func (l *Learner) Legibility(in *nlu.Input) float32 { return l.memoOf(in).legibility }

// Weigh leaves out one word at a time, in the window that speaks most for the class, and measures what is lost.
func (l *Learner) Weigh(in *nlu.Input, class int, weights []float32) {
	clear(weights)
	m, best := l.memoOf(in), 0
	if in.Failure != nil {
		return
	}
	for i, output := range m.outputs {
		if output.Cosines[class] > m.outputs[best].Cosines[class] {
			best = i
		}
	}
	l.weighWindow(in, &m.windows[best], weights, func(rest *network.Output) float32 {
		return m.legibility * (m.outputs[best].Cosines[class] - rest.Cosines[class]) / l.Scale.Span
	})
}

// weighWindow gives each word of a window what is lost in the output for the rest.
func (l *Learner) weighWindow(in *nlu.Input, w *window, weights []float32, lostIn func(rest *network.Output) float32) {
	last := int32(len(w.Pieces) - len(l.Reader.frame().After))
	end := last
	if len(in.Links) > 0 {
		length := in.Tokens[len(in.Tokens)-1].End
		if i := slices.IndexFunc(w.cut, func(piece subword.Piece) bool { return piece.End > length }); i >= 0 {
			end -= int32(len(w.cut) - i)
		}
	}
	var variants []*network.Sequence
	var firsts []int // the word that starts each variant's gap
	for i, word := range w.Words {
		if i == 0 || word.Position != w.Words[i-1].Position {
			firsts = append(firsts, i)
		}
	}
	for i, first := range firsts {
		to := end
		if i+1 < len(firsts) {
			to = w.Words[firsts[i+1]].Position
		}
		variants = append(variants, without(&w.Sequence, w.Words[first].Position, to))
	}
	if end < last {
		variants = append(variants, without(&w.Sequence, end, last))
	}
	outputs, err := l.runner.Run(variants)
	in.Failure = err
	firsts = append(firsts, len(w.Words))
	for i := range outputs {
		lost := lostIn(&outputs[i])
		if i < len(firsts)-1 {
			vec.Share(weights[w.firstWord:][firsts[i]:firsts[i+1]], lost)
			continue
		}
		// What the facts add is credited to the mentions.
		for _, link := range in.Links {
			from, to := in.Cover(link.Start, link.End)
			vec.Share(weights[from:to], lost/float32(len(in.Links)))
		}
	}
}

// without returns s with a gap closed. If nothing would be left, an unknown word is.
func without(s *network.Sequence, from, to int32) *network.Sequence {
	rest := &network.Sequence{Pieces: slices.Concat(s.Pieces[:from], s.Pieces[to:])}
	if len(rest.Pieces) == 0 {
		rest.Pieces = []network.Piece{{}}
	} else if s.Spellings != nil {
		rest.Spellings = slices.Concat(s.Spellings[:from], s.Spellings[to:])
	}
	for _, mark := range s.Marks {
		if mark.Position >= to {
			mark.Position -= to - from
		} else if mark.Position >= from {
			continue
		}
		rest.Marks = append(rest.Marks, mark)
	}
	return rest
}

// AppendEmissions appends what Tag decodes, laid out [token][tag].
func (l *Learner) AppendEmissions(emissions []float32, in *nlu.Input, _ int) []float32 {
	m, tags := l.memoOf(in), l.runner.Scheme().Tags()
	if in.Failure != nil {
		return append(emissions, make([]float32, len(in.Tokens)*tags)...)
	}
	for i, w := range m.windows {
		emissions = append(emissions, m.outputs[i].Emissions[(w.ownFrom-w.firstWord)*tags:(w.ownTo-w.firstWord)*tags]...)
	}
	return emissions
}

// Moves returns the scores of moves between tags, as crf.NewMoves takes them.
func (l *Learner) Moves() []float32 { return l.runner.Moves() }

// beam drops tags that are e^8, about 3,000, times less likely than the best.
const beam = 8

// Tag implements nlu.Learner.
func (l *Learner) Tag(in *nlu.Input, class int, spans []nlu.Span) []nlu.Span {
	if l.runner.Types == 0 || len(in.Tokens) == 0 {
		return spans
	}
	emissions := l.AppendEmissions(nil, in, class)
	if in.Failure != nil {
		return spans
	} else if l.Labels != nil {
		return appendLabelled(spans, in, l.Labels, emissions, l.memoOf(in).sharesPiece())
	}
	var lattice crf.Lattice
	lattice.Run(l.moves, emissions, beam, nil)
	return crf.AppendSpans(spans, lattice.Best())
}

// Describe implements nlu.Heavy.
func (l *Learner) Describe() nlu.NetworkInfo {
	info := l.NetworkInfo
	info.Curve = slices.Clone(info.Curve)
	return info
}

const summaryName, networkName, tokenizerName, vocabularyName = "neural.json", "neural/network", "neural/tokenizer", "neural/vocabulary"
const dictionaryName, keywordsName = "neural/dictionary", "neural/keywords"

// Save implements nlu.Learner.
func (l *Learner) Save(w *bundle.Writer) {
	w.JSON(summaryName, l.summary)
	l.runner.Save(w, networkName)
	if l.Reader.tokenizer != nil {
		l.Reader.tokenizer.Save(w, tokenizerName)
	} else {
		bundle.PutArray(w, vocabularyName, slices.Concat(l.Reader.vocabulary, l.Reader.extras))
	}
	if l.Reader.Segments {
		l.Reader.dictionary.Save(w, dictionaryName)
	}
	if l.Reader.keywords != nil {
		l.Reader.keywords.Save(w, keywordsName)
	}
}

// Load implements nlu.Method.
func (*Settings) Load(r *bundle.Reader, classes, types int) nlu.Learner {
	s := summary{Reader: &reader{}}
	r.JSON(summaryName, &s)
	n := network.Load(r, networkName)
	if !r.Require(s.Reader != nil && n.Classes == classes && s.hasTypes(n, types), networkName) {
		return nil
	}
	if s.Reader.marks = n.Marks; n.Encoder != nil {
		s.Reader.tokenizer = subword.Load(r, tokenizerName)
	} else {
		words := bundle.Array[uint64](r, vocabularyName)
		if r.Require(s.Extras >= 0 && s.Extras <= len(words), vocabularyName) {
			s.Reader.vocabulary, s.Reader.extras = words[:len(words)-s.Extras], words[len(words)-s.Extras:]
		}
	}
	if s.Reader.Segments {
		s.Reader.dictionary = segment.Load(r, dictionaryName, n.Lists)
	}
	if n.Keywords != nil {
		s.Reader.keywords = keyword.Load(r, keywordsName, classes)
		r.Require(n.Encoder == nil && (s.Reader.Segments || s.Reader.KeywordSource != listSource), keywordsName)
	}
	if r.Failed() || !r.Require(s.Reader.size() == n.Vocabulary, networkName) {
		return nil
	}
	if err := (network.Device{}).Check(); err != nil {
		r.Refuse(err)
		return nil
	}
	l, err := newLearner(s, n, network.Device{})
	r.Fail(err)
	return l
}
