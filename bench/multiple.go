package main

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// The two MixSNIPS rows are trained on snips. The other sets' own examples are joined in pairs.
const mixSet, accurateMixSet = "mixsnips", "mixsnips-accurate"

var multiple = survey{
	name: "multiple", title: "Several requests in one text, with `intents=multiple`", splits: bothSplits,
	sets: []string{mixSet, accurateMixSet, "clinc150", "banking77-10shot", "massive-tr", "massive-zh"},
	columns: []column{
		shareOf("Exact set"), shareOf("Exact set, no connective"), shareOf("Texts that hold a training text"), shareOf("Exact set, other texts"),
		shareOf("Single requests right"), shareOf("Single requests split"), timeOf("A text"), timeOf("A single request"),
	},
	take: (*bench).scoreMultiple,
}

func (b *bench) scoreMultiple(ctx context.Context, set string) ([]float64, error) {
	opts := niyet.TrainOptions{Set: []string{"intents=multiple"}, Threads: 1}
	if set == accurateMixSet {
		opts.Recipe = "accurate"
	}
	isMix := set == mixSet || set == accurateMixSet
	if isMix {
		set = "snips"
	}
	train, err := b.trainingExamples(ctx, set, false)
	if err != nil {
		return nil, err
	}
	singles, err := b.load(ctx, set, map[string]string{devSplit: "valid", testSplit: "test"}[b.split])
	if err != nil {
		return nil, err
	}
	connectives, space := []string{" and ", " and then ", ", also ", ", ", ". "}, " "
	switch set {
	case "massive-tr":
		connectives = []string{" ve ", " sonra da ", ", bir de ", ", ", ". "}
	case "massive-zh":
		connectives, space = []string{"然后", "，再", "，顺便", "，", "。"}, ""
	}
	joined := joinPairs(singles, connectives...)
	if isMix {
		if joined, err = readMixSNIPS(locate(b.data, mixSet, b.split+".txt")); err != nil {
			return nil, missingSet(mixSet, err)
		}
	}
	model, err := niyet.Train(ctx, &nlu.Dataset{Examples: train}, opts)
	if err != nil {
		return nil, err
	}
	unseen := slices.DeleteFunc(slices.Clone(joined), holdsOneOf(train))
	var exact, split [4]float64
	for i, examples := range [][]nlu.Example{joined, joinPairs(singles, space), unseen, singles} {
		if exact[i], split[i], err = exactSets(ctx, model, examples); err != nil {
			return nil, err
		}
	}
	var seconds [2]float64
	for i, examples := range [][]nlu.Example{joined, singles} {
		if seconds[i], err = timeParse(model, examples); err != nil {
			return nil, err
		}
	}
	return []float64{exact[0], exact[1], 1 - share(len(unseen), len(joined)), exact[2], exact[3], split[3], seconds[0], seconds[1]}, nil
}

// exactSets returns the share of texts whose set of intents is right, and the share that were given several.
func exactSets(ctx context.Context, model *niyet.Model, examples []nlu.Example) (exact, split float64, err error) {
	if len(examples) == 0 {
		return math.NaN(), math.NaN(), nil
	}
	report, err := evaluate(ctx, model, examples)
	if err != nil {
		return 0, 0, err
	}
	several := 0
	for _, example := range examples {
		p, err := model.Parse(example.Text)
		if err != nil {
			return 0, 0, err
		}
		if len(p.Intents) > 1 {
			several++
		}
	}
	return report.Accuracy.Value, share(several, len(examples)), nil
}

// joinPairs joins each example to a random one, unless that has the same intent.
func joinPairs(examples []nlu.Example, connectives ...string) (joined []nlu.Example) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, first := range examples {
		if second := examples[random.IntN(len(examples))]; second.Intent != first.Intent {
			joined = append(joined, nlu.Example{
				Text:   strings.TrimRight(first.Text, ".?! ") + connectives[random.IntN(len(connectives))] + second.Text,
				Intent: nlu.SetLabel(first.Intent, second.Intent),
			})
		}
	}
	return joined
}

// holdsOneOf tells whether a text holds one of the examples whole. Those of under six tokens are too common to count.
func holdsOneOf(examples []nlu.Example) func(nlu.Example) bool {
	keys := map[uint64]bool{}
	for _, example := range examples {
		keys[text.Key(example.Text)] = true
	}
	var doc text.Doc
	return func(example nlu.Example) bool {
		doc.Reset(example.Text)
		for from := range doc.Tokens {
			for to := from + 6; to <= len(doc.Tokens); to++ {
				if keys[doc.SpanKey(from, to)] {
					return true
				}
			}
		}
		return false
	}
}

// readMixSNIPS reads lines of a token and its tag, and after each text a line of its intents, joined by #.
func readMixSNIPS(path string) (examples []nlu.Example, err error) {
	var words []string
	err = eachLine(path, func(line string) error {
		if fields := strings.Fields(line); len(fields) > 1 {
			words = append(words, fields[0])
		} else if len(fields) == 1 {
			examples = append(examples, nlu.Example{Text: strings.Join(words, " "), Intent: nlu.SetLabel(strings.Split(fields[0], "#")...)})
			words = nil
		}
		return nil
	})
	return examples, err
}
