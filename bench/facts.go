package main

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/knowledge"
	"github.com/niyet-nlu/niyet/internal/metric"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/sentence"
	"github.com/niyet-nlu/niyet/internal/text"
)

// A row of the gain from facts is a set, a form of its texts, and a recipe.
const (
	wholeArticles, namingSentences = "articles", "sentences"
	tenArticles, tenSentences      = "10-articles", "10-sentences"
)

var factGains = survey{
	name: "facts", title: "The gain from facts", splits: bothSplits, sets: factRows(), columns: gainColumns, take: (*bench).scoreFacts,
}

var gainColumns = []column{
	countOf("Test texts"), shareOf("With a link"), shareOf("Without facts"), shareOf("With facts"),
	{"Gain", func(gain float64) string { return points(gain, true) }}, figureOf("p"),
	timeOf("A text, without"), timeOf("A text, with"), {"Cost", times},
}

func factRows() (rows []string) {
	for _, set := range []string{"bbc-news", "ttc-3600", "20newsgroups-7"} {
		for _, form := range []string{wholeArticles, namingSentences, tenArticles, tenSentences} {
			rows = append(rows, set+"/"+form+"/fast")
		}
		rows = append(rows, set+"/"+namingSentences+"/relational", set+"/"+tenSentences+"/relational")
	}
	return rows
}

// Ten examples a class are drawn this many times.
const fewShotDraws = 10

func (b *bench) scoreFacts(ctx context.Context, row string) ([]float64, error) {
	parts := strings.Split(row, "/")
	set, form, recipe := parts[0], parts[1], parts[2]
	store, path, err := b.openKnowledgeBase()
	if err != nil {
		return nil, err
	}
	train, err := b.load(ctx, set, "train")
	if err != nil {
		return nil, err
	}
	test, err := b.load(ctx, set, "test")
	if err != nil {
		return nil, err
	}
	if b.split == devSplit {
		train, test = everyFourth(train)
	}
	// The articles were split first, so no article has sentences on both sides.
	if form == namingSentences || form == tenSentences {
		train, test = sentencesNamingPeople(store, train), sentencesNamingPeople(store, test)
	}
	trainings := [][]nlu.Example{train}
	if form == tenArticles || form == tenSentences {
		trainings = nil
		for seed := range uint64(fewShotDraws) {
			trainings = append(trainings, drawPerClass(train, 10, seed))
		}
	}
	return gainOfFacts(ctx, trainings, test, recipe, path)
}

// gainOfFacts returns the gainColumns.
func gainOfFacts(ctx context.Context, trainings [][]nlu.Example, test []nlu.Example, recipe, store string) (_ []float64, err error) {
	var arms [2]factArm
	for i, set := range [][]string{nil, {"facts.store=" + store}} {
		if arms[i], err = runFactArm(ctx, trainings, test, niyet.TrainOptions{Recipe: recipe, Set: set, Threads: 1}); err != nil {
			return nil, err
		}
	}
	without, with := arms[0], arms[1]
	// Draws share their test, so the larger p of the pairings by text and by draw is kept.
	p := metric.PairedT(with.byText, without.byText, 0).P
	if len(trainings) > 1 {
		p = max(p, metric.PairedT(with.byTraining, without.byTraining, 0).P)
	}
	before, after := metric.SpreadOf(without.byText).Mean, metric.SpreadOf(with.byText).Mean
	return []float64{float64(len(test)), with.linked, before, after, after - before, p, without.seconds, with.seconds, with.seconds / without.seconds}, nil
}

// factArm is the accuracy of one side of the comparison. seconds is NaN unless one fast model was trained.
type factArm struct {
	byText, byTraining []float64
	linked, seconds    float64
}

func runFactArm(ctx context.Context, trainings [][]nlu.Example, test []nlu.Example, opts niyet.TrainOptions) (factArm, error) {
	arm := factArm{byText: make([]float64, len(test)), byTraining: make([]float64, len(trainings)), seconds: math.NaN()}
	texts := namesOf(test, func(e nlu.Example) string { return e.Text })
	for draw, train := range trainings {
		model, err := niyet.Train(ctx, &nlu.Dataset{Examples: train}, opts)
		if err != nil {
			return arm, err
		}
		predictions, err := model.ParseAll(texts)
		if err != nil {
			return arm, err
		}
		for i, p := range predictions {
			if p.BestGuess().Name == test[i].Intent {
				arm.byText[i] += share(1, len(trainings))
				arm.byTraining[draw] += share(1, len(test))
			}
			if len(p.Linked) > 0 {
				arm.linked += share(1, len(test)*len(trainings))
			}
		}
		if len(trainings) == 1 && model.Info().Encoder == "" {
			if arm.seconds, err = timeParse(model, test); err != nil {
				return arm, err
			}
		}
	}
	return arm, nil
}

func everyFourth(examples []nlu.Example) (rest, fourths []nlu.Example) {
	for i, example := range examples {
		if i%4 == 0 {
			fourths = append(fourths, example)
		} else {
			rest = append(rest, example)
		}
	}
	return rest, fourths
}

// sentencesNamingPeople keeps each sentence once, if it links to someone with an occupation on its own.
func sentencesNamingPeople(store *knowledge.Store, articles []nlu.Example) (sentences []nlu.Example) {
	var doc text.Doc
	seen := map[uint64]bool{}
	for _, article := range articles {
		for _, span := range sentence.Split(article.Text) {
			doc.Reset(article.Text[span.ByteStart:span.ByteEnd])
			if slices.ContainsFunc(nlu.FactsOf(store.Link(nil, &doc)), isOccupation) && !seen[doc.Key()] {
				seen[doc.Key()], sentences = true, append(sentences, nlu.Example{Text: doc.Text, Intent: article.Intent})
			}
		}
	}
	return sentences
}

func isOccupation(fact nlu.Fact) bool { return fact.Property == "occupation" }

func drawPerClass(examples []nlu.Example, n int, seed uint64) (drawn []nlu.Example) {
	taken := map[string]int{}
	for _, i := range rand.New(rand.NewPCG(seed, 1)).Perm(len(examples)) {
		if taken[examples[i].Intent]++; taken[examples[i].Intent] <= n {
			drawn = append(drawn, examples[i])
		}
	}
	return drawn
}
