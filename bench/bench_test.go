package main

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func printed(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if err := run(t.Context(), args, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func checkHolds(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

// writeBanking returns a data folder with a tiny banking77.
func writeBanking(t *testing.T) string {
	data := t.TempDir()
	train := "text,category\n"
	for _, when := range []string{"now", "today", "again", "please", "at once", "for me"} {
		train += fmt.Sprintf("block my card %s,block\nshow the balance %[1]s,balance\n", when)
	}
	writeFile(t, filepath.Join(data, "banking77", "train.csv"), train)
	// The last label is wrong, so that three of four are right.
	writeFile(t, filepath.Join(data, "banking77", "test.csv"),
		"text,category\nblock my card,block\nshow the balance,balance\nbalance,balance\nblock the card,balance\n")
	return data
}

func TestARunIsScoredSavedAndResumed(t *testing.T) {
	data, work := writeBanking(t), t.TempDir()
	args := []string{"-data", data, "-work", work, "-sections", "intents", "-only", "niyet", "-sets", "banking77"}
	first := printed(t, args...)
	checkHolds(t, first, "| banking77 | 75.0 |  |  |  |")

	if err := os.RemoveAll(data); err != nil {
		t.Fatal(err)
	}
	for _, flag := range []string{"-resume", "-print"} {
		if again := printed(t, append(args, flag)...); again != first {
			t.Errorf("%s printed:\n%s\nwant:\n%s", flag, again, first)
		}
	}
}

func TestTablesGiveLeadsMeansAndRatios(t *testing.T) {
	work := t.TempDir()
	writeFile(t, filepath.Join(work, "results.json"), `{"figures": {
		"intents/snips/niyet":    {"score": 0.90, "train_seconds": 0.25, "text_seconds": 2e-6},
		"intents/snips/svm":      {"score": 0.80, "train_seconds": 12, "text_seconds": 1.5e-3},
		"intents/snips/fasttext": {"score": 0.70, "train_seconds": 1, "text_seconds": 5e-6},
		"intents/cmid/niyet":     {"score": 0.50},
		"intents/cmid/svm":       {"score": 0.40},
		"intents/cmid/fasttext":  {"score": 0.52},
		"intents/clinc150-5shot/svm": {"score": 0.10}}}`)
	checkHolds(t, printed(t, "-work", work, "-print"),
		"| snips | **90.0** | 80.0 | 70.0 | +10.0 |",
		"| cmid | 50.0 | 40.0 | **52.0** | -2.0 |",
		"| Mean | **70.0** | 60.0 | 61.0 | +4.0 |",
		"| snips | 250 ms | 12 s | 1.0 s | 4.0× | 2.0 µs | 1.5 ms | 5.0 µs | 2.5× |")
}

func TestSpanF1WantsTypeAndBothEnds(t *testing.T) {
	gold := []nlu.Example{{Entities: []nlu.Entity{{Type: "a", End: 2}, {Type: "b", Start: 3, End: 5}}}, {}}
	predicted := []nlu.Example{
		{Entities: []nlu.Entity{{Type: "a", End: 2}, {Type: "b", Start: 3, End: 4}}},
		{Entities: []nlu.Entity{{Type: "a", End: 2}}},
	}
	if got := spanF1(gold, predicted); got != 0.4 {
		t.Errorf("got %v, want 0.4", got)
	}
}

func TestArticlesSplitWithoutRepeatsInAnyOrder(t *testing.T) {
	var articles []nlu.Example
	for i := range 10 {
		articles = append(articles, nlu.Example{Text: fmt.Sprint("story ", i)}, nlu.Example{Text: fmt.Sprint("story ", i)})
	}
	found := splitArticles(slices.Clone(articles))
	if len(found["train"]) != 8 || len(found["test"]) != 2 {
		t.Errorf("got %d and %d articles, want 8 and 2", len(found["train"]), len(found["test"]))
	}
	slices.Reverse(articles)
	if !reflect.DeepEqual(splitArticles(articles), found) {
		t.Error("the split depends on the order of the files")
	}
}

func TestEnlargingKeepsEntitiesWhole(t *testing.T) {
	data := enlarged([]nlu.Example{
		{Text: "uçuş to New York now", Intent: "fly", Entities: []nlu.Entity{{Type: "city", Start: 8, End: 16}}},
		{Text: "San José by air", Intent: "fly", Entities: []nlu.Entity{{Type: "city", End: 8}}},
	}, 100)
	if len(data.Examples) != 200 {
		t.Fatalf("got %d examples, want 200", len(data.Examples))
	}
	for _, example := range data.Examples {
		var want []string
		for word := range strings.FieldsSeq(example.Text) {
			if city, ok := map[string]string{"York": "city=New York", "San": "city=San José"}[word]; ok {
				want = append(want, city)
			}
		}
		if !slices.Equal(mentions(example), want) {
			t.Errorf("%q has %q, want %q", example.Text, mentions(example), want)
		}
	}
}

func TestLookupValuesAreDistinctAndRepeatable(t *testing.T) {
	generate := func() (values []string, text string) {
		test := []nlu.Example{{Text: "play"}}
		values = withLookup([]nlu.Example{{Text: "play a song"}}, test, 5000).Lookups[0].Values
		return values, test[0].Text
	}
	values, text := generate()
	if again, _ := generate(); !slices.Equal(values, again) {
		t.Error("two runs gave different lists")
	}
	if !slices.Contains(values, strings.TrimPrefix(text, "play ")) {
		t.Errorf("%q holds no listed value", text)
	}
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(values)))); distinct != 5000 {
		t.Errorf("got %d distinct values, want 5000", distinct)
	}
}
