package neural

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/niyet-nlu/niyet/internal/neural/network"
)

// scale turns cosines into evidence. Encoders differ too much in how alike they find unrelated texts for it to be fixed.
type scale struct {
	// None is the cosine that means no evidence, and Span how much more means 1.
	None float32 `json:"none"`
	Span float32 `json:"span"`
}

// probes is enough texts to find a median.
const probes = 100

// nonsenseEvidence is what the best class gets for a typical jumble of words.
const nonsenseEvidence = 0.2

// Without an encoder, at most weakShare of the learned texts get less than weakEvidence.
const median, weakShare, weakEvidence = 0.5, 0.05, 0.4

// measureScale compares learned samples with copies whose pieces are drawn from the whole vocabulary.
// Word embeddings know only the domain, so there half of the pieces are unknown words.
func (t *training) measureScale(ctx context.Context, n *network.Network, places []int) (scale, error) {
	if onTopic := slices.DeleteFunc(slices.Clone(places), func(place int) bool { return t.samples[place].Class == t.lesson.OffTopic }); len(onTopic) > 0 {
		places = onTopic
	}
	sequences, random := t.sequences(places), rand.New(rand.NewPCG(t.lesson.Seed, 3))
	frame := t.summary.Reader.frame()
	for i := range probes {
		if n.Given > 0 {
			sequences = append(sequences, jumbledVector(sequences[:len(places)], random))
			continue
		}
		pieces := slices.Clone(sequences[i%len(places)].Pieces)
		for at := len(frame.Before); at < len(pieces)-len(frame.After); at++ {
			if pieces[at].ID = 0; n.Encoder != nil || random.IntN(2) == 0 {
				pieces[at].ID = random.Int32N(int32(n.Vocabulary))
			}
		}
		jumble := &network.Sequence{Pieces: pieces}
		t.summary.Reader.cue(jumble, t.stages[0].keywords)
		sequences = append(sequences, jumble)
	}
	outputs, err := t.outputs(ctx, n, sequences)
	if err != nil {
		return scale{}, err
	}
	learned, nonsense := t.cosineAt(outputs[:len(places)], 0, median), t.cosineAt(outputs[len(places):], 0, median)
	// A class such as "other" takes nonsense for its own, which says nothing of the rest.
	nonsense = min(nonsense, (learned+t.cosineAt(outputs[len(places):], 1, median))/2)
	if n.Encoder == nil {
		// Where a few vague classes overlap, a jumble of the domain's words is as like one of them as many a real text is.
		nonsense = min(nonsense, learned-(learned-t.cosineAt(outputs[:len(places)], 0, weakShare))*(1-nonsenseEvidence)/(1-weakEvidence))
	}
	// A network that hardly tells the two apart gives little evidence for anything.
	span := max(learned-nonsense, 0.05) / (1 - nonsenseEvidence)
	return scale{None: nonsense - nonsenseEvidence*span, Span: span}, nil
}

// cosineAt is a quantile of the cosines of the class at a rank, from 0 for the best, or of the last. nlu_fallback has no rank.
func (t *training) cosineAt(outputs []network.Output, rank int, quantile float64) float32 {
	ranked := make([]float32, len(outputs))
	for i, output := range outputs {
		cosines := slices.Clone(output.Cosines)
		if offTopic := t.lesson.OffTopic; offTopic >= 0 && len(cosines) > 1 {
			cosines = slices.Delete(cosines, offTopic, offTopic+1)
		}
		slices.Sort(cosines)
		ranked[i] = cosines[max(len(cosines)-1-rank, 0)]
	}
	slices.Sort(ranked)
	return ranked[int(quantile*float64(len(ranked)))]
}
