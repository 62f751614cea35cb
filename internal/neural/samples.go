package neural

import (
	"context"
	"math"

	"github.com/niyet-nlu/niyet/internal/crf"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// findMarks counts those that the lesson has.
func (t *training) findMarks() {
	r := t.summary.Reader
	t.eachText(func(in *nlu.Input, _ *nlu.Item) {
		for _, match := range in.Matches {
			r.marks = max(r.marks, 2*match.Label+2)
		}
	})
}

// eachText visits the items, and then the names of the classes, which are examples of them too.
func (t *training) eachText(visit func(in *nlu.Input, item *nlu.Item)) {
	var in nlu.Input
	for i := range t.lesson.Items {
		t.lesson.Read(i, &in)
		visit(&in, &t.lesson.Items[i])
	}
	for class, name := range t.lesson.Classes {
		in = nlu.Input{}
		if in.Reset(name); len(in.Tokens) > 0 {
			visit(&in, &nlu.Item{Class: class, Fold: isName})
		}
	}
}

// isName stands in for the fold of a class's name, which has no tags.
const isName = math.MinInt

// readSamples makes a sample of each window, and sorts them into the stages.
func (t *training) readSamples(ctx context.Context) error {
	var items []*nlu.Item
	t.eachText(func(in *nlu.Input, item *nlu.Item) {
		if ctx.Err() != nil || item.Class < 0 && t.lesson.Types == 0 {
			return
		}
		tags := crf.Encode(item.Spans, len(in.Tokens))
		for _, w := range t.summary.Reader.read(in) {
			sample := network.Sample{Sequence: w.Sequence, Class: item.Class, Place: len(t.samples)}
			// A run of unknown characters can be one piece, and any number of words.
			if sample.Words = w.Words[:min(len(w.Words), 4*t.Window)]; t.lesson.Types > 0 && item.Fold != isName {
				sample.Tags = crf.Excerpt(tags, w.firstWord, w.firstWord+len(sample.Words))
			}
			t.samples, items = append(t.samples, sample), append(items, item)
		}
	})
	t.sortSamples(items)
	return ctx.Err()
}

// sortSamples makes the stages, given the item of each sample.
func (t *training) sortSamples(items []*nlu.Item) {
	var first, all []int
	sizes := make([]float64, len(t.lesson.Classes))
	for place, item := range items {
		if item.IsHeldOut() {
			t.heldOut = append(t.heldOut, place)
		} else {
			first = append(first, place)
		}
		if item.Fold != nlu.Always {
			if all = append(all, place); item.Class >= 0 {
				sizes[item.Class]++
			}
		}
	}
	if t.stages = []stage{{samples: first, share: 1, rate: 1}}; len(all) > len(first) {
		t.stages = append(t.stages, stage{samples: all, share: 0.4, rate: 0.5})
	}
	for _, size := range sizes {
		t.classShares = append(t.classShares, size/float64(len(all)))
	}
}
