package main

import (
	"context"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/metric"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/segment"
	"github.com/niyet-nlu/niyet/internal/text"
)

// measureKeywordSplits takes the scores, the costs and the deletion test from one training.
func (b *bench) measureKeywordSplits(ctx context.Context) error {
	err := b.recordTrials(ctx, "splits", medicalSets, splitSystems, func(set string, t *keywordTrial) (f figures, err error) {
		f.Score, f.TrainSeconds = t.report.Accuracy.Value, t.trainSeconds
		f.Columns = map[string]float64{rareColumn: meanRecall(t.report.Intents, rareIntents(t.Train.Examples))}
		if err := takeCosts(t, &f); err != nil || t.model.Info().KeywordSource == "" {
			return f, err
		}
		return f, b.takeDeletions(ctx, set, t, f.Columns)
	})
	for _, name := range medicalSets {
		if set := setNamed(name); err == nil && b.split == testSplit && b.sets.has(name) && b.only.has(svm.name) {
			err = b.record(intents.key(set, svm), func() (figures, error) { return intents.try(ctx, b, set, svm) })
		}
	}
	return err
}

// takeCosts times the model as it is loaded from its file.
func takeCosts(t *keywordTrial, f *figures) error {
	folder, err := os.MkdirTemp("", "niyet-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "model.niyet")
	if err := t.model.Save(path); err != nil {
		return err
	}
	file, err := os.Stat(path)
	if err != nil {
		return err
	}
	model, err := niyet.Load(path)
	if err != nil {
		return err
	}
	defer model.Close()
	f.ModelBytes = file.Size()
	f.TextSeconds, err = timeParse(model, t.Test)
	return err
}

const (
	wholeTexts, lessKeywords, lessRandom = "Whole", "Less keywords", "Less random words"
	ownJudge, fastJudge, characters      = "itself", "`fast`", "characters"
	// randomDraws is how many copies of each text lose random words.
	randomDraws = 3
)

// takeDeletions has the model and fast judge the whole texts, those without their keywords, and those without as many random words.
func (b *bench) takeDeletions(ctx context.Context, set string, t *keywordTrial, columns map[string]float64) error {
	fast, err := niyet.Train(ctx, t.Train, fastRecipe.options(b, set))
	if err != nil {
		return err
	}
	dictionary := segment.Chinese()
	if err := dictionary.AddLists(b.medicalTerms(), func(nlu.Problem) {}); err != nil {
		return err
	}
	versions, random := map[string][]nlu.Example{wholeTexts: t.Test}, newGenerator().Rand
	for i, example := range t.Test {
		keywords := t.predictions[i].Explanation.Words
		versions[lessKeywords] = append(versions[lessKeywords], without(example, keywords))
		for range randomDraws {
			versions[lessRandom] = append(versions[lessRandom], without(example, randomWords(example.Text, len(keywords), dictionary, random)))
		}
	}
	for version, examples := range versions {
		for _, example := range examples {
			columns[characters+"/"+version] += float64(utf8.RuneCountInString(strings.ReplaceAll(example.Text, " ", ""))) / float64(len(examples))
		}
		for judge, model := range map[string]*niyet.Model{ownJudge: t.model, fastJudge: fast} {
			predictions, err := model.ParseAll(namesOf(examples, func(e nlu.Example) string { return e.Text }))
			if err != nil {
				return err
			}
			var rate metric.Rate
			for i := range predictions {
				rate.Add(predictions[i].BestGuess().Name == examples[i].Intent)
			}
			columns[judge+"/"+version] = rate.Value
		}
	}
	return nil
}

// wordsOf cuts a text as the keyword recipes do, and leaves out its punctuation, whose loss would cost nothing.
func wordsOf(s string, dictionary *segment.Dictionary) (words []nlu.Word) {
	var doc text.Doc
	doc.Reset(s)
	for _, word := range dictionary.Cut(&doc) {
		if first, last := doc.Tokens[word.From], doc.Tokens[word.To-1]; first.Kind != text.Symbol || word.To > word.From+1 {
			words = append(words, nlu.Word{Text: doc.Slice(word.From, word.To), Start: int(first.Start), End: int(last.End)})
		}
	}
	return words
}

// randomWords may well pick keywords.
func randomWords(s string, n int, dictionary *segment.Dictionary, random *rand.Rand) []nlu.Word {
	words := wordsOf(s, dictionary)
	random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return words[:min(n, len(words))]
}

// without puts spaces in place of the words.
func without(example nlu.Example, words []nlu.Word) nlu.Example {
	runes := []rune(example.Text)
	for _, word := range words {
		copy(runes[word.Start:], slices.Repeat([]rune{' '}, word.End-word.Start))
	}
	return nlu.Example{Text: string(runes), Intent: example.Intent}
}

func (b *bench) printKeywordSplits(out io.Writer) {
	var rows [][]string
	for _, set := range medicalSets {
		own := b.trialRows("splits", []string{set}, splitSystems, func(f figures) []string {
			return []string{percent(f.Score), percent(f.Columns[rareColumn]), duration(f.TrainSeconds), duration(f.TextSeconds), megabytes(f.ModelBytes)}
		})
		if f, saved := b.results.Figures[intents.key(setNamed(set), svm)]; saved && own != nil && b.split == testSplit {
			own = append(own, []string{set + ", " + svm.title, percent(f.Score), "", duration(f.TrainSeconds), duration(f.TextSeconds), ""})
		}
		rows = append(rows, own...)
	}
	printTable(out, b.splitTitle("Keyword recipes and their baselines on one split"),
		[]string{"Set and system", "Accuracy (%)", rareColumn + " (%)", "Training", "Per text", "Model"}, rows)

	rows = b.trialRows("splits", medicalSets, splitSystems, func(f figures) (cells []string) {
		length := f.Columns[characters+"/"+wholeTexts]
		if length == 0 {
			return nil
		}
		loss := func(of, version string) float64 { return f.Columns[of+"/"+wholeTexts] - f.Columns[of+"/"+version] }
		cells = []string{percent(loss(characters, lessKeywords) / length), percent(loss(characters, lessRandom) / length)}
		for _, judge := range []string{ownJudge, fastJudge} {
			ratio := ""
			if loss(judge, lessRandom) > 0 {
				ratio = times(loss(judge, lessKeywords) / loss(judge, lessRandom))
			}
			cells = append(cells, percent(loss(judge, lessKeywords)), percent(loss(judge, lessRandom)), ratio)
		}
		return cells
	})
	printTable(out, b.splitTitle("What deleting each text's keywords costs, beside as many random words"), []string{"Set and system",
		"Characters lost (%): keywords", "random", "Own accuracy lost (points): keywords", "random", "Ratio", "`fast`'s: keywords", "random", "Ratio"}, rows)
}
