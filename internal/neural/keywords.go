package neural

import (
	"cmp"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/keyword"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// KeywordSettings is where keywords come from, and what they change.
type KeywordSettings struct {
	Source string `yaml:"source" json:"source"`
	Use    string `yaml:"use" json:"use"`
}

const policySource, frequencySource, tfidfSource, listSource = "policy", "frequency", "tfidf", "list"

// kind is one of the sources, or "" for none.
func (k KeywordSettings) kind() string {
	switch source := strings.ToLower(k.Source); source {
	case "none":
		return ""
	case policySource, frequencySource, tfidfSource:
		return source
	}
	return listSource
}

// cue gives each piece of a sequence what a table says of it, and makes the choice of keywords that needs no policy.
func (r *reader) cue(s *network.Sequence, table keyword.Table) {
	if table == nil {
		return
	}
	s.Cues = make([]network.Cue, len(s.Pieces))
	for at, piece := range s.Pieces {
		s.Cues[at].Word = table.Of(piece.ID)
	}
	var telling []int32
	if r.KeywordSource == tfidfSource {
		telling = mostTelling(s)
	}
	for at, piece := range s.Pieces {
		cue := &s.Cues[at]
		switch r.KeywordSource {
		case tfidfSource:
			cue.Chosen = slices.Contains(telling, piece.ID)
		case listSource:
			cue.Chosen = int(piece.Type) == r.dictionary.Lists
		default:
			cue.Chosen = cue.Reward > 0
			continue
		}
		// These keywords count whatever their reward.
		cue.Reward = max(cue.Reward, 1)
	}
}

// mostTelling returns the quarter of a sequence's known words that have the highest TF-IDF.
func mostTelling(s *network.Sequence) (words []int32) {
	scores := map[int32]float32{}
	for at, piece := range s.Pieces {
		if _, met := scores[piece.ID]; s.Cues[at].Class >= 0 {
			if scores[piece.ID] += s.Cues[at].Rarity; !met {
				words = append(words, piece.ID)
			}
		}
	}
	slices.SortStableFunc(words, func(a, b int32) int { return cmp.Compare(scores[b], scores[a]) })
	return words[:(len(words)+3)/4]
}

func idsOf(s *network.Sequence) []int32 {
	ids := make([]int32, len(s.Pieces))
	for at, piece := range s.Pieces {
		ids[at] = piece.ID
	}
	return ids
}

// countingParts is how many parts the samples are counted in.
const countingParts = 10

// countKeywords gives each stage its table. A sample's cues come from counts that lack it, and any
// copy of it. Otherwise its rare words would give its class away, and the network would trust new texts' cues too much.
func (t *training) countKeywords() {
	r, parts := t.summary.Reader, make([]int, len(t.samples))
	texts := make([]keyword.Text, len(t.samples))
	for place := range t.samples {
		texts[place] = keyword.Text{Words: idsOf(&t.samples[place].Sequence), Class: t.samples[place].Class}
		parts[place] = int(keyOf(t.samples[place].Pieces) % countingParts)
	}
	count := func(places []int, without int) keyword.Table {
		var counted []keyword.Text
		for _, place := range places {
			if texts[place].Class >= 0 && parts[place] != without {
				counted = append(counted, texts[place])
			}
		}
		return keyword.Count(counted, 1+len(r.vocabulary), len(t.lesson.Classes))
	}
	for i := range t.stages {
		t.stages[i].keywords = count(t.stages[i].samples, -1)
	}
	for _, place := range t.heldOut {
		r.cue(&t.samples[place].Sequence, t.stages[0].keywords)
	}
	for part := range countingParts {
		table := count(t.stages[0].samples, part)
		for _, place := range t.stages[0].samples {
			if parts[place] == part {
				r.cue(&t.samples[place].Sequence, table)
			}
		}
	}
}

// wordGraph returns each word's edges, for the GCN.
func (t *training) wordGraph() [][]keyword.Edge {
	var texts [][]int32
	for _, place := range t.stages[len(t.stages)-1].samples {
		texts = append(texts, idsOf(&t.samples[place].Sequence))
	}
	return keyword.Neighbours(texts, 1+len(t.summary.Reader.vocabulary), network.Degree)
}

// Keywords implements nlu.Heavy.
func (l *Learner) Keywords(in *nlu.Input) (keywords []nlu.Span) {
	m := l.memoOf(in)
	for i, w := range m.windows {
		for at, taken := range m.outputs[i].Keywords {
			from, to := in.Cover(int(w.cut[at].Start), int(w.cut[at].End))
			if cue := w.Cues[at]; taken > 0 && from < to && from >= w.ownFrom && from < w.ownTo {
				// The policy may take a word whose reward is below zero.
				keywords = appendKeyword(keywords, in, nlu.Span{From: from, To: to, Label: int(cue.Class), Confidence: max(cue.Strength(), 0.1)})
			}
		}
	}
	return keywords
}

// appendKeyword joins a lone Chinese character to a neighbour of its class: a rare word is read in such parts.
func appendKeyword(keywords []nlu.Span, in *nlu.Input, next nlu.Span) []nlu.Span {
	if len(keywords) > 0 {
		last := &keywords[len(keywords)-1]
		touch := last.To == next.From && in.Tokens[last.To-1].Kind == text.Ideograph && in.Tokens[next.From].Kind == text.Ideograph
		if touch && last.Label == next.Label && min(last.To-last.From, next.To-next.From) == 1 {
			last.To, last.Confidence = next.To, last.Confidence+next.Confidence
			return keywords
		}
	}
	return append(keywords, next)
}
